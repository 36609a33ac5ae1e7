"""The board functions as Numba compiles them, and the loop that runs a playout with them.

A board is one word. An `rng` is a counter if it comes from Monte Carlo, and otherwise a twister.
"""

# mypy: allow-untyped-decorators

from collections.abc import Callable
from functools import wraps
from random import Random
from threading import Lock
from typing import Any

import numba
import numpy as np
from numba import types
from numba.extending import overload
from numpy.typing import NDArray

from ai import compiled
from ai.compiled import DOWN, LEFT, NO_LIMIT, UP
from ai.compiled.board_type import board_like, is_from_python, word_of
from ai.compiled.compiler import Program, cause_of
from ai.compiled.dependencies import dependencies
from ai.compiled.twister import twisted_bits
from ai.kernels import bitboard
from ai.kernels.bitboard import POINTS, empty_cells, row_sum, row_table, slid, transposed
from ai.kernels.board_bits import as_bits, tiles_of
from ai.kernels.chance import Counter, random_bits, with_new_tile
from ai.kernels.intrinsics import count_bits
from game import Board
from game.board import TILE_ODDS
from game.seeds import BITS_64, chance, mix

TABLE = row_table()
KERNELS: dict[object, Any] = {}
COMPILER = Lock()
CANNOT_COMPILE = (
    "this cannot be compiled. It must return a number, and may use only numbers, "
    "the names in ai.compiled and other @compiled functions."
)


def replaces_plain_function(function: Any) -> None:
    """Have Numba compile this in place of the function of the same name in `ai.compiled`."""
    plain = getattr(compiled, function.__name__)
    typing = wraps(function)(lambda *_, **__: function)  # Numba reads its signature
    overload(plain, strict=False, jit_options={"forceinline": True})(typing)


def draw(rng: Any) -> np.uint64:
    """Return 64 random bits from either kind of generator."""
    raise NotImplementedError("this runs only as machine code")


@overload(draw, strict=False, jit_options={"forceinline": True})
def draw_from(rng: Any) -> Any:
    if isinstance(rng, types.Array):
        return lambda rng: random_bits(rng)
    return lambda rng: twisted_bits(rng)


@replaces_plain_function
def add_tile(board: Any, rng: Any) -> Any:
    word = word_of(board)
    return board_like(board, with_new_tile(word, draw(rng)) if empty_cells(word) else word)


@replaces_plain_function
def outcomes(board: Any) -> list[tuple[Any, float]]:
    word = word_of(board)
    empty = empty_cells(word)
    count = int(count_bits(empty))
    boards = [(board_like(board, word), 0.0)] * (len(TILE_ODDS) * count)
    place = 0
    while empty:
        cell = empty & -empty
        for value, odds in TILE_ODDS:
            boards[place] = board_like(board, word | cell * (value // 2)), odds / count
            place += 1
        empty -= cell
    return boards


@replaces_plain_function
def slide(board: Any, move: int) -> tuple[Any, int]:
    if not LEFT <= move <= DOWN:
        raise ValueError("a move is LEFT, RIGHT, UP or DOWN, which are 0 to 3")
    lines = transposed(word_of(board)) if move >= UP else word_of(board)
    after, points = slid(TABLE, lines, move & 1), row_sum(TABLE, lines, POINTS)
    if is_from_python(board) and points >= 65536:
        raise OverflowError("a tile may have grown beyond 32768")
    return board_like(board, transposed(after) if move >= UP else after), points


@replaces_plain_function
def is_over(board: Any) -> bool:
    return bitboard.is_over(TABLE, word_of(board))


@replaces_plain_function
def tile_at(board: Any, row: int, column: int) -> int:
    if not (-4 <= row < 4 and -4 <= column < 4):
        raise IndexError("the board has no such cell")
    word: int = word_of(board)
    return 1 << (word >> 16 * (row & 3) + 4 * (column & 3) & 15) & ~1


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
def move_limit(_board: Any) -> int:
    return NO_LIMIT


def kernel_of(playout: Any) -> Any:
    """Return a kernel that fills an array with the results of this playout from one start."""
    key = playout.compiled_as, dependencies(playout, sees_arrays=False)
    with COMPILER:
        if key not in KERNELS:
            program = Program(is_checked=False)

            def play(start: int, rng: Counter, points: NDArray[np.float64]) -> None:
                for index in range(len(points)):
                    points[index] = playout(start, rng)

            try:
                kinds = types.int64, types.uint64[::1], types.float64[::1]
                KERNELS[key] = program, program.build(play, kinds)  # its code needs the program
            except numba.core.errors.NumbaError as error:
                raise TypeError(f"{CANNOT_COMPILE}\n{cause_of(error)}") from None
        return KERNELS[key][1].entry_point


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
