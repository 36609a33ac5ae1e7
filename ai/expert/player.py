"""The expert as a Player."""

import os
from dataclasses import dataclass
from pathlib import Path
from typing import ClassVar

from ai.expert.file_format import WEIGHTS
from ai.kernels import has_numba
from ai.player import Decision
from game import Board
from game.board import DIRECTIONS, check_board
from game.errors import InputError, check_range, quoted

SIZE = 4
DEPTHS = range(1, 7)
SHIPPED_WEIGHTS = Path(__file__).with_name("expert.weights")


@dataclass
class Expert:
    """Plays 4×4. `depth` counts its own moves; with none, it looks deeper as the board fills.

    `weights` is a file from `mc2048 train`.
    """

    name: ClassVar[str] = "expert"
    depth: int | None = None
    weights: str | os.PathLike[str] | None = None

    def __post_init__(self) -> None:
        if self.depth is not None:
            self.depth = check_range("the depth", self.depth, DEPTHS)
        if self.weights is not None:
            if not isinstance(self.weights, str | os.PathLike):
                raise InputError(f"weights is the name of a file, not {quoted(self.weights)}")
            self.weights = os.path.abspath(self.weights)
            WEIGHTS.read(Path(self.weights))  # refuse a bad file before any play

    def choose(self, board: Board) -> Decision:
        check_board(board)
        check_playable(board.size)
        from ai.expert import search

        shifts = [shift for shift in map(board.shift, DIRECTIONS) if shift.board.rows != board.rows]
        if not shifts:
            return Decision(None)
        file = self.weights or SHIPPED_WEIGHTS
        points = {shift.direction: shift.points for shift in shifts}
        if self.depth is None:
            values = search.deepening(file, board, points)
        else:
            values = search.at_depth(file, board, points, self.depth)
        doomed = {shift.direction for shift in shifts if shift.board.is_doomed()}
        values.update({move: float(points[move]) for move in doomed})
        return Decision(max(values, key=lambda move: (move not in doomed, values[move])), values)


def check_playable(size: int) -> None:
    if size != SIZE:
        raise InputError(
            f"the expert plays only 4x4, not {size}x{size}; Monte Carlo plays any size"
        )
    if not has_numba():
        raise InputError("the expert needs Numba, which is not installed on this machine")
