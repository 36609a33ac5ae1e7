"""Carries every row that can still be read from a damaged store into a new one.

A query stops at the first damaged page. So a table that cannot be read at once is read a row at a
time from both ends, and the games are read one by one.
"""

from contextlib import suppress
from sqlite3 import Connection
from typing import NamedTuple

from game.storage.connections import FAILURES
from game.storage.migrations import migrate, version_with_tables
from game.storage.rows import (
    GAME_TABLES,
    Row,
    highest_id,
    insert_rows,
    reserve_ids,
    rows_of,
    table_names,
)

MOST_IDS_TRIED = 200_000  # since the highest id may be damaged too
LISTS_OF_GAMES = ("NOT INDEXED", "INDEXED BY games_by_play", "INDEXED BY games_by_hand_play")


class Salvaged(NamedTuple):
    listed: set[int] | None  # the ids of all the games that there were, if that is known
    broken_tables: set[str]  # which may have lost rows


def salvage(damaged: Connection, new: Connection) -> Salvaged:
    """Fill the empty store `new`, and bring it up to date."""
    with suppress(*FAILURES):  # SQLite then also reads a file that has been cut short
        damaged.execute("PRAGMA writable_schema = ON")
    names = readable(damaged, "SELECT CAST(tbl_name AS BLOB) FROM sqlite_master") or []
    tables = {bytes(name or b"").decode("latin_1") for (name,) in names}
    migrate(new, version_with_tables(tables) if tables else None)
    listed, highest, broken = listed_games(damaged), highest_known_id(damaged), set()
    with new:
        new.execute("BEGIN")
        for table in table_names(new):
            conditions = ["1"]
            if table in GAME_TABLES:
                ids = range(1, min(highest, MOST_IDS_TRIED) + 1) if listed is None else listed
                conditions = [f"{GAME_TABLES[table]} = {each}" for each in ids]
            for condition in conditions:
                if not copy_rows(damaged, new, table, condition):
                    broken.add(table)
        reserve_ids(new, highest)
    migrate(new)
    return Salvaged(listed, broken)


def readable(damaged: Connection, query: str) -> list[Row] | None:
    try:
        return rows_of(query, damaged)
    except FAILURES:
        return None


def listed_games(damaged: Connection) -> set[int] | None:
    """Return the games' ids, from the table or from any index of it that is whole."""
    lists = [readable(damaged, f"SELECT id FROM games {each}") for each in LISTS_OF_GAMES]
    whole = [rows for rows in lists if rows is not None]
    return {row[0] for rows in whole for row in rows if type(row[0]) is int} if whole else None


def highest_known_id(damaged: Connection) -> int:
    known = [0]
    with suppress(*FAILURES):
        known.append(highest_id(damaged))
    for table, key in GAME_TABLES.items():
        known += [row[0] for row in readable(damaged, f"SELECT max({key}) FROM {table}") or ()]
    return max(each for each in known if type(each) is int and each < 2**53)


def copy_rows(damaged: Connection, new: Connection, table: str, condition: str) -> bool:
    """Copy what can be read of the rows that meet the condition. Return whether that was all."""
    rows = readable(damaged, f"SELECT * FROM {table} WHERE {condition}")
    is_whole = rows is not None
    if rows is None:
        rows = [row for way in ("ASC", "DESC") for row in walk(damaged, table, condition, way)]
    (columns,) = new.execute("SELECT count(*) FROM pragma_table_info(?)", [table]).fetchone()
    insert_rows(new, table, [row for row in rows if len(row) == columns])
    return is_whole


def walk(damaged: Connection, table: str, condition: str, way: str) -> list[Row]:
    """Return the rows from one end up to the first damaged page."""
    key = {"turns": "number", "bookmarks": "moves"}.get(table, "rowid")
    rows: dict[int, Row] = {}
    beyond = "1"
    while found := readable(
        damaged,
        f"SELECT {key}, * FROM {table} WHERE {condition} AND {beyond} ORDER BY {key} {way} LIMIT 1",
    ):
        place, *row = found[0]
        if type(place) is not int or place in rows:
            break
        rows[place], beyond = tuple(row), f"{key} {'>' if way == 'ASC' else '<'} {place}"
    return list(rows.values())
