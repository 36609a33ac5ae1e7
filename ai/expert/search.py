"""Expectimax: average over the new tiles, take the best of the moves, ask the network last."""

import numpy as np
from numpy.typing import NDArray

from ai.expert.features import FEATURES, Features, find_features, new_features
from ai.expert.network import Weights, total
from ai.expert.stages import view_of
from ai.expert.weights import UNIT, WeightsFile, load_weights
from ai.kernels.bitboard import RowTable, empty_cells, moves, row_table
from ai.kernels.bits import count_bits, lowest_bit, mix
from ai.kernels.compiler import inline, kernel
from game import Board, Direction
from game.board import DIRECTIONS

UNLIKELY = 2e-5  # a line of play with lower odds is not followed further
DEEPEST = 8

# With no depth given, look one move deeper until this many boards have been valued.
# Each large tile takes a cell from the small ones, so each makes the search work harder.
LARGE_TILE = 128
EFFORT_BY_LARGE_TILES = (150, 150, 150, 200, 500, 1200, 3000, 6000, 12000)
CONTENDERS = 0.96  # and follow only the moves worth at least this share of the best

Keys = NDArray[np.uint64]  # of the transposition table; the last entry counts valued boards


class Search:
    """The further points that each move promises, not counting its own."""

    def __init__(self, file: WeightsFile, board: Board, small: bool) -> None:
        stage, bits = view_of(board)
        self.weights = load_weights(file, stage)
        self.after = dict(zip(DIRECTIONS, first_moves(row_table(), bits)))
        slots = 1 << (8 if small else 14)
        self.keys, self.values = np.zeros(slots + 1, np.uint64), np.empty(slots)

    def value(self, move: Direction, depth: int, contenders: float = 0.0) -> float:
        board, table = self.after[move][0], row_table()
        return expected(
            table, self.weights, self.keys, self.values, board, depth - 1, 1.0, contenders
        )


def at_depth(
    file: WeightsFile, board: Board, points: dict[Direction, int], depth: int
) -> dict[Direction, float]:
    search = Search(file, board, small=depth <= 2)
    return {move: gain + search.value(move, depth) for move, gain in points.items()}


def deepening(
    file: WeightsFile, board: Board, points: dict[Direction, int]
) -> dict[Direction, float]:
    """A tight board has few branches, so the same effort looks further ahead there."""
    large = sum(tile >= LARGE_TILE for row in board.rows for tile in row)
    effort = EFFORT_BY_LARGE_TILES[min(large, len(EFFORT_BY_LARGE_TILES) - 1)]
    search = Search(file, board, small=False)
    values = {move: gain + search.value(move, 2) for move, gain in points.items()}
    for depth in range(3, DEEPEST + 1):
        best = max(values.values())
        close = [move for move, value in values.items() if value >= CONTENDERS * best]
        if search.keys[-1] > effort or (len(close) == 1 and depth > 3):
            break
        deeper = {move: points[move] + search.value(move, depth, CONTENDERS) for move in close}
        # Looking deeper shifts all values. The moves left behind keep their distance.
        shift = max(deeper.values()) - best
        values = {
            move: deeper.get(move, max(value + shift, points[move]))
            for move, value in values.items()
        }
    return values


@kernel
def first_moves(table: RowTable, board: int) -> tuple[tuple[int, int], ...]:
    return moves(table, board)


@kernel
def expected(
    table: RowTable,
    weights: Weights,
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
        find_features(board, features, 0)
        return max(UNIT * total(weights, features, 0), 0.0)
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
            guesses = network_values(weights, board | exponent << bit, options, features)
            keys[-1] += np.uint64(1)
            best = max(max(guesses), 0.0)  # a lost game is worth nothing
            if left > 0 and odds * chance > UNLIKELY:
                bar, best = contenders * best, 0.0
                for move in range(4):
                    if guesses[move] >= bar:
                        after, points = options[move]
                        further = expected(
                            table, weights, keys, values, after, left, odds * chance, contenders
                        )
                        best = max(best, points + further)
            value += chance * best
    keys[slot], values[slot] = key, value
    return value


@inline
def network_values(
    weights: Weights,
    board: int,
    options: tuple[tuple[int, int], ...],
    features: Features,
) -> tuple[float, float, float, float]:
    for move in range(4):  # no prefetching: a search meets the same weights again and again
        if options[move][0] != board:
            find_features(options[move][0], features, move * FEATURES)
    return (
        network_value(weights, board, options[0], features, 0),
        network_value(weights, board, options[1], features, FEATURES),
        network_value(weights, board, options[2], features, 2 * FEATURES),
        network_value(weights, board, options[3], features, 3 * FEATURES),
    )


@inline
def network_value(
    weights: Weights, board: int, option: tuple[int, int], features: Features, first: int
) -> float:
    """Below zero for an illegal move. No legal one is worth less than a lost game."""
    after, points = option
    return -1.0 if after == board else points + max(UNIT * total(weights, features, first), 0.0)
