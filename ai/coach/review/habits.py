"""What a player does again and again in one game, and the lesson that mends it."""

from collections import defaultdict
from collections.abc import Sequence
from statistics import fmean
from typing import NamedTuple

from ai.coach import facts
from ai.coach.advice.reasons import changes_corner, leaves_corner
from ai.coach.review.verdicts import Verdict

MOST_HABITS = 2  # that a review names
FEWEST = 3  # times, or it is no habit
LARGE_TILE = 64  # a smaller one out of its corner makes no habit

# Each reason against a fault has a lesson that teaches how to avoid it.
LESSON_FOR = {
    "must_lose": "room",
    "risks_losing": "room",
    "passes_up_room": "room",
    "risks_no_merge": "room",
    "passes_up_merge": "room",
    "misses_small_pair": "pairs",
    "leaves_corner": "stay",
    "changes_corner": "stay",
    "misses_corner": "corner",
    "blocks_way_back": "return",
    "risks_forced_move": "spare",
    "risks_corner_soon": "spare",
    "parts_large_tiles": "snake",
    "misses_chain": "snake",
    "breaks_order": "snake",
    "splits_pair": "pairs",
    "misses_line_up": "pairs",
    "traps_tile": "trap",
    "loosens_anchor": "anchor",
}
HABIT_FOR = {
    "stay": "You left the corner {} times when you could stay.",
    "room": "You let the board get too crowded {} times.",
    "corner": "You passed up a way into the corner {} times.",
    "return": "You closed the way back to the corner {} times.",
    "spare": "You risked a forced move out of the corner {} times.",
    "snake": "You left large tiles out of their chain {} times.",
    "pairs": "You left a useful pair apart {} times.",
    "trap": "You left a small tile trapped {} times.",
    "anchor": "You left the corner's row loose {} times.",
}


class Habit(NamedTuple):
    text: str
    lesson: str  # its name


def moves_by_habit(verdicts: Sequence[Verdict]) -> dict[str, list[Verdict]]:
    """Group the faults by their lesson. Leaving the corner counts even where it was no fault."""
    moves: dict[str, list[Verdict]] = defaultdict(list)
    for verdict in verdicts:
        if verdict.reason:
            moves[LESSON_FOR[verdict.reason.kind]].append(verdict)
    return moves | {"stay": list(filter(has_left_corner, verdicts))}


def habits_of(verdicts: Sequence[Verdict]) -> list[Habit]:
    """Return the game's worst habits: leaving the corner first, and then the costliest."""
    moves = moves_by_habit(verdicts)
    names = sorted(moves, key=lambda name: (name != "stay", -sum(m.cost for m in moves[name])))
    habits = [
        Habit(HABIT_FOR[name].format(len(moves[name])), name)
        for name in names
        if len(moves[name]) >= FEWEST
    ]
    if style := cornerless_style(verdicts):  # said once, in place of every habit about the corner
        habits = [style, *(h for h in habits if h.lesson not in ("stay", "corner", "return"))]
    return habits[:MOST_HABITS]


def cornerless_style(verdicts: Sequence[Verdict]) -> Habit | None:
    """Return a habit if the largest tile, once it was large, was mostly out of the corners."""
    boards = [verdict.board for verdict in verdicts if verdict.board.max_tile >= LARGE_TILE]
    if len(boards) < 20 or 2 * sum(not facts.corner_of(board) for board in boards) < len(boards):
        return None
    share = f"{fmean(not facts.corner_of(verdict.board) for verdict in verdicts):.0%}"
    return Habit(f"Your largest tile was out of a corner {share} of the time.", "corner")


def has_left_corner(verdict: Verdict) -> bool:
    """Return whether the move took a large tile out of a corner where the coach kept it."""
    board = verdict.board
    moves = board.shift(verdict.played), board.shift(verdict.best)
    return board.max_tile >= LARGE_TILE and bool(leaves_corner(*moves) or changes_corner(*moves))
