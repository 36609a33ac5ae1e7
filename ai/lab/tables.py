"""Writes figures, and tables of them: as text, as HTML for a notebook, and as CSV."""

import csv
import os
from collections.abc import Callable, Iterable, Mapping, Sequence
from html import escape
from typing import Any, TextIO

from ai.lab.statistics import Estimate

Table = Sequence[Mapping[str, str]]  # its rows, each by the same headings
Record = dict[str, Any]


def share(estimate: Estimate) -> str:
    """Write a share with its interval, as "74% (65-82)"."""
    return f"{estimate.value:.0%} ({100 * estimate.low:.0f}-{100 * estimate.high:.0f})"


def duration(seconds: float) -> str:
    if seconds < 1e-3:
        return f"{seconds * 1e6:.0f} µs"
    return f"{seconds * 1e3:.1f} ms" if seconds < 1 else f"{seconds:,.1f} s"


def lines_of(table: Table) -> list[list[str]]:
    return [list(table[0]), *(list(row.values()) for row in table)] if table else []


def as_text(table: Table) -> str:
    lines = lines_of(table)
    widths = [max(map(len, column)) for column in zip(*lines)]
    return "\n".join("   ".join(map(str.rjust, line, widths)).rstrip() for line in lines)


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
    """Write a whole CSV file, with a line for each record."""
    with open(path, "w", encoding="utf-8", newline="") as file:
        write = csv_writer(file, columns)
        for record in records:
            write(record)


def csv_field(value: object) -> object:
    if isinstance(value, bool):
        return str(value).lower()
    # A spreadsheet would run a name such as =A1.py:Mine as a formula.
    is_like_a_formula = isinstance(value, str) and value.lstrip().startswith(tuple("=+-@"))
    return f"'{value}" if is_like_a_formula else value
