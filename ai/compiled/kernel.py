"""The board functions as Numba compiles them: a board is one word, and `rng` a counter."""

import re
from collections.abc import Callable
from random import Random
from textwrap import dedent
from threading import Lock
from typing import Any

import numba
import numpy as np
from numba.extending import overload, register_jitable
from numpy.typing import NDArray

from ai import compiled
from ai.compiled import DOWN, LEFT, NO_LIMIT, UP
from ai.kernels import bitboard, compiling
from ai.kernels.bitboard import POINTS, empty_cells, row_sum, row_table, slid, transposed
from ai.kernels.bits import count_bits
from ai.kernels.games import bits_of
from ai.kernels.random_boards import Counter, random_bits
from ai.kernels.turns import with_seeded_tile
from game import Board
from game.seeds import BITS_64, chance, mix

TABLE = row_table()
KERNELS: dict[str, Any] = {}  # by each playout's mark
COMPILER = Lock()
CANNOT_COMPILE = "this cannot be compiled. Use numbers, ai.compiled and @compiled functions only."


def in_place_of_the_plain_one(function: Any) -> None:
    plain = getattr(compiled, function.__name__)
    overload(plain, strict=False, jit_options={"forceinline": True})(lambda *_: function)


@in_place_of_the_plain_one
def add_tile(board: int, rng: Counter) -> int:
    return with_seeded_tile(board, random_bits(rng)) if empty_cells(board) else board


@in_place_of_the_plain_one
def slide(board: int, move: int) -> tuple[int, int]:
    if not LEFT <= move <= DOWN:
        raise ValueError("a move is LEFT, RIGHT, UP or DOWN, which are 0 to 3")
    lines = transposed(board) if move >= UP else board
    after = slid(TABLE, lines, move & 1)
    return transposed(after) if move >= UP else after, row_sum(TABLE, lines, POINTS)


@in_place_of_the_plain_one
def is_over(board: int) -> bool:
    return bitboard.is_over(TABLE, board)


@in_place_of_the_plain_one
def tile_at(board: int, row: int, column: int) -> int:
    if not (-4 <= row < 4 and -4 <= column < 4):
        raise IndexError("the board has no such cell")
    return 1 << (board >> 16 * (row & 3) + 4 * (column & 3) & 15) & ~1


@in_place_of_the_plain_one
def count_empty(board: int) -> int:
    return int(count_bits(empty_cells(board)))


@in_place_of_the_plain_one
def random_below(rng: Counter, limit: int) -> int:
    return int(np.int64(random_bits(rng) >> np.uint64(32))) * limit >> 32


@in_place_of_the_plain_one
def move_limit(_board: int) -> int:
    return NO_LIMIT


def play_compiled(
    playout: Callable[..., float], starts: list[Board], count: int, seed: int
) -> NDArray[np.float64]:
    points, play = np.empty((len(starts), count)), kernel_of(playout)
    for start, row in zip(starts, points):
        play(bits_of(start), np.array([first_count(start, seed)], np.uint64), row)
    return points


def first_count(start: Board, seed: int) -> int:
    return chance(seed, bits_of(start) & BITS_64)


class CountingRandom(Random):
    """Gives a playout that runs as plain Python the numbers that it would get compiled."""

    def __init__(self, count: int) -> None:
        super().__init__()
        self.count = count

    def getrandbits(self, bits: int, /) -> int:
        self.count += 1
        return mix(self.count) >> 64 - bits


def kernel_of(playout: Any) -> Any:
    """Compiled once in each process. On disk, a copy could outlast a change to what it calls."""
    with COMPILER:
        if playout.compiled_as not in KERNELS:
            register(playout, set())

            def play(start: int, rng: Counter, points: NDArray[np.float64]) -> None:
                for index in range(len(points)):
                    points[index] = playout(start, rng)

            compiling.add(playout.compiled_as)
            try:
                signature = "void(int64, uint64[::1], float64[::1])"
                KERNELS[playout.compiled_as] = numba.jit(signature, nogil=True)(play)
            except numba.core.errors.NumbaError as error:
                raise TypeError(f"{CANNOT_COMPILE}\n{cause_of(error)}") from None
            finally:
                compiling.discard(playout.compiled_as)
        return KERNELS[playout.compiled_as]


def cause_of(error: Exception) -> str:
    """Numba wraps it in the story of each call that led there."""
    innermost = re.split(r"Failed in nopython mode pipeline.*\n", str(error))[-1]
    return dedent(innermost.split("During:")[0]).strip()


def register(function: Any, seen: set[object]) -> None:
    """Tell Numba of a marked function, and of the marked ones that it can reach."""
    seen.add(function)
    register_jitable(boundscheck=True)(function)
    cells = [cell.cell_contents for cell in function.__closure__ or ()]
    for other in [*map(function.__globals__.get, function.__code__.co_names), *cells]:
        if hasattr(other, "compiled_as") and other not in seen:
            register(other, seen)
