"""What the player has learned: the lessons done, and the puzzles with when each comes back."""

import json
from contextlib import suppress
from typing import NamedTuple

from game.board import Board
from game.storage.game_tables import board_from
from game.storage.store import Store
from game.storage.summaries import Summary

# Time is counted in puzzles tried, so that "later" means the same after a minute or a month.
BACK_AFTER_MISS = 3
BACK_ONCE_MORE = 15
RECENT_GAMES = 10


class Puzzle(NamedTuple):
    board: Board
    is_own: bool
    tries: int = 0
    misses: int = 0
    due: int | None = 0


class Progress:
    def __init__(self, store: Store) -> None:
        self.store = store

    def lessons_done(self) -> set[str]:
        return {name for (name,) in self.store.rows("lessons_done")}

    def finish_lesson(self, name: str) -> None:
        self.store.put("lessons_done", name)

    def puzzles(self) -> list[Puzzle]:
        found = []
        for text, is_own, tries, misses, due in self.store.rows("puzzles"):
            with suppress(ValueError, TypeError):  # a damaged one is only a puzzle less
                counts = int(tries), int(misses), None if due is None else int(due)
                found.append(Puzzle(board_from(text), bool(is_own), *counts))
        return found

    def due_puzzle(self) -> Puzzle | None:
        """A missed one whose time has come, or else a new one."""
        puzzles = self.puzzles()
        now = sum(puzzle.tries for puzzle in puzzles)
        due = [puzzle for puzzle in puzzles if puzzle.due is not None and puzzle.due <= now]
        return max(due, key=lambda puzzle: (puzzle.misses > 0, puzzle.is_own), default=None)

    def add_puzzle(self, board: Board, is_own: bool) -> None:
        if board not in [puzzle.board for puzzle in self.puzzles()]:
            self._put(Puzzle(board, is_own))

    def answer(self, puzzle: Puzzle, is_right: bool) -> None:
        """A missed puzzle comes back until it has been solved twice."""
        now = sum(each.tries for each in self.puzzles()) + 1
        tries, misses = puzzle.tries + 1, puzzle.misses + (not is_right)
        due: int | None = now + BACK_AFTER_MISS
        if is_right:
            due = now + BACK_ONCE_MORE if misses and tries - misses < 2 else None
        self._put(puzzle._replace(tries=tries, misses=misses, due=due))

    def drop_puzzle(self, puzzle: Puzzle) -> None:
        self._put(puzzle._replace(due=None))

    def game_to_search(self) -> Summary | None:
        """One of the player's latest games that has not been searched for puzzles as it stands."""
        searched = self.store.rows("games_searched")
        games = self.store.played_by_hand(RECENT_GAMES)
        return next(
            (g for g in games if g.board.size == 4 and (g.id, g.moves) not in searched), None
        )

    def mark_searched(self, game: Summary) -> None:
        self.store.put("games_searched", game.id, game.moves)

    def _put(self, puzzle: Puzzle) -> None:
        self.store.put("puzzles", json.dumps(puzzle.board.rows), *puzzle[1:])
