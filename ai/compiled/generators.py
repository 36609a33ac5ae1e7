"""The random generators in machine code, which draws the very numbers that plain Python would.

A search is given a `random.Random`, which is a Mersenne Twister. A playout is given a counter.
"""

# mypy: allow-untyped-decorators

from random import Random
from typing import Any, NamedTuple

import numba
import numpy as np
from numba.extending import overload
from numpy.typing import NDArray

from ai.kernels.chance import random_bits
from ai.kernels.compiler import inline
from game.seeds import BITS_64, mix

WORDS = 624
OFFSET = 397


class CountingRandom(Random):
    """Draws the hash of a number that goes up by one each time, which is quick in machine code."""

    def __init__(self, count: int) -> None:
        super().__init__(0)
        self.count = count

    def getrandbits(self, bits: int, /) -> int:
        self.count = self.count + 1 & BITS_64
        return mix(self.count) >> 64 - bits


class Counter(NamedTuple):
    state: NDArray[np.uint64]


class Twister(NamedTuple):
    state: NDArray[np.uint32]  # the words, and then the place of the next one


def counter_at(count: int) -> Counter:
    return Counter(np.array([count], np.uint64))


def machine_generator(rng: Random) -> Counter | Twister:
    if isinstance(rng, CountingRandom):
        return counter_at(rng.count)
    return Twister(np.array(rng.getstate()[1], np.uint32))


GENERATOR_TYPES: dict[type, Any] = {
    kind: numba.typeof(machine_generator(kind(0))) for kind in (Random, CountingRandom)
}


def catch_up(rng: Random, generator: Counter | Twister) -> None:
    """Move the generator on, past the numbers that machine code has drawn."""
    if isinstance(rng, CountingRandom):
        rng.count = int(generator.state[0])
    else:
        version, _, spare_gauss = rng.getstate()
        rng.setstate((version, tuple(generator.state.tolist()), spare_gauss))


def draw(rng: Any) -> np.uint64:
    """Return what `getrandbits(64)` does."""
    raise NotImplementedError("this runs only as machine code")


@overload(draw, strict=False, jit_options={"forceinline": True})
def draw_from(rng: Any) -> Any:
    if rng == GENERATOR_TYPES[CountingRandom]:
        return lambda rng: random_bits(rng.state)
    return (lambda rng: twisted_bits(rng)) if rng == GENERATOR_TYPES[Random] else None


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
    low = next_word(twister.state)
    return np.uint64(next_word(twister.state) << 32 | low)
