"""How numbers and players are written, and how typed numbers are read."""

import re
import sys
from collections.abc import Mapping, Sequence
from contextlib import AbstractContextManager, redirect_stdout
from typing import Any

from ai.lab.statistics import Estimate, Run
from ai.player import Player
from ai.registry import identity, label_of
from game.errors import InputError, check_range

COMPILING = "Compiling the AI. That takes some seconds, the first time only."
WHOLE_NUMBER = re.compile(r"[-+]?(\d{1,30}|\d{1,3}([,._'’\s]\d{3}){1,9})")


def read_number(name: str, text: str, allowed: range) -> int:
    """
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
    text = str(message)
    return f"{text[:1].upper()}{text[1:].rstrip('.')}."


def player_label(player: Player) -> str:
    return label_of(identity(player))


def run_label(run: Run) -> str:
    return label_of(run.player)


def ai_arguments(identity: Mapping[str, Any]) -> list[str]:
    """The flags that ask for this player again."""
    return [f"--{name}={value}" for name, value in identity.items() if value is not None]


def either(words: Sequence[str]) -> str:
    return " or ".join(filter(None, [", ".join(words[:-1]), words[-1]]))


def share(estimate: Estimate) -> str:
    return f"{estimate.value:.0%} ({100 * estimate.low:.0f}-{100 * estimate.high:.0f})"


def rounded(number: float) -> str:
    return f"{number / 1e6:.1f} million" if number >= 1e6 else f"{number:,.0f}"


def size_name(size: int) -> str:
    return f"{size}×{size}"


def prints_aside() -> AbstractContextManager[object]:
    """What a user's own code prints within this does not mix with our results."""
    return redirect_stdout(sys.stderr)
