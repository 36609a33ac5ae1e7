from contextlib import closing
from datetime import date, timedelta

import pytest

from game import Game
from game.seeds import SEEDS, day_of_seed, seed_of_day
from game.storage.store import Store
from tests.common import played
from tests.support import PRACTICE, REAL, change_store, game_state
from ui.core.open_game.daily import first_try, game_of_day, streak

DAY = date(2027, 1, 1)


def tried(store, day, moves=3, **how):
    store.save(game := played(game_of_day(store, day, **how), moves))
    return game


def test_a_day_has_the_same_tiles_for_everyone_and_the_next_day_others(store, tmp_path):
    with closing(Store(tmp_path / "another player")) as other:
        assert game_state(tried(store, DAY, 50)) == game_state(tried(other, DAY, 50))
    assert tried(store, DAY + timedelta(1), 50).steps != store.load(1).steps


def test_only_a_days_seed_names_a_day():
    assert day_of_seed(seed_of_day(DAY)) == DAY
    assert not any(map(day_of_seed, [0, 20270101, 204820270132, SEEDS[-1]]))


def test_the_first_try_is_resumed_until_it_ends_and_later_ones_are_practice(store):
    assert tried(store, DAY).kind is REAL
    practice = tried(store, DAY, 1, restart=True)
    assert (practice.kind, practice.moves, practice.start) == (PRACTICE, 1, store.load(1).start)
    assert tried(store, DAY).moves == 6
    first = tried(store, DAY, 10_000)
    assert (first.kind, first.board.is_over, store.best(4)) == (REAL, True, first.score)
    assert game_state(game_of_day(store, DAY)) == game_state(practice)
    assert first_try(store, DAY).score == first.score


def test_deleting_the_first_try_gives_no_second_and_keeps_the_streak(store):
    tried(store, DAY)
    store.delete(1)
    assert (game_of_day(store, DAY).kind, streak(store, DAY)) == (PRACTICE, 1)


def test_a_streak_lasts_until_a_whole_day_is_missed(store):
    for days_before in (4, 2, 1):
        tried(store, DAY - timedelta(days_before))
    assert [streak(store, DAY + timedelta(n)) for n in (-1, 0, 1)] == [2, 2, 0]
    tried(store, DAY)
    assert streak(store, DAY) == 3


@pytest.mark.parametrize("moves_in_common", [0, 5])
def test_of_two_windows_on_one_day_only_the_first_to_move_counts(store, moves_in_common):
    tried(store, DAY, moves_in_common)
    with closing(Store()) as other:
        late = game_of_day(other, DAY)
        first = tried(store, DAY, 20)
        other.save(played(late))
        assert late.kind is other.summary_of(late).kind is PRACTICE
    assert store.best(4) == first_try(store, DAY).score == first.score < late.score


def test_a_damaged_first_try_does_not_hide_the_others(store, home):
    tried(store, DAY)
    change_store(home, "INSERT INTO first_tries VALUES ('some day', 7), ('2026-12-31', 'many')")
    assert store.first_tries() == {DAY: 1}


def test_a_move_in_a_practice_copy_does_not_begin_the_day(store):
    real = game_of_day(store, DAY)
    store.save(played(real.practice_copy(), 1))
    assert streak(store, DAY) == 0
    tried(store, DAY)
    store.save(played(real, 1))
    assert (real.kind, streak(store, DAY)) == (PRACTICE, 1)


def test_a_watched_game_or_another_size_with_the_days_seed_is_no_try(store):
    tried(store, DAY, 10_000)
    store.save(played(Game.new(4, seed_of_day(DAY)), 5), by_hand=False)
    store.save(played(Game.new(5, seed_of_day(DAY)), 5))
    assert game_of_day(store, DAY).moves == 0
