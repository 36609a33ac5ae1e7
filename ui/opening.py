"""Reads what a player pastes, drops or opens: a position, a screenshot, a game or a challenge."""

import os
from collections.abc import Iterator
from contextlib import closing, suppress
from typing import TYPE_CHECKING
from urllib.parse import urlsplit

from ai.ladder import LADDER, opponent_named
from game import Board, Game
from game.errors import InputError, check_length, quoted
from game.formats.challenge import MESSAGE_LIMIT, has_challenge, read_challenge
from game.formats.games import FILE_LIMIT, is_game, read_game
from game.formats.positions import read_position
from game.formats.source import Source
from game.storage.files import is_the_store
from game.storage.store import SHORT_WAIT, Store
from game.words import Phrase, gettext
from ui.core.open_game.race import race_against, race_against_friend
from ui.core.settings import TEXT_SIZE, Settings

if TYPE_CHECKING:  # it needs SciPy, which is slow to load
    from ui.screenshot.reading import Screenshot

LONGEST_PATH = 4096


def read_file(name: str) -> bytes:
    """Read at most one byte past the limit, which is enough for the formats to refuse it."""
    if is_the_store(name):
        raise InputError(Phrase("That is the file of all your games. Open them from History."))
    try:
        with open(name, "rb") as file:
            return file.read(FILE_LIMIT + 1)
    except OSError as error:
        raise InputError(
            # Translators: the cause is in the operating system's words.
            Phrase("Cannot read {file}: {cause}.", file=quoted(name), cause=error.strerror)
        ) from None


def file_named_by(text: bytes) -> str:
    """Return the file whose whole path or address the text is, as after Copy in a file manager."""
    name = text[:LONGEST_PATH].decode(errors="replace").strip()
    if name.startswith("file://"):
        name = path_at(name)
    return name if os.path.isabs(name) and os.path.isfile(name) else ""


def path_at(address: str) -> str:
    """Return the path that a `file://` address names on this computer, or else nothing."""
    from urllib.request import url2pathname  # slow to load

    with suppress(ValueError, OSError):  # the address is malformed
        if (parts := urlsplit(address)).netloc in ("", "localhost"):
            return url2pathname(parts.path)
    return ""


def is_picture(data: bytes) -> bool:
    if b"\0" not in data:  # every picture has one, so plain text need not load Pillow
        return False
    from ui.screenshot.decoding import starts_as_a_picture

    return starts_as_a_picture(data)


def read_position_or_picture(data: bytes) -> "Board | Screenshot":
    if not is_picture(data):
        return read_position(data)
    from ui.screenshot.reading import read_screenshot

    check_length(len(data), FILE_LIMIT)
    return read_screenshot(data)


def read_position_or_game(data: bytes) -> "Board | Screenshot | Game":
    """A challenge gives a new game, which is the race against it."""
    if is_challenge(data):
        return race_in(data)
    try:
        return read_position_or_picture(data)
    except InputError:
        if is_picture(data) or not is_game(data):
            raise
    return read_game(data)


def is_challenge(data: bytes) -> bool:
    return len(data) <= MESSAGE_LIMIT and not is_picture(data) and has_challenge(Source(data).text)


def race_in(message: bytes) -> Game:
    """Return a new race against the challenge in a message."""
    check_length(len(message), MESSAGE_LIMIT)
    return race_against_friend(read_challenge("" if is_picture(message) else Source(message).text))


def race_named(text: str) -> Game:
    """Return a new race: against a level or a name, or a challenge in the text or in that file."""
    if opponent := opponent_named(text):
        return race_against(opponent)
    if "\0" not in text and os.path.isfile(path := os.path.expanduser(text.strip(" \t\"'"))):
        return race_in(read_file(path))
    if not has_challenge(text):
        raise InputError(
            Phrase(
                "There is no opponent {typed}. Give a level from 1 to {levels}, one of the names "
                "{names:or}, or a friend's challenge.",
                typed=quoted(text),
                levels=len(LADDER),
                names=[each.key for each in LADDER],
            )
        )
    return race_against_friend(read_challenge(text))


def ask_for_file(name_to_save: str = "") -> Iterator[str]:
    """Show the Open dialog, or with a name the Save dialog, and yield the path if one is chosen.

    Run it as a job: the dialog is Tk's, which cannot share a process with pygame on macOS.
    """
    from ui.tk.files import ask_to_open, ask_to_save
    from ui.tk.root import themed_root

    with closing(Store(lock_seconds=SHORT_WAIT)) as store:
        settings = Settings(store)
        root = themed_root(settings.theme, settings[TEXT_SIZE])
        if name_to_save:
            path = ask_to_save(root, settings, name_to_save)
        else:
            path = ask_to_open(root, settings, gettext("Open a screenshot, position or game"))
        if path:
            yield path
