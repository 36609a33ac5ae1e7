"""Words for the commands' help, flags and tables, which stay English. No window may use these."""

from collections.abc import Sequence

from game.errors import InputError, check_range
from ui.core.wording.formatting import whole_number


def read_number(name: str, text: str, allowed: range) -> int:
    """Read a whole number that may have separators, or raise InputError with its name."""
    if not text.strip():
        raise InputError(f"{name} is missing")
    value = whole_number(text)
    return check_range(name, text.strip() if value is None else value, allowed)


def counted(count: int, thing: str) -> str:
    return f"{count:,} {thing}{'' if count == 1 else 's'}"


def or_list(words: Sequence[str]) -> str:
    """Join the words as "a, b or c"."""
    return " or ".join(filter(None, [", ".join(words[:-1]), words[-1]]))
