"""Monte Carlo: split the simulations over the first moves, play each out, pick the best."""

import math
from collections import deque
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import KW_ONLY, dataclass
from itertools import count
from random import Random
from typing import Any, ClassVar

from ai.kernels import has_numba
from ai.kernels.threads import JOBS, in_order
from ai.player import Decision
from game import Board, Direction
from game.board import SIZES, check_board
from game.errors import InputError, check_range, quoted
from game.seeds import SEEDS, chance

SIMULATIONS = range(1, 100_000_001)
MOVE_LIMIT = 200  # on any size but 4×4: random games on large boards barely end

# Playouts run in chunks, each seeded by its index, so the thread count changes no answer.
KERNEL_CHUNK = 1250
PLAIN_CHUNK = 5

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
    """`simulations` is the total for a move. With no `playout`, the vector kernel plays them.

    >>> board = Board.from_rows([[2, 4, 8], [0, 0, 0], [0, 0, 0]])
    >>> MonteCarlo(simulations=10, playout=plain_playout).choose(board).move
    <Direction.DOWN: 'down'>
    """

    name: ClassVar[str] = "montecarlo"
    simulations: int = 10_000
    seed: int = 0
    _: KW_ONLY
    playout: Playout | None = None
    threads: int | None = None  # every core

    def __post_init__(self) -> None:
        self.simulations = check_range("the number of simulations", self.simulations, SIMULATIONS)
        self.seed = check_range("the seed", self.seed, SEEDS)
        self.threads = check_range("threads", self.threads, JOBS) if self.threads else None
        if not (self.playout is None or callable(self.playout)):
            raise InputError(f"a playout is a function of (board, rng), not {quoted(self.playout)}")

    def choose(self, board: Board) -> Decision:
        return deque(self.think(board), maxlen=1).pop()

    def think(self, board: Board) -> Iterator[Decision]:
        """The decision so far, after each chunk of playouts. The last one is the answer."""
        check_board(board)
        shifts = [shift for shift in map(board.shift, Direction) if shift.board != board]
        if not shifts:
            yield Decision(None)
            return
        share = split(self.simulations, len(shifts))
        tallies = [Tally() for _ in shifts]
        for playouts, sums in self._play_out([shift.board for shift in shifts], share):
            values, errors = {}, {}
            for shift, tally, (total, squares) in zip(shifts, tallies, sums):
                tally.add(playouts, total, squares)
                values[shift.direction] = shift.points + tally.mean
                errors[shift.direction] = tally.standard_error
            yield Decision(max(values, key=values.__getitem__), values, errors, tallies[0].playouts)

    def _play_out(
        self, starts: list[Board], share: int
    ) -> Iterator[tuple[int, list[tuple[float, float]]]]:
        """For each chunk: its playouts from each start, and their points' sum and squares."""
        on_kernel = self.playout is None and starts[0].size in SIZES and has_numba()
        chunk = KERNEL_CHUNK if on_kernel else PLAIN_CHUNK

        def play_chunk(index: int) -> tuple[int, list[tuple[float, float]]]:
            playouts, seed = min(chunk, share - index * chunk), chance(int(self.seed), index)
            if on_kernel:
                from ai.montecarlo.kernel import play_out

                return playouts, play_out(starts, playouts, seed, MOVE_LIMIT)
            playout, rng = self.playout or plain_playout, Random(f"{seed} {starts}")
            games = [[as_points(playout(start, rng)) for _ in range(playouts)] for start in starts]
            return playouts, [(sum(points), sum(p * p for p in points)) for points in games]

        return in_order(play_chunk, math.ceil(share / chunk), self.threads if on_kernel else 1)


def as_points(result: Any) -> float:
    """What a user's playout returned, as a number that cannot overflow."""
    with suppress(TypeError):
        if not math.isnan(result):
            return float(result)
    raise InputError(f"a playout must return its points as a number, not {quoted(result)}")


def split(simulations: int, moves: int) -> int:
    """Each move's share, rounded up so that all have the same and at least one."""
    return math.ceil(simulations / moves)
