"""The coach's n-tuple network: the points that a fallible player makes from a board."""

import numpy as np

from ai.expert.features import Features, prefetch, symmetries
from ai.expert.network import Weights
from ai.kernels.compiler import inline

# The small tuples give a fair guess on untidy boards, which the large ones have seldom seen.
TUPLES = (
    (0, 1, 2, 3, 4, 5),
    (4, 5, 6, 7, 8, 9),
    (0, 1, 2, 4, 5, 6),
    (4, 5, 6, 8, 9, 10),
    (0, 1, 2, 3),
    (4, 5, 6, 7),
    (0, 1, 4, 5),
    (1, 2, 5, 6),
)
EXPONENTS = 14  # empty, and 2 to 8192. A 16384 just made counts as 8192
SIZES = [EXPONENTS ** len(cells) for cells in TUPLES]
WEIGHTS = sum(SIZES)

# For each placement: where its table starts, and each cell's bit and place value in the index.
PLACEMENTS = [placement for cells in TUPLES for placement in symmetries(cells)]
FEATURES = len(PLACEMENTS)
STARTS = np.repeat(np.cumsum([0, *SIZES[:-1]]), 8)
BITS = np.array([[4 * (*cells, 0, 0)[n] for cells in PLACEMENTS] for n in range(6)])
SCALES = np.array([[EXPONENTS**n * (n < len(cells)) for cells in PLACEMENTS] for n in range(6)])


@inline
def select(weights: Weights, board: int, features: Features, first: int) -> None:
    """Write the board's weight indexes to `features[first:]`, and start loading them."""
    too_large = board & board >> 1 & board >> 2 & 0x2222222222222222
    board = board & ~too_large | too_large >> 1  # 14 and 15 become 13
    for feature in range(FEATURES):
        index = STARTS[feature]
        for place in range(6):
            index += (board >> BITS[place, feature] & 15) * SCALES[place, feature]
        features[first + feature] = index
    for feature in range(FEATURES):
        prefetch(weights, features[first + feature])
