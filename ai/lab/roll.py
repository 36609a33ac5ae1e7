"""Lists the rows that a path makes, whether it is a file, a folder, a zip or a download."""

import os
from collections import Counter, defaultdict
from collections.abc import Collection, Iterator, Sequence
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from ai.lab.downloads.members import (
    HandInError,
    holds_code,
    members_of_folder,
    members_of_zip,
    unwrapped,
    without_litter,
)
from ai.lab.downloads.platforms import Download, download_in
from ai.lab.downloads.unpacker import Unpacked, Unpacker
from ai.lab.hand_ins import (
    NO_CODE,
    Found,
    Problem,
    check_count,
    contents_of,
    files_in,
    hand_ins_in,
    is_zip,
    may_hold_code,
    names_of,
    rivals_among,
)
from game.errors import InputError

DEEPEST_ZIPPED_DOWNLOAD = 2  # a zip further in than this is taken for a student's


class HandIn(NamedTuple):
    names: list[str]  # from the shortest to one that no other is likely to have
    found: Found
    files: Sequence[Path] = ()  # all of them, if it is a folder
    platform_id: str = ""


class Roll:
    """The hand-ins of one path. `outputs` are real paths, and are none of them.

    A broken zip is an InputError if it `is_alone`. Among other paths it is one student's.
    """

    def __init__(self, unpacker: Unpacker, outputs: Collection[Path], is_alone: bool) -> None:
        self._unpacker, self._outputs, self._is_alone = unpacker, outputs, is_alone
        self._students: dict[tuple[str, str], list[Unpacked]] = defaultdict(list)

    def of_path(self, path: Path) -> Iterator[HandIn]:
        if os.path.isdir(path):
            yield from self._of_folder(path)
        elif is_zip(path):
            try:
                yield from self._of_zip(path)
            except HandInError as error:
                if self._is_alone:
                    raise InputError(f"{path} is damaged, is no zip, or cannot be read") from None
                yield HandIn(names_of(path, None), Found(path, problem=error.problem))
        else:
            found = contents_of(path)[0]
            yield HandIn(names_of(path, found.code), found)

    def _of_folder(self, folder: Path) -> Iterator[HandIn]:
        outer = os.path.basename(os.path.abspath(folder))
        members = list(members_of_folder(folder.resolve(), self._outputs))
        if (download := download_in(members)).students:
            yield from self._of_download(download, outer, 0)
        elif hand_ins := hand_ins_in(folder, self._outputs):
            yield from self._of_plain_folder(hand_ins, outer, 0)
        else:
            yield from (HandIn([outer], found) for found in contents_of(folder))

    def _of_zip(self, path: Path) -> Iterator[HandIn]:
        with members_of_zip(path, is_a_students=False) as members:
            if (download := download_in(members)).students:
                yield from self._of_download(download, path.stem, 1)
                return
            folder, problems = self._unpacker.plain_folder(unwrapped(without_litter(members)))
            if is_a_class(hand_ins := hand_ins_in(folder, ()), problems):
                yield from self._of_plain_folder(hand_ins, path.stem, 1)
                yield from left_out(problems, path.stem)
            else:
                own = [member._replace(archive=path.name) for member in members]
                yield HandIn(names_of(path, None), *self._unpacker.one_hand_in(own))

    def _of_download(self, download: Download, outer: str, zips: int) -> Iterator[HandIn]:
        """Yield a hand-in for each student, and for each stray that holds code."""
        check_count(len(download.students))
        for student in sorted(download.students, key=lambda each: (each.name, each.number)):
            unpacked = self._unpacker.one_hand_in(student.members, student.has_endings)
            # A download often lies beside what came out of it.
            earlier = self._students[student.name, student.number]
            if not any(map(unpacked.is_a_copy_of, earlier)):
                earlier.append(unpacked)
                name = student.name
                numbered = f"{name} ({student.number})" if student.number else name
                yield HandIn([name, numbered, f"{outer}/{name}"], *unpacked, student.number)
        if holds_code(download.strays):
            folder, problems = self._unpacker.plain_folder(download.strays)
            for stray in self._of_plain_folder(hand_ins_in(folder, ()), outer, zips):
                if not (stray.found.problem and stray.found.problem.kind in NO_CODE):
                    yield stray
            yield from left_out(problems, outer)

    def _of_plain_folder(
        self, hand_ins: dict[Path, list[Found]], outer: str, zips: int
    ) -> Iterator[HandIn]:
        """Yield at least one for each hand-in. A folder further in goes by its own name."""
        packed = {path for path, contents in hand_ins.items() if is_packed(path, contents)}
        players = len(packed) + sum(bool(each.code) for own in hand_ins.values() for each in own)
        names = {path: path.name if os.path.isdir(path) else path.stem for path in hand_ins}
        counts = Counter(names.values())
        for path, name in names.items():
            if path in packed:
                yield from self._of_packed(path, [name, f"{outer}/{name}", *[path.name] * 2], zips)
                continue
            for found in hand_ins[path]:
                # A folder with one player is that student's. One with more is a class's.
                is_the_only = players == 1 and not found.problem and counts[name] == 1
                wider = outer if is_the_only else f"{outer}/{name}"
                whole = found.path.relative_to(path.parent)
                short = path.name if found.path == path else f"{name}/{found.path.stem}"
                files = list(files_in(path)) if found.code and found.path != path else []
                yield HandIn([name, wider, short, whole.as_posix()], found, files)

    def _of_packed(self, path: Path, names: list[str], zips: int) -> Iterator[HandIn]:
        """Yield the hand-in of a zip, or of a folder with a zip. A zip may be a download too."""
        if os.path.isdir(path):
            members = list(members_of_folder(path.resolve(), self._outputs))
            yield HandIn(names, *self._unpacker.one_hand_in(members))
            return
        try:
            with members_of_zip(path) as members:
                download = download_in(members)
                if download.is_sure and zips < DEEPEST_ZIPPED_DOWNLOAD:
                    yield from self._of_download(download, path.stem, zips + 1)
                else:
                    yield HandIn(names, *self._unpacker.one_hand_in(members))
        except HandInError as error:
            yield HandIn(names, Found(path, problem=error.problem))


def is_packed(path: Path, contents: list[Found]) -> bool:
    """Return whether the hand-in is a zip, or a folder that has a zip and no player beside it."""
    if os.path.isdir(path) and contents[0].path == path:
        with suppress(OSError):  # the contents tell of that
            return any(map(is_zip, files_in(path)))
    return is_zip(path)


def is_a_class(hand_ins: dict[Path, list[Found]], problems: dict[str, Problem]) -> bool:
    """Return whether two or more of a zip's files and folders may each have a player of its own."""
    everything = [found for contents in hand_ins.values() for found in contents]
    rivals = {found.path for found in rivals_among(everything)}
    own = sum(
        is_packed(path, contents) or any(found.path in rivals for found in contents)
        for path, contents in hand_ins.items()
    )
    return own + sum(not name.lower().endswith(".py") for name in problems) > 1


def left_out(problems: dict[str, Problem], outer: str) -> Iterator[HandIn]:
    for name, problem in problems.items():
        short = Path(name).stem if may_hold_code(name) else name
        yield HandIn([short, f"{outer}/{short}", name, name], Found(Path(name), problem=problem))
