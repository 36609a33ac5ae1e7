"""The ways to open a store's file, and to wait for another process that has locked it."""

import sqlite3
import time
from collections.abc import Callable
from contextlib import closing, suppress
from pathlib import Path
from typing import TypeVar

from game.storage.migrations import is_up_to_date, migrate, stored_version

Result = TypeVar("Result")

# Damage can put bytes that are not UTF-8 into SQLite's own error message.
FAILURES = (sqlite3.Error, OSError, UnicodeDecodeError)
RETRY_SECONDS = 0.001


def connect(path: Path | str) -> sqlite3.Connection:
    """Return a connection that waits for no lock, and begins no transaction by itself.

    A string is one of SQLite's `file:` addresses.
    """
    return sqlite3.connect(path, timeout=0, isolation_level=None, uri=isinstance(path, str))


def make_durable(sql: sqlite3.Connection) -> None:
    """Have each commit return only once it is on the disk, where a power cut cannot undo it."""
    sql.execute("PRAGMA synchronous = EXTRA")  # FULL would not wait for the journal's removal
    sql.execute("PRAGMA fullfsync = ON")  # without this, macOS leaves it in the disk's cache


def connect_to_draft(path: Path) -> sqlite3.Connection:
    """Open a file that is thrown away unless it is finished, and so needs no journal beside it."""
    sql = connect(path)
    with suppress(*FAILURES):  # the caller's first statement fails in the same way
        make_durable(sql)
        sql.execute("PRAGMA journal_mode = MEMORY")
    return sql


def patiently(attempt: Callable[[], Result], seconds: float) -> Result:
    """Repeat the attempt, for that long at most, while another process's lock is in its way.

    SQLite's own timeout tries ever more rarely, so a busy window could keep the others out.
    """
    deadline = time.monotonic() + seconds
    while True:
        try:
            return attempt()
        except sqlite3.OperationalError as error:
            if error_code(error) != sqlite3.SQLITE_BUSY or time.monotonic() >= deadline:
                raise
        time.sleep(RETRY_SECONDS)


def error_code(error: Exception) -> int:
    return int(getattr(error, "sqlite_errorcode", 0)) & 0xFF


def read_only_view(path: Path) -> sqlite3.Connection:
    """Open a store for reading, in today's version, even if it is locked. It is never changed."""
    address = path.absolute().as_uri()
    unlocked = f"{address}?immutable=1"  # this heeds no lock, nor an older store's log
    with closing(connect(unlocked)) as file:
        if is_up_to_date(file):
            return connect(unlocked)
    with suppress(sqlite3.OperationalError):
        return upgraded_in_memory(f"{address}?mode=ro")
    return upgraded_in_memory(unlocked)


def upgraded_in_memory(address: str) -> sqlite3.Connection:
    with closing(connect(address)) as file:
        file.execute("BEGIN")
        stored_version(file)  # takes the lock, for which backup() would wait for ever
        file.backup(memory := connect(":memory:"))
    migrate(memory)
    return memory
