"""Expectimax: take the best of your own moves, and the average of the new tiles.

mc2048 simulate --ai examples/corner_player.py:Corner,examples/expectimax.py:Expectimax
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
        shifts = [board.shift(move) for move in board.legal_moves()]
        return {
            each.direction: each.points + self.average(each.board, depth - 1) for each in shifts
        }

    def average(self, board: Board, depth: int) -> float:
        if depth == 0:
            return promise(board)
        cells, total = board.empty_cells(), 0.0
        for cell in cells:
            for tile, chance in ((2, 0.9), (4, 0.1)):
                values = self.values(board.with_value(cell, tile), depth)
                total += chance * max(values.values(), default=LOST)
        return total / len(cells)


if __name__ == "__main__":
    run = simulate(Expectimax(), games=2, seed=1, max_moves=500)
    print(f"Mean score {run.mean_score:,.0f} after 500 moves")
