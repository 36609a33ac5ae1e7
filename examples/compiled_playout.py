"""A playout at the speed of C. Take away `@compiled` to debug it as plain Python.

mc2048 simulate --simulations 40 --playout random,examples/compiled_playout.py:roomy
"""

from random import Random

from ai import MonteCarlo, compare
from ai.compiled import add_tile, compiled, count_empty, is_over, move_limit, random_below, slide
from game import Board


@compiled
def at_random(board: Board, rng: Random) -> int:
    """The same method as `plain_playout`."""
    total = 0
    for _ in range(move_limit(board)):
        board = add_tile(board, rng)
        if is_over(board):
            break
        after, points = board, 0
        while after == board:
            after, points = slide(board, random_below(rng, 4))
        board, total = after, total + points
    return total


@compiled
def roomy(board: Board, rng: Random) -> int:
    """Adds a bonus for each cell that the first move leaves free."""
    return 20 * count_empty(board) + at_random(board, rng)


if __name__ == "__main__":
    print(compare([MonteCarlo(20), MonteCarlo(20, playout=roomy)], games=10, seed=1))
