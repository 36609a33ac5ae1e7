"""A saved game of bare numbers that begins with the board's size, as GNOME 2048 and courses write.

The cells stand in rows or on one line. Scores may come before them, after them, or both.
"""

import re
from itertools import dropwhile

from game.board import SIZES, Board
from game.errors import InputError
from game.formats.board_edges import WORD
from game.formats.cells import checked_board
from game.formats.source import Source
from game.words import Phrase, PluralPhrase

# A blank cell does not match, since a line that has one is a row of a sheet.
NUMBERS = re.compile(r"\d{1,20}(?:(?: *[,;\t] *| +)\d{1,20})*")
MOST_BESIDE = 3  # numbers on a line that holds no cells, such as the size, the score and the best


def recognises(source: Source) -> bool:
    lines = numbers_in(source)
    return bool(lines and (is_from_gnome(lines) or cells_in(lines)))


def parse(source: Source) -> Board:
    lines = numbers_in(source)
    if is_from_gnome(lines):
        (height, width), *rows, _score = lines
        if height != width:
            raise InputError(
                Phrase(
                    "This GNOME game is {height}x{width}. Only square boards can be played.",
                    height=height,
                    width=width,
                )
            )
        if len(rows) != height:
            raise InputError(
                PluralPhrase(
                    "This GNOME game says that it has {count} row, but has {found}.",
                    "This GNOME game says that it has {count} rows, but has {found}.",
                    height,
                    found=len(rows),
                )
            )
        return checked_board(rows)
    return checked_board(cells_in(lines))


def numbers_in(source: Source) -> list[list[int]]:
    """Return each line's numbers, or nothing if the text holds anything else but a title."""
    lines = [line.strip(" ") for line in source.plain_text.splitlines() if line.strip()]
    lines = list(dropwhile(WORD.search, lines))
    if not all(map(NUMBERS.fullmatch, lines)):
        return []
    return [[int(number) for number in re.findall(r"\d+", line)] for line in lines]


def is_from_gnome(lines: list[list[int]]) -> bool:
    """Return whether the lines are a height and a width, some rows, and a score."""
    shape, rows, score = lines[0], lines[1:-1], lines[-1]
    has_shape = len(shape) == 2 and all(0 < side < 10 for side in shape)
    has_rows = len(rows) >= 3 and all(len(row) == shape[-1] for row in rows)
    return has_shape and has_rows and len(score) == 1


def cells_in(lines: list[list[int]]) -> list[list[int]]:
    """Return the lines that hold the cells, or nothing unless they fit the size exactly."""
    size = lines[0][0]
    longer = [index for index, line in enumerate(lines) if len(line) > min(MOST_BESIDE, size - 1)]
    if size not in SIZES or not longer or longer[0] == 0:
        return []
    cells = lines[longer[0] : longer[-1] + 1]
    return cells if [len(line) for line in cells] in ([size] * size, [size * size]) else []
