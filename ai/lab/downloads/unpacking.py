"""Writes one hand-in into a folder, with what its zips hold, within the limits."""

import errno
import os
import re
from collections.abc import Iterable, Iterator
from itertools import count
from pathlib import Path

from ai.lab.downloads.members import (
    BROKEN,
    DAMAGE,
    DEEPEST_FOLDER,
    UNREADABLE,
    HandInError,
    Member,
    members_of_zip,
    without_litter,
)
from ai.lab.hand_ins import Problem, is_zip
from game.errors import MEGABYTE, InputError

MOST_BYTES = 500 * MEGABYTE
MOST_BYTES_OF_CODE = 5 * MEGABYTE  # parsing it takes hundreds of times as much memory
MOST_FILES = 2000
DEEPEST_ZIP = 3
NOT_ON_WINDOWS = re.compile(
    r'[<>:"|?*\0-\x1f]|[. ]$|^(?=(con|prn|aux|nul|com\d|lpt\d) *(\.|$))', re.I
)

DEEP_FOLDER = Problem("too deep", f"{{}} lies more than {DEEPEST_FOLDER} folders deep. Move it up.")
DEEP_ZIP = Problem(
    "too deep", f"Zips are opened {DEEPEST_ZIP} deep, and {{}} lies deeper. Hand in a single zip."
)
DAMAGED = Problem(BROKEN.kind, "{} is damaged. Zip the files again.")
TWICE = Problem("a name used twice", "There are two files or folders named {}. Keep one.")
BAD_NAME = Problem("cannot be read", "The name of {} is too long or too odd to be used. Rename it.")


class Allowance:
    """Counts what is unpacked against the limits of one hand-in, or of several."""

    def __init__(self, shares: int = 1) -> None:
        self.shares, self.files, self.bytes, self.bytes_of_code = shares, 0, 0, 0

    def take(self, members: Iterable[Member]) -> None:
        """Count the members, and raise HandInError if they may not be unpacked. None is read."""
        for member in members:
            if member.fault:
                raise member.error(member.fault)
            if len(member.parts) - 1 > DEEPEST_FOLDER:
                raise member.error(DEEP_FOLDER)
            self.files += 1
            self.bytes += member.size
            self.bytes_of_code += member.size if member.is_python else 0
            if excess := self.excess():
                detail = f"The hand-in holds more than {excess}. Keep only what the player needs."
                raise HandInError(Problem("too large", detail))

    def excess(self) -> str:
        """Return the limit that has been passed, if one has."""
        if self.files > (most := self.shares * MOST_FILES):
            return f"{most:,} files and folders"
        if self.bytes > (most := self.shares * MOST_BYTES):
            return f"{most // MEGABYTE:,} MB, unpacked"
        if self.bytes_of_code > (most := self.shares * MOST_BYTES_OF_CODE):
            return f"{most // MEGABYTE:,} MB of Python files"
        return ""


def write_members(members: Iterable[Member], folder: Path) -> list[Path]:
    """Write members that an allowance has taken, and return the files."""
    files = []
    for member in members:
        parts = [NOT_ON_WINDOWS.sub("_", p) if os.name == "nt" else p for p in member.parts]
        path = folder.joinpath(*parts)
        try:
            (path.parent if member.open else path).mkdir(parents=True, exist_ok=True)
            if member.open:
                with path.open("xb") as file:
                    file.writelines(pieces_of(member))
                files.append(path)
        except (FileExistsError, NotADirectoryError):
            raise member.error(TWICE) from None
        except (OSError, ValueError) as error:
            if getattr(error, "errno", None) in (errno.ENOSPC, errno.EDQUOT):  # no student's fault
                raise InputError(f"there is no room in {folder} to unpack the hand-ins") from None
            raise member.error(BAD_NAME) from None
    return files


def pieces_of(member: Member) -> Iterator[bytes]:
    try:
        if member.open:
            with member.open() as file:
                while piece := file.read(MEGABYTE):
                    yield piece
    except PermissionError:
        raise member.error(UNREADABLE) from None
    except DAMAGE:
        raise member.error(DAMAGED) from None


def open_zips(files: Iterable[Path], allowance: Allowance, depth: int = 1) -> None:
    """Unpack each zip among the files where it lies. It stays, as a player may read it itself."""
    for path in filter(is_zip, sorted(files)):
        if depth > DEEPEST_ZIP:
            raise Member((path.name,)).error(DEEP_ZIP)
        with members_of_zip(path) as members:
            allowance.take(members := without_litter(members))
            inner = write_members(members, place_for(members, path))
        open_zips(inner, allowance, depth + 1)


def place_for(members: list[Member], archive: Path) -> Path:
    """Return the zip's own folder or, if a name is taken there, a new folder in that."""
    if not any(os.path.lexists(archive.parent / member.parts[0]) for member in members):
        return archive.parent
    folders = (archive.with_name(f"{archive.stem} ({number})") for number in count(2))
    return next(folder for folder in folders if not os.path.lexists(folder))
