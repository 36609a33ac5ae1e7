"""Decides which of the stored puzzles comes next, and when a missed one comes back."""

from game.board import Board
from game.storage.store import Puzzle, Store
from game.storage.summaries import Summary

# Time is counted in puzzles tried, so that "later" means the same after a minute or a month.
BACK_AFTER_MISS = 3
BACK_ONCE_MORE = 15
RECENT_GAMES = 10


class PuzzleQueue:
    def __init__(self, store: Store) -> None:
        self.store = store

    def due_puzzle(self) -> Puzzle | None:
        """Return a missed puzzle whose time has come, or else a new one."""
        puzzles = self.store.puzzles()
        now = sum(puzzle.tries for puzzle in puzzles)
        due = [puzzle for puzzle in puzzles if puzzle.due is not None and puzzle.due <= now]
        return max(due, key=lambda puzzle: (puzzle.misses > 0, puzzle.is_own), default=None)

    def add_puzzle(self, board: Board, is_own: bool) -> None:
        if board not in [puzzle.board for puzzle in self.store.puzzles()]:
            self.store.keep_puzzle(Puzzle(board, is_own))

    def answer(self, puzzle: Puzzle, is_right: bool) -> None:
        """Count a try. A missed puzzle comes back until it has been solved twice."""
        now = sum(each.tries for each in self.store.puzzles()) + 1
        tries, misses = puzzle.tries + 1, puzzle.misses + (not is_right)
        due: int | None = now + BACK_AFTER_MISS
        if is_right:
            due = now + BACK_ONCE_MORE if misses and tries - misses < 2 else None
        self.store.keep_puzzle(puzzle._replace(tries=tries, misses=misses, due=due))

    def drop_puzzle(self, puzzle: Puzzle) -> None:
        self.store.keep_puzzle(puzzle._replace(due=None))

    def game_to_search(self) -> Summary | None:
        """Return a recent 4x4 game that was not searched for puzzles since its last move."""
        searched = self.store.searched_games()
        for game in self.store.played_by_hand(RECENT_GAMES):
            if game.board.size == 4 and searched.get(game.id) != game.moves:
                return game
        return None
