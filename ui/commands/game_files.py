"""Finds the games in a folder, among whatever else it holds."""

import os
import re
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

from game import Game
from game.errors import InputError
from game.formats import record, verse_replay
from game.formats.games import FILE_LIMIT, read_game
from game.formats.source import Source
from game.words import Phrase
from ui.opening import read_file

GAME_NAME = re.compile(r"game-\d+\.json|.*\.vrs", re.IGNORECASE)
SEALED_NAME = re.compile(r"game-\d+\.sealed")
SEALED = Phrase(
    "A tournament's games stay sealed until it has finished. "
    "If it was stopped, run the same command again."
)


class GameFile(NamedTuple):
    path: Path
    game: Game
    player: str | None  # as `simulate --save` and `tournament --save` note it
    forfeit: str | None  # the reason


def files_in(folder: Path, on_error: Callable[[OSError], None]) -> list[Path]:
    """Return the files at any depth, in natural order. Names that start with a dot are skipped."""
    paths = []
    for parent, folders, names in os.walk(folder, onerror=on_error):
        folders[:] = [name for name in folders if not name.startswith(".")]
        paths += [Path(parent, name) for name in names if not name.startswith(".")]
    # Reading a pipe would wait for ever.
    return sorted(filter(os.path.isfile, paths), key=lambda path: [*map(natural_key, path.parts)])


def natural_key(name: str) -> tuple[list[str | int], str]:
    """Return a key that sorts game-2 before game-10."""
    parts = re.split(r"(\d+)", name.casefold())
    return [int(part) if index % 2 else part for index, part in enumerate(parts)], name


def read_game_file(path: Path) -> GameFile | None:
    """Return the file's game, or None if it is not meant as one. Raise if it cannot be read."""
    if SEALED_NAME.fullmatch(path.name):
        raise InputError(SEALED)
    has_a_games_name = GAME_NAME.fullmatch(path.name)
    if not has_a_games_name and os.path.getsize(path) > FILE_LIMIT:
        return None
    source = Source(read_file(str(path)))
    if not (has_a_games_name or is_meant_as_a_game(source, path)):
        return None
    game = read_game(source.data)
    notes = source.json if record.recognises(source) else {}
    player = notes.get("player")
    return GameFile(path, game, player if isinstance(player, str) else None, forfeit_in(notes))


def is_meant_as_a_game(source: Source, path: Path) -> bool:
    """This asks more than `is_game`, since a README or a saved review may have "turns" too."""
    try:
        if record.recognises(source):
            has_its_keys = '"start"' in source.plain_text and '"turns"' in source.plain_text
            if has_its_keys or record.FORMAT in source.plain_text:
                return True
        is_broken_json = path.suffix.lower() == ".json" and source.json is None
        return is_broken_json or verse_replay.recognises(source)
    except InputError:  # it is not text
        return False


def forfeit_in(notes: dict[str, object]) -> str | None:
    match notes:
        case {"result": {"forfeit": {"reason": reason}}}:
            return str(reason)
    return None
