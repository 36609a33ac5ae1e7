from datetime import date

import pytest
from hypothesis import given, strategies

from benchmarks.common import played
from game import Game
from game.board import Tile
from tests.support import ABOUT_TO_WIN, LEFT, OPENING, RIGHT, board_of, real_game


@pytest.mark.parametrize("size", range(3, 9))
def test_a_game_starts_with_two_tiles(size):
    game = Game.new(size)
    assert len(game.board.empty_cells()) == size * size - 2
    assert (game.practice, game.goal) == (False, 256 if size == 3 else 2048)


def test_a_seed_fixes_the_tiles_and_makes_the_game_practice():
    first, again, other = (played(Game.new(seed=seed), 50) for seed in (5, 5, 6))
    assert first.steps == again.steps != other.steps
    assert first.practice


def test_a_start_that_holds_the_goal_is_not_won_again():
    assert Game(board_of("2048 0 0/0 0 0/0 0 0")).win_shown
    assert not Game(board_of(ABOUT_TO_WIN)).win_shown


def test_a_real_game_has_no_undo_but_its_copy_has():
    game = played(real_game(), 10)
    twin = game.practice_copy()
    assert (game.undo(), twin.undo()) == (False, True)
    assert (game.moves, twin.moves, game.practice) == (10, 9, False)


def test_only_a_real_game_counts_for_a_best():
    game = Game.new()
    assert (game.counts_for_best, game.practice_copy().counts_for_best) == (True, False)


def test_a_days_game_is_its_first_try_from_the_first_move_unless_another_was_earlier():
    day = date(2027, 1, 1)
    game, again = (Game.of_day(day, already_tried=tried) for tried in (False, True))
    assert (game.practice, game.day, game.is_first_try) == (False, day, False)
    assert (again.practice, again.day, again.start) == (True, None, game.start)
    assert (played(game, 1).is_first_try, played(again, 1).is_first_try) == (True, False)
    game.note_other_first_try()
    assert (game.practice, game.is_first_try, game.counts_for_best) == (True, False, False)


def test_the_same_move_after_undo_brings_the_same_tile():
    game = Game(board_of(OPENING), seed=1)
    first = game.move(LEFT)
    game.undo()
    game.move(RIGHT)
    game.undo()
    assert game.move(LEFT) == first


def test_a_tile_that_was_placed_by_hand_comes_back_too():
    game = Game(board_of(OPENING), seed=1)
    game.move(LEFT, Tile((3, 3), 4))
    game.undo()
    assert game.move(LEFT).tile == Tile((3, 3), 4)


@pytest.fixture(scope="module")
def long_game():
    return played(Game.new(6, seed=3), 270)


jump = strategies.tuples(strategies.integers(0, 300), strategies.booleans())


@given(strategies.lists(jump, max_size=5))
def test_seeking_and_branching_match_a_replay_from_the_start(long_game, jumps):
    game = long_game.practice_copy()
    for moves, branch in jumps:
        game.seek(moves)
        if branch:
            game.move(game.board.legal_moves()[-1])
    replayed = Game(game.start)
    for step in game.steps[: game.moves]:
        assert replayed.move(*step)
    assert (replayed.board, replayed.score) == (game.board, game.score)
