"""Writes figures, and tables of them: as text, as HTML for a notebook, and as CSV."""

import csv
import io
import os
from collections.abc import Callable, Iterable, Mapping, Sequence
from html import escape
from typing import Any, TextIO
from unicodedata import east_asian_width

from ai.lab.files import replacing
from ai.lab.statistics import Estimate
from ai.printable import printable_lines
from game.words import Phrase

Table = Sequence[Mapping[str, str]]  # its rows, each by the same headings
Record = dict[str, Any]


def share(estimate: Estimate) -> str:
    """Write a share with its interval, as "74% (65-82)"."""
    return f"{estimate.value:.0%} ({100 * estimate.low:.0f}-{100 * estimate.high:.0f})"


def duration(seconds: float) -> Phrase:
    if seconds < 1e-3:
        # Translators: these three are microseconds, milliseconds and seconds.
        return Phrase("{time:.0f} µs", time=seconds * 1e6)
    if seconds < 1:
        return Phrase("{time:.1f} ms", time=seconds * 1e3)
    return Phrase("{time:.1f} s", time=seconds)


def lines_of(table: Table) -> list[list[str]]:
    return [list(table[0]), *(list(row.values()) for row in table)] if table else []


def as_text(table: Table) -> str:
    lines = lines_of(table)
    widths = [max(map(width_of, column)) for column in zip(*lines)]
    return "\n".join("   ".join(map(set_right, line, widths)).rstrip() for line in lines)


def width_of(text: str) -> int:
    """Return the columns that the text takes in a terminal, where a Chinese character takes two."""
    return len(text) + sum(east_asian_width(character) in "WF" for character in text)


def set_right(text: str, width: int) -> str:
    return " " * (width - width_of(text)) + text


def as_html(table: Table) -> str:
    rows = [
        "".join(f"<{tag}>{escape(text)}</{tag}>" for text in line)
        for number, line in enumerate(lines_of(table))
        for tag in ["td" if number else "th"]
    ]
    return f"<table>{''.join(f'<tr>{row}</tr>' for row in rows)}</table>"


def csv_writer(file: TextIO, columns: Sequence[str]) -> Callable[[Record], None]:
    """Write the heading, and return a function that writes one more line to disk at once."""
    writer = csv.writer(file)

    def write(record: Record) -> None:
        writer.writerow(csv_field(record.get(column)) for column in columns)
        file.flush()

    write({column: column for column in columns})
    return write


def write_records(
    path: str | os.PathLike[str], columns: Sequence[str], records: Iterable[Record]
) -> None:
    """Write a whole CSV file, with a line for each record. An earlier one stays until then."""
    with replacing(path) as file:
        text = io.TextIOWrapper(file, encoding="utf-8", newline="")
        write = csv_writer(text, columns)
        for record in records:
            write(record)
        text.detach()  # or it would close the file


def csv_field(value: object) -> object:
    if isinstance(value, bool):
        return str(value).lower()
    if not isinstance(value, str):
        return value
    text = printable_lines(value)
    # A spreadsheet would run a name such as =A1.py:Mine as a formula.
    return f"'{text}" if text.lstrip().startswith(tuple("=+-@")) else text
