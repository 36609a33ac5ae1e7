"""The store: games with their turns and reviews, best scores, settings and what was learned."""

import json
from collections.abc import Iterable
from contextlib import closing, suppress
from datetime import date
from functools import partial
from pathlib import Path
from sqlite3 import Connection
from typing import Any, NamedTuple
from weakref import WeakKeyDictionary

from game.board import USUAL_FOURS, Board
from game.kinds import GameKind
from game.state import Game
from game.storage.connections import FAILURES, connect
from game.storage.copies import copies_of, update_copy
from game.storage.database import Database
from game.storage.files import STORE_NAME, data_folder
from game.storage.game_tables import (
    BEST_TABLES,
    Saved,
    Written,
    board_from,
    catch_up,
    delete_game,
    is_current,
    read_game,
    write_best,
    write_game,
    write_race,
    write_results,
)
from game.storage.journal import write_count
from game.storage.migrations import DamagedError
from game.storage.rows import ROWS_AT_ONCE, Row, check_list_of_games, in_parts, marks_for
from game.storage.summaries import (
    BOARD_SIZE,
    COLUMNS,
    TABLES,
    GameSummary,
    StoredReview,
    sound_summaries,
)
from game.storage.trouble import paragraphs_of
from game.words import Phrase, joined

GAME_IDS = range(1, 2**63)
LONG_WAIT = 5.0  # seconds for another process's lock, where no window is kept waiting
SHORT_WAIT = 1.0  # enough for other windows' writes on a slow disk
MOST_MOVES_CHECKED = 5000  # when a game is opened. A longer one is checked as it is replayed
REPLACED = Phrase("The file of your games has been replaced. The open game is saved afresh.")


class Puzzle(NamedTuple):
    board: Board
    is_own: bool  # whether it comes from the player's own game
    tries: int = 0
    misses: int = 0
    due: int | None = 0  # None once it is learned. The settings say on which day it comes back


def peek_at_setting(name: str) -> str | None:
    """Return a stored setting, if it can be read at once. No store is made, mended or locked."""
    address = f"{(data_folder() / STORE_NAME).absolute().as_uri()}?mode=ro&immutable=1"
    with suppress(*FAILURES), closing(connect(address)) as sql:
        for (value,) in sql.execute("SELECT value FROM settings WHERE name = ?", [name]):
            return str(value)
    return None


class Store:
    """Keeps what it is given, in a file that several windows may share.

    No method raises: what cannot be written waits for `write_pending`, and `take_notice` says why.
    Lists of games start with the one that was played last.
    """

    def __init__(self, folder: Path | None = None, lock_seconds: float = LONG_WAIT) -> None:
        self._database = Database((folder or data_folder()) / STORE_NAME, lock_seconds)
        self._saved: WeakKeyDictionary[Game, Saved] = WeakKeyDictionary()  # the latest last
        self._unsaved: dict[Game, bool] = {}  # with whether it was played by hand
        self._unsaved_rows: dict[tuple[str, object], Row] = {}  # by table and key
        self._bests: dict[tuple[int, GameKind], int] = {}  # as last read
        self._unsaved_bests: dict[tuple[int, GameKind], int] = {}
        self._notice: Phrase | None = None
        self._failure_told = self._needs_copy = False
        self._database.read(check_list_of_games)
        self._identity = self._database.identity

    def close(self) -> None:
        """Try once more to write what is unsaved, and bring the day's automatic copy up to date."""
        database = self._database
        if self._saved:
            database.read(lambda _: None)  # to see whether the file is still the same
            self._resave_if_replaced()
        if self._unsaved or self._unsaved_rows:
            database.lock_seconds = LONG_WAIT
            database.forget_failure()
            self.write_pending()
        if (self._needs_copy or not copies_of(database.path)) and not database.failure:
            with suppress(*FAILURES):  # the earlier copies stay, and the next window tries again
                update_copy(database.path, database.run, date.today())
            self._needs_copy = False
        database.close()

    @property
    def unsaved_games(self) -> list[Game]:
        """The games that have moves which are not stored, the latest first."""
        return list(reversed(self._unsaved))

    @property
    def unsaved_cause(self) -> Phrase | None:
        """A sentence that says why some moves are not stored, or None if all are."""
        return self._database.failure if self._unsaved else None

    @property
    def is_failing(self) -> bool:
        return self._database.failure is not None

    def give_up(self, game: Game) -> None:
        """Stop trying to store the game's unsaved moves."""
        self._unsaved.pop(game, None)
        self._saved.pop(game, None)

    def take_damage_report(self) -> list[Phrase]:
        """Return paragraphs on what was saved after damage, if no window has shown them yet."""
        report = self._database.damage_report
        if not report or self.is_failing:
            return []
        self._database.write(lambda sql: sql.execute("UPDATE store SET damage_report = ''"))
        self._database.damage_report = ""
        return paragraphs_of(report)

    def take_notice(self) -> Phrase | None:
        """Return a message about trouble that the player has not been told of yet."""
        if report := self.take_damage_report():
            return joined(report)
        notice, self._notice = self._notice, None
        failure = self._database.failure
        if failure and not (notice or self._failure_told):
            notice = joined([Phrase("Games cannot be saved for now."), failure])
            self._failure_told = True
        self._failure_told &= failure is not None
        return notice

    def save(self, game: Game, by_hand: bool = True) -> None:
        """Write what changed. Only a game played `by_hand` becomes the one to resume."""
        self._unsaved[game] = self._unsaved.pop(game, False) or by_hand
        self.write_pending()

    def catch_up(self, game: Game) -> None:
        """Heed what other windows have done with the game, before its seed draws another tile."""
        if game.kind.has_best_score and (saved := self._saved.get(game)):
            self._database.read(lambda sql: catch_up(sql, game, saved))

    def write_pending(self) -> None:
        """Try to write all that is not stored, in one transaction."""
        self._resave_if_replaced()
        if not (self._unsaved or self._unsaved_rows):
            return
        written: dict[Game, Written] = {}
        if not self._database.write(lambda sql: written.update(self._write_unsaved(sql))):
            return
        for game, (game_id, revision, shared) in written.items():
            by_hand = self.is_played_by_hand(game)
            steps = self._saved.pop(game).steps if game in self._saved else []
            steps[shared:] = game.steps[shared:]
            self._saved[game] = Saved(game_id, revision, steps, game.moves, by_hand)
        self._needs_copy |= bool(written) or any(t != "settings" for t, _ in self._unsaved_rows)
        self._unsaved, self._unsaved_rows, self._unsaved_bests = {}, {}, {}

    def _write_unsaved(self, sql: Connection) -> dict[Game, Written]:
        for (table, _), row in self._unsaved_rows.items():
            sql.execute(f"REPLACE INTO {table} VALUES ({marks_for(len(row))})", row)
        for (size, kind), score in self._unsaved_bests.items():
            write_best(sql, kind, size, score)
        return {
            game: write_game(sql, game, self._saved.get(game), by_hand)
            for game, by_hand in self._unsaved.items()
        }

    def _resave_if_replaced(self) -> None:
        """If the file is no longer the same, mark what is in memory but not in it as unsaved."""
        before, self._identity = self._identity, self._database.identity
        if before in (None, self._identity):
            return
        saved = list(self._saved.items())
        kept = self._database.read(lambda sql: [g for g, s in saved if is_current(sql, s)]) or []
        missing = [game for game, _ in saved if game not in kept and game not in self._unsaved]
        self._unsaved = {g: self.is_played_by_hand(g) for g in [*missing, *self._unsaved]}
        self._unsaved_bests = self._bests.copy()
        if len(kept) < len(saved) and not self._database.damage_report:
            self._notice = REPLACED

    def has(self, game: Game) -> bool:
        return game in self._saved or game in self._unsaved

    def is_played_by_hand(self, game: Game) -> bool:
        return self._unsaved.get(game, False) or (game in self._saved and self._saved[game].by_hand)

    def load(self, game_id: int) -> Game | None:
        def read(sql: Connection) -> tuple[Game, Saved] | None:
            try:
                found = read_game(sql, game_id)
                if found and found[0].moves <= MOST_MOVES_CHECKED:
                    list(found[0].turns())
                return found
            except (ValueError, TypeError) as error:
                raise DamagedError(f"game {game_id} is damaged", game_id) from error

        if (found := self._database.read(read)) is None:
            return None
        game, self._saved[found[0]] = found
        return game

    def reload_if_changed(self, game: Game) -> Game:
        """Return the game as another window has left it, unless this one has unsaved moves."""
        saved = None if game in self._unsaved else self._saved.get(game)
        if saved and self._database.read(lambda sql: is_current(sql, saved)) is False:
            return self.load(saved.id) or game
        return game

    def delete(self, game_id: int) -> bool:
        self._needs_copy = True
        return self._database.write(partial(delete_game, game_id=game_id))

    def history(self) -> list[GameSummary]:
        ids = list(self.revisions())
        parts = (ids[first : first + ROWS_AT_ONCE] for first in range(0, len(ids), ROWS_AT_ONCE))
        return [game for part in parts for game in self.summaries(part)]

    def revisions(self) -> dict[int, Row]:
        """Return, by id, a value that changes when the game's summary does. This is quick."""
        columns = "id, last_play + 0, games.revision, reviews.revision, judge_version, name"
        found = in_parts(self._select, f"{columns} {TABLES}")
        found.sort(key=lambda row: row[1] or 0, reverse=True)
        return {row[0]: row[1:] for row in found}

    def last_played(self, size: int | None = None) -> GameSummary | None:
        """Return the game that the player last moved in, and never one that was only watched."""
        return next(iter(self.played_by_hand(1, size)), None)

    def played_by_hand(self, most: int, size: int | None = None) -> list[GameSummary]:
        condition = f"{BOARD_SIZE} = {size:d}" if size else "1"
        return self._summaries(
            f"WHERE last_hand_play > 0 AND {condition} ORDER BY last_hand_play DESC LIMIT {most:d}"
        )

    def real_games(self, most: int, size: int) -> list[GameSummary]:
        condition = f"kind = '{GameKind.REAL.value}' AND {BOARD_SIZE} = {size:d}"
        return self._summaries(f"WHERE {condition} ORDER BY last_play DESC LIMIT {most:d}")

    def practice_with_seed_of(self, game: Game) -> list[GameSummary]:
        """Return the practice games with the same seed, size and odds, by hand and in no race."""
        same = f"seed = {game.seed:d} AND {BOARD_SIZE} = {game.board.size:d}"
        same += f" AND fours = {game.board.fours}"
        by_hand = f"kind = '{GameKind.PRACTICE.value}' AND last_hand_play > 0"
        return self._summaries(
            f"WHERE {by_hand} AND {same} AND opponent IS NULL ORDER BY last_play DESC"
        )

    def summaries(self, ids: Iterable[int]) -> list[GameSummary]:
        listed = ", ".join(f"{each:d}" for each in ids)
        return self._summaries(f"WHERE id IN ({listed}) ORDER BY last_play DESC")

    def summary(self, game_id: int) -> GameSummary | None:
        return next(iter(self.summaries([game_id])), None)

    def summary_of(self, game: Game) -> GameSummary | None:
        """Return the game's summary, or None unless the store has the game just as it is now."""
        saved = None if game in self._unsaved else self._saved.get(game)
        found = self.summary(saved.id) if saved else None
        return found if found and saved and found.revision == saved.revision else None

    def keep_review(self, game: GameSummary, review: StoredReview) -> None:
        self._put("reviews", game.id, game.revision, *review[:-1], json.dumps(review.habits))

    def best(self, size: int, kind: GameKind = GameKind.REAL) -> int:
        query = f"SELECT CAST(score AS INTEGER) FROM {BEST_TABLES[kind]} WHERE size = ?"
        scores = [score or 0 for (score,) in self._select(query, size)]
        self._bests[size, kind] = max([*scores, self._bests.get((size, kind), 0)])
        return self._bests[size, kind]

    def keep_name(self, game: GameSummary, name: str) -> None:
        self._put("names", game.id, name)

    def keep_seconds(self, game: Game) -> None:
        """Write the time alone. Saving the game would make it the one that was played last."""
        if (stored := self.summary_of(game)) and stored.seconds != game.seconds:
            update = "UPDATE games SET seconds = ? WHERE id = ?"
            self._database.write(lambda sql: sql.execute(update, [game.seconds, stored.id]))

    def keep_race(self, game: Game) -> None:
        """Write the opponent's game, and a win that it shows, but not the player's own moves."""

        def write(sql: Connection, saved: Saved) -> None:
            if is_current(sql, saved):
                write_race(sql, saved.id, game)
                write_results(sql, saved.id, game)

        # If this is not written now, it is with the next move, or else the AI plays again.
        if game not in self._unsaved and (saved := self._saved.get(game)):
            self._needs_copy |= self._database.write(partial(write, saved=saved))

    def beaten(self) -> set[str]:
        """Return the opponents that were beaten with no help, even in games since deleted."""
        return {opponent for (opponent,) in self._rows("beaten")}

    def ladder_scores(self, day: date) -> dict[str, int]:
        """Return, by opponent, the scores in that day's game that have been worked out."""
        by_day: dict[str, str] = dict(self._rows("ladder_scores"))
        try:
            scores = json.loads(by_day[str(day)])
            return {opponent: int(score) for opponent, score in dict(scores).items()}
        except (KeyError, ValueError, TypeError):  # if the row is damaged, they play again
            return {}

    def keep_ladder_scores(self, day: date, scores: dict[str, int]) -> None:
        self._put("ladder_scores", str(day), json.dumps(scores))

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
                found.append(Puzzle(board_from(text, USUAL_FOURS), bool(is_own), *counts))
        return found

    def keep_puzzle(self, puzzle: Puzzle) -> None:
        self._put("puzzles", json.dumps(puzzle.board.rows), *puzzle[1:])

    def searched_games(self) -> dict[int, int]:
        """Return, by id, how many moves a game had when it was searched for puzzles."""
        return dict(self._rows("games_searched"))

    def keep_searched_game(self, game: GameSummary) -> None:
        self._put("games_searched", game.id, game.moves)

    def change_token(self) -> object:
        """Return a value that changes whenever any window has written."""
        self._database.read(lambda _: None)
        return write_count(self._database.path), self._database.identity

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

    def _summaries(self, clauses: str) -> list[GameSummary]:
        rows = self._select(query := f"SELECT {COLUMNS} {TABLES} {clauses}")
        summaries = sound_summaries(rows)
        if len(summaries) < len(rows):
            self._database.repair()
            summaries = sound_summaries(self._select(query))
        return summaries
