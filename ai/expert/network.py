"""The n-tuple network: a board just after a slide is worth the sum of its 64 weights."""

from typing import Any

from numpy.typing import NDArray

from ai.expert.features import FEATURES, Features, find_features, prefetch
from ai.kernels.bitboard import RowTable, is_cornered, moves
from ai.kernels.compiler import inline

Weights = NDArray[Any]  # float32 points in training, int16 steps in play

OFF_CORNER = 0.9  # the share of its value that a guided choice grants a board with no corner tile


@inline
def select(weights: Weights, board: int, features: Features, first: int) -> None:
    """Find the board's weights and start loading them."""
    find_features(board, features, first)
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
    table: RowTable, weights: Weights, board: int, features: Features, guided: bool
) -> tuple[int, int, float]:
    """The network's own choice: the board after it (0 if none), its points and its value."""
    options = moves(table, board)
    for move in range(4):  # start loading for every move before any is needed
        if options[move][0] != board:
            select(weights, options[move][0], features, move * FEATURES)
    best, best_rank = (0, 0, 0.0), -1e30
    for move in range(4):
        after, points = options[move]
        if after != board:
            value = points + total(weights, features, move * FEATURES)
            rank = OFF_CORNER * value if guided and not is_cornered(after) else value
            if rank > best_rank:
                best, best_rank = (after, points, value), rank
    return best
