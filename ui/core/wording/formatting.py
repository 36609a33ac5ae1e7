"""Writes numbers, times and players' names in the player's language, and reads typed numbers."""

import math
import re
import sys
from collections.abc import Iterable
from contextlib import AbstractContextManager, redirect_stdout
from datetime import datetime

from ai.kernels import preparation
from ai.player import Player
from ai.registry import describe
from game import Board
from game.errors import InputError, quoted
from game.words import Language, Phrase, gettext, number

WHOLE_NUMBER = re.compile(r"[-+]?(\d{1,30}|\d{1,3}([,._'’\s]\d{3}){1,9})")


def typed_number(text: str, allowed: range) -> int:
    """Read a whole number that a player has typed, with or without separators.

    >>> typed_number(" 1,000 ", range(5000))
    1000
    """
    if (value := whole_number(text)) is not None and value in allowed:
        return value
    limits = {"least": allowed[0], "most": allowed[-1]}
    if not text.strip():
        raise InputError(Phrase("Type a whole number from {least} to {most}.", **limits))
    raise InputError(
        Phrase(
            "Type a whole number from {least} to {most}, not {typed}.",
            typed=quoted(text.strip()),
            **limits,
        )
    )


def whole_number(text: str) -> int | None:
    return int(re.sub(r"[^-\d]", "", text)) if WHOLE_NUMBER.fullmatch(text.strip()) else None


def waiting_text(otherwise: str) -> str:
    """Say how far this process is with getting an AI ready or, if it is not, say `otherwise`."""
    if not preparation.task:
        return otherwise
    task, share = preparation.task, preparation.share
    if share is None:
        # Translators: the task is a heading, such as "Building the AI for this computer".
        return gettext("{task}. This is needed only once.", task=task)
    return gettext("{task}: {share:percent}. This is needed only once.", task=task, share=share)


def player_label(player: Player) -> str:
    return describe(player).label.translated()


def decimals_for(values: Iterable[float], least: int = 0) -> int:
    """Return how many decimals give the largest of the finite values three digits.

    >>> decimals_for([836.2, 12]), decimals_for([0.31, 0.29, -math.inf]), decimals_for([0])
    (0, 3, 0)
    """
    largest = max(map(abs, filter(math.isfinite, values)), default=0)
    return max(least, min(2 - math.floor(math.log10(largest)), 12)) if largest else least


def value_text(value: float, decimals: int = 0) -> str:
    """Write a move's value, which a user's playout may make as large as it likes.

    >>> value_text(1234.56, 1), value_text(2.0**71), value_text(-math.inf)
    ('1,234.6', '2.361e+21', '-inf')
    """
    return number(value, f".{decimals}f") if abs(value) < 1e15 else f"{value:.4g}"


def rounded(value: float) -> str:
    return number(value, ".0f" if value < 1e6 else "compact")


def size_name(size: int) -> str:
    return f"{size}×{size}"


def odds_sentence(board: Board) -> Phrase | None:
    """Return what to say of the board's odds of a 4, unless they are the usual ones."""
    if board.has_usual_odds:
        return None
    return Phrase("A new tile is a 4 with a chance of {chance:percent}.", chance=board.fours)


def prints_to_stderr() -> AbstractContextManager[object]:
    """Keep what a user's own code prints from mixing with our results."""
    return redirect_stdout(sys.stderr)


def clock_time(seconds: float) -> str:
    """Write a length of time as a clock shows it.

    >>> clock_time(65.9), clock_time(3725)
    ('1:05', '1:02:05')
    """
    minutes, rest = divmod(int(seconds), 60)
    hours, minutes = divmod(minutes, 60)
    mm, ss = f"{minutes:02}", f"{rest:02}"
    if not hours:
        # Translators: a length of time, as a stopwatch shows it.
        return gettext("{minutes:d}:{seconds}", minutes=minutes, seconds=ss)
    return gettext("{hours:d}:{minutes}:{seconds}", hours=hours, minutes=mm, seconds=ss)


class TimeOfDay(Phrase):
    """Fills a gap with the hour, out of 24, and the minute."""

    def __init__(self, moment: datetime) -> None:
        self.template, self.moment = "Hm", moment

    def in_language(self, language: Language, form: str = "") -> str:
        from babel.dates import format_skeleton

        return format_skeleton(self.template, self.moment, locale=language.locale)
