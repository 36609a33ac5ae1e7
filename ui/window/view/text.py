"""Measures text and breaks it into rows. Text keeps its size, so what is too long wraps."""

from collections.abc import Callable
from functools import lru_cache
from typing import NamedTuple

Measure = Callable[[str, int], float]  # the width of a text at a font size, both in pixels

SMALLEST_TEXT = 11  # pixels, however small the window is
LINE_PITCH = 1.3
HEADING, ADVICE, BODY, NOTE = 17, 16, 15, 13  # the sizes of text, in units


class Ruler(NamedTuple):
    """Turns sizes in the layout's units into pixels."""

    measure: Measure
    unit: float

    def font_size(self, size: float) -> int:
        return max(round(size * self.unit), SMALLEST_TEXT)

    def pitch(self, size: float) -> float:
        return LINE_PITCH * self.font_size(size)

    def width(self, text: str, size: float) -> float:
        return self.measure(text, self.font_size(size))

    def rows(self, text: str, size: float, width: float) -> tuple[str, ...]:
        return wrapped(self.measure, text, self.font_size(size), int(width + 0.5))


@lru_cache(maxsize=1024)
def wrapped(measure: Measure, text: str, size: int, width: int) -> tuple[str, ...]:
    """Break the text at spaces, and within a word only if that alone is too wide."""
    rows: list[str] = []
    for word in text.split(" "):
        if rows and measure(f"{rows[-1]} {word}", size) <= width:
            rows[-1] += f" {word}"
        elif measure(word, size) <= width:
            rows.append(word)
        else:
            rows.append(word[:1])
            for letter in word[1:]:
                if measure(rows[-1] + letter, size) > width:
                    rows.append("")
                rows[-1] += letter
    return tuple(rows)
