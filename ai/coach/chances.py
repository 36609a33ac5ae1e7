"""Turns a move's value into the chance that the fallible player makes the next goal.

For each goal, and at knots along the sum of the tiles, three numbers fitted to real outcomes give
the log-odds as a + b·log(x) + c·x, where x is the value in units of ten goals.
"""

import math
from collections.abc import Sequence
from typing import NamedTuple

GOALS = (2048, 4096, 8192, 16384)  # a coach's file has a curve for each
LATE_FROM = 8192  # from this tile up, the expert's network judges
LATE_GOALS = (16384, 32768)
KNOTS_PER_GOAL = 32
KNOTS = KNOTS_PER_GOAL + 3  # the tiles can add up to more than the goal before they merge into it


def goal_after(largest_tile: int) -> int:
    return max(GOALS[0], 2 * largest_tile)


def terms(goal: int, value: float) -> tuple[float, float, float]:
    x = max(value, 1) / (10 * goal)
    return 1, math.log(x), x


def knot_before(goal: int, tile_sum: float) -> tuple[int, float]:
    """Return the knot before this sum of the tiles, and what share of the way to the next it is."""
    knot, way = divmod(min(tile_sum / goal * KNOTS_PER_GOAL, KNOTS - 1.001), 1)
    return int(knot), way


class ChanceCurve(NamedTuple):
    goal: int
    knots: Sequence[Sequence[float]]

    def chance(self, tile_sum: int, value: float) -> float:
        knot, way = knot_before(self.goal, tile_sum)
        parts = zip(terms(self.goal, value), self.knots[knot], self.knots[knot + 1])
        log_odds = sum(term * (here + way * (there - here)) for term, here, there in parts)
        return (1 + math.tanh(log_odds / 2)) / 2
