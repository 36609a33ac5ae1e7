"""Writes a file of results where the user has asked for it."""

import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO

from game.storage.files import atomic_write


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
