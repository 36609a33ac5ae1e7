"""Works out who takes part in a tournament, without running any of their code."""

import os
import unicodedata
from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping, Sequence
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass, field, replace
from itertools import count, islice
from pathlib import Path
from typing import TYPE_CHECKING, Any

from ai.lab.hand_ins import (
    MOST_ENTRANTS,
    Problem,
    check_count,
    files_of,
    first_files_of,
    is_among,
    names_of,
    outputs_beside,
)
from ai.lab.uses import ais_used_by
from ai.own.code import REFERENCE, OwnCode, OwnPlayer
from ai.player import Player, check_player
from ai.printable import printable
from ai.registry import describe, entry_named
from game.errors import InputError

if TYPE_CHECKING:
    from ai.lab.roll import Roll

Given = str | os.PathLike[str] | Player


@dataclass
class Entrant:
    names: list[str]  # from the shortest to one that no other is likely to have
    player: Player | None = None
    problem: Problem | None = None  # why there is no player
    files: list[Path] = field(default_factory=list)  # its player's, and all that it may read
    uses: list[str] = field(default_factory=list)  # the names of our AIs that it imports
    platform_id: str = ""  # its number in a download

    @property
    def name(self) -> str:
        return self.names[0]


@contextmanager
def open_entrants(
    given: Given | Sequence[Given] | Mapping[str, Given], outputs: Collection[Path] = ()
) -> Iterator[list[Entrant]]:
    """Yield the entrants, each with a name of its own. The `outputs` are no hand-ins.

    What had to be unpacked for them is there until the block ends.
    """
    # Every start of the program imports this module, and only a tournament unpacks anything.
    from ai.lab.downloads.unpacker import Unpacker
    from ai.lab.roll import Roll

    labelled: list[tuple[str, Any]]
    if isinstance(given, Mapping):
        labelled = [(str(label), each) for label, each in given.items()]
    else:
        labelled = [("", each) for each in (given if isinstance(given, list | tuple) else [given])]
    paths = [path for _, each in labelled if (path := path_in(each))]
    is_alone, outputs = len(paths) == 1, outputs_beside(paths, outputs)
    entrants: list[Entrant] = []
    with ExitStack() as afterwards:
        unpacker = Unpacker(afterwards)
        for label, each in labelled:
            roll = Roll(unpacker, outputs, is_alone)
            found = list(islice(entrants_in(each, roll), MOST_ENTRANTS + 1))
            for entrant in found:
                entrant.names = shown_names(entrant.names, label, len(found))
                entrant.files = [file for file in entrant.files if not is_among(file, outputs)]
            entrants += found
        check_count(len(entrants))
        name_apart(entrants)
        yield entrants


def path_in(given: Any) -> Path | None:
    if isinstance(given, str | os.PathLike):
        path = Path(os.path.expanduser(given))
        return path if os.path.lexists(path) else None
    return None


def entrants_in(given: Any, roll: "Roll") -> Iterator[Entrant]:
    if path := path_in(given):
        for names, found, files, platform_id in roll.of_path(path):
            if found.code:
                # Messages name a player by its reference, and a student's show no folder of ours.
                code = replace(found.code, reference=f"{found.path.name}:{found.code.name}")
                entrant = own_entrant(names, OwnPlayer(code), files)
            else:
                entrant = Entrant(names, problem=found.problem)
            yield replace(entrant, platform_id=platform_id)
    elif isinstance(given, OwnPlayer):
        yield own_entrant([str(describe(given).label)], given)
    elif not isinstance(given, str | os.PathLike):
        check_player(given)
        description = describe(given)
        uses = [description.base] if description.base else []
        yield Entrant([str(description.label)], given, uses=uses)
    elif entry := entry_named(str(given).strip().lower()):
        yield Entrant([entry.name, f"mc2048 {entry.name}"], entry.build())
    elif REFERENCE.fullmatch(str(given)):
        code = OwnCode.named(str(given))
        yield own_entrant(names_of(Path(code.place), code), OwnPlayer(code))
    else:
        raise InputError(f"there is no file, folder or AI named {os.path.expanduser(given)}")


def own_entrant(names: list[str], player: OwnPlayer, files: Sequence[Path] = ()) -> Entrant:
    """Return the entrant of a player in a file or a module. `files` were handed in with it."""
    whole = sorted({Path(os.path.abspath(file)) for file in [*files, *files_of(player.code)]})
    starts = first_files_of(player.code)
    return Entrant(names, player, files=whole, uses=ais_used_by(starts[-1]) if starts else [])


def shown_names(names: list[str], label: str, entrants_of_label: int) -> list[str]:
    if label:
        names = [f"{label}/{name}" for name in names] if entrants_of_label > 1 else [label]
    # macOS writes an accent as a character of its own, which would make a second Zoë.
    return [printable(unicodedata.normalize("NFC", name)) for name in names]


def name_apart(entrants: list[Entrant]) -> None:
    """Give those that share a name their first further names that differ, or else numbers."""
    by_name = defaultdict(list)
    for entrant in entrants:
        by_name[entrant.name].append(entrant)
    taken = set(by_name)
    for name, alike in by_name.items():
        if (sharing := len(alike)) > 1:
            numbered = (each for n in count(1) if (each := f"{name} ({n})") not in taken)
            choices = [*zip(*(entrant.names for entrant in alike)), [*islice(numbered, sharing)]]
            names = next(each for each in choices if len(set(each) - taken) == sharing)
            taken.update(names)
            for entrant, own in zip(alike, names):
                entrant.names = [own]
