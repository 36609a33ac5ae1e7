"""The Monte Carlo method: try each move many times at random, and make the one that does best.

This file is ordinary Python: any edit here changes `hint`, `watch` and `simulate` alike. (Until you
edit it, `simulate` may play the same games by a shortcut.) How one simulation is played to its end
is in `playouts.py`.
"""

import math
from collections.abc import Iterator
from dataclasses import KW_ONLY, dataclass
from typing import ClassVar

from ai.kernels.threads import JOBS
from ai.montecarlo.playouts import Playout, check_playout
from ai.montecarlo.runner import Tally, play_out
from ai.player import Decision
from game import Board
from game.block import Shift
from game.board import check_board
from game.errors import check_range
from game.seeds import SEEDS

SIMULATIONS = range(1, 100_000_001)


@dataclass
class MonteCarlo:
    """A player that knows nothing of the game but its rules.

    >>> board = Board.from_rows([[2, 4, 8], [0, 0, 0], [0, 0, 0]])
    >>> MonteCarlo(simulations=10, playout="plain").choose(board).move
    <Direction.DOWN: 'down'>
    """

    name: ClassVar[str] = "montecarlo"
    simulations: int = 10_000  # for one decision, in all
    seed: int = 0
    _: KW_ONLY
    playout: Playout | str | None = None  # a function, or a name; random moves by default
    threads: int | None = None  # every core by default

    def choose(self, board: Board) -> Decision:
        """Return the decision that stands once every simulation has been played."""
        *_, decision = self.think(board)
        return decision

    def think(self, board: Board) -> Iterator[Decision]:
        """Yield the decision so far, again and again, so that a window can show it settle."""
        check_board(board)
        first_moves = board.legal_shifts()
        if not first_moves:
            yield Decision(None)
            return

        # 1. Split the simulations over the first moves.
        share = split(self.simulations, len(first_moves))

        # 2. Play each one out. The results come in chunks, and each first move has a tally of them.
        starts = [first_move.board for first_move in first_moves]
        for tallies in play_out(self.playout, starts, share, self.seed, self.threads):
            # 3. Value each move.
            values, errors = {}, {}
            for first_move, tally in zip(first_moves, tallies):
                values[first_move.direction] = self.value(first_move, tally)
                errors[first_move.direction] = tally.standard_error

            # 4. Pick the best.
            best = max(values, key=values.__getitem__)
            yield Decision(best, values, errors, tallies[0].playouts)

    def value(self, first_move: Shift[Board], tally: Tally) -> float:
        """Return what a move is worth: its own points, and the mean result of its playouts.

        Override this to judge moves another way, as `examples/survivor.py` does.
        """
        return first_move.points + tally.mean

    def __post_init__(self) -> None:
        self.simulations = check_range("the number of simulations", self.simulations, SIMULATIONS)
        self.seed = check_range("the seed", self.seed, SEEDS)
        self.threads = check_range("threads", self.threads, JOBS) if self.threads else None
        check_playout(self.playout)


def split(simulations: int, moves: int) -> int:
    """Return each move's share, rounded up so that all get the same, and at least one."""
    return math.ceil(simulations / moves)
