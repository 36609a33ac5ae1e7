"""The expert as a Player."""

import os
from dataclasses import dataclass
from pathlib import Path
from typing import ClassVar

from ai.kernels import check_trained_player
from ai.ntuple.file import WEIGHTS, checked_path
from ai.player import Decision
from game import Board
from game.board import check_board
from game.errors import check_range
from game.words import Phrase

EXPERT_NAME = Phrase("Expert")
DEPTHS = range(1, 7)
SHIPPED_WEIGHTS = Path(__file__).with_name("expert.weights")


@dataclass
class Expert:
    """The strongest player, for 4×4: a trained network under expectimax.

    `depth` counts its own moves. With none, it looks deeper as the board fills, and solves the
    tightest boards. `weights` is a file from `mc2048 train`.
    """

    name: ClassVar[str] = "expert"
    depth: int | None = None
    weights: str | os.PathLike[str] | None = None

    def __post_init__(self) -> None:
        if self.depth is not None:
            self.depth = check_range("the depth", self.depth, DEPTHS)
        if self.weights is not None:
            self.weights = checked_path(self.weights, WEIGHTS)

    def choose(self, board: Board) -> Decision:
        check_board(board)
        check_trained_player(EXPERT_NAME, board.size)
        from ai.expert.search import Position  # it loads Numba

        if not (shifts := board.legal_shifts()):
            return Decision(None)
        points = {shift.direction: shift.points for shift in shifts}
        position = Position(self.weights or SHIPPED_WEIGHTS, board, points)
        if self.depth is None:
            values = position.solved() or position.deepened()
        else:
            values = position.at_depth(self.depth)
        doomed = {shift.direction for shift in shifts if shift.board.is_doomed()}
        values.update({move: float(points[move]) for move in doomed})
        return Decision(max(values, key=lambda move: (move not in doomed, values[move])), values)
