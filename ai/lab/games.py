"""One game as the lab plays it, in a batch or in a tournament: its start, its moves and its end."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from game import Board, Direction, Game
from game.board import SIZES, checked_fours
from game.errors import check_range
from game.state import Step, seeded_tile

MAX_MOVES, DEFAULT_MAX_MOVES = range(1, 10_000_001), 200_000


class GameSetup(NamedTuple):
    """What all the games of a run have in common."""

    board: Board  # on which they start. An empty one gets the seed's first two tiles
    max_moves: int = DEFAULT_MAX_MOVES

    @property
    def is_fresh(self) -> bool:
        return not self.board.max_tile

    def new_game(self, seed: int) -> Game:
        if self.is_fresh:
            return Game.new(self.board.size, seed, fours=self.board.fours)
        return Game(self.board, seed)


def fresh_setup(size: int, fours: float, max_moves: int) -> GameSetup:
    board = Board.empty(check_range("the size", size, SIZES), checked_fours(fours))
    return GameSetup(board, check_range("the move limit", max_moves, MAX_MOVES))


class Result(NamedTuple):
    """One game. It is not `over` if it was cut at the move limit."""

    seed: int
    score: int
    max_tile: int
    moves: int
    over: bool
    seconds: float


class Forfeit(NamedTuple):
    reason: str  # "time", "memory", "error" or "illegal"
    detail: str
    has_begun: bool = True  # False if the player could not even be started


class PlayedGame(NamedTuple):
    result: Result
    board: Board  # the last
    forfeit: Forfeit | None = None
    record: dict[str, Any] | None = None  # only of a game that is still to be saved
    moves: Sequence[Direction] = ()


class LabGame:
    """A game that remembers only its steps, and so is quicker than a `Game` with the same seed."""

    def __init__(self, setup: GameSetup, seed: int) -> None:
        self.setup, self.seed = setup, seed
        self.board, self.score = setup.new_game(seed).board, 0
        self.steps: list[Step] = []

    @property
    def goes_on(self) -> bool:
        return len(self.steps) < self.setup.max_moves and not self.board.is_over

    def move(self, direction: Direction) -> None:
        """Make a legal move, and add the seed's tile."""
        shift = self.board.shift(direction)
        tile = seeded_tile(shift.board, self.seed, len(self.steps))
        self.board = shift.board.with_tile(tile)
        self.score += shift.points
        self.steps.append(Step(direction, tile))

    def ended(self, seconds: float, is_saved: bool, forfeit: Forfeit | None = None) -> PlayedGame:
        board = self.board
        result = Result(
            self.seed, self.score, board.max_tile, len(self.steps), board.is_over, seconds
        )
        moves = [step.direction for step in self.steps]
        return PlayedGame(result, board, forfeit, self._record() if is_saved else None, moves)

    def _record(self) -> dict[str, Any]:
        from game.formats.record import record_of  # it would slow every start

        return record_of(self.setup.new_game(self.seed), self.steps)
