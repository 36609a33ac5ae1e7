"""What the launcher's pages show, with no screen."""

from datetime import date, timedelta

import pytest

from ai import simulate
from ai.lab.games import Result
from ai.lab.runs import Run
from ai.player import RandomPlayer
from ai.registry import Description
from ai.review import JUDGE_VERSION
from game import Game
from game.storage.summaries import StoredReview
from game.words import Phrase, gettext, ngettext
from tests.common import played
from tests.made_up_language import english_in, in_made_up_language
from tests.support import STUDENTS_FILE, real_game, wait_for
from ui.charts import PastGame, progress_chart, results_chart
from ui.core.desktop.home import Place
from ui.core.kept.practice import PuzzleQueue
from ui.core.open_game.daily import game_of_day
from ui.core.players.batches import GameOptions, play_games
from ui.core.settings import AI_FOURS, ANIMATION, BOARD_SIZE, SHOW_CLOCK, Settings
from ui.core.themes import THEMES
from ui.core.wording.languages import LANGUAGES, choose_language
from ui.launcher.content.controls import Control
from ui.launcher.content.history import (
    GameListing,
    delete_question,
    details_content,
    history_content,
)
from ui.launcher.content.home import home_content, result_to_copy
from ui.launcher.content.lab import LabState
from ui.launcher.content.options import game_options, options_content, watch_target
from ui.launcher.content.player_form import AI, PlayerForm
from ui.launcher.content.progress import practice_content, progress_content
from ui.launcher.content.settings import settings_content
from ui.launcher.content.trail import Trail
from ui.tk.files import dialog_words

TODAY = date(2026, 3, 4)
USUAL = GameOptions(4)


@pytest.fixture
def settings(store):
    return Settings(store)


@pytest.fixture
def form(settings):
    return PlayerForm(settings, remembers=True)


def with_help(store, game, moves=10_000):
    store.save(played(game, 9))
    game.undo()
    store.save(played(game, moves))
    return game


def listing_of(store):
    (listing := GameListing(store)).look_for_changes()
    return listing


def controls_in(content):
    if isinstance(content, Control):
        return [content]
    parts = content if isinstance(content, tuple | list) else ()
    return [control for part in parts for control in controls_in(part)]


@pytest.mark.parametrize(
    ("label", "text", "shortcut", "underline"),
    [
        ("Pu&zzles", "Puzzles", "z", 2),
        ("&Играть", "Играть", "и", 0),
        ("开始", "开始", "", -1),
        ("选项(&I)…", "选项…", "i", 3),
        ("Play&", "Play", "", -1),
    ],
)
def test_a_shortcut_is_any_letter_or_none(label, text, shortcut, underline):
    control = Control(label)
    assert (control.text, control.shortcut, control.underline) == (text, shortcut, underline)


@pytest.mark.parametrize("language", LANGUAGES)
def test_no_two_buttons_of_a_page_share_a_shortcut(store, settings, language):
    choose_language(language)
    fresh = home_content(store, settings, TODAY)
    store.save(played(real_game(), 5))
    game, trail = store.summary(1), Trail()
    trail.open(Place.OPTIONS), trail.open(Place.SETTINGS)
    suggested = [gettext("T&ake the lesson"), gettext("Finish the r&ace")]
    suggested += [gettext("R&ace {name}", name="")]
    suggested += [ngettext("Try it &again", "Try them &again", count) for count in (1, 2, 5)]
    homes = [fresh, home_content(store, settings, TODAY)]
    practice = practice_content(PuzzleQueue(store, settings), TODAY)
    for page in (
        *([home._replace(suggestion=Control(label))] for home in homes for label in suggested),
        *([options_content(settings), each.back] for each in (Trail(), trail)),
        *([history_content(), details_content(game._replace(is_over=n))] for n in (False, True)),
        [history_content().tabs, progress_content([], 4), practice],
        LabState(settings, Description("random"), USUAL, print).content(),
    ):
        labels = {control.label for control in controls_in(page)}
        letters = [Control(label).shortcut for label in labels]
        assert len(set(letters) - {""}) == len(letters) > 2, labels


def test_the_fields_mean_the_same_in_a_new_language(form):
    form.type("simulations", "12,000")
    choose_language("ru")
    form.reword()
    assert form.typed["simulations"] == "12\N{NO-BREAK SPACE}000"
    assert form.player(USUAL).options == {"simulations": 12_000}
    form.pick(AI, 1)
    assert form.player(USUAL) == Description("expert")  # whose depth is still left to it


def test_back_undoes_one_step_and_a_screen_is_open_only_once():
    trail = Trail()
    trail.top.focus = 7
    for place in (Place.OPTIONS, Place.SETTINGS):
        trail.open(place)
    assert trail.back == Control("&Back", Place.OPTIONS)
    trail.open(Place.OPTIONS)
    assert trail.back == Control("Ho&me", Place.HOME)
    trail.open(Place.HOME)
    assert (trail.top.focus, trail.back.target) == (7, Place.HOME)


def test_play_continues_the_game_of_the_chosen_size(store, settings):
    store.save(large := played(real_game(size=8), 60))
    fresh = home_content(store, settings, TODAY)
    assert fresh.play.main == Control("&Play", ("play", "--size", 4))
    assert (fresh.bests, fresh.play.other.is_enabled, fresh.daily) == ([], False, "")
    settings[BOARD_SIZE] = 8
    home = home_content(store, settings, TODAY)
    assert home.play.words == f"Your game has {large.score} points."
    assert home.play.main.target == ("play", "--game", 1)
    assert home.play.other == Control("&New game", ("play", "--size", 8))
    assert home.bests == [("BEST", f"{large.score}")]
    assert home.sizes.labels[home.sizes.chosen] == "8×8 board"


def test_todays_game_is_summed_up_and_can_be_copied_once_it_is_over(store, settings):
    store.save(played(game_of_day(store, TODAY - timedelta(1)), 1))
    game = with_help(store, game_of_day(store, TODAY), 5)
    home = home_content(store, settings, TODAY)
    assert home.daily == (
        f"Today's game: {game.score} so far, with help. You have played 2 days in a row."
    )
    assert not home.share.is_enabled
    assert result_to_copy(store, TODAY) is None
    store.save(played(game))
    assert home_content(store, settings, TODAY).share.is_enabled
    assert result_to_copy(store, TODAY)[0].startswith(f"mc2048 {TODAY}: {game.score:,} points")


@pytest.mark.parametrize(
    ("typed", "refusal"),
    [
        ("0", "not '0'"),
        ("-5", "not '-5'"),
        ("abc", "not 'abc'"),
        ("", "Type a whole number from 1 to 100,000,000."),
        ("40,200", "Type 40200 for one number"),
    ],
)
def test_a_number_that_cannot_be_used_is_refused_beside_the_field(form, settings, typed, refusal):
    form.type("simulations", typed)
    note = form.content(USUAL).note
    assert note.is_error
    assert refusal in note.text
    assert watch_target(form, settings) is Place.OPTIONS
    assert PlayerForm(settings, remembers=False).typed["simulations"] == "10,000"


@pytest.mark.parametrize(("typed", "count"), [(" 200 ", 200), ("1,000", 1000), ("40200", 40_200)])
def test_a_typed_number_is_used_and_remembered(form, store, settings, typed, count):
    form.type("simulations", typed)
    assert form.content(USUAL).note.text == f"That is {count // 4:,} for each of four moves."
    watch = "watch", "--size=4", "--fours=0.1", "--ai=montecarlo", f"--simulations={count}"
    assert watch_target(form, settings) == watch
    assert watch_target(PlayerForm(Settings(store), remembers=False), settings) == watch


def test_the_fields_follow_the_ai_and_it_must_play_the_size(form, settings):
    form.pick(AI, 1)
    content = form.content(USUAL)
    (depth,) = content.numbers
    assert (depth.typed, depth.presets, content.lists) == ("Auto", ["Auto", "1", "2", "3"], [])
    assert form.player(USUAL) == Description("expert")
    assert "Expert plays only 4x4, not 5x5" in form.content(GameOptions(5)).note.text


def test_a_file_adds_its_players_and_playouts_or_says_why_not(form, tmp_path):
    (file := tmp_path / "my ai.py").write_text("x = 1")
    form.open_file(AI, str(file))
    assert form.content(USUAL).note.text == "my ai.py has no class with a method choose(board)."
    file.write_text(STUDENTS_FILE)
    form.open_file("playout", str(file))
    assert form.player(USUAL).options["playout"] == f"{file}:failing"
    assert form.player(USUAL).is_own_code
    form.open_file(AI, str(file))
    field = form.content(USUAL).ai
    assert field.labels[field.chosen] == "Mine (my ai.py)"
    assert form.opens_a_file(AI, field.labels.index("From a file…"))


def test_the_settings_show_what_is_stored(settings):
    settings[ANIMATION], settings[SHOW_CLOCK] = "slow", True
    content = settings_content(settings)
    chosen = [each.labels[each.chosen] for each in (content.themes, *content.choices)]
    assert chosen == ["Like the system", "100%", "Slow"]
    is_on = {switch.label: switch.is_on for switch in content.switches}
    assert (is_on["Show the number of moves"], is_on["Show a clock"]) == (False, True)


def test_history_is_filtered_by_kind_and_size_in_any_language(store):
    for game in (real_game(size=5), Game.new(seed=1), real_game(), game_of_day(store, TODAY)):
        store.save(played(game, 3))
    listing, content = listing_of(store), history_content()
    for kind, size, ids in [
        ("All games", "All sizes", [4, 3, 2, 1]),
        ("No help", "All sizes", [3, 1]),
        ("No help", "5×5", [1]),
        ("Practice", "4×4", [2]),
        ("Daily", "All sizes", [4]),
    ]:
        with in_made_up_language():
            listing.filter(content.kinds.index(kind), content.sizes.index(size))
            assert listing.shown == ids


def test_the_list_follows_names_and_deletions(store):
    for seed in (1, 2):
        store.save(played(real_game(seed=seed), 3))
    listing = listing_of(store)
    store.delete(2)
    listing.rename(listing.by_id[1], "  my   best ")
    assert [row[0] for row in listing.rows.values()] == ["my best"]


def test_the_details_offer_what_the_game_allows(store):
    assert not any(control.is_enabled for control in controls_in(details_content(None)))
    store.save(played(real_game()))
    details = details_content(over := store.summary(1))
    assert details.resume == Control("Show the e&nd", ("play", "--game", 1))
    assert (details.review.target, details.replay.target) == (
        ("replay", "--review", 1),
        ("replay", 1),
    )
    unplayed = details_content(over._replace(moves=0, is_over=False, ai="Expert", seconds=65))
    assert (unplayed.resume.text, unplayed.review.is_enabled) == ("Resume", False)
    assert unplayed.facts == "AI: Expert. Time: 1:05."


def test_progress_counts_the_players_finished_games_of_one_size(store):
    for game in (played(real_game(), 30), played(real_game(size=3)), played(Game.new(seed=1))):
        store.save(game)
    assert progress_content(listing_of(store).finished(4), 4).heading.startswith("You have no")
    store.save(real := played(real_game(seed=2)))
    store.keep_review(store.summary(4), StoredReview("Coach", JUDGE_VERSION, 40, {"stay": 9}))
    helped = with_help(store, real_game(seed=3))
    progress = progress_content(listing_of(store).finished(4), 4)
    assert progress.heading.startswith("Your 2 finished 4×4 games, oldest first. A ring is")
    assert progress.games == [
        PastGame(real.score, 40, real.board.max_tile, False),
        PastGame(helped.score, None, helped.board.max_tile, True),
    ]
    assert progress.lesson == Control("&Lesson", ("learn", "stay"))


def test_the_lab_plays_its_players_and_leads_to_the_best_game(settings):
    lab = LabState(settings, Description("random"), GameOptions(3), print)
    lab.form.pick(AI, 3)
    lab.add()
    assert "in the list already" in lab.content().status.text
    lab.start("0")
    assert (lab.content().status.is_error, lab.batch) == (True, None)
    lab.start("3")
    assert (lab.content().stop.is_enabled, lab.content().start.is_enabled) == (True, False)
    wait_for(lambda: lab.take_results() and not lab.batch)
    content, best = lab.content(), lab.runs[0].best
    assert (content.status.text, content.done) == ("Played 3 games. Intervals are 95%.", 1)
    assert [content.rows[0][n] for n in (0, 1, 4)] == ["Random", "3", f"{best.score:,}"]
    assert lab.best_game(None) == (
        "watch",
        "--seed",
        best.seed,
        "--size=3",
        "--fours=0.1",
        "--ai=random",
    )


def test_questions_refusals_and_charts_are_translated(store, settings, form):
    store.save(played(real_game(), 3))
    game, texts = store.summary(1)._replace(ai="Your AI", seconds=9), []
    with in_made_up_language():
        lab = LabState(settings, form.player(USUAL), USUAL, lambda *asked: texts.extend(asked))
        lab.runs[0].games, lab.played_seconds = [Result(1, 100, 16, 20, True, 0.1)], 120
        for attempt in (lab.may_close, lambda: lab.remove(0), lambda: lab.start("1"), lab.add):
            attempt()
        assert len(texts) == 6
        form.type("simulations", "40,200")
        texts += [lab.content().status.text, form.content(USUAL).note.text]
        form.pick(AI, 2)
        texts += [form.content(GameOptions(5)).note.text, delete_question(game)]
        texts += [details_content(game).facts, progress_content([], 4).heading]
        texts += [name for name, _ in home_content(store, settings, TODAY).bests]
        chart = progress_chart([PastGame(1500, 50, 128, False)], THEMES["light"], (10, 3))
        lab.runs = [
            Run(Description("expert", {"depth": n}), games=[Result(1, n, 16, 20, True, 0.1)])
            for n in (1, 2)
        ]
        results = results_chart(lab.runs, THEMES["light"], words=Phrase.translated)
        for axes in (*chart.axes, *results.axes):
            texts += [axes.get_title("left"), axes.get_xlabel()]
        texts += [text.get_text() for text in results.legends[0].get_texts()]
        texts += [*lab.content().comparisons, *lab.content().rows[0], *dialog_words().values()]
    assert all(texts)
    assert not english_in(" ".join(texts))


def test_the_odds_of_a_4_are_among_the_ais_options(store):
    settings = Settings(store)
    assert options_content(settings).games[1].setting is AI_FOURS
    settings[AI_FOURS] = "0.5"
    assert game_options(settings).arguments() == ["--size=4", "--fours=0.5"]
    assert "50%" in home_content(store, settings, TODAY).simulate.words
    results = play_games([Description("random")], game_options(settings), 1)
    ((_, result),) = results
    assert result.score == simulate(RandomPlayer(), 1, result.seed, fours=0.5).games[0].score
