"""Expectimax: average over the new tiles, take the best of the moves, ask the network last."""

from statistics import fmean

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
DEEPEST = 10

# With no depth given, look one move deeper until enough boards have been valued: EFFORT for each
# unit of doubt about the choice. Large tiles crowd the board, so each doubles the most there is.
EFFORT = 3
LARGE_TILE = 128
MOST_EFFORT_BY_LARGE_TILES = (400, 800, 1600, 3200, 6400, 12_800, 25_600, 40_000)
OPENING_EFFORT, OPENING_ENDS = 150, 1024  # before that tile, there is doubt but no danger
CONTENDERS = 0.96  # Follow only the moves worth at least this share of the best

Keys = NDArray[np.uint64]  # of the transposition table; the last entry counts valued boards


def transpositions(depth: int) -> tuple[Keys, NDArray[np.float64]]:
    slots = 1 << (8 if depth <= 2 else 14)
    return np.zeros(slots + 1, np.uint64), np.empty(slots)


class Search:
    def __init__(self, view: View, depth: int) -> None:
        self.view = view
        self.keys, self.values = transpositions(depth)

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
    search = Search(view, depth)
    return {move: search.value(move, depth) for move in view.points}


def deepening(view: View) -> dict[Direction, float]:
    """Most choices are plain, or do not matter. The time goes to the others."""
    most = MOST_EFFORT_BY_LARGE_TILES[: 1 + sum(tile >= LARGE_TILE for tile in view.tiles)][-1]
    most = OPENING_EFFORT if max(view.tiles) < OPENING_ENDS else most
    search, changes = Search(view, DEEPEST), []
    values = close = {move: search.value(move, 1) for move in view.points}
    for depth in range(2, DEEPEST + 1):
        deeper = {move: search.value(move, depth, CONTENDERS * (depth > 2)) for move in close}
        leaders = sorted(deeper, key=deeper.__getitem__)[-2:]
        changes.append(sum(abs(deeper[move] - values[move]) for move in leaders))
        # Looking deeper shifts all values. The moves left behind keep their distance.
        best = deeper[leaders[-1]]
        shift = best - max(values.values())
        values = {
            move: deeper.get(move, max(value + shift, view.points[move]))
            for move, value in values.items()
        }
        close = {move: value for move, value in values.items() if value >= CONTENDERS * best}
        effort = EFFORT * doubt(fmean(changes), best - deeper[leaders[0]]) / view.scale
        if depth > 2 and (len(close) == 1 or search.keys[-1] > min(effort, most)):
            break
    return values


def doubt(change: float, lead: float) -> float:
    """High where each look deeper changes the values by much, and the best move leads by little."""
    return change**2 / (change + lead) if change else 0.0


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
