"""Sums up all that decides a player's games in one hash, so that any change to it shows."""

import hashlib
import os
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from pathlib import Path

from ai.kernels.folder import ORDINARY_PYTHON, folder_name
from ai.lab.hand_ins import files_of, first_files_of, is_among, outputs_beside
from ai.lab.helpers import files_opened
from ai.own.code import OwnCode, OwnPlayer
from ai.player import Player
from ai.registry import describe
from game.version import VERSION

OUR_ROOT = Path(__file__).parents[2]
DIGITS = 16


def fingerprint(
    player: Player,
    settings: object,
    outputs: Iterable[Path] = (),
    handed_in: Sequence[Path] | None = None,
) -> str:
    """Return a hash of the player's options, code and data, of our own code, and of `settings`.

    The command's own `outputs` are left out, even if the player happens to name one. A player that
    was `handed_in` with these files runs in its own folder, and any other in the present one.
    """
    description = describe(player)
    code = player.code if isinstance(player, OwnPlayer) else getattr(player, "playout", None)
    values = [*description.options.values(), *description.parameters.values()]
    name, own_folder, folder, files = description.ai, Path(), Path(), list(handed_in or ())
    if isinstance(code, OwnCode):
        name, own_folder = f"{Path(code.place).name}:{code.name}", Path(code.folder)
        folder = Path() if handed_in is None else own_folder
        files += files_of(code)
        files += [file for first in first_files_of(code) for file in files_opened(first, folder)]
    files += [folder / value for value in values if isinstance(value, str)]  # such as --weights
    outputs = outputs_beside([own_folder], outputs)
    files = [file for file in files if not is_among(file, outputs)]
    contents = digests_of([*files, *(OUR_ROOT / name for name in ORDINARY_PYTHON)], own_folder)
    parameters = player.parameters if isinstance(player, OwnPlayer) else {}
    facts = VERSION, folder_name(), name, description.options, sorted(parameters.items()), settings
    return hashlib.sha256(ascii([facts, sorted(contents)]).encode()).hexdigest()[:DIGITS]


def digests_of(paths: Iterable[Path], folder: Path) -> Iterator[tuple[str, str]]:
    """Yield a name and a hash for each of these that is a file, and can be read.

    No name is a whole path, since a download is unpacked in another place each time.
    """
    for path in {Path(os.path.abspath(each)) for each in paths if os.path.isfile(each)}:
        is_inside = folder.is_absolute() and path.is_relative_to(folder)
        name = path.relative_to(folder).as_posix() if is_inside else path.name
        with suppress(OSError), path.open("rb") as file:
            yield name, hashlib.file_digest(file, "sha256").hexdigest()
