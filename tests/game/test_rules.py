import pickle
from collections import Counter

import pytest
from hypothesis import given, strategies

from game import Block, Board, Direction, Game
from game.board import FOURS, Tile
from game.seeds import chance, mix
from tests.common import played
from tests.support import DOWN, LAST_MOVE, LEFT, RIGHT, UP, board_of, boards

directions = strategies.sampled_from(Direction)


@pytest.mark.parametrize(
    ("row", "direction", "expected", "points"),
    [
        ((2, 2, 2, 2), LEFT, (4, 4, 0, 0), 8),
        ((2, 2, 2, 0), RIGHT, (0, 0, 2, 4), 4),
        ((2, 2, 2, 0), LEFT, (4, 2, 0, 0), 4),
        ((4, 2, 2, 0), LEFT, (4, 4, 0, 0), 4),
        ((2, 2, 4, 8), LEFT, (4, 4, 8, 0), 4),
        ((2, 0, 0, 2), RIGHT, (0, 0, 0, 4), 4),
        ((2, 4, 2, 0), LEFT, (2, 4, 2, 0), 0),
        ((32768, 32768, 0, 0), LEFT, (65536, 0, 0, 0), 65536),
        ((65536, 65536, 0, 0), LEFT, (131072, 0, 0, 0), 131072),
    ],
)
def test_a_row_slides_as_in_the_original(row, direction, expected, points):
    shift = Block.from_rows([row, *[[0] * 4] * 3]).shift(direction)
    assert (shift.board.rows[0], shift.points) == (expected, points)


@given(boards(), directions)
def test_a_shift_keeps_the_sum_and_scores_its_merges(board, direction):
    shift = board.shift(direction)
    assert sum(map(sum, shift.board.rows)) == sum(map(sum, board.rows))
    arrivals = Counter(slide.target for slide in shift.slides())
    assert set(arrivals.values()) <= {1, 2}
    assert shift.points == sum(shift.board[cell] for cell, n in arrivals.items() if n == 2)
    assert type(shift.board) is Board


@given(boards(), directions)
def test_the_slides_lead_from_one_board_to_the_next(board, direction):
    shift, rebuilt = board.shift(direction), Board.empty(board.size)
    for value, source, target in shift.slides():
        assert board[source] == value
        rebuilt = rebuilt.with_value(target, rebuilt[target] + value)
    assert rebuilt == shift.board


@given(boards())
def test_the_directions_agree_under_rotation(board):
    def turned(board):
        return Board(tuple(zip(*board.rows[::-1])))

    for before, after in [(LEFT, UP), (UP, RIGHT), (RIGHT, DOWN), (DOWN, LEFT)]:
        assert turned(board.shift(before).board) == turned(board).shift(after).board
        assert board.shift(before).points == turned(board).shift(after).points


@given(boards())
def test_a_move_is_legal_if_it_changes_the_board(board):
    assert board.legal_moves() == [move for move in Direction if board.shift(move).board != board]
    assert board.is_over == (not board.legal_moves())


def test_new_tiles_are_uniform_and_nine_to_one():
    board = board_of("2 0 0 4/0 8 0 0/16 32 64 0/2048 1024 256 128")
    tiles = Counter(board.new_tile(chance(n % 100, n // 100)) for n in range(60_000))
    expected = {
        Tile(cell, value): 10_000 * share
        for cell in board.empty_cells()
        for value, share in [(2, 0.9), (4, 0.1)]
    }
    assert tiles.keys() == expected.keys()
    chi_squared = sum((tiles[tile] - count) ** 2 / count for tile, count in expected.items())
    assert chi_squared < 31.3  # 11 degrees of freedom, p = 0.001


def test_the_hash_never_changes():
    assert mix(0) == 0xE220A8397B1DCDAF  # SplitMix64's first output from the seed 0
    assert chance(2**53 - 1, 12345) == 0xD12228348557F76E
    game = played(Game.new(seed=7))
    assert (game.moves, game.score) == (171, 1676)


def test_a_move_that_changes_nothing_is_no_move():
    game = Game(board_of("2 4 0 0/8 0 0 0/0 0 0 0/2 0 0 0"))
    assert game.move(LEFT) is None
    assert (game.board, game.moves, game.score) == (game.start, 0, 0)


def test_the_last_tile_ends_the_game():
    game = Game(board_of(LAST_MOVE))
    assert game.board.shift(LEFT).board.is_doomed()
    game.move(LEFT)
    assert game.board.is_over


def test_a_full_board_with_a_vertical_pair_goes_on():
    assert board_of("2 4 2 4/4 2 4 2/2 4 2 8/4 2 4 8").legal_moves() == [UP, DOWN]


def test_the_one_empty_cell_always_gets_its_tile():
    for seed in range(500):
        game = Game(board_of(LAST_MOVE), seed)
        game.move(LEFT)
        assert game.board[0, 3] in (2, 4)


@pytest.mark.parametrize(
    ("rows", "cause"),
    [
        ([[2, 2], [2]], "Row 2 has 1 cell,"),
        ([[2, 3], [0, 0]], "Row 1, column 2: 3"),
        ([[1, 0], [0, 0]], "1 is not a tile"),
        ([[2, 0], [-2, 0]], "Row 2, column 1"),
        ([[2**31, 0], [0, 0]], "up to 2\\^30"),
        ([[False, 0], [0, 2]], "False"),
        ([], "two rows"),
    ],
)
def test_bad_rows_are_refused_with_their_cause(rows, cause):
    with pytest.raises(ValueError, match=cause):
        Board.from_rows(rows)


def test_the_outcomes_are_the_boards_that_new_tiles_make_as_often_as_they_come():
    board = board_of("2 0 4/0 8 16/4 2 0")
    made = Counter(board.with_tile(board.new_tile(bits)) for bits in range(30))
    assert dict(board.outcomes()) == pytest.approx({each: n / 30 for each, n in made.items()})
    assert board_of("2 4 2/4 2 4/2 4 2").outcomes() == []


def test_a_board_keeps_its_odds_and_they_tell_it_from_another():
    board = Board.from_rows([[2, 2, 0], [0, 0, 0], [0, 0, 4]], fours=0.1 + 0.2)
    made = [board.with_value((1, 1), 2), board.outcomes()[0][0], board.legal_shifts()[0].board]
    made += [pickle.loads(pickle.dumps(board)), eval(repr(board))]
    assert {each.fours for each in made} == {0.3}
    assert board != Board(board.rows) == board.with_fours(0.1)
    assert Board.from_exponents(board.exponents(), fours=0.3) == board


@pytest.mark.parametrize("fours", FOURS)
def test_so_many_random_numbers_in_ten_give_a_four(fours):
    values = [Board.empty(3, fours).new_tile(bits).value for bits in range(10)]
    assert values.count(4) == FOURS.index(fours)


@pytest.mark.parametrize("fours", [0.25, -0.1, 1.1, 10**30, float("nan"), True, "0.5", None])
def test_other_odds_are_refused(fours):
    with pytest.raises(ValueError, match="The chance of a 4 must be"):
        Game.new(fours=fours)


@pytest.mark.parametrize("exponents", [[[1, -1], [0, 0]], [[1, 2048], [0, 0]], [1, 2, 3, 4], [[1]]])
def test_what_are_not_a_boards_exponents_is_refused(exponents):
    with pytest.raises(ValueError, match=r"exponent|two rows"):
        Board.from_exponents(exponents)
