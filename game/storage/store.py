"""The store: games with their turns and reviews, best scores, settings and what was learned."""

import json
from collections.abc import Iterable
from contextlib import suppress
from datetime import date
from pathlib import Path
from sqlite3 import Connection
from typing import Any, NamedTuple
from weakref import WeakKeyDictionary

from game.board import Board
from game.state import Game
from game.storage.database import Database
from game.storage.files import data_folder
from game.storage.game_tables import (
    BEST_TABLES,
    Saved,
    Written,
    board_from,
    delete_game,
    is_current,
    read_game,
    write_best,
    write_game,
)
from game.storage.summaries import BOARD_SIZE, QUERY, TABLES, StoredReview, Summary, summary_from

GAME_IDS = range(1, 2**63)
LONG_WAIT = 5.0  # seconds for another process's lock, where no window is kept waiting
SHORT_WAIT = 0.05

Row = tuple[Any, ...]


class Puzzle(NamedTuple):
    board: Board
    is_own: bool  # whether it comes from the player's own game
    tries: int = 0
    misses: int = 0
    due: int | None = 0  # after this many tries of any puzzle; None once it is learned


class Store:
    """Keeps what it is given, in a file that several windows may share.

    No method raises: what cannot be written waits for `write_pending`, and `take_notice` says why.
    Lists of games start with the one that was played last.
    """

    def __init__(self, folder: Path | None = None, lock_seconds: float = LONG_WAIT) -> None:
        self._lock_seconds = lock_seconds
        self._database = Database((folder or data_folder()) / "games.sqlite", lock_seconds)
        self._saved: WeakKeyDictionary[Game, Saved] = WeakKeyDictionary()  # the latest last
        self._unsaved: dict[Game, bool] = {}  # with whether it was played by hand
        self._unsaved_rows: dict[tuple[str, object], Row] = {}  # by table and key
        self._bests: dict[tuple[str, int], int] = {}  # as last read, by table and size
        self._unsaved_bests: dict[tuple[str, int], int] = {}
        self._files_lost = self._database.files_lost
        self._failure_told = False

    def close(self) -> None:
        """Try once more to write what is unsaved, with the long wait, and release the file."""
        self._database.lock_seconds = LONG_WAIT
        self._database.look_for_file()
        self.write_pending()
        self._database.close()

    @property
    def unsaved_cause(self) -> str | None:
        """The reason why some moves are not stored, or None if all are."""
        return self._database.failure if self._unsaved else None

    @property
    def is_failing(self) -> bool:
        return self._database.failure is not None

    def take_notice(self) -> str | None:
        """Return a message about trouble that the player has not been told of yet."""
        notice, self._database.notice = self._database.notice, None
        failure = self._database.failure
        if failure and not (notice or self._failure_told):
            notice, self._failure_told = f"Games cannot be saved for now: {failure}.", True
        return notice

    def save(self, game: Game, by_hand: bool = True) -> None:
        """Write what changed. Only a game played `by_hand` becomes the one to resume."""
        if game.real_game and game.real_game not in self._saved:
            self._unsaved.setdefault(game.real_game, False)
        self._unsaved[game] = self._unsaved.pop(game, False) or by_hand
        self.write_pending()

    def write_pending(self) -> None:
        """Try to write all that is not stored, in one transaction."""
        self._resave_if_file_lost()
        if not (self._unsaved or self._unsaved_rows):
            return
        written = self._database.write(self._write_unsaved)
        if written is None:
            self._database.lock_seconds = 0  # one wait is enough to know
            return
        for game, (game_id, revision, shared) in written.items():
            by_hand = self.is_played_by_hand(game)
            steps = self._saved.pop(game).steps if game in self._saved else []
            steps[shared:] = game.steps[shared:]
            self._saved[game] = Saved(game_id, revision, steps, game.moves, by_hand)
        self._unsaved, self._unsaved_rows, self._unsaved_bests = {}, {}, {}
        self._database.lock_seconds, self._failure_told = self._lock_seconds, False

    def _write_unsaved(self, sql: Connection) -> dict[Game, Written]:
        self._resave_if_file_lost()
        new = Saved(0, 0, [], 0, False)
        written = {
            game: write_game(sql, game, self._saved.get(game, new), by_hand)
            for game, by_hand in self._unsaved.items()
        }
        for game, entry in written.items():
            if game.real_game:
                real = written.get(game.real_game) or self._saved[game.real_game]
                sql.execute(
                    "REPLACE INTO practice_copies SELECT ?, id FROM games WHERE id = ?",
                    [entry.id, real.id],
                )
        for (table, _), row in self._unsaved_rows.items():
            sql.execute(f"REPLACE INTO {table} VALUES ({', '.join('?' * len(row))})", row)
        for (table, size), score in self._unsaved_bests.items():
            write_best(sql, table, size, score)
        return written

    def _resave_if_file_lost(self) -> None:
        """Mark all that is in memory as unsaved, if the file was deleted or set aside."""
        if self._files_lost != self._database.files_lost:
            self._files_lost, self._unsaved_bests = self._database.files_lost, self._bests.copy()
            games = [game for game in self._saved if game not in self._unsaved] + [*self._unsaved]
            self._unsaved = {game: self.is_played_by_hand(game) for game in games}

    def has(self, game: Game) -> bool:
        return game in self._saved or game in self._unsaved

    def is_played_by_hand(self, game: Game) -> bool:
        return self._unsaved.get(game, False) or (game in self._saved and self._saved[game].by_hand)

    def load(self, game_id: int) -> Game | None:
        """Return a stored game. A practice copy comes with its real game, if that still exists."""
        game, real_id = self._load_alone(game_id)
        if game and real_id:
            game.real_game = self._load_alone(real_id)[0]
            self._saved[game] = self._saved.pop(game)
        return game

    def reload_if_changed(self, game: Game) -> Game:
        """Return the game as another window has left it, unless this one has unsaved moves."""
        saved = None if game in self._unsaved else self._saved.get(game)
        if saved and self._database.read(lambda sql: is_current(sql, saved)) is False:
            return self.load(saved.id) or game
        return game

    def _load_alone(self, game_id: int) -> tuple[Game | None, int | None]:
        try:
            found = self._database.read(lambda sql: read_game(sql, game_id))
        except (ValueError, TypeError):
            self._database.notice = f"Game {game_id} is damaged and cannot be opened."
            return None, None
        if found is None:
            return None, None
        game, saved, real_id = found
        self._saved[game] = saved
        return game, real_id

    def delete(self, game_id: int) -> bool:
        return self._database.write(lambda sql: delete_game(sql, game_id)) is not None

    def history(self) -> list[Summary]:
        return self._summaries("ORDER BY last_play DESC")

    def revisions(self) -> dict[int, Row]:
        """Return, by id, a value that changes when the game's summary does. This is quick."""
        found = self._select(
            f"SELECT id, games.revision, played_at, reviews.revision, judge_version, name {TABLES}"
            "ORDER BY last_play DESC"
        )
        return {row[0]: row[1:] for row in found}

    def last_played(self, size: int | None = None) -> Summary | None:
        """Return the game that the player last moved in, and never one that was only watched."""
        return next(iter(self.played_by_hand(1, size)), None)

    def played_by_hand(self, most: int, size: int | None = None) -> list[Summary]:
        condition = f"{BOARD_SIZE} = {size:d}" if size else "1"
        return self._summaries(
            f"WHERE last_hand_play > 0 AND {condition} ORDER BY last_hand_play DESC LIMIT {most:d}"
        )

    def real_games(self, most: int, size: int) -> list[Summary]:
        condition = f"NOT practice AND {BOARD_SIZE} = {size:d}"
        return self._summaries(f"WHERE {condition} ORDER BY last_play DESC LIMIT {most:d}")

    def practice_with_seed_of(self, game: Game) -> list[Summary]:
        """Return the practice games with the same seed and size that were played by hand."""
        same = f"seed = {game.seed:d} AND {BOARD_SIZE} = {game.board.size:d}"
        return self._summaries(
            f"WHERE practice AND last_hand_play > 0 AND {same} ORDER BY last_play DESC"
        )

    def summaries(self, ids: Iterable[int]) -> list[Summary]:
        return self._summaries(f"WHERE id IN ({', '.join(f'{each:d}' for each in ids)})")

    def summary(self, game_id: int) -> Summary | None:
        return next(iter(self.summaries([game_id])), None)

    def summary_of(self, game: Game) -> Summary | None:
        """Return the game's summary, or None unless the store has the game just as it is now."""
        saved = None if game in self._unsaved else self._saved.get(game)
        found = self.summary(saved.id) if saved else None
        return found if found and saved and found.revision == saved.revision else None

    def keep_review(self, game: Summary, review: StoredReview) -> None:
        self._put("reviews", game.id, game.revision, *review[:-1], json.dumps(review.habits))

    def best(self, size: int, with_help: bool = False) -> int:
        key = BEST_TABLES[with_help], size
        found = self._select(f"SELECT CAST(score AS INTEGER) FROM {key[0]} WHERE size = ?", size)
        self._bests[key] = max(found[0][0] if found else 0, self._bests.get(key, 0))
        return self._bests[key]

    def keep_name(self, game: Summary, name: str) -> None:
        """Name a game. A real game and its copies share one name."""
        self._put("names", game.real_game or game.id, name)

    def keep_seconds(self, game: Game) -> None:
        """Write the time alone. Saving the game would make it the one that was played last."""
        if stored := self.summary_of(game):
            self._put("details", stored.id, game.seconds, game.ai, game.counts_for_best_with_help)

    def settings(self) -> dict[str, str]:
        return dict(self._rows("settings"))

    def set_setting(self, name: str, value: str) -> None:
        self._put("settings", name, value)

    def first_tries(self) -> dict[date, int]:
        """Return the id of each day's first try. A deleted game has still used up its day."""
        found = {}
        for day, game_id in self._rows("first_tries"):
            with suppress(ValueError, TypeError):  # a damaged row is left out
                found[date.fromisoformat(day)] = int(game_id)
        return found

    def lessons_done(self) -> set[str]:
        return {name for (name,) in self._rows("lessons_done")}

    def keep_lesson_done(self, name: str) -> None:
        self._put("lessons_done", name)

    def puzzles(self) -> list[Puzzle]:
        found = []
        for text, is_own, tries, misses, due in self._rows("puzzles"):
            with suppress(ValueError, TypeError):  # a damaged row is left out
                counts = int(tries), int(misses), None if due is None else int(due)
                found.append(Puzzle(board_from(text), bool(is_own), *counts))
        return found

    def keep_puzzle(self, puzzle: Puzzle) -> None:
        self._put("puzzles", json.dumps(puzzle.board.rows), *puzzle[1:])

    def searched_games(self) -> dict[int, int]:
        """Return, by id, how many moves a game had when it was searched for puzzles."""
        return dict(self._rows("games_searched"))

    def keep_searched_game(self, game: Summary) -> None:
        self._put("games_searched", game.id, game.moves)

    def change_token(self) -> object:
        """Return a value that changes whenever another window has written."""
        return self._select("PRAGMA data_version"), self._database.times_opened

    def _rows(self, table: str) -> list[Row]:
        """Return all of a small table whose first column is its key, with its unsaved rows."""
        unsaved = {key: row for (name, key), row in self._unsaved_rows.items() if name == table}
        stored = {row[0]: row for row in self._select(f"SELECT * FROM {table} ORDER BY rowid")}
        return list((stored | unsaved).values())

    def _put(self, table: str, *row: object) -> None:
        self._unsaved_rows[table, row[0]] = row
        self.write_pending()

    def _select(self, query: str, *values: object) -> list[Any]:
        return self._database.read(lambda sql: sql.execute(query, values).fetchall()) or []

    def _summaries(self, clauses: str) -> list[Summary]:
        summaries = []
        for row in self._select(QUERY + clauses):
            try:
                summaries.append(summary_from(row))
            except (ValueError, TypeError):
                self._database.notice = f"Game {row[0]} is damaged and is not listed."
        return summaries
