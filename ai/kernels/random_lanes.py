"""Random numbers for every lane at once. Drawn one by one, they would take most of the time."""

import numpy as np

from ai.kernels.bits import mix
from ai.kernels.compiler import inline
from ai.kernels.lanes import LANES, Lanes, Square, as_lanes, as_words, scale


@inline
def below(state: Square, limit: Lanes) -> Lanes:
    """In each lane, a whole number from 0 up to that lane's limit."""
    return scale(random_bytes(state), random_bytes(state), limit)


@inline
def random_bytes(state: Square) -> Lanes:
    """64 random bytes, from eight xorshift128+ generators (Vigna) side by side."""
    older, newer = as_words(state[0, 0]), as_words(state[0, 1])
    older ^= older << 23
    older ^= newer ^ older >> 18 ^ newer >> 5
    state[0, 0], state[0, 1] = as_lanes(newer), as_lanes(older)
    return as_lanes(older + newer)


@inline
def seed_generators(state: Square, seed: np.uint64) -> np.uint64:
    """Returns the seed, moved on past what was used."""
    for lane in range(LANES):
        seed += np.uint64(1)
        bits = mix(seed)
        state[0, 0, lane], state[0, 1, lane] = np.uint8(bits), np.uint8(bits >> np.uint64(8))
    return seed
