"""From arguments to the positions, games and paths that they name."""

import os
import re
import sys
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from game import Board, Game
from game.errors import InputError, quoted
from game.formats.reading import GAME_LIMIT, POSITION_LIMIT, read_game, read_position
from game.storage.store import GAME_IDS, LONG_WAIT, Store
from ui.formatting import read_number

FILE_NAME = re.compile(r".*\w\.[A-Za-z]{2,5}|[^\s,;]*[A-Za-z]{2}[^\s,;]*")


def position_of(argument: str) -> Board:
    if argument == "-" or os.path.exists(argument) or FILE_NAME.fullmatch(argument[:4096]):
        return read_position(bytes_of(argument, POSITION_LIMIT, "position"))
    return read_position(argument.encode(errors="replace"))


def game_of(argument: str, store: Store) -> Game:
    if argument.isdecimal():
        return stored_game(read_number("the id", argument, GAME_IDS), store)
    return read_game(bytes_of(argument, GAME_LIMIT, "record"))


def stored_game(game_id: int, store: Store) -> Game:
    if game := store.load(game_id):
        return game
    raise InputError(store.take_notice() or f"there is no game {game_id}; see `mc2048 history`")


def bytes_of(name: str, limit: int, what: str) -> bytes:
    """At most one more than the limit, which is enough for the reader to refuse them."""
    try:
        if name == "-" and sys.stdin:
            return sys.stdin.buffer.read(limit + 1)
        with open(name, "rb") as file:
            return file.read(limit + 1)
    except OSError as error:
        raise InputError(f"cannot read the {what} {quoted(name)}: {error.strerror}") from None


def check_writable(path: Path) -> None:
    """Leaves the file as it is, or not there."""
    existed = os.path.lexists(path)
    try:
        path.open("ab").close()
    except OSError as error:
        raise InputError(f"cannot write {path}: {error.strerror}") from None
    if not existed:
        path.unlink()


def unsaved_message(store: Store) -> str:
    return f"the last moves could not be saved: {store.unsaved_cause}"


@contextmanager
def open_store(patience: float = LONG_WAIT) -> Iterator[Store]:
    with closing(Store(patience=patience)) as store:
        yield store
    if store.unsaved_cause:
        raise InputError(unsaved_message(store))
    if notice := store.take_notice():
        print(notice, file=sys.stderr)
