"""The board functions of `plain`, as Numba compiles them. A board is one word."""

# mypy: allow-untyped-decorators

from functools import wraps
from typing import Any

import numpy as np
from numba.extending import overload

from ai.compiled import plain
from ai.compiled.board_type import fours_of, with_word, word_of
from ai.compiled.direction_type import number_of
from ai.compiled.generators import draw
from ai.compiled.plain import DOWN, LEFT, NO_LIMIT, NO_MOVE, UP
from ai.kernels import bitboard
from ai.kernels.bitboard import POINTS, ROW, empty_cells, row_sum, row_table, slid, transposed
from ai.kernels.chance import with_new_tile
from ai.kernels.intrinsics import count_bits

TABLE = row_table()
BOARD_FUNCTIONS: set[object] = set()


def replaces_plain_function(function: Any) -> None:
    """Have Numba compile this in place of the function of the same name in `plain`."""
    BOARD_FUNCTIONS.add(replaced := getattr(plain, function.__name__))
    typing = wraps(function)(lambda *_, **__: function)  # Numba reads its signature
    overload(replaced, strict=False, jit_options={"forceinline": True})(typing)


@replaces_plain_function
def add_tile(board: Any, rng: Any) -> Any:
    word = word_of(board)
    if empty_cells(word):
        word = with_new_tile(word, draw(rng), fours_of(board))
    return with_word(board, word)


@replaces_plain_function
def outcomes(board: Any) -> list[tuple[Any, float]]:
    word, fours = word_of(board), fours_of(board)
    empty = empty_cells(word)
    count = int(count_bits(empty))
    boards = [(with_word(board, word), 0.0)] * (2 * count if 0 < fours < 1 else count)
    place = 0
    while empty:
        cell = empty & -empty
        for exponent, odds in ((1, 1 - fours), (2, fours)):
            if odds:
                boards[place] = with_word(board, word | cell * exponent), odds / count
                place += 1
        empty -= cell
    return boards


@replaces_plain_function
def slide(board: Any, move: Any) -> tuple[Any, int]:
    number = number_of(move)
    if not LEFT <= number <= DOWN:
        raise ValueError(NO_MOVE)
    lines = transposed(word_of(board)) if number >= UP else word_of(board)
    after, points = slid(TABLE, lines, number & 1), row_sum(TABLE, lines, POINTS)
    if points >= 65536:
        raise OverflowError("a tile may have grown beyond 32768")
    return with_word(board, transposed(after) if number >= UP else after), points


@replaces_plain_function
def is_over(board: Any) -> bool:
    return bitboard.is_over(TABLE, word_of(board))


@replaces_plain_function
def tile_at(board: Any, row: int, column: int) -> int:
    return 1 << plain.exponent_at(board, row, column) & ~1


@replaces_plain_function
def exponent_at(board: Any, row: int, column: int) -> int:
    if not (-4 <= row < 4 and -4 <= column < 4):
        raise IndexError("the board has no such cell")
    word: int = word_of(board)
    return word >> 16 * (row & 3) + 4 * (column & 3) & 15


@replaces_plain_function
def row_number(board: Any, row: int) -> int:
    if not -4 <= row < 4:
        raise IndexError("the board has no such row")
    word: int = word_of(board)
    return word >> 16 * (row & 3) & ROW


@replaces_plain_function
def column_number(board: Any, column: int) -> int:
    if not -4 <= column < 4:
        raise IndexError("the board has no such column")
    return transposed(word_of(board)) >> 16 * (column & 3) & ROW


@replaces_plain_function
def exponents_in(number: int, size: int = 4) -> list[int]:
    return [number >> min(4 * place, 63) & 15 for place in range(size)]


@replaces_plain_function
def key_of(board: Any) -> int:
    return int(word_of(board))


@replaces_plain_function
def size_of(board: Any) -> int:
    return 4


@replaces_plain_function
def count_empty(board: Any) -> int:
    return int(count_bits(empty_cells(word_of(board))))


@replaces_plain_function
def random_below(rng: Any, limit: int) -> int:
    bits = int(np.int64(draw(rng) >> np.uint64(32)))
    # The limit is split in two, so that no product needs more than 64 bits.
    low = np.uint64(bits) * np.uint64(limit & 0xFFFFFFFF) >> np.uint64(32)
    return bits * (limit >> 32) + int(np.int64(low))


@replaces_plain_function
def move_limit(board: Any) -> int:
    return NO_LIMIT
