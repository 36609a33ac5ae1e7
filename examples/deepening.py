"""Searches one move deeper, again and again, for as long as its time allows.

mc2048 tournament examples/deepening.py random --games 2 --move-time 100 --max-moves 300

Its moves depend on the computer's speed, so a seed does not repeat its game.
"""

from dataclasses import dataclass
from time import perf_counter

from table_expectimax import search  # type: ignore[import-not-found]

from ai import Decision, simulate
from game import Board

GROWTH = 15  # one move deeper seldom takes more than so many times as long
DEEPEST = 12  # where every game soon ends, a deeper search takes no longer


@dataclass
class Deepening:
    time_limit: float = 0.1  # seconds a move. A tournament sets it to its own limit

    def choose(self, board: Board) -> Decision:
        started = perf_counter()
        for depth in range(1, DEEPEST + 1):
            move = search(board, depth)
            # A search cannot be stopped halfway, so start only one that should end in time.
            if GROWTH * (perf_counter() - started) > self.time_limit:
                break
        return Decision(move)


if __name__ == "__main__":
    run = simulate(Deepening(time_limit=0.01), games=1, seed=1, max_moves=300, jobs=1)
    print(f"Score {run.mean_score:,.0f} after 300 moves")
