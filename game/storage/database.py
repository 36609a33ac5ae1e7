"""The SQLite file: its transactions, and what happens when it fails or goes away."""

import shutil
import sqlite3
import time
from collections.abc import Callable
from contextlib import closing, suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import TypeVar

from game.storage.migrations import DamagedError, migrate, stored_version

Result = TypeVar("Result")
Work = Callable[[sqlite3.Connection], Result]


class Database:
    """Runs transactions and never raises: on failure it returns None, and `failure` says why.

    No failure is final. Each transaction opens the file again if it has to.
    """

    def __init__(self, path: Path, lock_seconds: float) -> None:
        self.path = path
        self.lock_seconds = lock_seconds  # how long to wait for another process's lock
        self.failure: str | None = None  # until a write succeeds
        self.notice: str | None = None
        self.files_lost = 0  # what was written before the last loss is not in the present file
        self.times_opened = 0
        self._sql: sqlite3.Connection | None = None
        self._file_ids: dict[Path, object] = {}  # of the file and its logs, as we opened them
        self._snapshot: sqlite3.Connection | None = None  # to read while the file will not open
        self._run("BEGIN", stored_version)

    def close(self) -> None:
        for sql in filter(None, [self._sql, self._snapshot]):
            sql.close()
        self._sql = self._snapshot = None
        for log in self._logs():  # the last process to close removes them
            self._file_ids.pop(log, None)

    def look_for_file(self) -> None:
        with suppress(OSError):
            self._check_file()

    def read(self, work: Work[Result]) -> Result | None:
        result = self._run("BEGIN", work)
        if self._sql is None:
            self._snapshot = self._snapshot or snapshot_of(self.path)
            with suppress(sqlite3.Error):
                return work(self._snapshot)
        return result

    def write(self, work: Work[Result]) -> Result | None:
        """Run `work` in a transaction. It must not return None, and may be run a second time."""

        def checked(sql: sqlite3.Connection) -> Result:
            stored_version(sql)  # a newer mc2048 may have migrated it meanwhile
            return work(sql)

        # Take the lock first: SQLite does not wait when a reader asks to become a writer.
        result = self._run("BEGIN IMMEDIATE", checked)
        if result is not None:
            self.failure = None
        return result

    def _run(self, begin: str, work: Work[Result]) -> Result | None:
        try:
            found = file_id(self.path)
            try:
                return self._transaction(begin, work)
            except sqlite3.Error as error:
                if not is_damage(error):
                    raise
            if file_id(self.path) == found:  # or another window has already done it
                self._set_aside()
            return self._transaction(begin, work)
        except (sqlite3.Error, OSError) as error:
            self.failure = str(getattr(error, "strerror", None) or error)
            if self._sql and error_code(error) != sqlite3.SQLITE_BUSY:
                self.close()  # one that was opened read-only would stay so
        return None

    def _transaction(self, begin: str, work: Work[Result]) -> Result:
        self._check_file()
        if self._damage_flag().exists():
            raise DamagedError("another window found it so")
        sql = self._sql or self._open()
        sql.execute(f"PRAGMA busy_timeout = {1000 * self.lock_seconds:.0f}")
        with sql:
            sql.execute(begin)
            return work(sql)

    def _open(self) -> sqlite3.Connection:
        self.path.parent.mkdir(parents=True, exist_ok=True)
        with suppress(FileExistsError):
            self.path.touch(exist_ok=False)
            for log in self._logs():  # of a deleted store; SQLite would take them for this one's
                log.unlink(missing_ok=True)
        sql = sqlite3.connect(self.path, timeout=self.lock_seconds, isolation_level=None)
        try:
            if stored_version(sql) == 0:
                enable_write_ahead_log(sql, self.lock_seconds)
            migrate(sql)
            # With a write-ahead log, this survives any crash of ours without a flush per move.
            sql.execute("PRAGMA synchronous = NORMAL")
        except sqlite3.Error:
            sql.close()
            raise
        self.close()
        self._sql, self.times_opened = sql, self.times_opened + 1
        self._file_ids = {path: file_id(path) for path in [self.path, *self._logs()]}
        return sql

    def _check_file(self) -> None:
        if all(file_id(path) == known for path, known in self._file_ids.items()):
            return
        if self._sql:
            with suppress(sqlite3.Error):
                self._sql.execute("PRAGMA wal_checkpoint")  # if it was only moved, it is now whole
            for log in self._logs():
                if file_id(log) == self._file_ids[log]:
                    log.unlink(missing_ok=True)
        self._lose_file("The file of saved games has gone. The open game is saved afresh.")

    def _set_aside(self) -> None:
        self.close()
        aside = self.path.with_name(f"damaged-{time.time_ns()}.sqlite")
        flag = self._damage_flag()
        try:
            for log in self._logs():
                with suppress(FileNotFoundError):
                    log.rename(log.with_name(log.name.replace(self.path.name, aside.name)))
            self.path.rename(aside)
        except PermissionError:
            flag.touch()  # Windows renames no open file, so the last window to let go does it
            raise
        flag.unlink(missing_ok=True)
        self._lose_file(f"The saved games were damaged. The file is kept as {aside.name}.")

    def _lose_file(self, notice: str) -> None:
        self.close()
        self.notice, self.files_lost, self._file_ids = notice, self.files_lost + 1, {}

    def _damage_flag(self) -> Path:
        """Return the path that marks this very file as damaged, and never its replacement."""
        _, number = file_id(self.path) or (0, 0)
        return self.path.with_name(f"damaged-{number}.flag")

    def _logs(self) -> list[Path]:
        return [Path(f"{self.path}{suffix}") for suffix in ("-wal", "-shm")]


def file_id(path: Path) -> tuple[int, int] | None:
    """Return the file's identity. SQLite itself never notices a deleted or replaced file."""
    try:
        status = path.stat()
    except (FileNotFoundError, NotADirectoryError):
        return None
    return status.st_dev, status.st_ino


def enable_write_ahead_log(sql: sqlite3.Connection, lock_seconds: float) -> None:
    deadline = time.monotonic() + lock_seconds
    while True:
        try:
            sql.execute("PRAGMA journal_mode = WAL")
            return
        except sqlite3.OperationalError as error:  # this one statement does not wait for a lock
            if error_code(error) != sqlite3.SQLITE_BUSY or time.monotonic() > deadline:
                raise
            time.sleep(0.01)


def snapshot_of(path: Path) -> sqlite3.Connection:
    """Copy into memory as much as can be read of a store that cannot be opened as usual."""
    memory = sqlite3.connect(":memory:", isolation_level=None)
    with suppress(sqlite3.Error, OSError):
        try:
            read_into(memory, path)
        except sqlite3.OperationalError:  # it is locked, or read-only
            with TemporaryDirectory() as folder:
                for file in filter(Path.exists, [path, Path(f"{path}-wal")]):
                    shutil.copyfile(file, Path(folder, file.name))
                read_into(memory, Path(folder, path.name))
    with suppress(sqlite3.Error):
        migrate(memory)
    return memory


def read_into(memory: sqlite3.Connection, path: Path) -> None:
    existing = f"{path.absolute().as_uri()}?mode=rw"
    with closing(sqlite3.connect(existing, timeout=0, uri=True)) as file:
        file.execute("PRAGMA locking_mode = EXCLUSIVE")  # reads the log with no room on the disk
        stored_version(file)  # takes the lock, for which backup() would wait for ever
        file.backup(memory)


def error_code(error: Exception) -> int:
    return int(getattr(error, "sqlite_errorcode", 0)) & 0xFF


def is_damage(error: Exception) -> bool:
    damage = (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB)
    return isinstance(error, DamagedError) or error_code(error) in damage
