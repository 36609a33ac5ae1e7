"""A position to and from text, however people type it or programs save it."""

import json
import math
import unicodedata
from typing import Any

from game.block import LARGEST_GIVEN_TILE
from game.board import SIZES, Board
from game.errors import InputError, quoted
from game.formats.typed_grid import find_grid
from game.storage.files import MEGABYTE, check_length

POSITION_LIMIT = MEGABYTE


def write_position(board: Board) -> str:
    return "/".join(" ".join(map(str, row)) for row in board.rows)


def read_position(text: str) -> Board:
    """Raises ValueError, with the cause, unless the text is one position beyond doubt.

    >>> read_position("2 . ./. 4 ./. . 1,024").rows
    ((2, 0, 0), (0, 4, 0), (0, 0, 1024))
    """
    check_length(len(text), POSITION_LIMIT, "position")
    text = unicodedata.normalize("NFKC", text).replace("\ufeff", "").replace("\u200b", "")
    data = json_in(text)
    return checked_board(find_grid(text)) if data is None else board_from_json(data)


def json_in(text: str) -> Any:
    """The JSON that the text holds, or None. A browser's console wraps it in quotes."""
    try:
        data = json.loads(text.strip().strip("'"))
        data = json.loads(data) if isinstance(data, str) else data
    except (ValueError, RecursionError) as error:
        if text.lstrip().startswith("{") and ":" in text:
            raise InputError(f"the position is not valid JSON: {error}") from None
        return None
    return data if isinstance(data, list | dict) else None


def board_from_json(data: Any) -> Board:
    match data:
        case {"grid": {"cells": list(columns)}}:  # the web game's save, which runs by column
            rows = rows_from_json(columns)
            if any(len(column) != len(rows) for column in rows):
                raise InputError("the saved grid is not square")
            return checked_board([list(row) for row in zip(*rows)])
        case {"rows": list(rows)} | {"board": list(rows)} | {"grid": list(rows)} | list(rows):
            return checked_board(rows_from_json(rows))
        case str():
            return checked_board(find_grid(data))
    raise InputError('the JSON holds no position: expected a list of rows, or "rows" or "grid"')


def rows_from_json(items: list[Any]) -> list[list[Any]]:
    rows = items if all(isinstance(item, list) for item in items) else [items]
    return [[value_from_json(cell) for cell in row] for row in rows]


def value_from_json(cell: Any) -> Any:
    match cell:
        case None | "":
            return 0
        case {"value": value}:
            return value
        case float() if cell.is_integer() and cell <= LARGEST_GIVEN_TILE:
            return int(cell)
        case str() if cell.isdecimal() and len(cell) < 20:
            return int(cell)
    return cell


def checked_board(rows: list[list[Any]]) -> Board:
    if len(rows) == 1:
        rows = folded(rows[0])
    if len(rows) not in SIZES:
        raise InputError(f"a board has {SIZES[0]} to {SIZES[-1]} rows, not {len(rows):,}")
    board = Board.from_rows(rows)
    if not board.max_tile:
        raise InputError("the position has no tiles")
    return board


def folded(cells: list[Any]) -> list[list[Any]]:
    size = math.isqrt(len(cells))
    if size * size != len(cells) or size not in SIZES:
        raise InputError(
            f"one line of {len(cells):,} cells, starting {quoted(cells[:4])}, makes no board; "
            "4x4 takes 16, or put / between the rows"
        )
    return [cells[first : first + size] for first in range(0, len(cells), size)]
