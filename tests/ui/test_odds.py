"""What the commands and the store make of other odds of a 4."""

import csv
import json
from datetime import date

import pytest

from ai import Coach, Expert, MonteCarlo, compare
from ai.player import RandomPlayer
from game import Game
from game.seeds import seed_of_day
from tests.common import played
from tests.support import MIDDLE, PRACTICE, board_of, game_state, real_game
from ui.cli import main
from ui.core.kept.practice import PuzzleQueue
from ui.core.kept.reviews import needs_review
from ui.core.open_game.daily import game_of_day
from ui.core.open_game.session import Session
from ui.core.players.choosing import Autoplay, hint_player
from ui.core.settings import Settings
from ui.text.game import play_in_text

HALF = board_of(MIDDLE).with_fours(0.5)
SAID = "A new tile is a 4 with a chance of 50%."


def test_a_game_is_stored_listed_and_exported_with_its_odds_as_practice(store, call):
    store.save(game := played(Game.new(6, fours=0.5), 140))
    assert (game.kind, store.best(6)) == (PRACTICE, 0)
    assert game_state(store.load(1)) == game_state(game)
    assert store.load(1).bookmarks == game.bookmarks
    assert store.summary(1).board.fours == 0.5
    assert json.loads(call("history", "--json"))[0]["fours"] == 0.5
    assert "Practice, 50% 4s" in call("history")
    assert json.loads(call("export", 1))["fours"] == 0.5


def test_monte_carlo_stands_in_for_the_coach_and_there_are_no_puzzles(store, call):
    store.save(played(Game(HALF, 1), 3))
    assert isinstance(hint_player("coach", HALF, 0), MonteCarlo)
    assert isinstance(Autoplay(Coach()).player_for(HALF, 0), Expert)
    assert not needs_review(store.summary(1))
    review = json.loads(call("review", 1, "--json"))
    assert (review["ai"], review["fours"], review["luck"]) == ("montecarlo", 0.5, None)
    assert store.summary(1).review.judge.startswith("Monte Carlo")
    assert PuzzleQueue(store, Settings(store)).game_to_search() is None
    with pytest.raises(ValueError, match="Coach plays only where 10% of the new tiles are 4s"):
        Coach().choose(HALF)


def test_a_days_seed_with_other_odds_is_not_that_days_game(store):
    day = date(2027, 1, 31)
    store.save(played(game_of_day(store, day)))
    store.save(played(Game.new(seed=seed_of_day(day), fours=0.5), 3))
    assert game_of_day(store, day).board.has_usual_odds


def test_a_hint_on_a_real_games_tiles_is_help_at_any_odds():
    session = Session(real := real_game(MIDDLE), [])
    session.open(Game(HALF))
    assert session.real_games_on_board == [real]


def test_the_text_game_says_the_odds_and_keeps_them(store, capsys):
    play_in_text(store, Game(HALF), [b"new", b"edit 2 0 0/0 0 0/0 0 0", b"right"], False)
    assert capsys.readouterr().out.count(SAID) == 3
    assert store.last_played().board.fours == 0.5


def test_a_hint_says_the_odds_and_its_json_is_read_back_with_them(call):
    options = "--ai", "random"
    assert SAID in call("hint", MIDDLE, "--fours", 0.5, *options)
    answer = call("hint", MIDDLE, "--fours", 0.5, "--json", *options)
    assert json.loads(call("hint", answer, "--json", *options))["fours"] == 0.5
    assert json.loads(call("hint", answer, "--json", "--fours", 0, *options))["fours"] == 0


def test_a_batchs_results_say_the_odds(call, tmp_path):
    options = "--games", 2, "--seed", 1, "--fours", 0.5, "--jobs", 1, "--csv", tmp_path / "a.csv"
    (run,) = json.loads(call("simulate", "--ai", "random", "--json", *options))["runs"]
    game = played(Game.new(seed=1, fours=0.5))
    assert (run["fours"], run["games"][0]["score"]) == (0.5, game.score)
    assert fours_in(tmp_path / "a.csv") == ["0.5", "0.5"]
    assert SAID in call("tournament", "random", *options)
    assert fours_in(tmp_path / "a.csv") == ["0.5"]
    report = compare([RandomPlayer(), RandomPlayer()], 1, 1, fours=0.5, jobs=1)
    assert {(each["fours"], each["score"]) for each in report.records()} == {(0.5, game.score)}


def fours_in(path):
    return [row["fours"] for row in csv.DictReader(path.read_text("utf-8").splitlines())]


@pytest.mark.parametrize(
    ("command", "cause"),
    [
        ("simulate --fours 0.25", "0, 0.1, 0.2 and so on up to 1, not '0.25'"),
        ("tournament random --fours 50", "not '50'"),
        ("hint --each --fours nan", "not 'nan'"),
        ("simulate --ai coach --fours 0", "Monte Carlo plays at any odds"),
        ("play --daily --fours 0", "--daily chooses the game"),
        ("play --game 1 --fours 0", "--game resumes a game"),
    ],
)
def test_odds_that_cannot_be_played_are_refused(command, cause, capsys):
    assert main(command.split()) == 2
    assert cause in capsys.readouterr().err
