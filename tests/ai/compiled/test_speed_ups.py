"""Tables, keys and rows, as a student's search uses them."""

from itertools import product

import numpy as np
import pytest

from ai.compiled import (
    UP,
    column_number,
    compiled,
    exponent_at,
    exponents_in,
    key_of,
    row_number,
    slide,
)
from ai.compiled.decorator import as_plain_python
from game import Board, Direction
from tests.support import MIDDLE, board_of

pytestmark = pytest.mark.filterwarnings("error::RuntimeWarning")  # so nothing runs plain unseen

BOARD = board_of(MIDDLE)
SCORES = np.random.default_rng(1).random(16**4).astype(np.float32)
LIKED = Direction.UP


@compiled
def value_of(board, depth, table=None):
    if table is None:
        table = {}
    known = table.get((key_of(board), depth))
    if known is not None:
        return known
    if depth:
        value = sum([0.3 * value_of(slide(board, move)[0], depth - 1, table) for move in Direction])
    else:
        value = 0
        for line in range(4):
            value += SCORES[row_number(board, line)] + SCORES[column_number(board, line)]
    table[key_of(board), depth] = value
    return value


def test_a_search_with_a_dictionary_and_a_float32_table_gives_numpys_very_number():
    fast = value_of(BOARD, 6)  # deep enough for its dictionary to grow several times
    with as_plain_python():
        assert repr(fast) == repr(value_of(BOARD, 6))
    assert type(fast) is np.float32


def test_a_direction_under_a_global_name_is_read_anew(monkeypatch):
    liked = compiled(lambda board: (slide(board, LIKED)[0], LIKED))
    assert liked(BOARD) == (slide(BOARD, UP)[0], Direction.UP)
    monkeypatch.setitem(globals(), "LIKED", Direction.LEFT)
    assert liked(BOARD) == (BOARD.shift(Direction.LEFT).board, Direction.LEFT)


@pytest.mark.parametrize("move", ["up", 4, -1, None])
def test_what_is_no_move_is_refused(move):
    with pytest.raises(ValueError, match="a move is a Direction"):
        slide(BOARD, move)


@pytest.mark.parametrize("size", [3, 4, 8])
def test_the_number_of_a_line_holds_its_exponents(size):
    exponents = np.random.default_rng(size).integers(16, size=(size, size))
    board = Board.from_exponents(exponents)
    for line in range(size):
        assert exponents_in(row_number(board, line), size) == exponents[line].tolist()
        assert exponents_in(column_number(board, line), size) == exponents[:, line].tolist()
        assert exponent_at(board, line, -1) == exponents[line, -1]


def test_the_largest_tiles_keep_a_row_within_its_table():
    assert row_number(board_of("2 0 65536 131072/0 0 0 0/0 0 0 0/0 0 0 0"), 0) == 0xFF01


def test_no_two_boards_share_a_key():
    boards = [
        Board.empty(size).with_value((0, 0), first).with_value((size - 1, size - 1), last)
        for size, first, last in product((3, 4, 5), *[(0, 2, 256, 32768, 65536, 131072)] * 2)
    ]
    assert len(set(map(key_of, boards))) == len(boards)
