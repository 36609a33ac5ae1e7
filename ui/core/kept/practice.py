"""The player's progress in puzzles and drills, and which stored puzzle comes next."""

from typing import NamedTuple

from ai.coach.player import suits_the_coach
from ai.coach.practice.drills import Drill
from ai.coach.practice.levels import LEVELS
from game.board import Board
from game.storage.store import Puzzle, Store
from game.storage.summaries import GameSummary
from ui.core.settings import Settings, counter

# Time is counted in puzzles tried, so that "later" means the same after a minute or a month.
BACK_AFTER_MISS = 6
BACK_ONCE_MORE = 20
ROUND = 3  # puzzles: one from the player's games, a new one, and one that was missed
RECENT_GAMES = 10

STEPS_A_LEVEL, STEPS_FOR_A_MISS = 3, 2  # a solved puzzle is one step up
STEPS, STREAK = counter("puzzle_steps"), counter("puzzle_streak")
BEST_STREAK = counter("puzzle_best_streak")


class PuzzleQueue:
    def __init__(self, store: Store, settings: Settings) -> None:
        self.store, self.settings = store, settings

    @property
    def level(self) -> int:
        return LEVELS[min(self.settings[STEPS] // STEPS_A_LEVEL, len(LEVELS) - 1)]

    def due_puzzle(self) -> Puzzle | None:
        """Return a stored puzzle whose turn has come. With none, it is a new one's turn."""
        puzzles = self.store.puzzles()
        now = sum(puzzle.tries for puzzle in puzzles)
        due = [puzzle for puzzle in puzzles if puzzle.due is not None and puzzle.due <= now]
        untried, missed = [p for p in due if not p.tries], [p for p in due if p.tries]
        return next(iter([untried, [], missed][now % ROUND]), None)

    def add_own(self, board: Board) -> None:
        if board not in [puzzle.board for puzzle in self.store.puzzles()]:
            self.store.keep_puzzle(Puzzle(board, is_own=True))

    def answer(self, puzzle: Puzzle, level: int, is_right: bool) -> None:
        """Count a try at a puzzle of that level. A missed one comes back until solved twice."""
        now = sum(each.tries for each in self.store.puzzles()) + 1
        tries, misses = puzzle.tries + 1, puzzle.misses + (not is_right)
        due: int | None = now + BACK_AFTER_MISS
        if is_right:
            due = now + BACK_ONCE_MORE if misses and tries - misses < 2 else None
        self.store.keep_puzzle(puzzle._replace(tries=tries, misses=misses, due=due))
        settings = self.settings
        settings[STREAK] = settings[STREAK] + 1 if is_right else 0
        settings[BEST_STREAK] = max(settings[BEST_STREAK], settings[STREAK])
        # Solving an easier puzzle, or missing a harder one, tells nothing new about the player.
        if is_right and level >= self.level:
            settings[STEPS] = min(settings[STEPS] + 1, STEPS_A_LEVEL * len(LEVELS) - 1)
        elif not is_right and level <= self.level:
            settings[STEPS] = max(settings[STEPS] - STEPS_FOR_A_MISS, 0)

    def drop_puzzle(self, puzzle: Puzzle) -> None:
        self.store.keep_puzzle(puzzle._replace(due=None))

    def game_to_search(self) -> GameSummary | None:
        """Return a recent game that can give puzzles, and was not searched since its last move."""
        searched = self.store.searched_games()
        for game in self.store.played_by_hand(RECENT_GAMES):
            if suits_the_coach(game.board) and searched.get(game.id) != game.moves:
                return game
        return None


def board_to_show(puzzle: Puzzle) -> Board:
    """Return the puzzle's board, mirrored or turned anew each time that it comes back."""
    rows = puzzle.board.rows
    mirrored = tuple(row[::-1] for row in rows)
    others = mirrored, mirrored[::-1], rows[::-1]
    return Board(others[(puzzle.tries - 1) % len(others)]) if puzzle.tries else puzzle.board


class DrillRecord(NamedTuple):
    attempts: int
    passes: int


def record_in(drill: Drill, settings: Settings) -> DrillRecord:
    return DrillRecord(*(settings[counter(f"drill_{drill.name}_{n}")] for n in DrillRecord._fields))


def count_attempt(drill: Drill, has_passed: bool, settings: Settings) -> None:
    settings[counter(f"drill_{drill.name}_attempts")] += 1
    settings[counter(f"drill_{drill.name}_passes")] += has_passed
