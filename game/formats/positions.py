"""Reads a position in whichever format claims the bytes first."""

from game.board import Board
from game.errors import MEGABYTE, check_length
from game.formats import board_code, gnome_save, json_board, typed_grid, web_game, workbook
from game.formats.source import Format, Source

POSITION_LIMIT = MEGABYTE
POSITION_FORMATS: list[Format[Board]] = [
    workbook,
    web_game,
    json_board,
    board_code,
    gnome_save,
    typed_grid,
]


def read_position(data: bytes) -> Board:
    """Raises ValueError, with the cause, unless the bytes hold one position beyond doubt.

    >>> read_position(b"2 . ./. 4 ./. . 1,024").rows
    ((2, 0, 0), (0, 4, 0), (0, 0, 1024))
    """
    check_length(len(data), POSITION_LIMIT, "position")
    return Source(data).parsed(POSITION_FORMATS, typed_grid.NO_POSITION)
