"""The n-tuple network: a board just after a slide is worth the sum of its 32 weights."""

from typing import Any

from numpy.typing import NDArray

from ai.compiler import inline
from ai.expert.bitboard import TILE_SUM, RowTable, moves, row_sum
from ai.expert.features import FEATURES, STAGE_WEIGHTS, Features, find_features, prefetch

# The crowded way from 16384 + 8192 to 32768 has weights of its own, once training gets there.
LATE_TILE_SUM = 16384 + 8192

Weights = NDArray[Any]  # one stage or two: float32 points in training, int16 steps in play


@inline
def select(table: RowTable, weights: Weights, board: int, features: Features, first: int) -> None:
    """Find the board's weights and start loading them."""
    is_late = (len(weights) > STAGE_WEIGHTS) & (row_sum(table, board, TILE_SUM) >= LATE_TILE_SUM)
    find_features(board, int(is_late), features, first)
    for feature in range(FEATURES):
        prefetch(weights, features[first + feature])


@inline
def total(weights: Weights, features: Features, first: int) -> float:
    # Four sums in a fixed order: quicker than one, and the same on every CPU.
    a, b = weights[features[first]], weights[features[first + 1]]
    c, d = weights[features[first + 2]], weights[features[first + 3]]
    for feature in range(4, FEATURES, 4):
        a += weights[features[first + feature]]
        b += weights[features[first + feature + 1]]
        c += weights[features[first + feature + 2]]
        d += weights[features[first + feature + 3]]
    return float((a + b) + (c + d))


@inline
def best_move(
    table: RowTable, weights: Weights, unit: float, board: int, features: Features
) -> tuple[int, int, float]:
    """The network's own choice: the board after it (0 if none), its points and its value."""
    options = moves(table, board)
    for move in range(4):
        if options[move][0] != board:
            select(table, weights, options[move][0], features, move * FEATURES)
    best = (0, 0, -1e30)
    for move in range(4):
        after, points = options[move]
        if after != board:
            value = points + unit * total(weights, features, move * FEATURES)
            if value > best[2]:
                best = (after, points, value)
    return best
