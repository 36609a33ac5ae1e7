"""Grades one move by what a judge makes of each move on its board."""

import math
from collections.abc import Sequence
from enum import Enum
from statistics import fmean
from typing import NamedTuple

from ai.coach import facts
from ai.coach.advice import Advice
from ai.coach.reasons import Reason, reason_against
from ai.player import Decision
from game import Board, Direction


class Grade(Enum):
    BEST = "best"
    GOOD = "good"
    INACCURACY = "inaccuracy"
    MISTAKE = "mistake"
    BLUNDER = "blunder"


FAULTS = (Grade.INACCURACY, Grade.MISTAKE, Grade.BLUNDER)
# These are the least losses for the three faults. A judge that never slips expects to recover
# from most things, so a small share of its value is a lot.
COACH_LOSSES = (0.03, 0.08, 0.20)
OTHER_LOSSES = (0.005, 0.03, 0.10)
COACH_OVERLOOKS = 0.02  # a smaller loss is a matter of style: good players differ by as much
SAME_CHANCE = 0.96  # a small loss passes as good if the move keeps this share of the chance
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
    values = decision.values
    living = [move for move in values if not board.shift(move).board.is_doomed()]
    highest = max(living or values, key=values.__getitem__)
    best = decision.move if decision.move in living else highest

    def loss_of(move: Direction) -> float:
        if living and move not in living:
            return 1.0
        if values[move] >= values[best] or is_never_a_fault(board, move, decision):
            return 0.0
        share = 1 - values[move] / values[best]
        return 0.0 if isinstance(decision, Advice) and share < COACH_OVERLOOKS else share

    loss = loss_of(played)
    if living and played not in living:
        grade = Grade.BLUNDER
    elif played is best or math.isclose(values[played], values[best]):
        best, grade = played, Grade.BEST
    else:
        # Blame nobody for what may be Monte Carlo's own noise.
        noise = math.hypot(decision.errors.get(played, 0), decision.errors.get(best, 0))
        certain = loss and loss - 2 * noise / values[best]
        limits = COACH_LOSSES if isinstance(decision, Advice) else OTHER_LOSSES
        grade = (Grade.GOOD, *FAULTS)[sum(certain >= least for least in limits)]
        if grade is Grade.INACCURACY and isinstance(decision, Advice):
            is_same = decision.chances[played] >= SAME_CHANCE * decision.chances[best]
            grade = Grade.GOOD if is_same else grade
    forced = len(values) == 1 or not living
    reason = reason_against(board, played, best) if grade in FAULTS and not forced else None
    random_loss = fmean(map(loss_of, values))
    return Verdict(number, board, played, best, loss, random_loss, grade, forced, reason, decision)


def is_never_a_fault(board: Board, move: Direction, decision: Decision) -> bool:
    """Return whether it makes the goal, or merges the two largest tiles into a roomy corner."""
    after = board.shift(move).board
    if after.max_tile == board.max_tile:
        return False
    if isinstance(decision, Advice) and after.max_tile >= decision.goal:
        return True
    return after.max_tile >= 512 and bool(facts.corner_of(after)) and facts.has_room(after)


def accuracy(verdicts: Sequence[Verdict]) -> float | None:
    """Return what share of a random player's loss was avoided, from 0 to 100.

    If every move was forced, there is no accuracy, and it returns None.
    """
    choices = [verdict for verdict in verdicts if not verdict.forced]
    at_stake = sum(verdict.random_loss for verdict in choices)
    if not at_stake:
        return 100.0 if choices else None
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
