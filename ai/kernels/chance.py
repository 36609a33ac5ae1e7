"""Random numbers and new tiles in kernels. A seed gives the tiles that it gives in `game`."""

import numpy as np
from numpy.typing import NDArray

from ai.kernels.bitboard import empty_cells
from ai.kernels.compiler import inline
from ai.kernels.intrinsics import count_bits, lowest_bit

Counter = NDArray[np.uint64]  # a random generator: one number, which goes up with each draw


@inline
def mix(value: np.uint64) -> np.uint64:
    """Return what `game.seeds.mix` does, in machine words."""
    value = (value + np.uint64(1)) * np.uint64(0x9E3779B97F4A7C15)
    value = (value ^ value >> np.uint64(30)) * np.uint64(0xBF58476D1CE4E5B9)
    value = (value ^ value >> np.uint64(27)) * np.uint64(0x94D049BB133111EB)
    return value ^ value >> np.uint64(31)


@inline
def random_bits(counter: Counter) -> np.uint64:
    counter[0] += np.uint64(1)
    return mix(counter[0])


@inline
def below(counter: Counter, limit: int) -> int:
    """Return a random whole number from 0 to `limit` - 1."""
    return int(np.int64(random_bits(counter) >> np.uint64(32))) * limit >> 32


@inline
def new_exponent(bits: np.uint64, fours: float) -> int:
    """Return the exponent of the tile that `Board.new_tile` makes of these random bits."""
    return 2 if np.int64(bits % np.uint64(10)) < 10 * fours else 1


@inline
def with_new_tile(afterstate: int, bits: np.uint64, fours: float) -> int:
    """Return the board with the tile that `Board.new_tile` makes of these random bits."""
    empty, place = empty_cells(afterstate), bits // np.uint64(10)
    for _ in range(place % np.uint64(count_bits(empty))):
        empty &= empty - 1
    return afterstate | new_exponent(bits, fours) << int(lowest_bit(empty))
