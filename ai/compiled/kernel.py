"""The board functions as Numba compiles them: a board is one word, and `rng` a counter."""

from collections.abc import Callable
from functools import wraps
from random import Random
from typing import Any

import numpy as np
from numba.extending import overload
from numpy.typing import NDArray

from ai import compiled
from ai.compiled import DOWN, LEFT, NO_LIMIT, UP
from ai.compiled.compiler import kernel_of
from ai.kernels import bitboard
from ai.kernels.bitboard import POINTS, empty_cells, row_sum, row_table, slid, transposed
from ai.kernels.board_bits import as_bits, tiles_of
from ai.kernels.chance import Counter, below, random_bits, with_new_tile
from ai.kernels.intrinsics import count_bits
from game import Board
from game.seeds import BITS_64, chance, mix

TABLE = row_table()


def replaces_plain_function(function: Any) -> None:
    """Have Numba compile this in place of the function of the same name in `ai.compiled`."""
    plain = getattr(compiled, function.__name__)
    typing = wraps(function)(lambda *_, **__: function)  # Numba reads its signature
    overload(plain, strict=False, jit_options={"forceinline": True})(typing)


@replaces_plain_function
def add_tile(board: int, rng: Counter) -> int:
    return with_new_tile(board, random_bits(rng)) if empty_cells(board) else board


@replaces_plain_function
def slide(board: int, move: int) -> tuple[int, int]:
    if not LEFT <= move <= DOWN:
        raise ValueError("a move is LEFT, RIGHT, UP or DOWN, which are 0 to 3")
    lines = transposed(board) if move >= UP else board
    after = slid(TABLE, lines, move & 1)
    return transposed(after) if move >= UP else after, row_sum(TABLE, lines, POINTS)


@replaces_plain_function
def is_over(board: int) -> bool:
    return bitboard.is_over(TABLE, board)


@replaces_plain_function
def tile_at(board: int, row: int, column: int) -> int:
    if not (-4 <= row < 4 and -4 <= column < 4):
        raise IndexError("the board has no such cell")
    return 1 << (board >> 16 * (row & 3) + 4 * (column & 3) & 15) & ~1


@replaces_plain_function
def count_empty(board: int) -> int:
    return int(count_bits(empty_cells(board)))


@replaces_plain_function
def random_below(rng: Counter, limit: int) -> int:
    return below(rng, limit)


@replaces_plain_function
def move_limit(_board: int) -> int:
    return NO_LIMIT


def play_compiled(
    playout: Callable[..., float], starts: list[Board], count: int, seed: int
) -> NDArray[np.float64]:
    points, play = np.empty((len(starts), count)), kernel_of(playout)
    for start, row in zip(starts, points):
        play(as_bits(tiles_of(start)), np.array([first_count(start, seed)], np.uint64), row)
    return points


def first_count(start: Board, seed: int) -> int:
    return chance(seed, as_bits(tiles_of(start)) & BITS_64)


class CountingRandom(Random):
    """Gives a playout that runs as plain Python the numbers that it would get compiled."""

    def __init__(self, count: int) -> None:
        super().__init__()
        self.count = count

    def getrandbits(self, bits: int, /) -> int:
        self.count += 1
        return mix(self.count) >> 64 - bits
