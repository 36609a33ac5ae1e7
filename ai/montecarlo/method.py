"""Monte Carlo: split the simulations over the first moves, play each out, pick the best."""

import math
from collections import deque
from collections.abc import Callable, Iterator
from dataclasses import KW_ONLY, dataclass
from itertools import count
from random import Random
from typing import ClassVar

from ai.kernels.threads import JOBS
from ai.player import Decision
from game import Board, Direction
from game.block import Shift
from game.board import check_board
from game.errors import InputError, check_range, quoted
from game.seeds import SEEDS

SIMULATIONS = range(1, 100_000_001)
MOVE_LIMIT = 200  # on any size but 4×4: random games on large boards barely end
PLAYOUT_NAMES = ("random", "greedy", "corner")

Playout = Callable[[Board, Random], float]


def plain_playout(board: Board, rng: Random) -> float:
    """The points that random moves gain from a board that is waiting for its new tile."""
    points = 0
    for moves_made in count():
        board = board.with_tile(board.new_tile(rng.getrandbits(64)))
        moves = board.legal_moves()
        if not moves or (board.size != 4 and moves_made == MOVE_LIMIT):
            break
        shift = board.shift(rng.choice(moves))
        board = shift.board
        points += shift.points
    return points


@dataclass
class Tally:
    """The points of some playouts."""

    playouts: int = 0
    total: float = 0.0
    squares: float = 0.0

    def add(self, playouts: int, total: float, squares: float) -> None:
        self.playouts += playouts
        self.total += total
        self.squares += squares

    @property
    def mean(self) -> float:
        return self.total / self.playouts

    @property
    def standard_error(self) -> float:
        spread = max(self.squares - self.total * self.mean, 0) / max(self.playouts - 1, 1)
        return math.sqrt(spread / self.playouts)


@dataclass
class MonteCarlo:
    """`simulations` is the total for a move. `playout` is one of ours by name, or a function.

    >>> board = Board.from_rows([[2, 4, 8], [0, 0, 0], [0, 0, 0]])
    >>> MonteCarlo(simulations=10, playout=plain_playout).choose(board).move
    <Direction.DOWN: 'down'>
    """

    name: ClassVar[str] = "montecarlo"
    simulations: int = 10_000
    seed: int = 0
    _: KW_ONLY
    playout: Playout | str | None = None
    threads: int | None = None  # every core

    def __post_init__(self) -> None:
        self.simulations = check_range("the number of simulations", self.simulations, SIMULATIONS)
        self.seed = check_range("the seed", self.seed, SEEDS)
        self.threads = check_range("threads", self.threads, JOBS) if self.threads else None
        if not (self.playout in (None, *PLAYOUT_NAMES) or callable(self.playout)):
            raise InputError(
                f"a playout is {', '.join(PLAYOUT_NAMES)} or a function of (board, rng), "
                f"not {quoted(self.playout)}"
            )

    def choose(self, board: Board) -> Decision:
        return deque(self.think(board), maxlen=1).pop()

    def think(self, board: Board) -> Iterator[Decision]:
        """The decision so far, after each chunk of playouts. The last one is the answer."""
        from ai.montecarlo.chunks import chunks_of  # it needs NumPy, which is slow to load

        check_board(board)
        if not (shifts := first_moves(board)):
            yield Decision(None)
            return
        tallies = [Tally() for _ in shifts]
        for chunk in chunks_of(self, [shift.board for shift in shifts]):
            values, errors = {}, {}
            for shift, tally, total, squares in zip(shifts, tallies, chunk.totals, chunk.squares):
                tally.add(chunk.playouts, total, squares)
                values[shift.direction] = shift.points + tally.mean
                errors[shift.direction] = tally.standard_error
            yield Decision(max(values, key=values.__getitem__), values, errors, tallies[0].playouts)


def first_moves(board: Board) -> list[Shift[Board]]:
    return [shift for shift in map(board.shift, Direction) if shift.board != board]


def split(simulations: int, moves: int) -> int:
    """Each move's share, rounded up so that all have the same and at least one."""
    return math.ceil(simulations / moves)
