"""One decision as the kernels see it, and their answers as further points."""

import os

import numpy as np

from ai.expert import tiles
from ai.expert.network import CORNER_TILES, DISCOUNT, MOVE_WORTH, Network
from ai.expert.staged import stages
from ai.expert.weights import OUTLOOK_STEP, WeightsFile, contents_of, load_weights
from ai.kernels.bitboard import RowTable, is_cornered, moves, row_table
from ai.kernels.compiler import kernel
from game import Board, Direction
from game.board import DIRECTIONS

OFF_CORNER = 0.98  # what a move counts for that leaves the largest of CORNER_TILES off a corner


class View:
    def __init__(self, file: WeightsFile, board: Board, points: dict[Direction, int]) -> None:
        """`points` are those of each legal move."""
        checksum, is_staged, outlook = contents_of(file)
        stage, self.bits = stages.view_of(board) if is_staged else (0, tiles.view_of(board))
        self.network = Network(load_weights(os.fspath(file), checksum, is_staged, stage), is_staged)
        self.points, self.tiles = points, [tile for row in board.rows for tile in row]
        after, cornered = first_moves(row_table(), self.bits)
        self.after = dict(zip(DIRECTIONS, after))
        self.scale = np.interp(sum(self.tiles) / OUTLOOK_STEP, range(len(outlook)), outlook)
        is_guided = max(self.tiles) in CORNER_TILES
        self.is_kept = {move: kept or not is_guided for move, kept in zip(DIRECTIONS, cornered)}

    def in_points(self, move: Direction, ahead: float) -> float:
        """The value of a move that leaves a board worth `ahead`."""
        if self.network.is_staged:
            return self.points[move] + ahead
        share = 1 if self.is_kept[move] else OFF_CORNER
        return float(max(share * self.scale * (MOVE_WORTH + DISCOUNT * ahead), self.points[move]))


@kernel
def first_moves(table: RowTable, board: int) -> tuple[tuple[int, ...], tuple[bool, ...]]:
    """The board after each move, and whether a corner then holds the largest tile."""
    (a, _), (b, _), (c, _), (d, _) = moves(table, board)
    return (a, b, c, d), (is_cornered(a), is_cornered(b), is_cornered(c), is_cornered(d))
