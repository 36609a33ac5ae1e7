"""The search of compiled_expectimax.py, with a table of the boards that it has already valued.

mc2048 watch --ai examples/table_expectimax.py:TableExpectimax

Many ways lead to the same board, so this "transposition table" saves most of the work.
"""

import math
from dataclasses import dataclass

from compiled_expectimax import LOST, promise  # type: ignore[import-not-found]

from ai import Decision, simulate
from ai.compiled import compiled, outcomes, slide
from game import Board, Direction

Table = dict[tuple[Board, int], float]  # a board has another value at each depth


@compiled
def search(board: Board, depth: int) -> Direction | None:
    """The table starts here, since machine code cannot use one that plain Python has made."""
    move, _ = best_move(board, depth, {})
    return move


@compiled
def best_move(board: Board, depth: int, table: Table) -> tuple[Direction | None, float]:
    best, best_value = None, -math.inf
    for move in Direction:
        after, points = slide(board, move)
        if after != board:
            value = points + (average(after, depth - 1, table) if depth > 1 else promise(after))
            if value > best_value:
                best, best_value = move, value
    return best, LOST if best is None else best_value


@compiled
def average(board: Board, depth: int, table: Table) -> float:
    if (board, depth) not in table:
        total = 0.0
        for outcome, probability in outcomes(board):
            _, value = best_move(outcome, depth, table)
            total += probability * value
        table[board, depth] = total
    return table[board, depth]


@dataclass
class TableExpectimax:
    depth: int = 4  # of its own moves

    def choose(self, board: Board) -> Decision:
        return Decision(search(board, self.depth))


if __name__ == "__main__":
    run = simulate(TableExpectimax(), games=1, seed=1, max_moves=300, jobs=1)
    print(f"Score {run.mean_score:,.0f} after 300 moves")
