"""Lists what a zip or a folder holds in one way, with each name as its owner wrote it."""

import io
import os
import re
import stat
import struct
import unicodedata
import zipfile
import zlib
from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Iterator
from contextlib import contextmanager, suppress
from functools import partial
from pathlib import Path
from typing import IO, NamedTuple

from ai.lab.hand_ins import MARK_OF_A_VENV, Problem, is_litter, may_hold_code
from game.errors import MEGABYTE

DEEPEST_FOLDER = 20
LARGEST_INDEX, MOST_ENTRIES = 8 * MEGABYTE, 50_000  # of a student's zip, so that a venv fits
IS_ENCRYPTED, IS_UTF_8 = 0x1, 0x800  # flags of a zip's entry
UNICODE_NAME = 0x7075  # the extra field in which some programs repeat the name in UTF-8
LEADS_OUTSIDE = re.compile(r"^/|^[A-Za-z]:|(^|/)\.\.(/|$)")
# What `zipfile` raises for a damaged zip. A false offset is an OSError or an OverflowError.
DAMAGE = (
    zipfile.BadZipFile,
    zlib.error,
    EOFError,
    NotImplementedError,
    OSError,
    OverflowError,
    ValueError,
)


class HandInError(Exception):
    """A hand-in cannot be unpacked."""

    def __init__(self, problem: Problem) -> None:
        super().__init__(problem.detail)
        self.problem = problem


class Member(NamedTuple):
    """A file or a folder, in a zip or in a folder."""

    parts: tuple[str, ...]  # of its path, none of which leads outside
    size: int = 0
    open: Callable[[], IO[bytes]] | None = None  # None for a folder
    fault: Problem | None = None  # why it is not unpacked, with a gap for its name
    archive: str = ""  # the name of the zip that it is in, if that is the student's own

    @property
    def is_python(self) -> bool:
        return self.parts[-1].lower().endswith(".py")

    def moved_to(self, *parts: str) -> "Member":
        return self._replace(parts=parts)

    def error(self, fault: Problem) -> HandInError:
        name = self.parts[-1] + (f" in {self.archive}" if self.archive else "")
        return HandInError(Problem(fault.kind, fault.detail.format(name)))


OUTSIDE = Problem(
    "a path leads outside",
    "The path of {} leads outside the hand-in. Zip the files from within their folder.",
)
LINK = Problem("a link", "{} is a link, or no ordinary file. Hand in the file itself.")
ENCRYPTED = Problem("an encrypted zip", "{} is encrypted. Zip it again without a password.")
UNUSUAL_METHOD = Problem(
    "an unusual zip",
    "{} is compressed in an unusual way. Zip it again with the usual method, Deflate.",
)
BROKEN = Problem("a broken zip", "{} is damaged, or no zip. Zip the files again.")
UNREADABLE = Problem("cannot be read", "{} cannot be read.")
LONG_INDEX = Problem("too large", "{} holds too many files. Hand in only what the player needs.")


class StudentsZip(io.FileIO):
    """Refuses a long index, which `zipfile` reads in one piece and then takes long to sort out."""

    def read(self, size: int | None = -1, /) -> bytes:
        if size and size > LARGEST_INDEX:
            raise Member((os.path.basename(self.name),)).error(LONG_INDEX)
        return super().read(size)


@contextmanager
def members_of_zip(path: Path, is_a_students: bool = True) -> Iterator[list[Member]]:
    """Yield the members, which can be opened until the block ends."""
    itself = Member((path.name,))
    try:
        file = StudentsZip(os.fspath(path)) if is_a_students else io.FileIO(path)
    except OSError:
        raise itself.error(UNREADABLE) from None
    with file:
        try:
            archive = zipfile.ZipFile(file)
        except DAMAGE:
            raise itself.error(BROKEN) from None
        if is_a_students and len(archive.infolist()) > MOST_ENTRIES:
            raise itself.error(LONG_INDEX)
        members = (member_of_zip(archive, entry) for entry in archive.infolist())
        name = path.name if is_a_students else ""
        yield [member._replace(archive=name) for member in members if member.parts]


def member_of_zip(archive: zipfile.ZipFile, entry: zipfile.ZipInfo) -> Member:
    name, fault = name_in_zip(entry).replace("\\", "/"), None
    if LEADS_OUTSIDE.search(name):
        fault = OUTSIDE
    elif stat.S_ISLNK(entry.external_attr >> 16):
        fault = LINK
    elif name.endswith("/"):
        return Member(parts_of(name))
    elif entry.flag_bits & IS_ENCRYPTED:
        fault = ENCRYPTED
    elif entry.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        fault = UNUSUAL_METHOD  # only with these two does `zipfile` stop at the size in the index
    return Member(parts_of(name), entry.file_size, partial(archive.open, entry), fault)


def name_in_zip(entry: zipfile.ZipInfo) -> str:
    if entry.flag_bits & IS_UTF_8:
        return entry.orig_filename
    raw, extra = entry.orig_filename.encode("cp437"), entry.extra  # as `zipfile` decoded it
    while len(extra) >= 4:
        kind, length = struct.unpack_from("<HH", extra)
        if kind == UNICODE_NAME and extra[5:9] == struct.pack("<I", zlib.crc32(raw)):
            return decoded(extra[9 : 4 + length])
        extra = extra[4 + length :]
    return decoded(raw)


def decoded(name: bytes) -> str:
    """Return a name of no stated encoding: macOS writes UTF-8, and a western Windows this page."""
    with suppress(UnicodeDecodeError):
        return name.decode()
    return name.decode("cp850")


def parts_of(name: str) -> tuple[str, ...]:
    # macOS writes an accent as a character of its own, which no name in a player's code has.
    parts = re.split(r"[/\\]", re.sub(r"^[A-Za-z]:", "", unicodedata.normalize("NFC", name)))
    return tuple(part for part in parts if part not in ("", ".", ".."))


def members_of_folder(
    folder: Path, left_out: Collection[Path], above: tuple[str, ...] = ()
) -> Iterator[Member]:
    """Yield the members, but for these real paths. No link is followed."""
    try:
        paths = sorted(folder.iterdir())
    except OSError:
        if above:
            yield Member(above, fault=UNREADABLE)
        return
    for path in paths:
        parts = above + parts_of(decoded(os.fsencode(path.name)))
        if path in left_out or not parts:
            continue
        try:
            status = path.lstat()
        except OSError:
            yield Member(parts, fault=UNREADABLE)
            continue
        if stat.S_ISREG(status.st_mode):
            yield Member(parts, status.st_size, partial(io.FileIO, path))
        elif stat.S_ISDIR(status.st_mode):
            yield Member(parts)
            # Below this, a hand-in is too deep anyway, however many folders wrap it.
            if len(parts) < 2 * DEEPEST_FOLDER and path.name not in (".git", "site-packages"):
                yield from members_of_folder(path, left_out, parts)
        else:
            yield Member(parts, fault=LINK)


def without_litter(members: Collection[Member]) -> list[Member]:
    """Return the members that someone meant to hand in, and those that lead outside."""
    venvs = {member.parts[:-1] for member in members if member.parts[-1] == MARK_OF_A_VENV}

    def is_wanted(parts: tuple[str, ...]) -> bool:
        return not any(is_litter(part, parts[:n] in venvs) for n, part in enumerate(parts))

    return [
        member
        for member in members
        if member.fault is OUTSIDE or is_wanted(member.parts[: 2 * DEEPEST_FOLDER])
    ]


def by_first_name(members: Iterable[Member]) -> dict[str, list[Member]]:
    """Return the members of each file and folder at the top."""
    groups = defaultdict(list)
    for member in members:
        groups[member.parts[0]].append(member)
    return groups


def inside(members: Iterable[Member]) -> list[Member]:
    """Return what the members of one folder are called from within it."""
    return [member.moved_to(*member.parts[1:]) for member in members if member.parts[1:]]


def is_a_folder(members: Iterable[Member]) -> bool:
    """Return whether these members of one first name are a sound folder and its contents."""
    return all(member.parts[1:] or not (member.open or member.fault) for member in members)


def holds_code(members: Iterable[Member]) -> bool:
    return any(may_hold_code(member.parts[-1]) for member in members)


def unwrapped(members: list[Member]) -> list[Member]:
    """Return what lies in the innermost folder that holds all the code."""
    for _ in range(DEEPEST_FOLDER):
        groups = by_first_name(members).values()
        code = [each for each in groups if holds_code(m for m in each if m.fault is not OUTSIDE)]
        if len(code) != 1 or not is_a_folder(code[0]):
            break
        others = [member for group in groups if group is not code[0] for member in group]
        members = inside(code[0]) + [member for member in others if member.fault is OUTSIDE]
    return members
