"""The player's progress in puzzles and drills, and which stored puzzle comes next."""

from datetime import date
from typing import NamedTuple

from ai.coach.player import suits_the_coach
from ai.coach.practice.drills import Drill
from ai.coach.practice.levels import LEVELS
from game.board import Board
from game.storage.store import Puzzle, Store
from game.storage.summaries import GameSummary
from game.words import Phrase, PluralPhrase, gettext
from ui.core.settings import Setting, Settings, counter

GAPS = (1, 3, 7, 21)  # days until a missed puzzle comes back, by the times it was solved since
MOST_A_DAY = 10  # that come back, so that a long absence leaves no heap of them
OWN_EVERY = 3  # puzzles, one is from the player's games
RECENT_GAMES = 10

STEPS_A_LEVEL, STEPS_FOR_A_MISS = 3, 2  # a solved puzzle is one step up
STEPS, STREAK = counter("puzzle_steps"), counter("puzzle_streak")
BEST_STREAK = counter("puzzle_best_streak")
# The last day on which missed puzzles were tried again, and how many were.
RETURNS_DAY, RETURNS = counter("puzzle_returns_day"), counter("puzzle_returns")


class Wait(NamedTuple):
    """How a missed puzzle waits. With no day, as an earlier version left it, it is due at once."""

    since: int  # the day of its last try, as `date.toordinal` counts
    solves: int  # since its last miss

    @property
    def gap(self) -> int:
        return GAPS[min(self.solves, len(GAPS) - 1)]

    def days_left(self, today: date) -> int:
        passed = today.toordinal() - self.since
        # A last try far in the future was dated by a wrong clock, and must not be waited for.
        return 0 if passed < -self.gap else max(self.gap - passed, 0)


def wait_counters(puzzle: Puzzle) -> list[Setting[int]]:
    tiles = "_".join(str(tile) for row in puzzle.board.rows for tile in row)
    return [counter(f"puzzle_{tiles}_{name}") for name in Wait._fields]


class PracticeRecord(NamedTuple):
    """How it has gone in one drill, or in the puzzles of one theme."""

    attempts: int
    passes: int

    @property
    def text(self) -> str:
        words = gettext("{passes} of {attempts}", passes=self.passes, attempts=self.attempts)
        return words if self.attempts else ""


def record_counters(subject: Drill | str) -> list[Setting[int]]:
    name = f"theme_{subject}" if isinstance(subject, str) else f"drill_{subject.name}"
    return [counter(f"{name}_{field}") for field in PracticeRecord._fields]


def record_in(subject: Drill | str, settings: Settings) -> PracticeRecord:
    """Return the record in a drill, or in the puzzles whose theme is the lesson of that name."""
    return PracticeRecord(*(settings[each] for each in record_counters(subject)))


def count_attempt(subject: Drill | str, settings: Settings) -> None:
    settings[record_counters(subject)[0]] += 1


def count_pass(subject: Drill | str, settings: Settings) -> None:
    settings[record_counters(subject)[1]] += 1


class PuzzleQueue:
    def __init__(self, store: Store, settings: Settings) -> None:
        self.store, self.settings = store, settings

    @property
    def level(self) -> int:
        return LEVELS[min(self.settings[STEPS] // STEPS_A_LEVEL, len(LEVELS) - 1)]

    def wait_of(self, puzzle: Puzzle) -> Wait:
        return Wait(*(self.settings[each] for each in wait_counters(puzzle)))

    def missed(self) -> list[Puzzle]:
        """Return the puzzles that were missed and are not learned yet."""
        return [each for each in self.store.puzzles() if each.misses and each.due is not None]

    def due(self, today: date) -> list[Puzzle]:
        """Return the missed puzzles that are still to be tried today, the least learned first."""
        due = [puzzle for puzzle in self.missed() if not self.wait_of(puzzle).days_left(today)]
        due.sort(key=lambda puzzle: self.wait_of(puzzle).solves)
        return due[: max(MOST_A_DAY - self._returns_on(today), 0)]

    def _returns_on(self, day: date) -> int:
        return self.settings[RETURNS] if self.settings[RETURNS_DAY] == day.toordinal() else 0

    def next_stored(self, today: date) -> Puzzle | None:
        """Return a stored puzzle whose turn has come. With none, it is a new one's turn."""
        if due := self.due(today):
            return due[0]
        puzzles = self.store.puzzles()
        if sum(bool(puzzle.tries) for puzzle in puzzles) % OWN_EVERY:
            return None
        return next((each for each in puzzles if not each.tries and each.due is not None), None)

    def add_own(self, board: Board) -> None:
        if board not in [puzzle.board for puzzle in self.store.puzzles()]:
            self.store.keep_puzzle(Puzzle(board, is_own=True))

    def answer(
        self, puzzle: Puzzle, level: int, theme: str, is_right: bool, today: date
    ) -> int | None:
        """Count a try at a puzzle. Return in how many days it comes back, if it does."""
        settings = self.settings
        if puzzle.misses:
            settings[RETURNS] = self._returns_on(today) + 1
            settings[RETURNS_DAY] = today.toordinal()
        wait = Wait(today.toordinal(), self.wait_of(puzzle).solves + 1 if is_right else 0)
        misses = puzzle.misses + (not is_right)
        comes_back = misses > 0 and wait.solves < len(GAPS)
        if comes_back:
            for setting, value in zip(wait_counters(puzzle), wait):
                settings[setting] = value
        due = 0 if comes_back else None
        self.store.keep_puzzle(puzzle._replace(tries=puzzle.tries + 1, misses=misses, due=due))
        count_attempt(theme, settings)
        if is_right:
            count_pass(theme, settings)
        self._rate(level, is_right)
        return wait.gap if comes_back else None

    def _rate(self, level: int, is_right: bool) -> None:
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


def due_phrase(count: int) -> Phrase:
    return PluralPhrase(
        "{count} puzzle that you missed is due today.",
        "{count} puzzles that you missed are due today.",
        count,
    )


def board_to_show(puzzle: Puzzle) -> Board:
    """Return the puzzle's board, mirrored or turned anew each time that it comes back."""
    rows = puzzle.board.rows
    mirrored = tuple(row[::-1] for row in rows)
    others = mirrored, mirrored[::-1], rows[::-1]
    return Board(others[(puzzle.tries - 1) % len(others)]) if puzzle.tries else puzzle.board
