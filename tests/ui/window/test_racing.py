"""Races in the board window, and today's game on the ladder."""

from datetime import date, timedelta
from functools import partial

import pytest

from ai.ladder import LADDER
from game import Game
from game.formats.challenge import read_challenge, write_challenge
from game.race import Race
from tests.common import played
from tests.opponents import LOST, WON_EARLY, QuickJob, quick_game, race_on
from tests.support import ABOUT_TO_WIN, LAST_MOVE, LEFT, PRACTICE, REAL, board_of, real_game
from tests.ui.window.rig import Rig, arranged
from ui.core.kept.ladder import beaten
from ui.core.open_game.daily import game_of_day
from ui.core.open_game.opponents import Opponents
from ui.core.open_game.race import opponent_game_of
from ui.window import actions
from ui.window.actions import OpenFile
from ui.window.modes.racing import MOST_REPLAYED


def racing(store, seed, moves=0):
    """A window on a race whose opponent is ready, and that opponent's game."""
    theirs = quick_game("learner", seed)
    return Rig(store, race_on(seed, "learner", theirs, moves)), theirs


def play_until(rig, condition):
    while not condition():
        rig.play(1)
    return rig.scene


def position_of(scene):
    return scene.opponent.board, scene.opponent.score


def started_jobs(rig, **how):
    jobs = []

    def start(keys, seed):
        if keys:
            jobs.append(QuickJob(keys, seed, **how))
        return jobs[-1] if keys else None

    rig.context.opponents.start = start
    return jobs


def test_the_menu_leads_to_a_real_race_and_new_game_to_a_plain_one(store):
    rig = Rig(store, real_game())
    assert rig.scene.opponent is None
    scene = rig.click("Menu", "Race an AI or a friend", "Race Amateur")
    assert (rig.game.kind, scene.opponent.title) == (REAL, "Amateur")
    assert scene.opponent.board == scene.board
    before = position_of(rig.play(5))
    assert rig.click("New game").opponent is None
    assert position_of(rig.click("Go back")) == before
    assert rig.click("Menu", "Review this game").opponent is None
    assert position_of(rig.press("Esc")) == before
    assert rig.press("B").status.button.label == "Go on with it"
    assert position_of(rig.click("Go on with it")) == before
    assert len(store.history()) == 1


def test_the_opponent_moves_with_the_player_and_goes_back_with_an_undo(store):
    rig, theirs = racing(store, LOST)
    for moves in range(1, 7):
        scene = rig.play(1)
        assert position_of(rig.after(0)) == theirs.position_after(moves)
        assert scene.opponent.on_board.motion.started == scene.on_board.motion.started
        assert position_of(rig.after(100)) == theirs.position_after(moves)
    assert "does not count on the ladder" in rig.click("Undo").dialog.lines[-1]
    assert position_of(rig.click("Undo the move")) == theirs.position_after(5)


def test_a_slow_opponent_holds_nobody_up_and_its_game_is_kept_for_a_restart(store):
    rig, theirs = Rig(store, race_on(LOST, moves=23)), quick_game("learner", LOST)
    jobs = started_jobs(rig, is_running=True)
    assert "will catch up" in rig.play(2).status.text
    rig.do(actions.REPLAY, actions.CLOSE)
    (job,) = jobs
    job.wait()
    seen = [position_of(rig.scene) for _ in range(5)]
    assert seen[1] == theirs.position_after(MOST_REPLAYED)
    assert seen[-1] == theirs.position_after(25)
    again = Rig(store, store.load(1))
    jobs = started_jobs(again)
    assert (position_of(again.scene), jobs) == (seen[-1], [])


def test_a_race_that_is_left_before_the_opponent_is_ready_still_counts(store):
    rig = Rig(store, race_on(WON_EARLY, moves=159))
    jobs = started_jobs(rig, is_running=True)
    play_until(rig, lambda: rig.game.board.is_over)
    rig.click("New game")
    assert not beaten(store)
    jobs[0].wait()
    rig.after(1)
    assert beaten(store) == {"learner"}


def test_an_opponent_that_cannot_play_is_reported_and_the_game_goes_on(store):
    rig = Rig(store, played(race_on(1, "from a later release"), 3))
    rig.context.opponents.start = partial(Opponents.start, rig.context.opponents)
    assert "cannot play just now" in rig.play(2).status.text
    assert store.load(1).moves == 5


def test_passing_a_stuck_opponent_wins_at_once_and_offers_the_next(store):
    rig, theirs = racing(store, WON_EARLY, 153)
    scene = play_until(rig, lambda: rig.scene.opponent.is_stuck)
    assert (rig.game.moves, scene.header.headline, beaten(store)) == (theirs.moves, None, set())
    assert scene.status.text == "Learner is stuck at 1,480. Pass that to win."
    scene = play_until(rig, lambda: rig.game.score > theirs.score)
    assert (scene.header.headline.text, scene.confetti) == ("You won!", 0)
    assert rig.context.cues.take() == "win"
    assert (beaten(store), rig.game.board.is_over) == ({"learner"}, False)
    assert rig.click("Race Amateur").opponent.title == "Amateur"
    rows = rig.do(actions.RACE).panel.cards[0].rows
    assert [(row.is_beaten, row.button.primary) for row in rows[:3]] == [
        (False, False),
        (True, False),
        (False, True),
    ]


def test_a_win_with_help_says_that_it_does_not_count(store):
    rig, _ = racing(store, WON_EARLY, 153)
    rig.play(1)
    assert "does not count" in rig.do(actions.UNDO, actions.YES).status.text
    card = play_until(rig, lambda: rig.game.board.is_over).status.card
    assert card.lines[0].startswith("You won the race, 1,508 to 1,480. A win with help does not")
    assert (card.buttons[0].label, beaten(store)) == ("Race again", set())


@pytest.mark.parametrize("skips", [False, True])
def test_when_the_player_is_stuck_the_opponent_plays_on_to_the_result(store, skips):
    rig, theirs = racing(store, LOST, 93)
    scene = play_until(rig, lambda: rig.game.board.is_over)
    assert (scene.header.headline.text, scene.status.card) == ("You are stuck", None)
    assert position_of(scene) == theirs.position_after(rig.game.moves)
    assert scene.opponent.score < rig.after(4).opponent.score < theirs.score
    if skips:
        rig.click("Skip to the result")
    for _ in range(0 if skips else 20):
        rig.after(1)
    for scene in (rig.scene, Rig(store, store.load(1)).scene):
        assert position_of(scene) == (theirs.board, theirs.score)
        assert scene.status.card.lines[0].startswith("You lost the race, 712 to 1,676.")
    scene = rig.do(actions.UNDO, actions.YES)
    assert (position_of(scene), scene.header.headline) == (theirs.position_after(94), None)


def test_making_2048_is_not_called_a_win_in_a_race(store):
    game = real_game(ABOUT_TO_WIN)
    game.race = Race("learner", opponent_game_of(played(Game(game.start, game.seed))))
    rig = Rig(store, game)
    scene = rig.do(LEFT)
    assert (scene.header.headline.text, scene.status.text) == (
        "2048!",
        "You made 2048! The race goes on.",
    )
    assert rig.click("Keep going").header.headline is None


def test_the_second_version_of_a_race_has_another_seed_and_no_opponent(store):
    first, _ = racing(store, LOST)
    first.play(3)
    second = Rig(store, store.load(1))
    first.play(1)
    scene = second.play(1)
    assert (scene.opponent, "no race" in scene.status.text) == (None, True)
    assert [(game.opponent, game.seed == LOST) for game in store.history()] == [
        ("", False),
        ("learner", True),
    ]


def test_a_challenge_is_copied_pasted_and_raced_as_practice_to_a_tie(store):
    sender = Rig(store, theirs := played(Game.new(3, seed=5, fours=0.5)))
    sender.click("Copy a challenge")
    rig = Rig(store, real_game())
    rig.clipboard = f"Beat this!\n> {sender.clipboard}\nZoë"
    scene = rig.click("Menu", "Race an AI or a friend", "Paste a challenge")
    assert (rig.game.kind, position_of(scene)) == (PRACTICE, (theirs.start, 0))
    assert rig.press("Esc").opponent
    assert store.last_played() is None  # A paste alone does not take over Continue.
    rig.do(theirs.steps[0].direction)
    rig = Rig(store, store.load(store.last_played().id))
    rig.do(*(step.direction for step in theirs.steps[1:]))
    scene = rig.until(lambda scene: scene.status.card)
    assert (scene.header.headline.text, beaten(store)) == ("A tie!", set())


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
def test_a_file_with_a_challenge_can_be_dropped(store, tmp_path, encoding):
    line = write_challenge(quick_game("friend", 1))
    (path := tmp_path / "message.txt").write_text(f"2 0 0/0 0 0/0 0 2 {line}", encoding)
    assert Rig(store, real_game()).do(OpenFile(str(path))).opponent.title == "Your friend"


def test_a_cut_challenge_or_none_is_refused_and_nothing_is_stored(store):
    rig = Rig(store, real_game())
    rig.clipboard = write_challenge(quick_game("friend", 1))[:-3]
    assert "cut short" in rig.do(actions.PASTE).status.text
    rig.clipboard = "See you at 2"
    assert "no challenge here" in rig.do(actions.RACE, actions.PASTE).status.text
    assert store.history() == []


def test_a_challenge_does_not_give_away_todays_game(store):
    rig = Rig(store, real_game())
    rig.clipboard = write_challenge(played(Game.of_day(date.today(), already_tried=False)))
    for _ in range(2):  # before the first try, and during it
        assert "Finish that day's game first" in rig.do(actions.PASTE).status.text
        store.save(played(game_of_day(store, date.today()), 3))
    store.save(played(game_of_day(store, date.today())))
    assert rig.do(actions.PASTE).opponent
    assert game_of_day(store, date.today()).race is None
    tomorrow = Game.of_day(date.today() + timedelta(1), already_tried=False)
    rig.clipboard = write_challenge(played(tomorrow))
    assert "Finish that day's game first" in rig.do(actions.PASTE).status.text


def test_only_a_finished_game_from_a_seed_offers_a_challenge(store):
    for game in (played(real_game(), 5), played(Game(board_of(LAST_MOVE)))):
        lines = [item.label for item in Rig(store, game).click("Menu").dialog.items if item.enabled]
        assert "Copy a challenge" not in lines
    rig = Rig(store, game := played(real_game()))
    rig.click("Menu", "Copy a challenge")
    assert read_challenge(rig.clipboard).steps == game.steps


@pytest.mark.parametrize("window", [(320, 320), (540, 736), (870, 736), (1366, 768), (1400, 320)])
def test_the_opponents_board_is_beside_the_players_and_can_be_read(store, window):
    layout = arranged(*window, racing(store, LOST)[0].scene)
    own, theirs = layout.board, layout.opponent
    assert own.right < theirs.x
    assert own.y <= theirs.y < own.centre[1]
    assert own.width >= theirs.width >= max(0.45 * own.width, 100)


def test_todays_game_ends_on_a_rising_ladder_that_is_worked_out_once(store):
    store.save(game := played(Game.of_day(date(2027, 1, 31), already_tried=False)))
    store.keep_ladder_scores(game.day, {"expert": game.score, "beginner": 0})
    scores = {each.key: quick_game(each.key, game.seed).score for each in LADDER}
    scores |= store.ladder_scores(game.day)
    for expected in ([[each.key for each in LADDER[1:-1]]], []):
        rig = Rig(store, store.load(1))
        jobs = started_jobs(rig, is_running=True)
        rig.do(actions.NEW, actions.BACK)
        rig.do(actions.REPLAY, actions.CLOSE)
        assert [job.keys for job in jobs] == expected
        for job in jobs:
            job.wait()
        marks = rig.scene.status.card.marks
        assert [(text.split()[-1], is_passed) for text, is_passed in marks] == [
            (f"{score:,}", game.score > score) for score in sorted(scores.values())
        ]
