"""What compiling gains an expectimax, and then a table: python -m benchmarks.search"""

import sys
from statistics import median

from ai import Player
from ai.own.code import own_player
from examples.compiled_expectimax import CompiledExpectimax
from examples.expectimax import Expectimax
from game import Board, Game
from tests.common import ROOT, played, timed

ROUNDS = 3
COMPILED_DEPTH, LEAST_FOR_COMPILING = 3, 100
TABLE_DEPTH, LEAST_FOR_A_TABLE = 4, 2


def seconds_a_move(player: Player, boards: list[Board]) -> float:
    return timed(lambda: [player.choose(board) for board in boards]) / len(boards)


def ratio_of(slow: Player, fast: Player, boards: list[Board], repeats: int) -> float:
    """Print and return how many times as fast the second is, which repeats the boards."""
    ratios = []
    for _ in range(ROUNDS):  # they take turns, so that a busy machine slows both
        before, after = seconds_a_move(slow, boards), seconds_a_move(fast, repeats * boards)
        ratios.append(before / after)
        print(f"  {1000 * before:.1f} ms a move without, and {1000 * after:.2f} ms with")
    print(f"  {median(ratios):.1f} times as fast ({min(ratios):.1f} to {max(ratios):.1f})")
    return median(ratios)


def main() -> int:
    plain, fast = Expectimax(COMPILED_DEPTH), CompiledExpectimax(COMPILED_DEPTH)
    game = Game.new(seed=1)
    print(f"First move, with compiling: {timed(lambda: fast.choose(game.board)):.1f} s")
    boards = [played(game, 8, fast).board for _ in range(60)]
    print(f"Compiling, at depth {COMPILED_DEPTH}:")
    is_enough = ratio_of(plain, fast, boards[4::5], repeats=20) >= LEAST_FOR_COMPILING

    example = ROOT / "examples" / "table_expectimax.py"
    without = CompiledExpectimax(TABLE_DEPTH)
    with_table = own_player(f"{example}:TableExpectimax", depth=TABLE_DEPTH)
    same = sum(without.choose(board).move == with_table.choose(board).move for board in boards)
    print(f"A table, at depth {TABLE_DEPTH}: the same move on {same} of {len(boards)} boards")
    is_enough &= ratio_of(without, with_table, boards, repeats=5) >= LEAST_FOR_A_TABLE
    return int(not is_enough or same < len(boards))


if __name__ == "__main__":
    sys.exit(main())
