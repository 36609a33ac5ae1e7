"""Writes a game to the store's tables, and reads it back."""

import json
import secrets
import time
from datetime import date
from functools import cache
from sqlite3 import Connection
from typing import NamedTuple

from game.block import Direction
from game.board import Board, Tile
from game.errors import DamagedGameError
from game.state import BOOKMARK_EVERY, Game, Step

BEST_TABLES = {False: "bests", True: "bests_with_help"}  # by whether it was with help


class Saved(NamedTuple):
    """How a game that is in memory stood when it was last written or read."""

    id: int
    revision: int
    steps: list[Step]
    moves: int
    by_hand: bool  # whether the player has ever moved in it

    def steps_shared_with(self, game: Game) -> int:
        # Steps only change at the end, so all before the last one in common are the same too.
        count = min(len(self.steps), len(game.steps))
        while count and self.steps[count - 1] is not game.steps[count - 1]:
            count -= 1
        return count


class Written(NamedTuple):
    id: int
    revision: int
    shared: int  # how many of the game's steps were there already


def is_current(sql: Connection, saved: Saved) -> bool:
    """Return whether the game is still as we left it: no other window changed or deleted it."""
    query = "SELECT 1 FROM games WHERE id = ? AND revision = ?"
    return sql.execute(query, [saved.id, saved.revision]).fetchone() is not None


def write_game(sql: Connection, game: Game, saved: Saved, by_hand: bool) -> Written:
    game_id, shared = saved.id, saved.steps_shared_with(game)
    is_same = shared == len(game.steps) == len(saved.steps) and game.moves == saved.moves
    revision = saved.revision if is_same else secrets.randbits(62)
    if not is_current(sql, saved):
        # New, or another window changed or deleted it first: ours goes on under a new id.
        inserted = sql.execute(
            "INSERT INTO games (start, start_score, seed, practice, revision, moves, win_shown, "
            "board, score, last_play, played_at) VALUES (?, ?, ?, ?, 0, 0, 0, '', 0, 0, 0)",
            [json.dumps(game.start.rows), game.start_score, game.seed, game.practice],
        )
        game_id, shared, revision = inserted.lastrowid or 0, 0, secrets.randbits(62)
    # Asked in the transaction that writes, so that only one of two windows gets the first try.
    if game.day and has_other_first_try(sql, game.day, game_id):
        game.note_other_first_try()
    (order,) = sql.execute("SELECT max(last_play) + 1 FROM games").fetchone()
    state = [game.seed, game.moves, game.win_shown, json.dumps(game.board.rows), game.score]
    sql.execute(
        "UPDATE games SET seed = ?, moves = ?, win_shown = ?, board = ?, score = ?, revision = ?, "
        "practice = ?, last_play = ?, last_hand_play = coalesce(?, last_hand_play), played_at = ? "
        "WHERE id = ?",
        [*state, revision, game.practice, order, order if by_hand else None, time.time(), game_id],
    )
    write_turns(sql, game_id, game, shared)
    details = [game_id, game.seconds, game.ai, game.counts_for_best_with_help]
    sql.execute("REPLACE INTO details VALUES (?, ?, ?, ?)", details)
    if game.counts_for_best or game.counts_for_best_with_help:
        write_best(sql, BEST_TABLES[game.counts_for_best_with_help], game.board.size, game.score)
    if game.is_first_try:
        sql.execute("INSERT OR IGNORE INTO first_tries VALUES (?, ?)", [str(game.day), game_id])
    return Written(game_id, revision, shared)


def has_other_first_try(sql: Connection, day: date, game_id: int) -> bool:
    query = "SELECT 1 FROM first_tries WHERE day = ? AND game != ?"
    return sql.execute(query, [str(day), game_id]).fetchone() is not None


def write_best(sql: Connection, table: str, size: int, score: int) -> None:
    sql.execute(
        f"INSERT INTO {table} VALUES (?, ?) "
        "ON CONFLICT (size) DO UPDATE SET score = max(score, excluded.score)",
        [size, score],
    )


def write_turns(sql: Connection, game_id: int, game: Game, shared: int) -> None:
    sql.execute("DELETE FROM turns WHERE game = ? AND number >= ?", [game_id, shared])
    sql.executemany(
        "INSERT INTO turns VALUES (?, ?, ?, ?, ?, ?)",
        (
            (game_id, number, direction.value, *tile.cell, tile.value)
            for number, (direction, tile) in enumerate(game.steps[shared:], shared)
        ),
    )
    sql.execute("DELETE FROM bookmarks WHERE game = ? AND moves > ?", [game_id, shared])
    kept = shared // BOOKMARK_EVERY + 1
    for number, (board, score) in enumerate(game.bookmarks[kept:], kept):
        bookmark = [game_id, number * BOOKMARK_EVERY, json.dumps(board.rows), score]
        sql.execute("INSERT INTO bookmarks VALUES (?, ?, ?, ?)", bookmark)


def delete_game(sql: Connection, game_id: int) -> object:
    for table in ("turns", "bookmarks", "reviews", "details", "names"):
        sql.execute(f"DELETE FROM {table} WHERE game = ?", [game_id])
    sql.execute("DELETE FROM practice_copies WHERE ? IN (game, real_game)", [game_id])
    return sql.execute("DELETE FROM games WHERE id = ?", [game_id])


def read_game(sql: Connection, game_id: int) -> tuple[Game, Saved, int | None] | None:
    """Return the game, how it is saved, and its real game's id. Raise as `board_from` does."""
    found = sql.execute(
        "SELECT revision, last_hand_play, real_game, start, start_score, seed, practice, moves, "
        "win_shown FROM games LEFT JOIN practice_copies ON game = id WHERE id = ?",
        [game_id],
    ).fetchone()
    if found is None:
        return None
    revision, hand_play, real_game, start, start_score, seed, practice, moves, win_shown = found
    game = Game(board_from(start), seed, start_score=start_score, practice=bool(practice))
    query = "SELECT seconds, ai, counts_for_best_with_help FROM details WHERE game = ?"
    for seconds, ai, counts in sql.execute(query, [game_id]):
        game.seconds, game.ai = float(seconds), str(ai)
        game.counts_for_best_with_help = bool(counts)
    turns = sql.execute(
        "SELECT direction, tile_row, tile_column, tile_value FROM turns "
        "WHERE game = ? ORDER BY number",
        [game_id],
    )
    size = game.start.size
    game.steps = [Step(*step_parts(size, *turn)) for turn in turns]
    query = "SELECT board, score FROM bookmarks WHERE game = ? ORDER BY moves"
    game.bookmarks += [(board_from(text), int(n)) for text, n in sql.execute(query, [game_id])]
    if moves not in range(len(game.steps) + 1) or {b.size for b, _ in game.bookmarks} != {size}:
        raise DamagedGameError("its parts do not fit")
    # Only the turns since the last bookmark are replayed now. The rest are checked when needed.
    game.moves, game.win_shown = moves, bool(win_shown)
    game.board, game.score = game.position_after(moves)
    board, score = sql.execute("SELECT board, score FROM games WHERE id = ?", [game_id]).fetchone()
    if (game.board, game.score) != (board_from(board), score):
        raise DamagedGameError("its turns do not lead to its board")
    return game, Saved(game_id, revision, game.steps.copy(), moves, bool(hand_play)), real_game


@cache  # a long game holds the same few hundred steps
def step_parts(size: int, move: str, row: int, column: int, value: int) -> tuple[Direction, Tile]:
    if row not in range(size) or column not in range(size) or value not in (2, 4):
        raise DamagedGameError("a turn has no such tile")
    return Direction(move), Tile((row, column), value)


def board_from(text: str) -> Board:
    """Return the board in a stored JSON text. Raise ValueError or TypeError if it is damaged."""
    # Not Board.from_rows, because play can merge tiles past the largest that may be typed.
    rows = tuple(tuple(map(int, row)) for row in json.loads(text))
    tiles = {tile for row in rows for tile in row} - {0}
    if {len(row) for row in rows} != {len(rows)} or any(t < 2 or t & t - 1 for t in tiles):
        raise DamagedGameError("a board is not a square of tiles")
    return Board(rows)
