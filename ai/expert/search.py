"""Expectimax: average over the new tiles, take the best of the moves, ask the network last."""

import numpy as np
from numpy.typing import NDArray

from ai.expert.features import FEATURES, Features, new_features
from ai.expert.network import Network, find, further, worth
from ai.expert.view import View
from ai.kernels.bitboard import RowTable, empty_cells, moves, row_table
from ai.kernels.bits import count_bits, lowest_bit, mix
from ai.kernels.compiler import inline, kernel
from game import Direction

UNLIKELY = 2e-5  # a line of play with lower odds is not followed further
DEEPEST = 8

# With no depth given, look one move deeper until this many boards have been valued.
# Each large tile takes a cell from the small ones, so each makes the search work harder.
LARGE_TILE = 128
EFFORT_BY_LARGE_TILES = (150, 150, 150, 200, 500, 1200, 3000, 6000, 12000)
CONTENDERS = 0.96  # and follow only the moves worth at least this share of the best

Keys = NDArray[np.uint64]  # of the transposition table; the last entry counts valued boards


class Search:
    def __init__(self, view: View, small: bool) -> None:
        slots = 1 << (8 if small else 14)
        self.view, self.keys, self.values = view, np.zeros(slots + 1, np.uint64), np.empty(slots)

    def value(self, move: Direction, depth: int, contenders: float = 0.0) -> float:
        view, table = self.view, row_table()
        ahead = expected(
            table,
            view.network,
            self.keys,
            self.values,
            view.after[move],
            depth - 1,
            1.0,
            contenders,
        )
        return view.in_points(move, ahead)


def at_depth(view: View, depth: int) -> dict[Direction, float]:
    search = Search(view, small=depth <= 2)
    return {move: search.value(move, depth) for move in view.points}


def deepening(view: View) -> dict[Direction, float]:
    """A tight board has few branches, so the same effort looks further ahead there."""
    large = sum(tile >= LARGE_TILE for tile in view.tiles)
    effort = EFFORT_BY_LARGE_TILES[min(large, len(EFFORT_BY_LARGE_TILES) - 1)]
    search = Search(view, small=False)
    values = {move: search.value(move, 2) for move in view.points}
    for depth in range(3, DEEPEST + 1):
        best = max(values.values())
        close = [move for move, value in values.items() if value >= CONTENDERS * best]
        if search.keys[-1] > effort or (len(close) == 1 and depth > 3):
            break
        deeper = {move: search.value(move, depth, CONTENDERS) for move in close}
        # Looking deeper shifts all values. The moves left behind keep their distance.
        shift = max(deeper.values()) - best
        values = {
            move: deeper.get(move, max(value + shift, view.points[move]))
            for move, value in values.items()
        }
    return values


@kernel
def expected(
    table: RowTable,
    network: Network,
    keys: Keys,
    values: NDArray[np.float64],
    board: int,
    depth: int,
    odds: float,
    contenders: float,
) -> float:
    """The value of a board that awaits its new tile, looking `depth` more moves ahead."""
    features = new_features()
    if depth == 0:
        find(network, board, features, 0)
        return further(network, features, 0)
    key = mix(np.uint64(board)) + np.uint64(depth)
    slot = key & np.uint64(len(values) - 1)
    if keys[slot] == key:
        return float(values[slot])

    empty = empty_cells(board)
    cells = count_bits(empty)
    # A selective search spends little on the rare 4: it is followed one move less far, and is
    # left out at the very end unless it could be fatal.
    selective = contenders > 0
    fours = 0.0 if selective and depth == 1 and cells > 2 else 0.1
    value = 0.0
    while empty:
        bit = lowest_bit(empty)
        empty &= empty - 1
        for exponent in range(1, 3 if fours else 2):
            chance = (1 - fours if exponent == 1 else fours) / cells
            left = depth - (exponent if selective else 1)
            options = moves(table, board | exponent << bit)
            guesses = network_values(network, board | exponent << bit, options, features)
            keys[-1] += np.uint64(1)
            best = max(max(guesses), 0.0)  # a lost game is worth nothing
            if left > 0 and odds * chance > UNLIKELY:
                bar, best = contenders * best, 0.0
                for move in range(4):
                    if guesses[move] >= bar:
                        after, points = options[move]
                        ahead = expected(
                            table, network, keys, values, after, left, odds * chance, contenders
                        )
                        best = max(best, worth(network, points, ahead))
            value += chance * best
    keys[slot], values[slot] = key, value
    return value


@inline
def network_values(
    network: Network,
    board: int,
    options: tuple[tuple[int, int], ...],
    features: Features,
) -> tuple[float, float, float, float]:
    for move in range(4):  # no prefetching: a search meets the same weights again and again
        if options[move][0] != board:
            find(network, options[move][0], features, move * FEATURES)
    return (
        network_value(network, board, options[0], features, 0),
        network_value(network, board, options[1], features, FEATURES),
        network_value(network, board, options[2], features, 2 * FEATURES),
        network_value(network, board, options[3], features, 3 * FEATURES),
    )


@inline
def network_value(
    network: Network, board: int, option: tuple[int, int], features: Features, first: int
) -> float:
    """Below zero for an illegal move. No legal one is worth less than a lost game."""
    after, points = option
    return -1.0 if after == board else worth(network, points, further(network, features, first))
