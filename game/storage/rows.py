"""Reads and writes the store's rows as they are, without making games of them."""

from collections.abc import Callable, Sequence
from sqlite3 import Connection
from typing import Any

from game.storage.migrations import DamagedError

Row = tuple[Any, ...]

GAME_TABLES = {"games": "id", "turns": "game", "bookmarks": "game"}  # with the column of the id
ROWS_AT_ONCE = 1000


def rows_of(query: str, sql: Connection) -> list[Row]:
    return sql.execute(query).fetchall()


def rows_of_game(game_id: int, sql: Connection) -> dict[str, list[Row]]:
    return {
        table: rows_of(f"SELECT * FROM {table} WHERE {key} = {game_id:d}", sql)
        for table, key in GAME_TABLES.items()
    }


def in_parts(select: Callable[[str], list[Row]], columns_and_tables: str) -> list[Row]:
    """Return a row for every game, in many short reads, since no window can save during one.

    The first column must be the game's id.
    """
    rows: list[Row] = []
    while True:
        after = rows[-1][0] if rows else 0
        query = f"SELECT {columns_and_tables} WHERE id > {after} ORDER BY id LIMIT {ROWS_AT_ONCE}"
        rows += (part := select(query))
        if len(part) < ROWS_AT_ONCE:
            return rows


def check_list_of_games(sql: Connection) -> None:
    """Raise DamagedError if games have vanished from their table, which SQLite would not notice."""
    count = "SELECT count(last_play) FROM games"
    if rows_of(f"{count} NOT INDEXED", sql) != rows_of(f"{count} INDEXED BY games_by_play", sql):
        raise DamagedError("the games and their index differ")


def insert_rows(sql: Connection, table: str, rows: Sequence[Row]) -> None:
    """Add those of the rows whose keys the table does not have yet."""
    if rows:
        sql.executemany(f"INSERT OR IGNORE INTO {table} VALUES ({marks_for(len(rows[0]))})", rows)


def marks_for(values: int) -> str:
    return ", ".join("?" * values)


def table_names(sql: Connection) -> list[str]:
    """Return the tables that hold the player's data."""
    names = rows_of("SELECT name FROM sqlite_master WHERE type = 'table'", sql)
    return [name for (name,) in names if name not in ("store", "sqlite_sequence")]


def highest_id(sql: Connection) -> int:
    """Return the highest id that any game has had, even a deleted one."""
    query = "SELECT coalesce(max(seq + 0), 0) FROM sqlite_sequence WHERE name = 'games'"
    return int(sql.execute(query).fetchone()[0])


def reserve_ids(sql: Connection, highest: int) -> None:
    """Keep the ids up to that one from being given to new games."""
    highest = max(highest, highest_id(sql))
    sql.execute("DELETE FROM sqlite_sequence")
    sql.execute("INSERT INTO sqlite_sequence VALUES ('games', ?)", [highest])
