"""The coach as a player: which move it advises."""

import os
from dataclasses import dataclass
from pathlib import Path

from ai.coach import facts
from ai.coach.advice.decision import Advice
from ai.coach.advice.reasons import FORESIGHT
from ai.coach.chances import goal_after
from ai.coach.method import advised_move
from ai.kernels import check_trained_player, other_odds_error
from ai.ntuple.file import COACH, checked_path
from game import Board
from game.block import Shift
from game.board import DIRECTIONS, check_board
from game.words import Phrase

COACH_NAME = Phrase("Coach")
SHIPPED_WEIGHTS = Path(__file__).with_name("coach.weights")


def suits_the_coach(board: Board) -> bool:
    """Return whether the coach's chances hold on this board. Elsewhere, Monte Carlo stands in."""
    return board.size == 4 and board.has_usual_odds


@dataclass
class Coach:
    """A player for 4×4 that follows the corner method, in whichever corner holds the largest tile.

    `weights` is a file from `mc2048 train --ai coach`. From 8192 up, it asks the expert's network.
    Its chances were measured at the usual odds of a 4, so it refuses a board with others.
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
        check_trained_player(COACH_NAME, board.size)
        if not board.has_usual_odds:
            raise other_odds_error(COACH_NAME)
        goal = goal_after(board.max_tile)
        if not (shifts := board.legal_shifts()):
            return Advice(None, board=board, goal=goal)
        values, chances = {}, {}
        for shift, (value, chance) in zip(shifts, self._estimates(board, shifts)):
            is_doomed, is_made = shift.board.is_doomed(), shift.board.max_tile >= goal
            values[shift.direction] = float(shift.points) if is_doomed else max(value, shift.points)
            chances[shift.direction] = 1.0 if is_made else 0.0 if is_doomed else chance
        move = advised_move(shifts, values, chances)
        return Advice(move, values, board=board, goal=goal, chances=chances)

    def _estimates(self, board: Board, shifts: list[Shift[Board]]) -> list[tuple[float, float]]:
        """Return each move's value, and its chance of the goal."""
        from ai.coach.judge import view_of  # these load Numba
        from ai.coach.network import searched_values

        tiles, network, curve, points_per_value = view_of(board, self.file)
        values, estimates = dict(zip(DIRECTIONS, searched_values(network, tiles, board.fours))), []
        for shift in shifts:
            value = max(values[shift.direction], 0.0)
            chance = curve.chance(sum(tiles), value)
            if sum(tiles) + 4 * FORESIGHT < curve.goal:  # the goal cannot come before such a loss
                chance = min(chance, facts.survival(shift.board, FORESIGHT))
            estimates.append((value * points_per_value, chance))
        return estimates
