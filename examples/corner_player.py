"""The simplest player that beats random moves.

mc2048 watch --ai examples/corner_player.py:Corner
"""

from ai import Decision, simulate
from game import Board, Direction

LIKED = Direction.DOWN, Direction.LEFT, Direction.RIGHT, Direction.UP


class Corner:
    """Keeps its tiles at the bottom left, by making the first legal move that it likes."""

    def choose(self, board: Board) -> Decision:
        legal = board.legal_moves()
        return Decision(next((move for move in LIKED if move in legal), None))


if __name__ == "__main__":
    run = simulate(Corner(), games=100, seed=1)
    print(f"Mean score {run.mean_score:,.0f} ± {run.margin:,.0f}")
