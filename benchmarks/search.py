"""How much faster the compiled expectimax is than the plain one: python -m benchmarks.search"""

import sys
from statistics import median

from ai import Player
from examples.compiled_expectimax import CompiledExpectimax
from examples.expectimax import Expectimax
from game import Board, Game
from tests.common import played, timed

DEPTH = 3
ROUNDS = 3
LEAST_RATIO = 100


def seconds_a_move(player: Player, boards: list[Board]) -> float:
    return timed(lambda: [player.choose(board) for board in boards]) / len(boards)


def main() -> int:
    plain, fast = Expectimax(DEPTH), CompiledExpectimax(DEPTH)
    game = Game.new(seed=1)
    print(f"First move, with compiling: {timed(lambda: fast.choose(game.board)):.1f} s")
    boards = [played(game, 40, fast).board for _ in range(12)]
    ratios = []
    for _ in range(ROUNDS):  # they take turns, so that a busy machine slows both
        slow, quick = seconds_a_move(plain, boards), seconds_a_move(fast, 20 * boards)
        ratios.append(slow / quick)
        print(f"Depth {DEPTH}: plain {1000 * slow:.0f} ms a move, compiled {1000 * quick:.2f} ms")
    print(f"{median(ratios):.0f} times as fast ({min(ratios):.0f} to {max(ratios):.0f})")
    return int(median(ratios) < LEAST_RATIO)


if __name__ == "__main__":
    sys.exit(main())
