"""Expectimax: take the best of your own moves, and the average of the new tiles.

mc2048 simulate --ai examples/corner_player.py:Corner,examples/expectimax.py:Expectimax

compiled_expectimax.py makes the same moves, much faster.
"""

from dataclasses import dataclass
from itertools import pairwise

from ai import Decision, simulate
from game import Board, Direction

LOST = -1e6


def promise(board: Board) -> float:
    """A guess at a board's future. Try a better one."""
    lines = [*board.rows, *zip(*board.rows)]
    steps = [[after - before for before, after in pairwise(line)] for line in lines]
    disorder = sum(sum(map(abs, line)) - abs(sum(line)) for line in steps)
    return 20 * len(board.empty_cells()) - disorder / 2


@dataclass
class Expectimax:
    depth: int = 2  # of its own moves

    def choose(self, board: Board) -> Decision:
        values = self.values(board, self.depth)
        return Decision(max(values, key=values.__getitem__, default=None))

    def values(self, board: Board, depth: int) -> dict[Direction, float]:
        shifts = {move: board.shift(move) for move in board.legal_moves()}
        return {
            move: shift.points + self.average(shift.board, depth - 1)
            for move, shift in shifts.items()
        }

    def average(self, board: Board, depth: int) -> float:
        if depth <= 0:
            return promise(board)
        total = 0.0
        for outcome, probability in board.outcomes():
            total += probability * max(self.values(outcome, depth).values(), default=LOST)
        return total


if __name__ == "__main__":
    run = simulate(Expectimax(), games=2, seed=1, max_moves=500)
    print(f"Mean score {run.mean_score:,.0f} after 500 moves")
