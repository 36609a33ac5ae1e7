"""What is stored: games with their turns, best scores and settings."""

import json
import secrets
import time
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path
from sqlite3 import Connection
from typing import Any, NamedTuple
from weakref import WeakKeyDictionary

from game.block import Direction
from game.board import Board, Tile
from game.database import Database
from game.files import data_folder
from game.state import Game, Step

GAME_IDS = range(1, 2**63)


class Summary(NamedTuple):
    id: int
    score: int
    moves: int
    board: Board
    practice: bool
    played_at: float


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


class Store:
    """Safe between windows. Failures leave a notice and never stop the game."""

    def __init__(self, folder: Path | None = None) -> None:
        self._database = Database((folder or data_folder()) / "games.sqlite")
        self._saved: WeakKeyDictionary[Game, Saved] = WeakKeyDictionary()

    def close(self) -> None:
        self._database.close()

    def take_notice(self) -> str | None:
        notice, self._database.notice = self._database.notice, None
        return notice

    def save(self, game: Game, by_hand: bool = True) -> None:
        """Write what changed. Only a game played `by_hand` becomes the one to resume."""
        saved = self._saved.setdefault(game, Saved())
        if written := self._database.write(lambda sql: write_game(sql, game, saved, by_hand)):
            saved.id, saved.revision, shared = written
            saved.steps[shared:] = game.steps[shared:]

    def load(self, game_id: int) -> Game | None:
        try:
            found = self._database.read(lambda sql: read_game(sql, game_id))
        except (ValueError, TypeError):
            self._database.notice = f"Game {game_id} is damaged and cannot be opened."
            return None
        if found is None:
            return None
        game, revision = found
        self._saved[game] = Saved(game_id, revision, game.steps.copy())
        return game

    def delete(self, game_id: int) -> None:
        def work(sql: Connection) -> object:
            sql.execute("DELETE FROM turns WHERE game = ?", [game_id])
            return sql.execute("DELETE FROM games WHERE id = ?", [game_id])

        self._database.write(work)

    def history(self) -> list[Summary]:
        """Last played first."""
        return self._summaries("ORDER BY last_play DESC")

    def last_played(self) -> Summary | None:
        """The game that the player last moved in; never one only watched."""
        found = self._summaries("WHERE last_hand_play > 0 ORDER BY last_hand_play DESC LIMIT 1")
        return found[0] if found else None

    def best(self, size: int) -> int:
        found = self._select("SELECT score FROM bests WHERE size = ?", size)
        return int(found[0][0]) if found else 0

    def settings(self) -> dict[str, str]:
        return dict(self._select("SELECT name, value FROM settings"))

    def set_setting(self, name: str, value: str) -> None:
        statement = "INSERT OR REPLACE INTO settings VALUES (?, ?)"
        self._database.write(lambda sql: sql.execute(statement, [name, value]))

    def version_mark(self) -> object:
        """Changes when another window has written."""
        return self._select("PRAGMA data_version")

    def _select(self, query: str, *values: object) -> list[Any]:
        return self._database.read(lambda sql: sql.execute(query, values).fetchall()) or []

    def _summaries(self, order: str) -> list[Summary]:
        query = f"SELECT id, score, moves, board, practice, played_at FROM games {order}"
        summaries = []
        for game_id, score, moves, board, practice, when in self._select(query):
            try:
                summaries.append(
                    Summary(game_id, score, moves, board_from(board), bool(practice), when)
                )
            except (ValueError, TypeError):
                self._database.notice = f"Game {game_id} is damaged and is not listed."
        return summaries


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
    sql.execute("DELETE FROM turns WHERE game = ? AND number >= ?", [game_id, shared])
    sql.executemany(
        "INSERT INTO turns VALUES (?, ?, ?, ?, ?, ?)",
        (
            (game_id, number, direction.value, *tile.cell, tile.value)
            for number, (direction, tile) in enumerate(game.steps[shared:], shared)
        ),
    )
    if not game.practice:
        sql.execute(
            "INSERT INTO bests VALUES (?, ?) "
            "ON CONFLICT (size) DO UPDATE SET score = max(score, excluded.score)",
            [game.board.size, game.score],
        )
    return game_id, revision, shared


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
