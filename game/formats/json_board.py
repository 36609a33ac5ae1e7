"""A position in JSON: a list of rows, alone or under "rows", "board" or "grid"."""

from typing import Any

from game.board import Board
from game.errors import InputError
from game.formats.cells import checked_board
from game.formats.source import Source
from game.words import Phrase, joined


def recognises(source: Source) -> bool:
    text = source.plain_text.lstrip()
    return isinstance(source.json, list | dict) or (text.startswith("{") and ":" in text)


def parse(source: Source) -> Board:
    match source.json:
        case {"rows": list(rows)} | {"board": list(rows)} | {"grid": list(rows)} | list(rows):
            return checked_board(rows_of(rows))
        case None:
            raise InputError(joined([Phrase("The position is not valid JSON."), source.json_error]))
    raise InputError(
        # Translators: leave "rows" and "grid" as they are, since they are keys in the JSON.
        Phrase('The JSON holds no position. It needs a list of rows, or "rows" or "grid".')
    )


def rows_of(items: list[Any]) -> list[list[Any]]:
    rows = items if all(isinstance(item, list) for item in items) else [items]
    return [[value_of(cell) for cell in row] for row in rows]


def value_of(cell: Any) -> Any:
    match cell:
        case None | "":
            return 0
        case {"value": int() | float() | str() as value}:
            return value_of(value)
        case str() if cell.isdecimal() and len(cell) < 20:
            return int(cell)
    return cell
