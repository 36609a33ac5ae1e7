"""Random numbers for every lane at once. Drawn one by one, they would take most of the time."""

import numpy as np

from ai.kernels.bits import mix
from ai.kernels.compiler import inline
from ai.kernels.lanes import LANES, Lanes, Square, as_lanes, as_words, scale

TENTH = round(2**16 / 10)


@inline
def draw_tile(state: Square, empty_cells: Lanes) -> tuple[Lanes, Lanes]:
    """In each lane, which of its empty cells gets the tile, and whether that is a 4."""
    drawn: tuple[Lanes, Lanes] = scale(random_bytes(state), random_bytes(state), empty_cells, TENTH)
    return drawn


@inline
def random_bytes(state: Square) -> Lanes:
    """64 random bytes, from eight xorshift128+ generators (Vigna) side by side."""
    older, newer = as_words(state[0, 0]), as_words(state[0, 1])
    older ^= older << 23
    older ^= newer ^ older >> 18 ^ newer >> 5
    state[0, 0], state[0, 1] = as_lanes(newer), as_lanes(older)
    return as_lanes(older + newer)


@inline
def seed_generators(state: Square, seed: np.uint64) -> None:
    for lane in range(LANES):
        seed += np.uint64(1)
        bits = mix(seed)
        state[0, 0, lane], state[0, 1, lane] = np.uint8(bits), np.uint8(bits >> np.uint64(8))
