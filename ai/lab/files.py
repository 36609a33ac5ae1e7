"""Writes a file of results where the user has asked for it."""

import os
import re
import shutil
import zlib
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO

from game.storage.files import atomic_write

NOT_IN_A_NAME = re.compile(r'[<>:"/\\|?*\x00-\x1f]')
WINDOWS_DEVICE = re.compile(r"(CON|PRN|AUX|NUL|COM\d|LPT\d) *(\..*)?", re.IGNORECASE)
LONGEST_NAME = 100  # bytes


def is_a_stream(path: str | os.PathLike[str]) -> bool:
    """Return whether this is a pipe or a device, such as /dev/stdout, which holds nothing."""
    is_special = os.path.exists(path) and not (os.path.isfile(path) or os.path.isdir(path))
    return is_special or os.path.abspath(path).startswith(("/dev/std", "/dev/fd/"))


@contextmanager
def replacing(path: str | os.PathLike[str]) -> Iterator[BinaryIO]:
    """Yield a file that takes this one's place once it is whole. Links and permissions stay."""
    if is_a_stream(path):
        with open(path, "wb") as stream:
            yield stream
        return
    target = Path(os.path.realpath(path))
    if target.exists():
        target.open("ab").close()  # A file that is read-only must not be replaced.
    with atomic_write(target) as draft:
        copy_permissions(target, Path(draft.name))
        yield draft


def copy_permissions(earlier: Path, new: Path) -> None:
    with suppress(OSError):  # there is no earlier file, or the disk knows no permissions
        shutil.copymode(earlier, new)


def file_names(names: Sequence[str]) -> list[str]:
    """Return a name for a file of each, which every system allows and tells from the others."""
    safe = [safe_name(name) for name in names]
    counts = Counter(each.casefold() for each in safe)
    # A hash, unlike a number, stays with its owner when others come and go.
    return [
        each if counts[each.casefold()] == 1 else f"{each} {zlib.crc32(name.encode()):08x}"
        for name, each in zip(names, safe)
    ]


def safe_name(name: str) -> str:
    short = NOT_IN_A_NAME.sub("_", name).encode()[:LONGEST_NAME].decode(errors="ignore").strip(". ")
    return f"_{short}" if not short or WINDOWS_DEVICE.fullmatch(short) else short
