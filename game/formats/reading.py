"""Reads a position or a game in whichever format claims the bytes first."""

from typing import Protocol, TypeVar

from game.board import Board
from game.errors import MEGABYTE, InputError, check_length
from game.formats import (
    board_code,
    gnome_save,
    json_board,
    record,
    typed_grid,
    verse_replay,
    web_game,
    workbook,
)
from game.formats.source import Source
from game.state import Game

POSITION_LIMIT = MEGABYTE
GAME_LIMIT = 64 * MEGABYTE

Parsed = TypeVar("Parsed", covariant=True)


class Format(Protocol[Parsed]):
    """A module with these two functions. `parse` raises InputError with the cause."""

    def recognises(self, source: Source, /) -> bool: ...
    def parse(self, source: Source, /) -> Parsed: ...


POSITION_FORMATS: list[Format[Board]] = [
    workbook,
    web_game,
    json_board,
    board_code,
    gnome_save,
    typed_grid,
]
GAME_FORMATS: list[Format[Game]] = [record, verse_replay]


def read_position(data: bytes) -> Board:
    """Raises ValueError, with the cause, unless the bytes hold one position beyond doubt.

    >>> read_position(b"2 . ./. 4 ./. . 1,024").rows
    ((2, 0, 0), (0, 4, 0), (0, 0, 1024))
    """
    check_length(len(data), POSITION_LIMIT, "position")
    return parsed(Source(data), POSITION_FORMATS, typed_grid.NO_POSITION)


def read_game(data: bytes) -> Game:
    """A practice game at its last turn."""
    check_length(len(data), GAME_LIMIT, "record")
    unknown = "this is not a game record, which is a JSON object, nor a 2048verse replay"
    return parsed(Source(data), GAME_FORMATS, unknown)


def parsed(source: Source, formats: list[Format[Parsed]], unknown: str) -> Parsed:
    for each in formats:
        if each.recognises(source):
            return each.parse(source)
    raise InputError(unknown)
