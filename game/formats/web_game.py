"""The `gameState` that the original web game saves. Its cells run by column."""

from typing import Any

from game.board import Board
from game.errors import InputError
from game.formats.cells import checked_board
from game.formats.json_board import rows_of
from game.formats.source import Source
from game.words import Phrase


def columns_in(source: Source) -> list[Any] | None:
    match source.json:
        case {"gameState": str(text)}:  # all of localStorage, where each value is text
            return columns_in(Source(text.encode(errors="replace")))
        case {"grid": {"cells": list(cells)}} | {"gameState": {"grid": {"cells": list(cells)}}}:
            return cells
    return None


def recognises(source: Source) -> bool:
    return columns_in(source) is not None


def parse(source: Source) -> Board:
    columns = rows_of(columns_in(source) or [])
    if any(len(column) != len(columns) for column in columns):
        raise InputError(Phrase("The saved grid is not square."))
    return checked_board([list(row) for row in zip(*columns)])
