"""Grades the moves on one board, by what a judge makes of each."""

import math
from collections.abc import Mapping
from enum import Enum

from ai.coach import facts
from ai.coach.chances import goal_after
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

# A grade is shown beside two chances, and must agree with them. So each fault needs the chance to
# fall by some share and by some amount, and a large fall is that fault whatever the loss.
LEAST_FALLS = ((0.04, 0.01), (0.06, 0.02), (0.12, 0.04))
SURE_FALLS = ((0.08, 0.03), (0.18, 0.08), (0.40, 0.20))


class Grader:
    """`chances` are the coach's. Other judges have none."""

    def __init__(
        self, board: Board, decision: Decision, chances: Mapping[Direction, float] | None = None
    ) -> None:
        self.board, self.chances = board, chances
        self.values, self.errors = decision.values, decision.errors
        self.afterstates = {move: board.shift(move).board for move in self.values}
        self.living = [move for move, after in self.afterstates.items() if not after.is_doomed()]
        highest = max(self.living or self.values, key=self.values.__getitem__)
        self.best = decision.move if decision.move and decision.move in self.living else highest

    def loss(self, move: Direction) -> float:
        """Return the share of the best move's value that this one surely gives up."""
        value, best = self.values[move], self.values[self.best]
        if self.living and move not in self.living:
            return 1.0
        if value >= best or self.is_never_a_fault(move):
            return 0.0
        # Blame nobody for what may be Monte Carlo's own noise.
        noise = math.hypot(self.errors.get(move, 0), self.errors.get(self.best, 0))
        share = max(best - value - 2 * noise, 0) / best
        return 0.0 if self.chances and share < COACH_OVERLOOKS else share

    def grade(self, move: Direction) -> Grade:
        if self.living and move not in self.living:
            return Grade.BLUNDER
        if move is self.best or math.isclose(self.values[move], self.values[self.best]):
            return Grade.BEST
        loss = self.loss(move)
        level = sum(loss >= least for least in (COACH_LOSSES if self.chances else OTHER_LOSSES))
        if self.chances and not self.is_never_a_fault(move):
            before = self.chances[self.best]
            fall = before - self.chances[move]
            at_most, at_least = (
                sum(fall >= max(share * before, amount) for share, amount in falls)
                for falls in (LEAST_FALLS, SURE_FALLS)
            )
            level = max(min(level, at_most), at_least)
        return (Grade.GOOD, *FAULTS)[level]

    def is_never_a_fault(self, move: Direction) -> bool:
        """Return whether it makes the goal, or merges the two largest tiles into a roomy corner."""
        after = self.afterstates[move]
        if after.max_tile == self.board.max_tile:
            return False
        if self.chances and after.max_tile >= goal_after(self.board.max_tile):
            return True
        return after.max_tile >= 512 and bool(facts.corner_of(after)) and facts.has_room(after)
