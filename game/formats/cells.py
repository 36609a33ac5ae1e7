"""Makes a board of the cells that a format has found."""

import math
from typing import Any

from game.board import SIZES, Board
from game.errors import InputError, quoted


def checked_board(rows: list[list[Any]]) -> Board:
    """Return the rows as a playable board, or raise InputError. One row may hold all the cells."""
    if len(rows) == 1:
        rows = split_into_rows(rows[0])
    if len(rows) not in SIZES:
        raise InputError(f"a board has {SIZES[0]} to {SIZES[-1]} rows, not {len(rows):,}")
    board = Board.from_rows(rows)
    if not board.max_tile:
        raise InputError("the position has no tiles")
    return board


def split_into_rows(cells: list[Any]) -> list[list[Any]]:
    size = math.isqrt(len(cells))
    if size * size != len(cells) or size not in SIZES:
        raise InputError(
            f"one line of {len(cells):,} cells, starting {quoted(cells[:4])}, makes no board; "
            "4x4 takes 16, or put / between the rows"
        )
    return [cells[first : first + size] for first in range(0, len(cells), size)]
