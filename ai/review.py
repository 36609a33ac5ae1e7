"""A whole game's review: its accuracy, its story, its worst moments, its habits and its luck."""

import math
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from ai.coach.player import Coach, suits_the_coach
from ai.coach.review.habits import Habit, habits_of
from ai.coach.review.luck import Luck, luck_of
from ai.coach.review.story import StoryEvent, story_of
from ai.coach.review.verdicts import Verdict, accuracy, verdict_on, worst_moments
from ai.kernels import has_numba
from ai.montecarlo import MonteCarlo
from ai.player import Player
from ai.registry import decide, describe
from game import Board, Game
from game.errors import InputError

JUDGE_VERSION = 2  # raise it when the usual judges or the grading change: games are reviewed anew


class ReviewSummary(NamedTuple):
    accuracy: float | None
    moments: list[Verdict]
    habits: list[Habit]
    luck: Luck | None  # only the coach can tell, and only where there is an accuracy
    story: list[StoryEvent]


def usual_judge(board: Board) -> Player:
    if not has_numba():
        return MonteCarlo(40)
    return Coach() if suits_the_coach(board) else MonteCarlo(400)


def review(game: Game, judge: Player | None = None) -> Iterator[Verdict]:
    """Yield a verdict on each turn of the game, leaving out any that were undone."""
    judge = judge or usual_judge(game.board)
    for number, (shift, _) in enumerate(game.turns(), 1):
        decision = decide(judge, shift.before, getattr(judge, "seed", 0))
        values = [decision.values.get(move, -1) for move in shift.before.legal_moves()]
        if not all(0 <= value < math.inf for value in values):
            name = describe(judge).label
            raise InputError(f"{name} gives no further points for some moves, so it cannot judge")
        yield verdict_on(shift.direction, shift.before, decision, number)


def summary_of(game: Game, verdicts: Sequence[Verdict], judge: Player) -> ReviewSummary:
    mark, moments = accuracy(verdicts), worst_moments(verdicts)
    mark = mark and round(mark, 2)  # once, so that the text and the JSON agree
    story = story_of(verdicts, game.board)
    if not isinstance(judge, Coach):
        return ReviewSummary(mark, moments, [], None, story)
    luck = None if mark is None else luck_of(game, judge)
    return ReviewSummary(mark, moments, habits_of(verdicts), luck, story)


def has_lines(verdict: Verdict) -> bool:
    """Return whether the verdict is a fault that the coach can show, by playing both moves on."""
    return verdict.is_fault and suits_the_coach(verdict.board) and has_numba()
