"""The verdict on a move that was made, and what the verdicts of a game add up to."""

from collections.abc import Sequence
from statistics import fmean
from typing import NamedTuple

from ai.coach.advice.decision import Advice
from ai.coach.advice.grades import COACH_LOSSES, FAULTS, OTHER_LOSSES, Grade, Grader
from ai.coach.advice.reasons import Reason, leaves_corner, reason_against
from ai.player import Decision
from game import Board, Direction

LEAST_STAKE = 5  # blunders. If random moves would have lost less, no accuracy can be told
MOMENTS = 3
MOMENTS_APART = 10  # turns; closer faults are one incident


class Verdict(NamedTuple):
    number: int  # of the turn, from 1
    board: Board  # before it
    played: Direction
    best: Direction
    loss: float  # the share of the best move's value given up
    random_loss: float  # the mean loss of all legal moves
    grade: Grade
    forced: bool
    reason: Reason | None  # for a fault, if one holds
    decision: Decision  # the judge's

    @property
    def is_fault(self) -> bool:
        return self.grade in FAULTS and not self.forced

    @property
    def gives_up_corner(self) -> bool:
        """Whether the move left a large tile in no corner, where the best move kept it in one."""
        moves = self.board.shift(self.played), self.board.shift(self.best)
        return leaves_corner(*moves) is not None

    @property
    def advice(self) -> Advice | None:
        """Return the decision with its goal and chances, if the coach is the judge."""
        return self.decision if isinstance(self.decision, Advice) else None

    @property
    def cost(self) -> float:
        """Return the chance or points lost. The loss, a share, is large even at a hopeless end."""
        if self.advice:
            return self.advice.chances[self.best] - self.advice.chances[self.played]
        return self.loss * self.decision.values[self.best]


def verdict_on(played: Direction, board: Board, decision: Decision, number: int = 1) -> Verdict:
    grader = Grader(board, decision, decision.chances if isinstance(decision, Advice) else None)
    grade, forced = grader.grade(played), len(decision.values) == 1 or not grader.living
    best = played if grade is Grade.BEST else grader.best
    reason = reason_against(board, played, best) if grade in FAULTS and not forced else None
    loss, random_loss = grader.loss(played), fmean(map(grader.loss, decision.values))
    return Verdict(number, board, played, best, loss, random_loss, grade, forced, reason, decision)


def accuracy(verdicts: Sequence[Verdict]) -> float | None:
    """Return what share of a random player's loss was avoided, from 0 to 100.

    It returns None if too little was at stake, as in an opening, or if the judge saw only noise.
    """
    choices = [verdict for verdict in verdicts if not verdict.forced]
    at_stake = sum(verdict.random_loss for verdict in choices)
    blunder = (COACH_LOSSES if choices and choices[0].advice else OTHER_LOSSES)[-1]
    if at_stake < LEAST_STAKE * blunder:
        return None
    return 100 * max(1 - sum(verdict.loss for verdict in choices) / at_stake, 0)


def worst_moments(verdicts: Sequence[Verdict]) -> list[Verdict]:
    """Return the costliest faults, the worst first, and only one of those that lie close."""
    moments: list[Verdict] = []
    for fault in sorted((each for each in verdicts if each.is_fault), key=lambda each: -each.cost):
        if all(abs(fault.number - moment.number) >= MOMENTS_APART for moment in moments):
            moments.append(fault)
        if len(moments) == MOMENTS:
            break
    return moments
