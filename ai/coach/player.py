"""The coach as a player: which move it advises."""

import os
from dataclasses import dataclass
from pathlib import Path

from ai.coach import facts
from ai.coach.advice import Advice
from ai.coach.chances import goal_after
from ai.coach.reasons import FORESIGHT
from ai.kernels import check_trained_player
from ai.ntuple.file import COACH, checked_path
from game import Board, Direction
from game.block import Shift
from game.board import DIRECTIONS, check_board

SHIPPED_WEIGHTS = Path(__file__).with_name("coach.weights")
CORNER_FROM = 16  # the first tile that belongs in a corner
# It advises a move with at least this share of the best one's value, if that move:
KEEPS_CORNER = 0.8  # keeps or takes a corner
HEADS_FOR_CORNER = 0.92  # opens a way into one


@dataclass
class Coach:
    """A player for 4×4 that follows the corner method, in whichever corner holds the largest tile.

    `weights` is a file from `mc2048 train --ai coach`.
    """

    weights: str | os.PathLike[str] | None = None

    def __post_init__(self) -> None:
        if self.weights is not None:
            self.weights = checked_path(self.weights, COACH)

    @property
    def file(self) -> str:
        return os.fspath(self.weights or SHIPPED_WEIGHTS)

    def choose(self, board: Board) -> Advice:
        check_board(board)
        check_trained_player("the coach", board.size)
        goal = goal_after(board.max_tile)
        if not (shifts := board.legal_shifts()):
            return Advice(None, board=board, goal=goal)
        values, chances = {}, {}
        for shift, (value, chance) in zip(shifts, self._estimates(board, shifts)):
            is_doomed, is_made = shift.board.is_doomed(), shift.board.max_tile >= goal
            values[shift.direction] = float(shift.points) if is_doomed else max(value, shift.points)
            chances[shift.direction] = 1.0 if is_made else 0.0 if is_doomed else chance
        move = advised_move(board, shifts, values, chances)
        return Advice(move, values, board=board, goal=goal, chances=chances)

    def _estimates(self, board: Board, shifts: list[Shift[Board]]) -> list[tuple[float, float]]:
        """Return each move's value, and its chance of the goal."""
        from ai.coach.network import load, searched_values, view_of  # it loads Numba

        (network, curves), tiles = load(self.file), view_of(board)
        values = dict(zip(DIRECTIONS, searched_values(network, tiles)))
        curve, estimates = curves[goal_after(max(tiles))], []
        for shift in shifts:
            value = max(values[shift.direction], 0.0)
            chance = curve.chance(sum(tiles), value)
            if sum(tiles) + 4 * FORESIGHT < curve.goal:  # the goal cannot come before such a loss
                chance = min(chance, facts.survival(shift.board, FORESIGHT))
            estimates.append((value, chance))
        return estimates


def advised_move(
    board: Board,
    shifts: list[Shift[Board]],
    values: dict[Direction, float],
    chances: dict[Direction, float],
) -> Direction:
    """Return the move with the highest chance, unless it gives up the corner for little gain."""

    def best_of(some: list[Shift[Board]]) -> Direction:
        return max((shift.direction for shift in some), key=lambda m: (chances[m], values[m]))

    living = [shift for shift in shifts if not shift.board.is_doomed()] or shifts
    corner = facts.corner_of(board)
    keeping = [
        shift
        for shift in living
        if (shift.board[corner] == shift.board.max_tile if corner else facts.corner_of(shift.board))
    ]
    best = best_of(living)
    if board.max_tile < CORNER_FROM:
        return best
    if not keeping:
        least = HEADS_FOR_CORNER * values[best]
        close = [shift for shift in living if values[shift.direction] >= least]
        heading = [s for s in close if facts.corner_of(s.board) or facts.has_way_to_corner(s.board)]
        return best_of(heading) if heading and chances[best] < 1 else best
    has_room = corner and any(facts.has_room(shift.board) for shift in keeping)
    is_close = values[best_of(keeping)] >= KEEPS_CORNER * values[best] and chances[best] < 1
    return best_of(keeping) if (has_room and board.max_tile >= 128) or is_close else best
