"""A race is stored with its opponent's game, and the ladder outlasts it."""

from contextlib import closing
from datetime import date

import pytest

from game import Game
from game.race import Race, RaceResult
from game.storage.store import Store
from tests.common import played
from tests.opponents import quick_game, race_on
from tests.support import LAST_MOVE, LEFT, WITH_HELP, change_store, real_game
from ui.core.kept.ladder import beaten, next_opponent
from ui.core.open_game.race import opponent_game_of, race_against_friend

THEIRS = opponent_game_of(quick_game("learner", 1))


def ended_at(score, key="learner"):
    game = real_game(LAST_MOVE, score=score)
    game.race = Race(key, THEIRS)
    game.move(LEFT)
    return game


@pytest.mark.parametrize(
    ("lead", "result"), [(4, RaceResult.WON), (0, RaceResult.TIED), (-4, RaceResult.LOST)]
)
def test_only_a_higher_score_beats_the_opponent_and_that_outlasts_the_game(store, lead, result):
    store.save(ended_at(THEIRS.score + lead))
    assert (store.load(1).race_result, store.summary(1).opponent) == (result, "learner")
    store.delete(1)
    assert beaten(store) == ({"learner"} if lead > 0 else set())
    assert next_opponent(store).key == ("amateur" if lead > 0 else "beginner")


@pytest.mark.parametrize("made_alone", [THEIRS.score, THEIRS.score + 4])
def test_a_win_counts_only_if_its_points_were_made_before_any_help(store, made_alone):
    game = ended_at(THEIRS.score + 100)
    game.kind, game.score_before_help = WITH_HELP, made_alone
    store.save(game)
    assert bool(beaten(store)) == (made_alone > THEIRS.score)


def test_the_ladder_does_not_give_away_that_a_moving_opponent_will_lose(store):
    game = real_game(score=10**6)
    game.race = Race("learner", THEIRS)
    store.save(played(game, 3))
    assert (game.race_result, beaten(store)) == (None, set())


def test_there_is_no_next_opponent_above_the_top_or_without_numba(store, monkeypatch):
    store.save(ended_at(10**6))
    with monkeypatch.context() as patch:
        patch.setattr("ai.ladder.find_spec", lambda _: None)
        assert next_opponent(store) is None
    store.save(ended_at(10**6, "expert"))
    assert next_opponent(store) is None


def test_a_window_without_the_opponents_game_does_not_erase_it(store):
    store.save(game := played(race_on(1), 3))
    with closing(Store()) as other:
        same = other.load(1)
        same.race = Race("learner", THEIRS)
        other.keep_race(same)
    store.save(played(game, 1))
    assert (len(store.history()), store.load(1).race) == (1, same.race)


def test_a_copy_or_a_branch_is_no_race():
    game = played(race_on(1), 3)
    assert (game.practice_copy().race, game.branch().race) == (None, None)


def test_races_and_the_ladder_come_back_from_the_automatic_copy(home):
    day = date(2027, 1, 1)
    with closing(Store()) as store:
        store.save(played(race_on(1), 3))
        store.save(ended_at(10**6, "amateur"))
        store.delete(2)
        store.keep_ladder_scores(day, {"beginner": 900})
    with closing(Store()) as store:  # the opponent's game arrives after the copy was made
        game = store.load(1)
        game.race = Race("learner", THEIRS)
        store.keep_race(game)
    (home / "games.sqlite").unlink()
    with closing(Store()) as store:
        assert (store.load(1).race, beaten(store)) == (game.race, {"amateur"})
        assert store.ladder_scores(day) == {"beginner": 900}


def test_a_repair_keeps_a_race_unless_its_game_gets_another_seed(store, home):
    for _ in range(2):
        store.save(game := played(race_on(1, theirs=quick_game("learner", 1)), 9))
    change_store(home, "DELETE FROM turns WHERE game = 2 AND number = 4")
    assert (store.load(2).moves, store.load(2).race) == (0, None)
    assert store.load(1).race == game.race


@pytest.mark.parametrize("damage", ["opponent_moves = 'lx'", "opponent_board = '[[2]]'"])
def test_damage_to_the_opponents_game_does_not_cost_the_players(store, home, damage):
    store.save(played(race_on(1, theirs=quick_game("learner", 1)), 3))
    store.save(played(race_against_friend(played(Game.new(seed=1))), 3))
    change_store(home, f"UPDATE races SET {damage}")
    assert [(store.load(n).moves, store.load(n).race) for n in (1, 2)] == [
        (3, Race("learner", None)),
        (3, None),
    ]
