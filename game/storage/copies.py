"""The automatic copies of the store: one for each of the last few days of play.

Each is a store itself. Today's is made from the latest one, by adding the games that changed. So
it is quick, and a game that has been copied once is safe from later damage to the original.
"""

import shutil
import sqlite3
from collections.abc import Callable
from contextlib import closing, suppress
from datetime import date
from functools import partial
from pathlib import Path
from typing import Any

from game.storage.connections import FAILURES, connect_to_draft
from game.storage.files import draft_of
from game.storage.game_tables import delete_game
from game.storage.migrations import migrate
from game.storage.rows import (
    GAME_TABLES,
    Row,
    check_list_of_games,
    highest_id,
    in_parts,
    insert_rows,
    reserve_ids,
    rows_of,
    rows_of_game,
    table_names,
)

DAYS_KEPT = 4
MOST_MOVES = 2_000_000  # in one copy, which is then about 45 MB
MOVES_FOR_A_GAME = 30  # what a game's own rows weigh
VERSION = "id, revision, last_play"  # the last two change whenever a game is written
LENGTH = "(SELECT coalesce(max(number) + 1, 0) FROM turns WHERE game = id)"  # undone moves too

Read = Callable[[Callable[[sqlite3.Connection], Any]], Any]  # runs one transaction on the store


def copies_of(store: Path) -> list[Path]:
    """Return the store's copies, the latest first. Each is named for its day."""
    return sorted(store.with_name("copies").glob("????-??-??.sqlite"), reverse=True)


def update_copy(store: Path, read: Read, day: date) -> None:
    """Make or renew the day's copy, and delete the oldest ones."""
    read(check_list_of_games)  # or a game that is lost would pass for one that was deleted
    if not read(highest_id):
        return
    path = store.with_name("copies") / f"{day}.sqlite"
    path.parent.mkdir(exist_ok=True)
    with draft_of(path) as draft:
        start_from_latest(store, draft)
        with closing(connect_to_draft(draft)) as copy:
            migrate(copy)
            copy.execute("BEGIN")
            copy_games(read, copy)
            copy_other_tables(read, copy)
            copy.commit()
        draft.replace(path)
    for old in [each for each in copies_of(store) if each != path][DAYS_KEPT - 1 :]:
        old.unlink(missing_ok=True)


def start_from_latest(store: Path, draft: Path) -> None:
    """Fill the draft with the latest copy, if there is one and it is sound."""
    with suppress(*FAILURES, IndexError):
        shutil.copyfile(copies_of(store)[0], draft)
        with closing(connect_to_draft(draft)) as copy:
            if copy.execute("PRAGMA quick_check").fetchone() == ("ok",):
                return
    draft.unlink(missing_ok=True)


def wanted_games(read: Read) -> dict[int, Row]:
    """Return the versions of the games that fit, by id: the player's own first, latest first."""
    columns = f"{VERSION}, {LENGTH}, coalesce(last_hand_play + 0, 0), id FROM games"
    games = in_parts(lambda query: read(partial(rows_of, query)), columns)
    wanted, room = {}, MOST_MOVES
    for game_id, *version, moves, _, _ in sorted(games, key=lambda game: game[-2:], reverse=True):
        if moves + MOVES_FOR_A_GAME <= room:
            wanted[game_id], room = tuple(version), room - moves - MOVES_FOR_A_GAME
    return wanted


def copy_games(read: Read, copy: sqlite3.Connection) -> None:
    missing = wanted_games(read)
    for game_id, *version in rows_of(f"SELECT {VERSION} FROM games", copy):
        if missing.get(game_id) == tuple(version):
            del missing[game_id]
        else:
            delete_game(copy, game_id)
    for game_id in missing:
        for table, rows in read(partial(rows_of_game, game_id)).items():
            insert_rows(copy, table, rows)
    reserve_ids(copy, read(highest_id))


def copy_other_tables(read: Read, copy: sqlite3.Connection) -> None:
    for table in set(table_names(copy)) - set(GAME_TABLES):
        copy.execute(f"DELETE FROM {table}")
        insert_rows(copy, table, read(partial(rows_of, f"SELECT * FROM {table}")))
