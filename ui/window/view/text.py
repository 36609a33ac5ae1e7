"""Measures text and breaks it into rows. Text keeps its size, so what is too long wraps."""

import re
from collections.abc import Callable, Iterator
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple
from unicodedata import east_asian_width

Measure = Callable[[str, int], float]  # the width of a text at a font size, both in pixels

SMALLEST_TEXT = 11  # pixels of a usual screen, however small the window is
LINE_PITCH = 1.3
HEADING, ADVICE, BODY, NOTE = 17, 16, 15, 13  # the sizes of text, in units
# In Chinese, no row ends with one of the first, or starts with one of the second.
OPENING = "（【《〈「『“‘(["  # noqa: RUF001
CLOSING = "，。、；：！？）】》〉」』”’…—～·％%,.;:!?)]"  # noqa: RUF001
NO_BREAK_SPACES = "\N{NO-BREAK SPACE}\N{NARROW NO-BREAK SPACE}"


class Ruler(NamedTuple):
    """Turns sizes in the layout's units into pixels."""

    measure: Measure
    unit: float
    density: float = 1

    def font_size(self, size: float) -> int:
        return max(round(size * self.unit), round(SMALLEST_TEXT * self.density))

    def pitch(self, size: float) -> float:
        return LINE_PITCH * self.font_size(size)

    def width(self, text: str, size: float) -> float:
        return self.measure(text, self.font_size(size))

    def least_width(self, text: str, size: float) -> float:
        """Return the width in which the text wraps with no word split."""
        return max(self.width(word.rstrip(" "), size) for word in words_of(text))

    def rows(self, text: str, size: float, width: float) -> tuple[str, ...]:
        return wrapped(self.measure, text, self.font_size(size), int(width + 0.5))


@lru_cache(maxsize=1024)
def wrapped(measure: Measure, text: str, size: int, width: int) -> tuple[str, ...]:
    """Break the text between words, and within a word only if that alone is too wide."""

    def fits(row: str) -> bool:
        return measure(row.rstrip(" "), size) <= width

    if fits(text):
        return (text.rstrip(" "),)
    rows = [""]
    for word in words_of(text):
        for piece in [word] if fits(word) else pieces_of(word, fits):
            if rows[-1] and piece != " " and not fits(rows[-1] + piece):
                rows.append("")
            rows[-1] += piece
    return tuple(row.rstrip(" ") for row in rows)


def pieces_of(word: str, fits: Callable[[str], bool]) -> Iterator[str]:
    """Split a word that is too wide after its hyphens, and if that is not enough, anywhere."""
    for part in re.split(r"(?<=\w-)", word):
        yield from [part] if fits(part) else part


def words_of(text: str) -> list[str]:
    """Split the text wherever a row may end. A word keeps the space that follows it.

    >>> words_of("按“提示”、得到2048分。 Go on")
    ['按', '“提', '示”、', '得', '到', '2048', '分。 ', 'Go ', 'on']
    """
    words = [text[:1]]
    for before, after in pairwise(text):
        if may_break(before, after):
            words.append("")
        words[-1] += after
    return words


def may_break(before: str, after: str) -> bool:
    if " " in (before, after):
        return after != " "
    is_bound = before in OPENING + NO_BREAK_SPACES or after in CLOSING + NO_BREAK_SPACES
    return not is_bound and (is_wide(before) or is_wide(after))


def is_wide(character: str) -> bool:
    """Tell whether it belongs to a script, such as Chinese, that has no spaces between words."""
    return east_asian_width(character) in ("W", "F")
