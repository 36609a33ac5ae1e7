"""The input that a format reads: its bytes, and the text or JSON that they hold."""

import json
import math
import re
import unicodedata
from functools import cached_property
from typing import Any, Protocol, TypeVar

from game.errors import InputError
from game.words import Phrase

# UTF-16 and UTF-32 need their byte order mark here: without that, the library often takes other
# files for them. Latin-1 accepts any byte, so a caption in another code page spoils only itself.
ENCODINGS = ["ascii", "utf_8", "utf_16", "utf_32", "cp1252", "latin_1"]
UNKNOWN_ENCODING = Phrase(
    "This is not text, or its encoding is unclear. Save text as UTF-8, and a picture as PNG."
)
FENCE_LANGUAGE = re.compile(r"^\w*")
MOST_DIGITS = 100

Parsed = TypeVar("Parsed", covariant=True)


class Format(Protocol[Parsed]):
    """A module with these two functions. `parse` raises InputError with the cause."""

    def recognises(self, source: "Source", /) -> bool: ...
    def parse(self, source: "Source", /) -> Parsed: ...


class Source:
    def __init__(self, data: bytes) -> None:
        self.data = data
        self.json_error: Phrase | None = None  # why `json` is None

    def parse(self, formats: list[Format[Parsed]], if_unknown: Phrase) -> Parsed:
        """Return what the first format that recognises the input reads from it."""
        if "\0" in self.text:  # as in UTF-16 that has no byte order mark
            raise InputError(UNKNOWN_ENCODING)
        for each in formats:
            if each.recognises(self):
                return each.parse(self)
        raise InputError(if_unknown)

    @cached_property
    def text(self) -> str:
        from charset_normalizer import from_bytes  # slow to load, and plain play never needs it

        # The library prefers the decoding that looks most like prose, which no board or replay
        # does. So it samples one byte and rejects nothing for its looks. Every byte must still
        # be valid, and among equals it chooses UTF-8.
        best = from_bytes(
            self.data,
            steps=1,
            chunk_size=1,
            threshold=math.inf,
            cp_isolation=ENCODINGS,
            preemptive_behaviour=False,
        ).best()
        if best is None:
            raise InputError(UNKNOWN_ENCODING)
        return str(best)

    @cached_property
    def plain_text(self) -> str:
        """The text with wide digits and odd spaces made ordinary, and invisible marks dropped.

        Of a message with JSON in a Markdown fence, it is that JSON alone.
        """
        text = unicodedata.normalize("NFKC", self.text).replace("\ufeff", "").replace("\u200b", "")
        _, *fenced = text.split("```", 3)
        inside = FENCE_LANGUAGE.sub("", fenced[0], 1) if len(fenced) == 2 else ""
        return inside if inside.lstrip("'\" \t\r\n").startswith("{") else text

    @cached_property
    def json(self) -> Any:
        """The value that the text holds as JSON, or else None."""
        try:
            # A browser's console wraps JSON in single quotes, or prints it as a JSON string.
            data = json.loads(self.plain_text.strip().strip("'"), parse_int=whole_number)
            return json.loads(data) if isinstance(data, str) else data
        except json.JSONDecodeError as error:
            self.json_error = Phrase(
                "The fault is at line {line}, column {column}.",
                line=error.lineno,
                column=error.colno,
            )
        except RecursionError:
            self.json_error = Phrase("Its brackets are nested too deeply.")
        return None


def whole_number(digits: str) -> int:
    """Cut a huge number short. Python would refuse it, and it is out of every range anyway."""
    return int(digits[:MOST_DIGITS])
