"""The SQLite file: its schema, its transactions, and what happens when it fails."""

import sqlite3
import time
from collections.abc import Callable
from contextlib import closing, suppress
from pathlib import Path
from typing import TypeVar

VERSION = 1
APPLICATION_ID = 2048
LOCK_WAIT_SECONDS = 5.0

SCHEMA = f"""
CREATE TABLE games (
    id INTEGER PRIMARY KEY AUTOINCREMENT,  -- never reused
    revision INTEGER NOT NULL,   -- drawn anew at each write, which must name the one before
    start TEXT NOT NULL,
    start_score INTEGER NOT NULL,
    seed INTEGER NOT NULL,
    practice INTEGER NOT NULL,
    moves INTEGER NOT NULL,      -- how many of its turns are in force
    win_shown INTEGER NOT NULL,
    board TEXT NOT NULL,         -- with score, where those turns lead: no replay on opening
    score INTEGER NOT NULL,
    last_play INTEGER NOT NULL,  -- counts up, because clocks can go back
    last_hand_play INTEGER,      -- the same for the player's own moves
    played_at REAL NOT NULL
);
CREATE INDEX games_by_play ON games (last_play);
CREATE INDEX games_by_hand_play ON games (last_hand_play);
CREATE TABLE turns (
    game INTEGER NOT NULL,
    number INTEGER NOT NULL,
    direction TEXT NOT NULL,
    tile_row INTEGER NOT NULL,
    tile_column INTEGER NOT NULL,
    tile_value INTEGER NOT NULL,
    PRIMARY KEY (game, number)
) WITHOUT ROWID;
CREATE TABLE bookmarks (         -- where a game stood every so often: no long replay on undo
    game INTEGER NOT NULL,
    moves INTEGER NOT NULL,
    board TEXT NOT NULL,
    score INTEGER NOT NULL,
    PRIMARY KEY (game, moves)
) WITHOUT ROWID;
CREATE TABLE bests (size INTEGER PRIMARY KEY, score INTEGER NOT NULL);
CREATE TABLE settings (name TEXT PRIMARY KEY, value TEXT NOT NULL);
PRAGMA application_id = {APPLICATION_ID};
PRAGMA user_version = {VERSION}
"""

Result = TypeVar("Result")


class DamagedError(sqlite3.DatabaseError):
    """SQLite can read the file, but it does not hold what we wrote."""


class Database:
    """Never raises: a failure becomes a notice, and the caller gets None."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self.notice: str | None = None
        self._failing = False
        self._connection = self._open()

    def close(self) -> None:
        self._connection.close()

    def read(self, work: Callable[[sqlite3.Connection], Result]) -> Result | None:
        return self._run("BEGIN", work)

    def write(self, work: Callable[[sqlite3.Connection], Result]) -> Result | None:
        """`work` returns something other than None, and may be run again after a failure."""
        # Take the lock first: SQLite does not wait when a reader asks to become a writer.
        result = self._run("BEGIN IMMEDIATE", work)
        if result is not None:
            self._failing = False
        return result

    def _run(self, begin: str, work: Callable[[sqlite3.Connection], Result]) -> Result | None:
        for _attempt in range(2):
            try:
                with self._connection:
                    self._connection.execute(begin)
                    return work(self._connection)
            except sqlite3.Error as error:
                if not is_damage(error):
                    self._report(error)
                    break
                self._connection.close()
                self._connection = self._start_afresh()
        return None

    def _open(self) -> sqlite3.Connection:
        try:
            self.path.parent.mkdir(parents=True, exist_ok=True)
            return self._connect()
        except (sqlite3.Error, OSError) as error:
            if is_damage(error):
                return self._start_afresh()
            self._report(error)
            return self._stand_in(copy_games=True)

    def _connect(self) -> sqlite3.Connection:
        connection = sqlite3.connect(self.path, timeout=LOCK_WAIT_SECONDS, isolation_level=None)
        try:
            version = stored_version(connection)
            if version > VERSION:
                connection.close()
                self.notice = (
                    "Your saved games are from a newer mc2048 and are left alone. "
                    "Games played here are not saved."
                )
                return self._stand_in()
            if version == 0:
                create_schema(connection)
            # With a write-ahead log, this survives any crash of ours without a flush per move.
            connection.execute("PRAGMA synchronous = NORMAL")
        except sqlite3.Error:
            connection.close()
            raise
        return connection

    def _start_afresh(self) -> sqlite3.Connection:
        """Set the damaged file aside, with its log."""
        aside = self.path.with_name(f"damaged-{time.time_ns()}.sqlite")
        try:
            self.path.rename(aside)
            for suffix in ("-wal", "-shm"):
                with suppress(FileNotFoundError):
                    Path(f"{self.path}{suffix}").rename(f"{aside}{suffix}")
            self.notice = f"The saved games were damaged. The file is kept as {aside.name}."
            return self._connect()
        except (sqlite3.Error, OSError) as error:
            self._report(error)
            return self._stand_in()

    def _stand_in(self, copy_games: bool = False) -> sqlite3.Connection:
        """A store in memory, so that the game goes on."""
        memory = sqlite3.connect(":memory:", isolation_level=None)
        if copy_games:
            # In a read-only folder SQLite cannot make its log, and opens only an immutable file.
            address = f"{self.path.absolute().as_uri()}?mode=ro&immutable=1"
            with suppress(sqlite3.Error), closing(sqlite3.connect(address, uri=True)) as file:
                if stored_version(file) == VERSION:
                    file.backup(memory)
        if stored_version(memory) == 0:
            create_schema(memory)
        return memory

    def _report(self, error: Exception) -> None:
        if not self._failing:  # once, not at every move
            cause = getattr(error, "strerror", None) or error
            self.notice = f"Games cannot be saved for now ({cause}). You can still play."
        self._failing = True


def stored_version(connection: sqlite3.Connection) -> int:
    version, application, tables = connection.execute(
        "SELECT user_version, application_id, (SELECT count(*) FROM sqlite_master) "
        "FROM pragma_user_version, pragma_application_id"
    ).fetchone()
    if version <= VERSION and tables and (version, application) != (VERSION, APPLICATION_ID):
        raise DamagedError("another program's database")
    return int(version)


def create_schema(connection: sqlite3.Connection) -> None:
    deadline = time.monotonic() + LOCK_WAIT_SECONDS
    while True:
        try:
            connection.execute("PRAGMA journal_mode = WAL")
            break
        except sqlite3.OperationalError as error:  # this one statement does not wait for a lock
            if error_code(error) != sqlite3.SQLITE_BUSY or time.monotonic() > deadline:
                raise
            time.sleep(0.01)
    with connection:
        connection.execute("BEGIN IMMEDIATE")
        if stored_version(connection) == 0:  # another window may have been quicker
            for statement in SCHEMA.split(";"):
                connection.execute(statement)


def error_code(error: Exception) -> int:
    return int(getattr(error, "sqlite_errorcode", 0)) & 0xFF


def is_damage(error: Exception) -> bool:
    damage = (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB)
    return isinstance(error, DamagedError) or error_code(error) in damage
