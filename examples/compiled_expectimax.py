"""The search of expectimax.py, at the speed of C. Take away each `@compiled` to debug it.

mc2048 watch --ai examples/compiled_expectimax.py:CompiledExpectimax
"""

import math
from dataclasses import dataclass

from ai import Decision, simulate
from ai.compiled import compiled, count_empty, outcomes, size_of, slide, tile_at
from game import Board, Direction

LOST = -1e6


@compiled
def promise(board: Board) -> float:
    """A guess at a board's future. Try a better one."""
    size, disorder = size_of(board), 0
    for line in range(size):
        across = down = 0
        for place in range(1, size):
            across += abs(tile_at(board, line, place) - tile_at(board, line, place - 1))
            down += abs(tile_at(board, place, line) - tile_at(board, place - 1, line))
        # A line that only rises or only falls has no disorder.
        disorder += across - abs(tile_at(board, line, -1) - tile_at(board, line, 0))
        disorder += down - abs(tile_at(board, -1, line) - tile_at(board, 0, line))
    return 20 * count_empty(board) - disorder / 2


@compiled
def best_move(board: Board, depth: int) -> tuple[int | None, float]:
    """Return the best move and its value. The move is None if the game is over."""
    best, best_value = None, -math.inf
    for move in range(4):
        after, points = slide(board, move)
        if after != board:
            value = points + average(after, depth - 1)
            if value > best_value:
                best, best_value = move, value
    return best, LOST if best is None else best_value


@compiled
def average(board: Board, depth: int) -> float:
    if depth <= 0:
        return promise(board)
    total = 0.0
    for outcome, probability in outcomes(board):
        _, value = best_move(outcome, depth)
        total += probability * value
    return total


@dataclass
class CompiledExpectimax:
    depth: int = 3  # of its own moves

    def choose(self, board: Board) -> Decision:
        move, _ = best_move(board, self.depth)
        return Decision(None if move is None else list(Direction)[move])


if __name__ == "__main__":
    run = simulate(CompiledExpectimax(), games=2, seed=1, max_moves=500, jobs=1)
    print(f"Mean score {run.mean_score:,.0f} after 500 moves")
