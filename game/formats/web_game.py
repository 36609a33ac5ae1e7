"""The `gameState` that the original web game saves. Its cells run by column."""

from game.board import Board
from game.errors import InputError
from game.formats.cells import checked_board
from game.formats.json_board import rows_of
from game.formats.source import Source


def recognises(source: Source) -> bool:
    match source.json:
        case {"grid": {"cells": list()}}:
            return True
    return False


def parse(source: Source) -> Board:
    columns = rows_of(source.json["grid"]["cells"])
    if any(len(column) != len(columns) for column in columns):
        raise InputError("the saved grid is not square")
    return checked_board([list(row) for row in zip(*columns)])
