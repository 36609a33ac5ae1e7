"""Makes a board of the cells that a format has found."""

import math
from typing import Any

from game.board import SIZES, Board
from game.errors import InputError, quoted
from game.words import Phrase, PluralPhrase


def checked_board(rows: list[list[Any]]) -> Board:
    """Return the rows as a playable board, or raise InputError. One row may hold all the cells."""
    if len(rows) == 1:
        rows = split_into_rows(rows[0])
    if len(rows) not in SIZES:
        raise InputError(
            Phrase(
                "A board has {fewest} to {most} rows, not {rows}.",
                fewest=SIZES[0],
                most=SIZES[-1],
                rows=len(rows),
            )
        )
    board = Board.from_rows(rows)
    if not board.max_tile:
        raise InputError(Phrase("The position has no tiles."))
    return board


def split_into_rows(cells: list[Any]) -> list[list[Any]]:
    size = math.isqrt(len(cells))
    if size * size != len(cells) or size not in SIZES:
        raise InputError(
            PluralPhrase(
                "One line of {count} cell, {start}, makes no board. "
                "Give 16 for 4x4, or put / between the rows.",
                "One line of {count} cells, starting {start}, makes no board. "
                "Give 16 for 4x4, or put / between the rows.",
                len(cells),
                start=quoted(cells[:4]),
            )
        )
    return [cells[first : first + size] for first in range(0, len(cells), size)]
