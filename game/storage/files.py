"""Where our files live, and how a file is written safely."""

import glob
import os
import re
import secrets
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO

import platformdirs

APP_NAME = "mc2048"
STORE_NAME = "games.sqlite"
DRAFT = re.compile(r"\.(?:(?P<process>\d{1,9})-)?[0-9a-f]{8}\.part$")  # 1.0 named no process


def data_folder() -> Path:
    if home := os.environ.get("MC2048_HOME"):
        return Path(home).expanduser()
    return platformdirs.user_data_path(APP_NAME, appauthor=False)


def cache_folder() -> Path:
    """Return the folder for files that can be made again, and so are safe to delete."""
    if folder := os.environ.get("MC2048_CACHE"):
        return Path(folder).expanduser()
    return platformdirs.user_cache_path(APP_NAME, appauthor=False)


def is_the_store(name: str | Path) -> bool:
    """Return whether this is the store's file, under any name. Only SQLite may open that."""
    with suppress(OSError, ValueError):
        return os.path.samefile(name, data_folder() / STORE_NAME)
    return False


def file_id(path: Path) -> tuple[int, int] | None:
    """Return what tells this file from another that has taken its name."""
    try:
        status = path.stat()
    except OSError:
        return None
    return status.st_dev, status.st_ino


@contextmanager
def draft_of(path: Path) -> Iterator[Path]:
    """Yield a name for a draft of the file. Whatever has that name in the end is deleted."""
    remove_dead_drafts(path.parent, glob.escape(path.name))
    draft = path.with_name(f"{path.name}.{os.getpid()}-{secrets.token_hex(4)}.part")
    try:
        yield draft
    finally:
        draft.unlink(missing_ok=True)


@contextmanager
def atomic_write(path: Path) -> Iterator[BinaryIO]:
    """Yield a draft file, which replaces `path` only once it has been written whole."""
    with draft_of(path) as draft:
        with draft.open("wb") as file:
            yield file
            file.flush()
            os.fsync(file.fileno())
        draft.replace(path)


def remove_dead_drafts(folder: Path, name: str = "*") -> None:
    """Delete the drafts that killed processes left of the files whose names match `name`."""
    with suppress(OSError):
        for draft in folder.glob(f"{name}.*.part"):
            if (found := DRAFT.search(draft.name)) and not is_running(found["process"]):
                draft.unlink(missing_ok=True)


def is_running(process: str | None) -> bool:
    import psutil

    try:
        return process is not None and psutil.Process(int(process)).status() != psutil.STATUS_ZOMBIE
    except psutil.Error as error:
        return isinstance(error, psutil.AccessDenied)
