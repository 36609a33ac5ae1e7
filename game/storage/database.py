"""The store's file: its transactions, and what happens when it fails or goes away."""

import sqlite3
import time
from collections.abc import Callable
from contextlib import ExitStack, closing, suppress
from functools import partial
from pathlib import Path

from game.storage.connections import (
    FAILURES,
    Result,
    connect,
    error_code,
    make_durable,
    patiently,
    read_only_view,
)
from game.storage.copies import copies_of
from game.storage.files import file_id
from game.storage.journal import begin_write, remove_foreign_journal
from game.storage.migrations import DamagedError, has_its_columns
from game.storage.recovery import recover
from game.storage.trouble import cause_of
from game.storage.upgrading import announce_window, needs_upgrade, upgrade
from game.words import Phrase

SECONDS_BETWEEN_RECOVERIES = 10
GONE = 0  # the identity of a file that was deleted, until a new one can be made

Work = Callable[[sqlite3.Connection], Result]


class Database:
    """Runs transactions. `read` and `write` never raise: they return None, and `failure` says why.

    The file is open only during a transaction. In between it holds everything, and may be copied,
    replaced or deleted. No failure is final, since the next transaction starts afresh.
    """

    def __init__(self, path: Path, lock_seconds: float) -> None:
        self.path = path
        self.lock_seconds = lock_seconds  # how long to wait for another process's lock
        self.identity: int | None = None  # changes when the file is a new one
        self.damage_report = ""  # in JSON, as the file had it at the last transaction
        self._next_recovery = 0.0
        self._read_failure: Phrase | None = None
        self._write_failure: Phrase | None = None
        self._sign: sqlite3.Connection | None = None  # tells later versions that we are open
        self._view: sqlite3.Connection | None = None  # to read while transactions fail

    @property
    def failure(self) -> Phrase | None:
        return self._write_failure or self._read_failure

    def forget_failure(self) -> None:
        """Let the next transaction wait for a lock again."""
        self._read_failure = self._write_failure = None

    def close(self) -> None:
        self._close_sign()
        self._close_view()
        self.damage_report = ""  # it stays in the file, for the next window

    def read(self, work: Work[Result]) -> Result | None:
        try:
            return self.run(work)
        except FAILURES as error:
            self._read_failure = cause_of(error)
        with suppress(*FAILURES):
            self._view = self._view or read_only_view(self.path)
            return work(self._view)
        return None

    def write(self, work: Work[object]) -> bool:
        """Return whether `work` was done and is on the disk. It may be run a second time."""
        try:
            self.run(work, writes=True)
            self._write_failure = None
        except FAILURES as error:
            self._write_failure = cause_of(error)
        return self._write_failure is None

    def run(self, work: Work[Result], writes: bool = False) -> Result:
        """Do the work in a transaction, after recovering from any damage. This one can raise."""
        if not self.path.exists():
            self.identity = self.identity and GONE
            self.path.parent.mkdir(parents=True, exist_ok=True)
            self.path.touch()
        found = file_id(self.path)
        try:
            return self._transaction(work, writes)
        except FAILURES as error:
            if not is_damage(error, self.path):
                raise
            suspect = error.game_id if isinstance(error, DamagedError) else None
        self._recover(found, suspect)
        return self._transaction(work, writes)

    def repair(self) -> None:
        """Recover from damage that SQLite cannot see, such as a board that is none."""
        with suppress(*FAILURES):
            self._recover(file_id(self.path))

    def _recover(self, damaged_file: object, suspect: int | None = None) -> None:
        # It can take seconds, so it is not tried at every move while, say, the disk is full.
        if time.monotonic() < self._next_recovery:
            raise DamagedError("the last repair has only just failed")
        self._close_view()
        self._next_recovery = time.monotonic() + SECONDS_BETWEEN_RECOVERIES
        recover(self.path, damaged_file, suspect, self.lock_seconds)
        self._next_recovery = 0

    @property
    def _patience(self) -> float:
        return 0 if self.failure else self.lock_seconds  # one long wait is enough to know

    def _transaction(self, work: Work[Result], writes: bool) -> Result:
        with closing(patiently(partial(self._begin, writes), self._patience)) as sql:
            result = work(sql)
            patiently(sql.commit, self._patience)
        self._read_failure = None
        self._close_view()
        return result

    def _begin(self, writes: bool) -> sqlite3.Connection:
        remove_foreign_journal(self.path)
        if has_been_emptied(self.path):
            raise DamagedError("the file is empty")
        with ExitStack() as unless_returned:
            sql = unless_returned.enter_context(closing(connect(self.path)))
            make_durable(sql)
            if writes:
                begin_write(sql)
            else:
                sql.execute("BEGIN")
            if not needs_upgrade(sql):
                self._note_file(sql)
                unless_returned.pop_all()
                return sql
        self._close_sign()  # or we would be in our own way
        upgrade(self.path)
        return self._begin(writes)

    def _note_file(self, sql: sqlite3.Connection) -> None:
        found = sql.execute("SELECT identity, damage_report FROM store").fetchone()
        if found is None:
            raise DamagedError("the file has no identity")
        if found[0] != self.identity or not self._sign:
            self._close_sign()
            with suppress(sqlite3.Error):  # in a read-only folder, nothing is saved anyway
                self._sign = announce_window(self.path)
        self.identity, self.damage_report = found

    def _close_sign(self) -> None:
        if self._sign:
            self._sign.close()
            self._sign = None

    def _close_view(self) -> None:
        if self._view:
            self._view.close()
            self._view = None


def has_been_emptied(path: Path) -> bool:
    """Return whether a store that had games is empty or was deleted. It is not a new one."""
    return path.is_file() and not path.stat().st_size and bool(copies_of(path))


def is_damage(error: Exception, path: Path) -> bool:
    if isinstance(error, DamagedError | UnicodeDecodeError):
        return True
    if isinstance(error, sqlite3.OperationalError) and not error_code(error):
        return True  # Python's own complaint, about text that is not UTF-8
    if error_code(error) == sqlite3.SQLITE_ERROR:  # such as "no such column"
        try:
            with closing(connect(path)) as sql:
                return not has_its_columns(sql)
        except sqlite3.OperationalError as again:
            return error_code(again) in (0, sqlite3.SQLITE_ERROR)
    return error_code(error) in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB)
