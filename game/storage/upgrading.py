"""Upgrades a store, but never under an older window, which could then save no more."""

import sqlite3
from contextlib import closing
from pathlib import Path

from game.storage.connections import connect, error_code, make_durable
from game.storage.migrations import is_up_to_date, migrate, stored_version


class OlderWindowError(sqlite3.OperationalError):
    """A window of an older mc2048 has the store open."""

    sqlite_errorcode = sqlite3.SQLITE_BUSY  # so that it is waited for, like any lock


def announce_window(path: Path) -> sqlite3.Connection:
    """Tell later versions that the store is in use, until the returned connection is closed.

    The sign is a reader's lock on an empty database. Any number of windows can share that, on
    every system, and it ends with the process.
    """
    sign = connect(path.with_suffix(".lock"))
    try:
        sign.execute("BEGIN")
        sign.execute("SELECT * FROM sqlite_master")
    except sqlite3.Error:
        sign.close()
        raise
    return sign


def needs_upgrade(sql: sqlite3.Connection) -> bool:
    return not is_up_to_date(sql) or sql.execute("PRAGMA journal_mode").fetchone() == ("wal",)


def upgrade(path: Path) -> None:
    """Make the store, or bring it up to date and give it a rollback journal."""
    with closing(connect(path.with_suffix(".lock"))) as sign, closing(connect(path)) as sql:
        # Windows of store 5 and before leave no sign, but stay connected to a write-ahead log.
        # This mode fails at its first read while there is one, and then keeps them out.
        sql.execute("PRAGMA locking_mode = EXCLUSIVE")
        try:
            if stored_version(sql) and not is_up_to_date(sql):
                sign.execute("BEGIN EXCLUSIVE")
        except sqlite3.OperationalError as error:
            raise OlderWindowError if error_code(error) == sqlite3.SQLITE_BUSY else error from None
        make_durable(sql)
        migrate(sql)
        sql.execute("PRAGMA journal_mode = DELETE")
