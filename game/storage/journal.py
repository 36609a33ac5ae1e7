"""Keeps SQLite's journal from being applied to a file that it does not belong to.

A write that is killed leaves a journal, which SQLite plays back into whatever file has the store's
name by then. That would spoil a backup which the player has just put there. The offsets below are
from https://www.sqlite.org/fileformat.html.
"""

import sqlite3
from pathlib import Path

from game.storage.migrations import APPLICATION_ID, stored_version

MODES_IN_FIRST_PAGE, COUNTER_IN_FIRST_PAGE, SECTOR_SIZE_IN_JOURNAL = 18, 24, 20
ROLLBACK_MODES = 0x0101


def begin_write(sql: sqlite3.Connection) -> None:
    """Begin a transaction whose journal starts with the first page, which counts the writes."""
    sql.execute("BEGIN IMMEDIATE")
    stored_version(sql)  # raises unless the file is ours to write
    sql.execute(f"PRAGMA application_id = {APPLICATION_ID}")


def write_count(path: Path) -> int | None:
    """Return how many writes the file has had. Call it only between transactions.

    On Linux and macOS, closing any handle of a file gives up the process's locks on it.
    """
    return number_at(path, COUNTER_IN_FIRST_PAGE)


def remove_foreign_journal(path: Path) -> None:
    log = path.with_name(f"{path.name}-wal")  # which store 5 and those before it had instead
    if log.exists() and (number_at(path, MODES_IN_FIRST_PAGE) or 0) >> 16 == ROLLBACK_MODES:
        log.unlink(missing_ok=True)
    journal, count = path.with_name(f"{path.name}-journal"), write_count(path)
    first_record = number_at(journal, SECTOR_SIZE_IN_JOURNAL)
    if count is None or not first_record or number_at(journal, first_record) != 1:
        return
    before_write = number_at(journal, first_record + 4 + COUNTER_IN_FIRST_PAGE)
    # The file is read twice, because another window may be writing all this while.
    if before_write not in (None, count, count - 1) and write_count(path) == count:
        journal.unlink(missing_ok=True)


def number_at(path: Path, offset: int) -> int | None:
    try:
        with path.open("rb", buffering=0) as file:
            file.seek(offset)
            data = file.read(4)
    except OSError:
        return None
    return int.from_bytes(data) if len(data) == 4 else None
