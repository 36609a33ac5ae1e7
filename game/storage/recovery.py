"""Replaces a damaged store with all that can be saved of it, and of its automatic copies."""

import secrets
import shutil
import time
from collections import Counter
from collections.abc import Iterator
from contextlib import ExitStack, closing, suppress
from enum import Enum, auto
from functools import partial
from pathlib import Path
from sqlite3 import SQLITE_BUSY, Connection

from game.seeds import draw_seed
from game.state import BOOKMARK_EVERY, Game
from game.storage.connections import (
    FAILURES,
    connect,
    connect_to_draft,
    error_code,
    patiently,
    read_only_view,
)
from game.storage.copies import copies_of
from game.storage.files import draft_of, file_id
from game.storage.game_tables import (
    BEST_TABLES,
    TABLES_BY_GAME,
    board_from,
    read_game,
    step_parts,
    write_results,
    write_turns,
)
from game.storage.journal import write_count
from game.storage.rows import GAME_TABLES, Row, highest_id, insert_rows, reserve_ids, rows_of_game
from game.storage.salvage import readable, salvage
from game.storage.summaries import COLUMNS, TABLES, summary_from
from game.storage.trouble import DamageReport

GameRows = dict[str, list[Row]]  # by table


class Fate(Enum):
    """What became of a game."""

    WHOLE = auto()
    EARLIER = auto()  # it is as an automatic copy had it
    POSITION = auto()  # its board and score are kept, but not the moves that led there
    LOST = auto()


PROGRESS_TABLES = {
    "settings",
    "names",
    "lessons_done",
    "puzzles",
    "races",
    "beaten",
    *BEST_TABLES.values(),
}


def recover(path: Path, damaged_file: object, suspect: int | None, patience: float) -> None:
    """Put a repaired store in the place of the one with that `file_id`, and keep that beside it.

    The game with the id `suspect` is replayed from its start, which would take too long for all.
    """
    aside = path.with_name(f"damaged-{time.time_ns()}.sqlite")
    with draft_of(path) as draft:
        writes, was_empty = write_count(path), not path.stat().st_size
        with closing(connect(path)) as damaged, closing(connect_to_draft(draft)) as new:
            keep_writers_out(damaged, patience)
            if file_id(path) != damaged_file:  # another window was quicker
                return
            report = rebuild(damaged, new, copies_of(path), suspect)
            report = report._replace(kept_as="" if was_empty else aside.name)
            new.execute("UPDATE store SET damage_report = ?", [report.as_json()])
        with draft_of(path) as kept:
            shutil.copyfile(path, kept)
            if (file_id(path), write_count(path)) != (damaged_file, writes):
                return  # or we would lose a write
            if not was_empty:
                kept.replace(aside)
            draft.replace(path)


def keep_writers_out(damaged: Connection, patience: float) -> None:
    try:
        patiently(partial(damaged.execute, "BEGIN IMMEDIATE"), patience)
    except FAILURES as error:  # if the damage prevents this, it prevents their writing too
        if error_code(error) == SQLITE_BUSY:
            raise


def rebuild(
    damaged: Connection, new: Connection, copy_paths: list[Path], suspect: int | None
) -> DamageReport:
    """Fill the new store, and return what has been saved."""
    listed, broken_tables = salvage(damaged, new)
    with ExitStack() as opened, new:
        copies = []
        for copy_path in copy_paths:
            with suppress(*FAILURES):
                copies.append(opened.enter_context(closing(read_only_view(copy_path))))
        new.execute("BEGIN")
        for copy in copies[:1]:
            with suppress(*FAILURES):
                reserve_ids(new, highest_id(copy))
            for table in broken_tables - GAME_TABLES.keys():
                insert_rows(new, table, readable(copy, f"SELECT * FROM {table}") or [])
        ids = listed
        if ids is None:
            sources = [new, *copies[:1]]
            ids = {row[0] for sql in sources for row in readable(sql, "SELECT id FROM games") or ()}
        fates = Counter(recover_game(new, copies, each, each == suspect) for each in sorted(ids))
        for table in TABLES_BY_GAME:
            new.execute(f"DELETE FROM {table} WHERE game NOT IN (SELECT id FROM games)")
    return DamageReport(
        whole=fates[Fate.WHOLE],
        earlier=fates[Fate.EARLIER],
        position=fates[Fate.POSITION],
        lost=fates[Fate.LOST],
        knows_all_games=listed is not None,
        is_progress_damaged=bool(broken_tables & PROGRESS_TABLES),
        has_copy=bool(copies),
    )


def recover_game(new: Connection, copies: list[Connection], game_id: int, is_suspect: bool) -> Fate:
    """Leave the best version of the game that can be had in the new store."""
    if not is_suspect and keep_if_whole(new, game_id):
        return Fate.WHOLE
    own, earlier = rows_of_game(game_id, new), list(versions_in(copies, game_id))
    mixes = [own["turns"]]
    for each in earlier:  # of two turns with the same number, the first is used
        mixes += [own["turns"] + each["turns"], each["turns"] + own["turns"]]
    if any(try_version(new, game_id, own["games"], turns) for turns in mixes):
        return Fate.WHOLE
    position = position_only(new, game_id, own["games"])
    for each in earlier:
        if try_version(new, game_id, each["games"], each["turns"]):
            insert_rows(new, "games", [(None, *row[1:]) for row in position])  # with a new id
            return Fate.EARLIER
    new.execute("DELETE FROM races WHERE game = ?", [game_id])  # a position has a new seed
    return Fate.POSITION if try_version(new, game_id, position, []) else Fate.LOST


def versions_in(copies: list[Connection], game_id: int) -> Iterator[GameRows]:
    for copy in copies:
        with suppress(*FAILURES):
            yield rows_of_game(game_id, copy)


def try_version(new: Connection, game_id: int, games: list[Row], turns: list[Row]) -> bool:
    """Put these rows in the game's place. Keep them, and return True, if they make a whole game."""
    remove_rows(new, game_id)
    insert_rows(new, "games", games)
    insert_rows(new, "turns", turns)
    with suppress(ValueError, TypeError):
        write_turns(new, game_id, replayed(new, game_id), 0)
    if not (is_whole := keep_if_whole(new, game_id)):
        remove_rows(new, game_id)
    return is_whole


def remove_rows(new: Connection, game_id: int) -> None:
    for table, key in GAME_TABLES.items():
        new.execute(f"DELETE FROM {table} WHERE {key} = ?", [game_id])


def replayed(new: Connection, game_id: int) -> Game:
    """Play the game's turns for as long as they follow the rules. That renews its bookmarks."""
    query = "SELECT start, start_score, fours FROM games WHERE id = ?"
    start, start_score, fours = new.execute(query, [game_id]).fetchone()
    game = Game(board_from(start, fours), start_score=start_score)
    with suppress(ValueError, TypeError):
        for _, number, *turn in rows_of_game(game_id, new)["turns"]:
            if number != game.moves or not game.move(*step_parts(game.start.size, *turn)):
                break
    return game


def position_only(new: Connection, game_id: int, games: list[Row]) -> list[Row]:
    """Return the game's row, changed to start from its last board, if that much is sound."""
    remove_rows(new, game_id)
    insert_rows(new, "games", games)
    new.execute(
        "UPDATE games SET start = board, start_score = score, moves = 0, seed = ?, revision = ? "
        "WHERE id = ?",
        [draw_seed(), secrets.randbits(62), game_id],
    )
    return rows_of_game(game_id, new)["games"] if keep_if_whole(new, game_id) else []


def keep_if_whole(new: Connection, game_id: int) -> bool:
    """Return whether the game opens. If so, restore the results that outlast it."""
    try:
        summary_from(new.execute(f"SELECT {COLUMNS} {TABLES} WHERE id = ?", [game_id]).fetchone())
        found = read_game(new, game_id)
    except (ValueError, TypeError):
        return False
    if not found or len((game := found[0]).bookmarks) != len(game.steps) // BOOKMARK_EVERY + 1:
        return False
    write_results(new, game_id, game)
    return True
