from datetime import date
from itertools import product

import pytest
from hypothesis import given, strategies

from game import Game
from game.board import Tile
from tests.common import played
from tests.support import (
    ABOUT_TO_WIN,
    AI,
    LEFT,
    OPENING,
    PRACTICE,
    REAL,
    RIGHT,
    WITH_HELP,
    board_of,
    game_state,
    real_game,
)


@pytest.mark.parametrize("size", range(3, 9))
def test_a_game_starts_with_two_tiles(size):
    game = Game.new(size)
    assert len(game.board.empty_cells()) == size * size - 2
    assert (game.kind, game.goal) == (REAL, 256 if size == 3 else 2048)


def test_a_seed_fixes_the_tiles_and_makes_the_game_practice():
    first, again, other = (played(Game.new(seed=seed), 50) for seed in (5, 5, 6))
    assert first.steps == again.steps != other.steps
    assert first.kind is PRACTICE


def test_a_start_that_holds_the_goal_is_not_won_again():
    assert Game(board_of("2048 0 0/0 0 0/0 0 0")).win_shown
    assert not Game(board_of(ABOUT_TO_WIN)).win_shown


def test_the_first_undo_makes_a_real_game_one_with_help_for_good():
    game = played(real_game(), 10)
    score, seed = game.score, game.seed
    game.seek(10)
    assert game.kind is REAL
    assert game.undo()
    played(game, 20).undo()
    assert (game.kind, game.seed, game.score_before_help) == (WITH_HELP, seed, score)


@pytest.mark.parametrize(("first", "then"), [*product(range(4), repeat=2)])
def test_a_kind_only_moves_down(first, then):
    kinds, game = [REAL, WITH_HELP, PRACTICE, AI], Game.new()
    game.mark(kinds[first])
    game.mark(kinds[then])
    assert game.kind is kinds[max(first, then)]


def test_a_placed_tile_makes_a_game_practice_and_an_ais_move_makes_it_the_ais():
    game = real_game(ABOUT_TO_WIN)
    game.move(LEFT, Tile((3, 3), 4))
    assert game.kind is PRACTICE
    game.note_ai_move("Expert")
    game.undo()
    assert game.kind is AI


@pytest.mark.parametrize("kind", [REAL, WITH_HELP, PRACTICE])
def test_a_branch_is_practice_with_its_own_seed_and_leaves_the_game_alone(kind):
    game = played(real_game(), 10)
    game.mark(kind)
    before = game_state(played(Game(game.start, game.seed, kind=kind), 10))
    branch = played(game.branch(), 5)
    assert (branch.kind, branch.steps[:10], game_state(game)) == (PRACTICE, game.steps, before)
    assert branch.seed != game.seed


def test_a_days_first_try_begins_with_its_first_move_or_hint():
    day = date(2027, 1, 1)
    game, hinted, again = (Game.of_day(day, already_tried=n == 2) for n in range(3))
    assert (game.kind, game.day, game.uses_up_day) == (REAL, day, False)
    assert (again.kind, again.day, again.start) == (PRACTICE, None, game.start)
    hinted.mark(WITH_HELP)
    assert [each.uses_up_day for each in (played(game, 1), hinted, played(again, 1))] == [
        True,
        True,
        False,
    ]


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
