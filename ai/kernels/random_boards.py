"""Random numbers and boards for training, from a counter that each thread has."""

import numpy as np
from numpy.typing import NDArray

from ai.kernels.bits import mix
from ai.kernels.compiler import inline

Counter = NDArray[np.uint64]  # one number, which goes up with each draw


@inline
def random_bits(counter: Counter) -> np.uint64:
    counter[0] += np.uint64(1)
    return mix(counter[0])


@inline
def below(counter: Counter, limit: int) -> int:
    return int(np.int64(random_bits(counter) % np.uint64(limit)))


@inline
def scattered(counter: Counter) -> int:
    """Tiles up to 1024 anywhere, with a cell left for the new one."""
    board, largest = 0, 3 + below(counter, 8)
    for _ in range(8 + below(counter, 8)):
        bit = 4 * below(counter, 16)
        board = board & ~(15 << bit) | 1 + below(counter, largest) << bit
    return board
