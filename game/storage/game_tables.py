"""A game to and from its rows in the store."""

import json
import secrets
import time
from dataclasses import dataclass, field
from functools import cache
from sqlite3 import Connection

from game.block import Direction
from game.board import Board, Tile
from game.state import BOOKMARK_EVERY, Game, Step


@dataclass
class Saved:
    """What the store holds of a game in memory."""

    id: int = 0
    revision: int = 0
    steps: list[Step] = field(default_factory=list)

    def steps_shared_with(self, game: Game) -> int:
        # Steps only change at the end, so the last one in common vouches for all before it.
        count = min(len(self.steps), len(game.steps))
        while count and self.steps[count - 1] is not game.steps[count - 1]:
            count -= 1
        return count


def write_game(sql: Connection, game: Game, saved: Saved, by_hand: bool) -> tuple[int, int, int]:
    """Returns the game's id, its new revision, and how many of its steps were there already."""
    game_id, shared = saved.id, saved.steps_shared_with(game)
    ours = "SELECT 1 FROM games WHERE id = ? AND revision = ?"
    if not sql.execute(ours, [saved.id, saved.revision]).fetchone():
        # New, or another window changed or deleted it first: ours goes on under a new id.
        inserted = sql.execute(
            "INSERT INTO games VALUES (NULL, 0, ?, ?, ?, ?, 0, 0, '', 0, 0, NULL, 0)",
            [json.dumps(game.start.rows), game.start_score, game.seed, game.practice],
        )
        game_id, shared = inserted.lastrowid or 0, 0
    revision = secrets.randbits(62)
    (order,) = sql.execute("SELECT max(last_play) + 1 FROM games").fetchone()
    state = [game.moves, game.win_shown, json.dumps(game.board.rows), game.score]
    sql.execute(
        "UPDATE games SET moves = ?, win_shown = ?, board = ?, score = ?, revision = ?, "
        "last_play = ?, last_hand_play = coalesce(?, last_hand_play), played_at = ? WHERE id = ?",
        [*state, revision, order, order if by_hand else None, time.time(), game_id],
    )
    write_turns(sql, game_id, game, shared)
    if not game.practice:
        sql.execute(
            "INSERT INTO bests VALUES (?, ?) "
            "ON CONFLICT (size) DO UPDATE SET score = max(score, excluded.score)",
            [game.board.size, game.score],
        )
    return game_id, revision, shared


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


def read_game(sql: Connection, game_id: int) -> tuple[Game, int] | None:
    found = sql.execute(
        "SELECT revision, start, start_score, seed, practice, moves, win_shown, board, score "
        "FROM games WHERE id = ?",
        [game_id],
    ).fetchone()
    if found is None:
        return None
    revision, start, start_score, seed, practice, moves, win_shown, board, score = found
    game = Game(board_from(start), seed, start_score=start_score, practice=bool(practice))
    turns = sql.execute(
        "SELECT direction, tile_row, tile_column, tile_value FROM turns "
        "WHERE game = ? ORDER BY number",
        [game_id],
    )
    game.steps = [Step(*step_parts(*turn)) for turn in turns]
    if not 0 <= moves <= len(game.steps):
        raise ValueError("turns are missing")
    query = "SELECT board, score FROM bookmarks WHERE game = ? ORDER BY moves"
    game.bookmarks += [(board_from(text), points) for text, points in sql.execute(query, [game_id])]
    game.moves, game.board, game.score = moves, board_from(board), score
    game.win_shown = bool(win_shown)
    return game, revision


@cache  # a long game holds the same few hundred steps
def step_parts(direction: str, row: int, column: int, value: int) -> tuple[Direction, Tile]:
    return Direction(direction), Tile((row, column), value)


def board_from(text: str) -> Board:
    rows = tuple(tuple(map(int, row)) for row in json.loads(text))
    if {len(row) for row in rows} != {len(rows)}:
        raise ValueError("not a square")
    return Board(rows)
