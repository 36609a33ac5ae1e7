"""The file `saved` of GNOME 2048: a line with the board's shape, its rows, and the score."""

import re

from game.board import Board
from game.errors import InputError
from game.formats.cells import checked_board
from game.formats.source import Source

SAVED = re.compile(r"[1-9] [1-9]\n(\d{1,10}( \d{1,10}){2,8}\n){3,9}\d+")


def lines_of(source: Source) -> list[list[str]]:
    return [line.split() for line in source.plain_text.splitlines() if line.strip()]


def recognises(source: Source) -> bool:
    return bool(SAVED.fullmatch("\n".join(map(" ".join, lines_of(source)))))


def parse(source: Source) -> Board:
    (height, width), *rows = ([int(cell) for cell in line] for line in lines_of(source)[:-1])
    if height != width:
        raise InputError(f"this GNOME game is {height}x{width}; only square boards can be played")
    if len(rows) != height:
        raise InputError(f"this GNOME game says that it has {height} rows, but has {len(rows)}")
    return checked_board(rows)
