"""What is stored: games with their turns, best scores and settings."""

from pathlib import Path
from sqlite3 import Connection
from typing import Any, NamedTuple
from weakref import WeakKeyDictionary

from game.board import Board
from game.state import Game
from game.storage.database import Database
from game.storage.files import data_folder
from game.storage.game_tables import Saved, board_from, read_game, write_game

GAME_IDS = range(1, 2**63)


class Summary(NamedTuple):
    id: int
    score: int
    moves: int
    board: Board
    practice: bool
    played_at: float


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
            sql.execute("DELETE FROM bookmarks WHERE game = ?", [game_id])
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
