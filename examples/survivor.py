"""Monte Carlo with another aim: the most moves survived, where the usual one wants points.

Is that better? This compares the two, at 200 simulations each:

mc2048 simulate --ai montecarlo,examples/survivor.py:Survivor --simulations 200
"""

from random import Random

from ai import MonteCarlo, compare
from ai.compiled import add_tile, compiled, is_over, move_limit, random_below, slide
from ai.montecarlo import Tally
from game import Board


@compiled
def moves_survived(board: Board, rng: Random) -> int:
    """Make random moves until the game is over, and return how many there were."""
    for moves in range(move_limit(board)):
        board = add_tile(board, rng)
        if is_over(board):
            return moves
        after = board
        while after == board:
            after, _ = slide(board, random_below(rng, 4))
        board = after
    return move_limit(board)


class Survivor(MonteCarlo):
    name = "survivor"

    def __init__(self, simulations: int = 200) -> None:
        super().__init__(simulations, playout=moves_survived)

    def value(self, first_move: object, tally: Tally) -> float:
        """Count the first move as one move survived, whatever points it makes."""
        return 1 + tally.mean


if __name__ == "__main__":
    print(compare([MonteCarlo(20), Survivor(20)], games=10, seed=1))
