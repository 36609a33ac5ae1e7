"""Works out who takes part in a tournament, without running any of their code."""

import os
import unicodedata
from collections import Counter
from collections.abc import Collection, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from itertools import count, islice
from pathlib import Path
from typing import Any

from ai.lab.hand_ins import Found, Problem, contents_of, files_used_by, hand_ins_in
from ai.own.code import REFERENCE, OwnCode, OwnPlayer
from ai.player import Player, check_player
from ai.printable import printable
from ai.registry import describe, entry_named
from game.errors import InputError

MOST_ENTRANTS = 1000

Given = str | os.PathLike[str] | Player


@dataclass
class Entrant:
    names: list[str]  # from the shortest to one that no other is likely to have
    player: Player | None = None
    problem: Problem | None = None  # why there is no player
    files: list[Path] = field(default_factory=list)  # its player's, and all that it may read
    uses: list[str] = field(default_factory=list)  # the names of our AIs that it imports

    @property
    def name(self) -> str:
        return self.names[0]


@contextmanager
def open_entrants(
    given: Given | Sequence[Given] | Mapping[str, Given], outputs: Collection[Path] = ()
) -> Iterator[list[Entrant]]:
    """Yield the entrants, each with a name of its own. The `outputs` are no hand-ins."""
    entrants: list[Entrant] = []
    if isinstance(given, Mapping):
        for name, each in given.items():
            found = list(entrants_in(each, outputs))
            for entrant in found:
                entrant.names = [f"{name}/{entrant.name}" if found[1:] else str(name)]
            entrants += found
    else:
        for one in given if isinstance(given, list | tuple) else [given]:
            entrants += entrants_in(one, outputs)
    if not 0 < len(entrants) <= MOST_ENTRANTS:
        raise InputError(f"a tournament needs from 1 to {MOST_ENTRANTS:,} players")
    for entrant in entrants:
        # macOS writes an accent as a character of its own, which would make a second Zoë.
        entrant.names = [printable(unicodedata.normalize("NFC", name)) for name in entrant.names]
    name_apart(entrants)
    yield entrants


def entrants_in(given: Any, outputs: Collection[Path]) -> Iterator[Entrant]:
    if not isinstance(given, str | os.PathLike):
        check_player(given)
        yield Entrant([str(describe(given).label)], given)
    elif os.path.isdir(path := Path(os.path.expanduser(given))):
        yield from entrants_in_folder(path, outputs)
    elif os.path.lexists(path):
        yield entrant_of(found := contents_of(path)[0], names_of(path, found.code))
    elif entry := entry_named(str(given).strip().lower()):
        yield Entrant([entry.name, f"mc2048 {entry.name}"], entry.build())
    elif REFERENCE.fullmatch(str(given)):
        code = OwnCode.named(str(given))
        yield Entrant(names_of(Path(code.place), code), OwnPlayer(code))
    else:
        raise InputError(f"there is no file, folder or AI named {path}")


def entrants_in_folder(folder: Path, outputs: Collection[Path]) -> Iterator[Entrant]:
    """Yield at least one entrant for each hand-in. A folder further in goes by its own name."""
    hand_ins, outer = hand_ins_in(folder, outputs), os.path.basename(os.path.abspath(folder))
    if not hand_ins:
        yield from (entrant_of(found, [outer]) for found in contents_of(folder))
    players = sum(not found.problem for contents in hand_ins.values() for found in contents)
    names = [path.name if os.path.isdir(path) else path.stem for path in hand_ins]
    for name, (path, contents) in zip(names, hand_ins.items()):
        for found in contents:
            # A folder with one player is that student's. One with more is a class's.
            is_the_only = players == 1 and not found.problem and names.count(name) == 1
            wider = outer if is_the_only else f"{outer}/{name}"
            whole = found.path.relative_to(folder)
            short = path.name if found.path == path else f"{name}/{found.path.stem}"
            yield entrant_of(found, [name, wider, short, whole.as_posix()])


def entrant_of(found: Found, names: list[str]) -> Entrant:
    if not found.code:
        return Entrant(names, problem=found.problem)
    return Entrant(names, OwnPlayer(found.code), files=files_used_by(found.path))


def names_of(file: Path, code: OwnCode | None) -> list[str]:
    folder = os.path.basename(os.path.abspath(file.parent))
    exact = f"{file.stem}:{code.name}" if code else file.name
    return [file.stem, folder, exact, f"{folder}/{file.stem}"]


def name_apart(entrants: list[Entrant]) -> None:
    """Give those that share a name their first further names that differ, or else numbers."""
    for name, sharing in Counter(entrant.name for entrant in entrants).items():
        if sharing > 1:
            alike = [entrant for entrant in entrants if entrant.name == name]
            taken = {entrant.name for entrant in entrants}
            numbered = (each for n in count(1) if (each := f"{name} ({n})") not in taken)
            choices = [*zip(*(entrant.names for entrant in alike)), [*islice(numbered, sharing)]]
            names = next(each for each in choices if len(set(each) - taken) == sharing)
            for entrant, own in zip(alike, names):
                entrant.names = [own]
