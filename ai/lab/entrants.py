"""Works out who takes part in a tournament, without running any of their code."""

import os
import re
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from ai.own.code import REFERENCE, OwnCode, OwnPlayer
from ai.own.finding import definitions_in, finished_players, neighbours_imported
from ai.player import Player, check_player
from ai.registry import entry_named, identity, label_of
from game.errors import InputError

MOST_ENTRANTS = 1000
NOT_HANDED_IN = re.compile(r"\..*|__.*__|__MACOSX|venv|site-packages")  # files and folders

Given = str | os.PathLike[str] | Player


@dataclass
class Entrant:
    names: list[str]  # from the shortest to one that no other is likely to have
    player: Player | None = None
    problem: str = ""  # why there is no player

    @property
    def name(self) -> str:
        return self.names[0]


@dataclass
class Entries:
    entrants: list[Entrant] = field(default_factory=list)
    helpers: list[Path] = field(default_factory=list)  # files that define no player

    def unused_helpers(self) -> list[Path]:
        """Return those that no file beside them imports. One may be a player with a typo."""
        imported = set[Path]()
        for file in {file for helper in self.helpers for file in helper.parent.glob("*.py")}:
            with suppress(InputError):
                imported.update(neighbours_imported(file, definitions_in(file)))
        return [file for file in self.helpers if file not in imported]


def entries_of(
    given: Given | Sequence[Given] | Mapping[str, Given], parameters: dict[str, Any]
) -> Entries:
    entries = Entries()
    if isinstance(given, Mapping):
        for name, each in given.items():
            found = list(entrants_in(each, entries.helpers))
            for entrant in found:
                entrant.names = [f"{name}/{entrant.name}" if found[1:] else str(name)]
            entries.entrants += found
    else:
        for one in given if isinstance(given, list | tuple) else [given]:
            entries.entrants += entrants_in(one, entries.helpers)
    if not 0 < len(entries.entrants) <= MOST_ENTRANTS:
        raise InputError(f"a tournament needs from 1 to {MOST_ENTRANTS:,} players")
    for entrant in entries.entrants:
        if isinstance(entrant.player, OwnPlayer):
            entrant.player.parameters |= parameters
    name_apart(entries.entrants)
    return entries


def entrants_in(given: Any, helpers: list[Path]) -> Iterator[Entrant]:
    if not isinstance(given, str | os.PathLike):
        check_player(given)
        yield Entrant([label_of(identity(given))], given)
    elif (path := Path(given).expanduser()).is_dir():
        if not (found := list(entrants_in_folder(path, helpers))):
            raise InputError(f"no file in {path} has a class with a method choose(board)")
        yield from found
    elif path.is_file():
        if not (entrant := entrant_in_file(path)):
            raise InputError(f"{path} has no class with a method choose(board)")
        yield entrant
    elif entry := entry_named(str(given).strip().lower()):
        yield Entrant([entry.name], entry.build())
    elif REFERENCE.fullmatch(str(given)):
        code = OwnCode.named(str(given))
        yield Entrant(names_of(Path(code.place), code.name), OwnPlayer(code))
    else:
        raise InputError(f"there is no file, folder or AI named {path}")


def entrants_in_folder(folder: Path, helpers: list[Path]) -> Iterator[Entrant]:
    """Yield the player of each file. One in a folder further in goes by that folder's name."""
    by_folder: dict[str, list[Entrant]] = {}
    for file in files_in(folder):
        first, *further = file.relative_to(folder).parts
        if not (entrant := entrant_in_file(file)):
            helpers.append(file)
        elif further:
            by_folder.setdefault(first, []).append(entrant)
        else:
            yield entrant
    for name, entrants in by_folder.items():
        for entrant in entrants:
            entrant.names = [name, f"{name}/{entrant.name}", entrant.names[-1]]
        yield from entrants


def files_in(folder: Path) -> Iterator[Path]:
    for path in sorted(folder.iterdir()):
        if NOT_HANDED_IN.fullmatch(path.name):
            continue
        if path.is_dir() and not path.is_symlink():
            yield from files_in(path)
        elif path.suffix.lower() == ".py" and path.is_file():
            yield path


def entrant_in_file(file: Path) -> Entrant | None:
    """Return the file's player, or None for a helper. A file that cannot be read takes part."""
    try:
        players = finished_players(file)
    except InputError as error:
        return Entrant(names_of(file, ""), problem=str(error))
    if len(players) > 1:
        advice = f"keep one, start the others' names with _, or enter {file.name}:{players[-1]}"
        problem = f"{file.name} defines several players ({', '.join(players)}); {advice}"
        return Entrant(names_of(file, ""), problem=problem)
    if not players:
        return None
    return Entrant(names_of(file, players[0]), OwnPlayer(OwnCode.named(f"{file}:{players[0]}")))


def names_of(file: Path, player: str) -> list[str]:
    folder = file.absolute().parent.name
    return [file.stem, folder, f"{file.stem}:{player}", f"{folder}/{file.stem}"]


def name_apart(entrants: list[Entrant]) -> None:
    """Give those that share a name their first further names that differ, or else numbers."""
    for name, count in Counter(entrant.name for entrant in entrants).items():
        if count > 1:
            alike = [entrant for entrant in entrants if entrant.name == name]
            taken = {entrant.name for entrant in entrants}
            choices = [*zip(*(e.names for e in alike)), [f"{name} ({n + 1})" for n in range(count)]]
            names = next((each for each in choices if len(set(each) - taken) == count), choices[-1])
            for entrant, own in zip(alike, names):
                entrant.names = [own]
