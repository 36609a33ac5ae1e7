"""The n-tuple network: a board just after a slide is worth the sum of the weights it selects.

That worth is the number of moves that the game will last, the later ones counting for less. It
needs no knowledge of the far future, so it is learned even where no game has yet got through.
"""

from typing import Any, NamedTuple

from numpy.typing import NDArray

from ai.expert.features import FEATURES, Features, find_features, prefetch
from ai.expert.staged.features import STAGED_FEATURES, find_staged_features
from ai.kernels.bitboard import RowTable, is_cornered, moves
from ai.kernels.compiler import inline

Weights = NDArray[Any]  # float32 in training, int16 steps in play

UNIT = 8.0  # the worth of one step of a stored weight
MOVE_WORTH = 100.0
DISCOUNT = 1 - 1 / 2000  # for each move. So a game that never ends is worth 200,000
OFF_CORNER = 0.9  # the share of its value that a guided choice grants a board with no corner tile
GUIDED_FROM, GUIDED_BELOW = 32, 2048  # the largest tile, while guidance applies


class Network(NamedTuple):
    weights: Weights
    is_staged: bool = False  # one of format 2, which counts points


@inline
def worth(network: Network, points: int, further: float) -> float:
    """Of a move that scores these points, and leaves a board that is worth `further`."""
    return points + further if network.is_staged else MOVE_WORTH + DISCOUNT * further


@inline
def feature_count(network: Network) -> int:
    return STAGED_FEATURES if network.is_staged else FEATURES


@inline
def find(network: Network, board: int, features: Features, first: int) -> None:
    if network.is_staged:
        find_staged_features(board, features, first)
    else:
        find_features(board, features, first)


@inline
def select(network: Network, board: int, features: Features, first: int) -> None:
    """Find the board's weights and start loading them."""
    find(network, board, features, first)
    for feature in range(feature_count(network)):
        prefetch(network.weights, features[first + feature])


@inline
def total(weights: Weights, features: Features, first: int, count: int) -> float:
    # Four sums in a fixed order: quicker than one, and the same on every CPU.
    a, b = weights[features[first]], weights[features[first + 1]]
    c, d = weights[features[first + 2]], weights[features[first + 3]]
    for feature in range(4, count, 4):
        a += weights[features[first + feature]]
        b += weights[features[first + feature + 1]]
        c += weights[features[first + feature + 2]]
        d += weights[features[first + feature + 3]]
    return float((a + b) + (c + d))


@inline
def value_of(network: Network, features: Features, first: int) -> float:
    return total(network.weights, features, first, feature_count(network))


@inline
def further(network: Network, features: Features, first: int) -> float:
    """A board's worth by stored weights. None is worth less than a lost game."""
    return max(UNIT * value_of(network, features, first), 0.0)


@inline
def best_move(
    table: RowTable, network: Network, board: int, features: Features, guided: bool
) -> tuple[int, int, float]:
    """The network's own choice: the board after it (0 if none), its points and its value."""
    options = moves(table, board)
    for move in range(4):  # start loading for every move before any is needed
        if options[move][0] != board:
            select(network, options[move][0], features, move * FEATURES)
    best, best_rank = (0, 0, 0.0), -1e30
    for move in range(4):
        after, points = options[move]
        if after != board:
            value = worth(network, points, value_of(network, features, move * FEATURES))
            rank = OFF_CORNER * value if guided and not is_cornered(after) else value
            if rank > best_rank:
                best, best_rank = (after, points, value), rank
    return best
