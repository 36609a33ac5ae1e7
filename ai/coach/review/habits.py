"""What a player does again and again in one game, and the lesson that mends it."""

from collections import defaultdict
from collections.abc import Sequence
from statistics import fmean
from typing import NamedTuple

from ai.coach import facts
from ai.coach.advice.reasons import changes_corner, leaves_corner
from ai.coach.review.verdicts import Verdict
from game.words import Phrase, PluralPhrase, joined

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
HABIT_FOR = {  # games are stored with these names
    # Translators: each of these is a habit. The next sentence says how often it happened.
    "stay": Phrase("You left the corner when you could stay."),
    "room": Phrase("You let the board get too crowded."),
    "corner": Phrase("You passed up a way into the corner."),
    "return": Phrase("You closed the way back to the corner."),
    "spare": Phrase("You risked a forced move out of the corner."),
    "snake": Phrase("You left large tiles out of their chain."),
    "pairs": Phrase("You left a useful pair apart."),
    "trap": Phrase("You left a small tile trapped."),
    "anchor": Phrase("You left the corner's row loose."),
}


class Habit(NamedTuple):
    lesson: str  # its name
    phrase: Phrase


def counted_habit(lesson: str, times: int) -> Habit:
    count = PluralPhrase("That happened {count} time.", "That happened {count} times.", times)
    return Habit(lesson, joined([HABIT_FOR[lesson], count]))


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
    habits = [counted_habit(name, len(moves[name])) for name in names if len(moves[name]) >= FEWEST]
    if style := cornerless_style(verdicts):  # said once, in place of every habit about the corner
        habits = [style, *(h for h in habits if h.lesson not in ("stay", "corner", "return"))]
    return habits[:MOST_HABITS]


def cornerless_style(verdicts: Sequence[Verdict]) -> Habit | None:
    """Return a habit if the largest tile, once it was large, was mostly out of the corners."""
    boards = [verdict.board for verdict in verdicts if verdict.board.max_tile >= LARGE_TILE]
    if len(boards) < 20 or 2 * sum(not facts.corner_of(board) for board in boards) < len(boards):
        return None
    share = fmean(not facts.corner_of(verdict.board) for verdict in verdicts)
    phrase = Phrase(
        "Your largest tile was out of a corner {share:percent} of the time.", share=share
    )
    return Habit("corner", phrase)


def has_left_corner(verdict: Verdict) -> bool:
    """Return whether the move took a large tile out of a corner where the coach kept it."""
    board = verdict.board
    moves = board.shift(verdict.played), board.shift(verdict.best)
    return board.max_tile >= LARGE_TILE and bool(leaves_corner(*moves) or changes_corner(*moves))
