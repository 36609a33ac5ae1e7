"""The generator of `random.Random`, the Mersenne Twister, in machine code.

A function that is given a `Random` draws the very numbers that it would draw as plain Python.
"""

from random import Random
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ai.kernels.compiler import inline

WORDS = 624
OFFSET = 397


class Twister(NamedTuple):
    state: NDArray[np.uint32]  # the words, and then the place of the next one


def twister_of(rng: Random) -> Twister:
    return Twister(np.array(rng.getstate()[1], np.uint32))


def catch_up(rng: Random, twister: Twister) -> None:
    """Move the generator on, past the numbers that its twister has given."""
    version, _, spare_gauss = rng.getstate()
    rng.setstate((version, tuple(twister.state.tolist()), spare_gauss))


@inline
def next_word(state: NDArray[np.uint32]) -> int:
    if state[WORDS] == WORDS:
        for place in range(WORDS):
            joined = state[place] & 0x80000000 | state[(place + 1) % WORDS] & 0x7FFFFFFF
            state[place] = state[(place + OFFSET) % WORDS] ^ joined >> 1 ^ (joined & 1) * 0x9908B0DF
        state[WORDS] = 0
    word = int(np.int64(state[state[WORDS]]))
    state[WORDS] += 1
    word ^= word >> 11
    word ^= word << 7 & 0x9D2C5680
    word ^= word << 15 & 0xEFC60000
    return word ^ word >> 18


@inline
def twisted_bits(twister: Twister) -> np.uint64:
    """Return what `getrandbits(64)` does."""
    low = next_word(twister.state)
    return np.uint64(next_word(twister.state) << 32 | low)
