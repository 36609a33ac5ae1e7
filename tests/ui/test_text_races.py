"""Races in the text game and on the command line."""

from datetime import date
from functools import partial

import pytest

from ai.ladder import opponent_named
from game import Game
from game.formats.challenge import read_challenge, write_challenge
from game.race import LETTERS
from tests.common import played
from tests.opponents import LOST, WON_EARLY, QuickJob, quick_game, race_on
from tests.support import PRACTICE, REAL, real_game
from ui.cli import main
from ui.core.open_game.daily import game_of_day
from ui.core.open_game.opponents import Opponents
from ui.text.game import TextGame


@pytest.fixture
def slow_opponents(monkeypatch):
    monkeypatch.setattr(Opponents, "start", partial(QuickJob, is_running=True))


@pytest.fixture
def play(call, monkeypatch):
    def play(*options, lines=()):
        monkeypatch.setattr("ui.commands.board.lines_of", lambda _: map(str.encode, lines))
        return call("play", "--text", *options)

    return play


def play_to_the_end(text_game):
    while legal := text_game.game.board.legal_moves():
        text_game.do(legal[text_game.game.moves % len(legal)].value)


def test_the_real_opponent_plays_the_races_seed_in_another_process(store):
    store.save(game := played(race_on(3, "learner"), 2))
    opponents = Opponents(store)
    opponents.ask_for_race(game)
    opponents.wait(game)
    theirs = Game.new(seed=3)
    for move in (moves := opponent_named("learner").moves(3)):
        theirs.move(move)
    expected = "".join(map(LETTERS.get, moves)), theirs.board, theirs.score
    assert store.load(1).race.opponent_game == expected


def test_each_move_tells_the_opponents_and_a_win_is_told_when_it_comes(store, capsys):
    theirs = quick_game("learner", WON_EARLY)
    play_to_the_end(TextGame(store, race_on(WON_EARLY, theirs=theirs, moves=150)))
    said = capsys.readouterr().out
    assert [
        line.split(". ")[0] for line in said.splitlines() if line.startswith("Learner slid")
    ] == [
        f"Learner slid {step.direction.value}, and has {theirs.position_after(number)[1]:,}"
        for number, step in enumerate(theirs.steps[150:], 151)
    ]
    assert said.count("so the race is won") == 1
    assert "You won the race, 1,508 to 1,480. Amateur is next on the ladder: type race 3." in said


def test_only_the_result_waits_for_a_slow_opponent(store, capsys, slow_opponents):
    play_to_the_end(text_game := TextGame(store, race_on(LOST, moves=92)))
    before, after = capsys.readouterr().out.split("Learner is still playing.")
    assert "will catch up" in before
    assert "1,676" not in before
    assert "You lost the race, 712 to 1,676." in after
    text_game.do("undo")
    text_game.do("opponent")
    board, _ = quick_game("learner", LOST).position_after(text_game.game.moves)
    assert capsys.readouterr().out.endswith(f"{board}\n")


def test_help_in_a_race_is_said_not_to_count_but_not_at_every_move(store, capsys):
    text_game = TextGame(store, race_on(LOST, theirs=quick_game("learner", LOST), moves=3))
    for line in ("undo", "l", "d", "r"):
        text_game.do(line)
    assert capsys.readouterr().out.count("does not count on the ladder") == 1


def test_a_race_starts_by_level_or_name_and_goes_on_after_a_restart(play, store, slow_opponents):
    assert "6. Expert usually scores" in play("--race")
    play("--race", "3", lines=[*"ldr", "race Veteran", *"ldr"])
    assert [(game.opponent, game.kind) for game in store.history()] == [
        ("veteran", REAL),
        ("amateur", REAL),
    ]
    assert "Veteran is your opponent" in play()


def test_an_exported_challenge_is_raced_from_a_message_or_a_file(play, call, store, tmp_path):
    store.save(game := played(real_game()))
    line = call("export", 1, "--challenge").strip()
    assert read_challenge(line).steps == game.steps
    assert f"\n{line}\n" in play(lines=["challenge"])
    (path := tmp_path / "from Zoë.txt").write_text(line)
    play("--race", f"Try this: {line}.", lines=[f"look, {line}", f'race "{path}"'])
    assert [(each.opponent, each.kind, each.seed) for each in store.history()[:-1]] == [
        ("friend", PRACTICE, game.seed)
    ] * 3


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (["play", "--race", "7"], "a level from 1 to 6"),
        (["play", "--race", write_challenge(quick_game("friend", 1))[:-1]], "cut short"),
        (["play", "--race", "1", "--seed", "1"], "--race chooses the game"),
        (["export", "1", "--challenge"], "Only a finished game"),
    ],
)
def test_a_refusal_names_its_cause(store, capsys, arguments, words):
    store.save(played(race_on(1), 3))
    assert main(arguments) == 2
    assert words in capsys.readouterr().err


def test_todays_game_says_where_it_stands_on_the_ladder(play, store):
    store.save(game := played(game_of_day(store, date.today())))
    scores = {"beginner": 8, "learner": 4, "amateur": game.score, "regular": 10**5}
    store.keep_ladder_scores(game.day, scores | {"veteran": 10**6, "expert": 10**7})
    said = play()
    assert "Learner: 4\nBeginner: 8\nAmateur" in said
    assert "you passed Beginner on the ladder, but not Amateur." in said
