"""Reads a position in the first format that recognises it."""

from game.board import USUAL_FOURS, Board
from game.errors import MEGABYTE, InputError, check_length
from game.formats import board_code, json_board, sized_save, typed_grid, web_game
from game.formats.source import Format, Source
from game.words import Phrase

POSITION_LIMIT = MEGABYTE
POSITION_FORMATS: list[Format[Board]] = [web_game, json_board, board_code, sized_save, typed_grid]
WORKBOOK_STARTS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")  # of .xlsx or any ZIP file, and of .xls


def read_position(data: bytes, fours: float = USUAL_FOURS) -> Board:
    """Return the position in the bytes. Raise InputError unless they hold one beyond doubt.

    It gets the odds `fours`, unless it is JSON that has its own, such as `hint --json` prints.

    >>> read_position(b"2 . ./. 4 ./. . 1,024").rows
    ((2, 0, 0), (0, 4, 0), (0, 0, 1024))
    """
    check_length(len(data), POSITION_LIMIT)
    if data.startswith(WORKBOOK_STARTS):
        raise InputError(
            Phrase("The position is a workbook or an archive. Save it as CSV or text.")
        )
    if data.startswith(rb"{\rtf"):
        raise InputError(Phrase("The position is rich text (RTF). Save it as plain text."))
    source = Source(data)
    board = source.parse(POSITION_FORMATS, typed_grid.NO_POSITION)
    stated = source.json if isinstance(source.json, dict) else {}
    return board.with_fours(stated.get("fours", fours))
