"""Grades a game's moves by what a strong player would have made of each position."""

import math
from collections.abc import Iterator, Sequence
from enum import Enum
from statistics import fmean
from typing import NamedTuple

from ai.expert.player import Expert
from ai.montecarlo.method import MonteCarlo
from ai.player import Player
from game import Board, Direction, Game


class Grade(Enum):
    BEST = "best"
    GOOD = "good"
    INACCURACY = "inaccuracy"
    MISTAKE = "mistake"
    BLUNDER = "blunder"


# The expert expects to recover from most things, so a small share of its value is a lot.
LOSS_FROM = {Grade.BLUNDER: 0.10, Grade.MISTAKE: 0.03, Grade.INACCURACY: 0.005, Grade.GOOD: 0.0}
MARKS = {Grade.BEST: 100, Grade.GOOD: 90, Grade.INACCURACY: 25, Grade.MISTAKE: 5, Grade.BLUNDER: 0}
FAULTS = (Grade.INACCURACY, Grade.MISTAKE, Grade.BLUNDER)


class Verdict(NamedTuple):
    number: int  # of the turn, from 1
    board: Board  # before it
    played: Direction
    best: Direction
    loss: float  # the share of the best move's value given up
    grade: Grade
    forced: bool
    prospects: float  # the final score to expect with the best play from here
    cost: float  # how many of those points the move gave up


def reviewer(size: int) -> Player:
    """Nearly the strongest, and quick enough for thousands of moves."""
    return Expert(depth=3) if size == 4 else MonteCarlo(400)


def review(game: Game) -> Iterator[Verdict]:
    """A verdict for each turn in force."""
    judge = reviewer(game.board.size)
    score = game.start_score
    for number, (shift, _) in enumerate(game.turns(), 1):
        yield judge_turn(judge, number, shift.before, score, shift.direction)
        score += shift.points


def judge_turn(judge: Player, number: int, board: Board, score: int, played: Direction) -> Verdict:
    decision = judge.choose(board)
    values, best = decision.values, decision.move or played
    living = [move for move in values if not board.shift(move).board.is_doomed()]
    if living and played not in living:
        best = best if best in living else max(living, key=values.__getitem__)
        loss, grade = 1.0, Grade.BLUNDER
    elif values[played] >= values[best]:
        best, loss, grade = played, 0.0, Grade.BEST
    else:
        loss = 1 - values[played] / values[best]
        # Blame nobody for what may be Monte Carlo's own noise.
        noise = math.hypot(decision.errors.get(played, 0), decision.errors.get(best, 0))
        certain = max(loss - 2 * noise / values[best], 0)
        grade = next(grade for grade, least in LOSS_FROM.items() if certain >= least)
    forced = len(values) == 1 or not living
    prospects, cost = score + values[best], loss * values[best]
    return Verdict(number, board, played, best, loss, grade, forced, prospects, cost)


def accuracy(verdicts: Sequence[Verdict]) -> float | None:
    """From 0 to 100. Forced moves do not count."""
    marks = [MARKS[verdict.grade] for verdict in verdicts if not verdict.forced]
    return fmean(marks) if marks else None


def worst_moments(verdicts: Sequence[Verdict], count: int = 3) -> list[Verdict]:
    """By points and not by share: at a hopeless end, a large share is next to nothing."""
    faults = [verdict for verdict in verdicts if verdict.grade in FAULTS and not verdict.forced]
    return sorted(faults, key=lambda verdict: -verdict.cost)[:count]
