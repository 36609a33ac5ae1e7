"""What a format is shown: the bytes, and the text or JSON that they hold."""

import json
import unicodedata
from functools import cached_property
from typing import Any, Protocol, TypeVar

from game.errors import InputError

# The library judges text as prose, in which digits are noise. So it may reject no reading.
ENCODINGS = ["ascii", "utf_8", "utf_16", "utf_16_le", "utf_16_be", "utf_32", "cp1252", "latin_1"]
ANY_NOISE = 1e9
SAMPLE = 10_000  # characters

Parsed = TypeVar("Parsed", covariant=True)


class Format(Protocol[Parsed]):
    """A module with these two functions. `parse` raises InputError with the cause."""

    def recognises(self, source: "Source", /) -> bool: ...
    def parse(self, source: "Source", /) -> Parsed: ...


class Source:
    def __init__(self, data: bytes) -> None:
        self.data = data
        self.json_error = ""  # why `json` is None

    def parsed(self, formats: list[Format[Parsed]], unknown: str) -> Parsed:
        for each in formats:
            if each.recognises(self):
                return each.parse(self)
        raise InputError(unknown)

    @cached_property
    def text(self) -> str:
        from charset_normalizer import from_bytes

        readings = from_bytes(
            self.data, threshold=ANY_NOISE, cp_isolation=ENCODINGS, preemptive_behaviour=False
        )
        return max(map(str, readings), key=likeness_to_a_board)

    @cached_property
    def plain_text(self) -> str:
        """With wide digits and odd spaces made ordinary, and invisible marks dropped."""
        return unicodedata.normalize("NFKC", self.text).replace("\ufeff", "").replace("\u200b", "")

    @cached_property
    def json(self) -> Any:
        """None unless the text is JSON. A browser's console wraps that in quotes."""
        try:
            data = json.loads(self.plain_text.strip().strip("'"))
            return json.loads(data) if isinstance(data, str) else data
        except (ValueError, RecursionError) as error:
            self.json_error = str(error)
            return None


def likeness_to_a_board(text: str) -> tuple[float, ...]:
    """The share of digits. Between equals, that of ASCII, and then of what can be printed."""
    start = text[:SAMPLE]
    kinds = str.isdecimal, str.isascii, str.isprintable
    return tuple(sum(map(kind, start)) / (len(start) or 1) for kind in kinds)
