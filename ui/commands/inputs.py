"""Reads what the arguments name: positions, games and files."""

import os
import re
import stat
import sys
from collections.abc import Iterator
from contextlib import suppress
from typing import TYPE_CHECKING

from game import Board, Game
from game.errors import InputError, check_length
from game.formats.board_code import CODE
from game.formats.games import FILE_LIMIT, read_game
from game.formats.positions import POSITION_LIMIT, read_position
from game.formats.source import Source
from game.storage.store import GAME_IDS, Store
from ui.core.wording.english import read_number
from ui.opening import is_picture, read_file, read_position_or_picture

if TYPE_CHECKING:
    from ui.screenshot.reading import Screenshot

FILE_NAME = re.compile(r".*\w\.[A-Za-z]{2,5}|[^\s,;]*[A-Za-z]{2}[^\s,;]*")


def at_odds(board: Board, fours: float | None) -> Board:
    """Return the board with the odds of --fours, if that was given."""
    return board if fours is None else board.with_fours(fours)


def position_of(argument: str) -> Board:
    """Read the position that an argument gives. A screenshot with a doubtful cell is refused."""
    found = position_or_picture_of(argument)
    return found if isinstance(found, Board) else found.sure_board()


def position_or_picture_of(argument: str) -> "Board | Screenshot":
    is_a_name = FILE_NAME.fullmatch(argument[:4096]) and not CODE.fullmatch(argument)
    if argument == "-" or os.path.exists(argument) or is_a_name:
        return read_position_or_picture(read_input(argument))
    return read_position(argument.encode(errors="replace"))


def lines_of(name: str) -> Iterator[bytes]:
    """Yield a file's lines. A pipe's come as they are written, so a bot can await each answer."""
    if name != "-" or not sys.stdin or stat.S_ISREG(os.fstat(sys.stdin.fileno()).st_mode):
        data = read_input(name)
        check_length(len(data), FILE_LIMIT)
        if is_picture(data):
            raise InputError("lines of text are wanted here, not a picture")
        with suppress(InputError):  # then each line is decoded, or refused, by itself
            data = Source(data).text.encode()  # UTF-16 cannot be split into lines as it is
        yield from data.splitlines()
        return
    while line := sys.stdin.buffer.readline(POSITION_LIMIT + 1):
        yield line
        while line and not line.endswith(b"\n"):  # the rest of a line that was too long
            line = sys.stdin.buffer.readline(POSITION_LIMIT)


def names_a_folder(argument: str) -> bool:
    """A number stays a stored game, and "-" standard input, even if a folder has that name."""
    return not argument.isdecimal() and argument != "-" and os.path.isdir(argument)


def game_of(argument: str, store: Store) -> Game:
    if argument.isdecimal():
        return stored_game(read_number("the id", argument, GAME_IDS), store)
    return read_game(read_input(argument))


def stored_game(game_id: int, store: Store) -> Game:
    if game := store.load(game_id):
        return game
    raise InputError(store.take_notice() or f"there is no game {game_id}; see `mc2048 history`")


def read_input(name: str) -> bytes:
    """Read the named file, or standard input for "-"."""
    if name != "-" or not sys.stdin:
        return read_file(name)
    try:
        return sys.stdin.buffer.read(FILE_LIMIT + 1)
    except OSError as error:
        raise InputError(f"cannot read standard input: {error.strerror}") from None
