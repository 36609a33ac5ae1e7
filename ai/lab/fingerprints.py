"""Sums up all that decides a player's games in one hash, so that any change to it shows."""

import hashlib
import os
from collections.abc import Iterable, Iterator
from contextlib import suppress
from pathlib import Path

from ai.kernels.folder import ORDINARY_PYTHON, folder_name
from ai.lab.hand_ins import files_of, is_among
from ai.own.code import OwnCode, OwnPlayer
from ai.player import Player
from ai.registry import describe
from game.version import VERSION

OUR_ROOT = Path(__file__).parents[2]
DIGITS = 16


def fingerprint(
    player: Player, settings: object, more_files: Iterable[Path] = (), outputs: Iterable[Path] = ()
) -> str:
    """Return a hash of the player's options, code and data, of our own code, and of `settings`.

    It holds no whole path, since a download is unpacked in another place each time. The
    command's own `outputs` are left out, even if the player happens to name one.
    """
    description = describe(player)
    code = player.code if isinstance(player, OwnPlayer) else getattr(player, "playout", None)
    values = [*description.options.values(), *description.parameters.values()]
    files = {*more_files, *(OUR_ROOT / name for name in ORDINARY_PYTHON)}
    files |= {Path(value) for value in values if isinstance(value, str)}  # such as --weights
    name = description.ai
    if isinstance(code, OwnCode):
        name = f"{Path(code.place).name}:{code.name}"
        files |= {*files_of(code), *(Path(code.folder, v) for v in values if isinstance(v, str))}
    parameters = player.parameters if isinstance(player, OwnPlayer) else {}
    facts = VERSION, folder_name(), name, description.options, sorted(parameters.items()), settings
    ours = [Path(os.path.realpath(path)) for path in outputs]
    contents = sorted(set(digests_of(file for file in files if not is_among(file, ours))))
    return hashlib.sha256(ascii([facts, contents]).encode()).hexdigest()[:DIGITS]


def digests_of(paths: Iterable[Path]) -> Iterator[tuple[str, str]]:
    """Yield the name and the hash of each of these that is a file, and can be read."""
    for path in filter(os.path.isfile, paths):
        with suppress(OSError), path.open("rb") as file:
            yield path.name, hashlib.file_digest(file, "sha256").hexdigest()
