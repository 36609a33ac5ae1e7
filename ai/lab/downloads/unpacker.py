"""Gives each hand-in of a zip or a download a folder of its own, in which it can be run."""

import filecmp
import shutil
from contextlib import ExitStack
from functools import cached_property
from itertools import count
from pathlib import Path
from typing import NamedTuple

from ai.lab.downloads.canvas import restore_names
from ai.lab.downloads.members import HandInError, Member, by_first_name, holds_code, without_litter
from ai.lab.downloads.scratch import scratch_folder
from ai.lab.downloads.unpacking import TWICE, Allowance, open_zips, write_members
from ai.lab.hand_ins import Found, Problem, contents_of, files_in, one_of
from game.errors import InputError

SHARES_OF_A_CLASS = 10  # how many hand-ins' allowances a zip of no platform has in all


class Unpacked(NamedTuple):
    found: Found  # its one player, or why it has none
    files: list[Path]

    def is_a_copy_of(self, other: "Unpacked") -> bool:
        return (
            self.found.problem == other.found.problem
            and [file.name for file in self.files] == [file.name for file in other.files]
            and all(filecmp.cmp(*pair, shallow=False) for pair in zip(self.files, other.files))
        )


class Unpacker:
    """Its folders last until `afterwards` closes. It makes none until one is needed."""

    def __init__(self, afterwards: ExitStack) -> None:
        self._afterwards, self._numbers = afterwards, count(1)

    @cached_property
    def _scratch(self) -> Path:
        return self._afterwards.enter_context(scratch_folder())

    def _new_folder(self) -> Path:
        (folder := self._scratch / str(next(self._numbers))).mkdir()
        return folder

    def one_hand_in(self, members: list[Member], has_endings: bool = False) -> Unpacked:
        """Unpack what one student handed in. `has_endings` says that Canvas has renamed it."""
        folder, allowance = self._new_folder(), Allowance()
        try:
            allowance.take(members := without_litter(members))
            files = write_members(members, folder)
            if has_endings:
                further_in = [file for file in files if file.parent != folder]
                files = restore_names([file for file in files if file.parent == folder])
                files += further_in  # of a zip that the teacher has unpacked
            open_zips(files, allowance)
        except HandInError as error:
            shutil.rmtree(folder, ignore_errors=True)
            return Unpacked(Found(folder, problem=error.problem), [])
        return Unpacked(one_of(contents_of(folder), folder), list(files_in(folder)))

    def plain_folder(self, members: list[Member]) -> tuple[Path, dict[str, Problem]]:
        """Unpack many hand-ins side by side, and leave their own zips closed.

        Return the folder, and by its name the problem of each that holds code and was left out.
        """
        folder, groups = self._new_folder(), by_first_name(members)
        problems, in_all = {}, Allowance(SHARES_OF_A_CLASS)
        for name, group in groups.items():
            try:
                Allowance().take(group)
            except HandInError as error:
                problems[name] = error.problem
        sound = {name: group for name, group in groups.items() if name not in problems}
        try:
            in_all.take(member for group in sound.values() for member in group)
        except HandInError:
            excess = f"the hand-ins hold more than {in_all.excess()} in all"
            raise InputError(f"{excess}; put them in a plain folder") from None
        for name, group in sound.items():
            draft = self._new_folder()  # so that one which is damaged leaves no part behind
            try:
                write_members(group, draft)
                (path,) = draft.iterdir()
                if (folder / path.name).exists():  # Ada and ada, where case does not count
                    raise Member((name,)).error(TWICE)
                path.rename(folder / path.name)
            except HandInError as error:
                problems[name] = error.problem
        return folder, {name: why for name, why in problems.items() if holds_code(groups[name])}
