"""Where our files live, and how a file is written safely."""

import glob
import os
import secrets
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO

import platformdirs

from game.storage.locks import holding, is_held

APP_NAME = "mc2048"
STORE_NAME = "games.sqlite"
DRAFT_DIGITS = 12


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
    path.parent.stat()  # raises if the folder is missing, which filelock would make
    draft = path.with_name(f"{path.name}.{secrets.token_hex(DRAFT_DIGITS // 2)}.part")
    try:
        with holding(lock_of(draft)):
            yield draft
    finally:
        remove_draft(draft)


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
        for draft in folder.glob(f"{name}.{'[0-9a-f]' * DRAFT_DIGITS}.part"):
            if not is_held(lock_of(draft)):
                remove_draft(draft)


def lock_of(draft: Path) -> Path:
    """Return a file beside the draft. On Windows, a lock on the draft would keep its writer out."""
    return draft.with_suffix(".lock")


def remove_draft(draft: Path) -> None:
    draft.unlink(missing_ok=True)
    with suppress(OSError):  # on Windows, another process may be looking at it
        lock_of(draft).unlink()
