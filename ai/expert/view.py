"""One decision as the kernels see it, and their answers as further points."""

import os

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ai.expert import tiles
from ai.expert.network import DISCOUNT, GUIDED_BELOW, GUIDED_FROM, MOVE_WORTH, Network
from ai.expert.staged import stages
from ai.expert.weights import OUTLOOK_STEP, WeightsFile, contents_of, load_weights
from ai.kernels.bitboard import RowTable, is_cornered, largest_exponent, moves, row_table
from ai.kernels.compiler import kernel
from game import Board, Direction
from game.board import DIRECTIONS

OFF_CORNER = 0.98  # what a move counts for that leaves the largest tile off a corner


class View:
    def __init__(self, file: WeightsFile, board: Board, points: dict[Direction, int]) -> None:
        """`points` are those of each legal move."""
        checksum, is_staged, outlook = contents_of(file)
        stage, self.bits = stages.view_of(board) if is_staged else (0, tiles.view_of(board))
        self.network = Network(load_weights(os.fspath(file), checksum, is_staged, stage), is_staged)
        self.points, self.tiles = points, [tile for row in board.rows for tile in row]
        self.after = dict(zip(DIRECTIONS, first_moves(row_table(), self.bits)))
        self.scale = float(scale_at(sum(self.tiles), outlook))

    def in_points(self, move: Direction, ahead: float) -> float:
        """The value of a move that leaves a board worth `ahead`."""
        if self.network.is_staged:
            return self.points[move] + ahead
        return in_points(self.bits, self.after[move], self.points[move], self.scale, ahead)


def scale_at(sums: ArrayLike, outlook: list[float]) -> NDArray[np.float64]:
    """Points for each unit of value, by the sum of the tiles."""
    return np.asarray(np.interp(np.divide(sums, OUTLOOK_STEP), range(len(outlook)), outlook))


@kernel
def in_points(board: int, after: int, points: int, scale: float, ahead: float) -> float:
    is_guided = GUIDED_FROM <= 1 << largest_exponent(board) < GUIDED_BELOW
    share = OFF_CORNER if is_guided and not is_cornered(after) else 1.0
    return max(share * scale * (MOVE_WORTH + DISCOUNT * ahead), float(points))


@kernel
def first_moves(table: RowTable, board: int) -> tuple[int, ...]:
    (a, _), (b, _), (c, _), (d, _) = moves(table, board)
    return a, b, c, d
