"""Writes numbers and players' names as text, and reads typed numbers."""

import math
import re
import sys
from collections.abc import Iterable, Sequence
from contextlib import AbstractContextManager, redirect_stdout

from ai.kernels import preparation
from ai.player import Player
from ai.registry import describe
from game.errors import InputError, check_range

WHOLE_NUMBER = re.compile(r"[-+]?(\d{1,30}|\d{1,3}([,._'’\s]\d{3}){1,9})")


def read_number(name: str, text: str, allowed: range) -> int:
    """Read a whole number that may have separators, or raise InputError with its name.

    >>> read_number("the count", " 1,000 ", range(5000))
    1000
    """
    text = text.strip()
    if not text:
        raise InputError(f"{name} is missing")
    is_number = WHOLE_NUMBER.fullmatch(text)
    return check_range(name, int(re.sub(r"[^-\d]", "", text)) if is_number else text, allowed)


def counted(count: int, thing: str) -> str:
    return f"{count:,} {thing}{'' if count == 1 else 's'}"


def sentence(message: object) -> str:
    """Give a message a capital and a full stop."""
    text = str(message)
    return f"{text[:1].upper()}{text[1:].rstrip('.')}."


def waiting_text(otherwise: str) -> str:
    """Say how far this process is with getting an AI ready or, if it is not, say `otherwise`."""
    if not preparation.task:
        return otherwise
    share = "" if preparation.share is None else f": {preparation.share:.0%}"
    return f"{preparation.task}{share}. This is needed only once."


def player_label(player: Player) -> str:
    return describe(player).label.translated()


def or_list(words: Sequence[str]) -> str:
    """Join the words as "a, b or c"."""
    return " or ".join(filter(None, [", ".join(words[:-1]), words[-1]]))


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
    return f"{value:,.{decimals}f}" if abs(value) < 1e15 else f"{value:.4g}"


def rounded(number: float) -> str:
    return f"{number / 1e6:.1f} million" if number >= 1e6 else f"{number:,.0f}"


def size_name(size: int) -> str:
    return f"{size}×{size}"


def prints_to_stderr() -> AbstractContextManager[object]:
    """Keep what a user's own code prints from mixing with our results."""
    return redirect_stdout(sys.stderr)


def clock_time(seconds: float) -> str:
    """Write a length of time as a clock shows it.

    >>> clock_time(65.9), clock_time(3725)
    ('1:05', '1:02:05')
    """
    minutes, rest = divmod(int(seconds), 60)
    return (
        f"{minutes // 60}:{minutes % 60:02}:{rest:02}" if minutes >= 60 else f"{minutes}:{rest:02}"
    )
