"""A temporary folder for hand-ins. What a killed run leaves of one, the next run removes."""

import secrets
import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from tempfile import TemporaryDirectory, gettempdir

from game.storage.files import lock_of
from game.storage.locks import holding, is_held

PREFIX = "mc2048-hand-ins-"


@contextmanager
def scratch_folder() -> Iterator[Path]:
    remove_dead_folders()
    name = PREFIX + secrets.token_hex(4)
    lock = lock_of(Path(gettempdir(), name))
    try:
        with (
            holding(lock),  # before the folder is there, so that no other run takes it for dead
            TemporaryDirectory(prefix=f"{name}.", ignore_cleanup_errors=True) as folder,
        ):
            yield Path(folder).resolve()  # as a player's own `os.getcwd()` gives it
    finally:
        with suppress(OSError):
            lock.unlink()


def remove_dead_folders() -> None:
    for folder in Path(gettempdir()).glob(f"{PREFIX}*.*"):
        with suppress(OSError):  # it may be another user's
            if folder.is_dir() and not is_held(lock_of(folder)):
                shutil.rmtree(folder, ignore_errors=True)
                lock_of(folder).unlink()
