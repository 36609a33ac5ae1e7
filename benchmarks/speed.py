"""The kernel, the C baseline and the plain playout, in turns: `python -m benchmarks.speed`.

With the word `odds` after it, it only compares the kernel at two odds of a 4.
"""

import json
import math
import subprocess
import sys
import tempfile
import time
from collections import defaultdict
from collections.abc import Callable
from operator import truediv
from pathlib import Path
from random import Random
from statistics import fmean, median
from typing import Any

from ai import MonteCarlo, simulate
from ai.compiled import add_tile, compiled, is_over, random_below, slide
from ai.montecarlo import plain_playout
from examples.compiled_playout import at_random
from game import Board, Direction
from tests.ai.montecarlo.fingerprint import fingerprint
from tests.common import ROOT, timed

OPENING = Board.from_rows([[2, 0, 0, 0], [0, 0, 2, 0], [0, 0, 0, 0], [0, 0, 0, 0]])
ROUNDS = 5
MILLION = 1_000_000


def baseline(program: Path) -> float:
    tiles = [str(tile) for row in OPENING.rows for tile in row]
    return float(json.loads(subprocess.check_output([program, str(MILLION), *tiles]))["seconds"])


def ours(simulations: int, decisions: int, **settings: Any) -> float:
    """Seconds for a million playouts, like the baseline's."""
    players = [MonteCarlo(simulations, seed, threads=1, **settings) for seed in range(decisions)]
    seconds = timed(lambda: [player.choose(OPENING) for player in players])
    return seconds * MILLION / (simulations * decisions)


def compare_with_baseline() -> None:
    ratios, seconds = defaultdict(list), []
    ours(4, 1, playout=at_random)  # compiles it
    with tempfile.TemporaryDirectory() as folder:
        program, source = Path(folder, "playouts"), ROOT / "tests/ai/montecarlo/playouts.c"
        subprocess.run(["cc", "-O3", "-march=native", source, "-o", program], check=True)
        for _ in range(ROUNDS):
            seconds.append(baseline(program))
            ratios["kernel, 1,000,000 a move"].append(seconds[-1] / ours(MILLION, 2))
            ratios["kernel, 200 a move"].append(seconds[-1] / ours(200, 3000))
            ratios["plain playout"].append(seconds[-1] / ours(200, 1, playout=plain_playout))
            ratios["compiled playout"].append(seconds[-1] / ours(200_000, 1, playout=at_random))
    print(f"C baseline: {median(seconds):.2f} s for a million playouts. Times its speed, one core:")
    for name, values in ratios.items():
        print(f"  {name}: {median(values):.3g} ({min(values):.3g} to {max(values):.3g})")
    gains = list(map(truediv, ratios["compiled playout"], ratios["plain playout"]))
    print(f"Compiled against plain: {median(gains):.0f} ({min(gains):.0f} to {max(gains):.0f})")


@compiled
def random_moves(board: Board, rng: Random) -> int:
    """The length of a random game, which the kernel does not tell."""
    moves, board = 0, add_tile(board, rng)
    while not is_over(board):
        after = slide(board, random_below(rng, 4))[0]
        if after != board:
            moves, board = moves + 1, add_tile(after, rng)
    return moves


def compare_odds() -> None:
    boards = OPENING, OPENING.with_fours(0.5)
    counter = MonteCarlo(40_000, playout=random_moves, threads=1)
    lengths = [counter.choose(board).values[Direction.LEFT] for board in boards]

    def seconds_a_move(board: Board, length: float) -> float:
        started = time.process_time()
        MonteCarlo(MILLION, threads=1).choose(board)
        return (time.process_time() - started) / length

    _, *ratios = [truediv(*map(seconds_a_move, boards, lengths)) for _ in range(2 * ROUNDS)]
    print(
        f"At odds of 0.5, a move of a playout is {median(ratios):.2f} times as fast as at 0.1 "
        f"({min(ratios):.2f} to {max(ratios):.2f}); games last {lengths[1]:.0f} moves, not "
        f"{lengths[0]:.0f}"
    )
    for name, player in (
        ("kernel", MonteCarlo(MILLION)),
        ("plain", MonteCarlo(2000, playout="plain")),
    ):
        decision = player.choose(boards[1])
        error = math.hypot(*decision.errors.values()) / len(decision.errors)
        print(f"  mean, {name}: {fmean(decision.values.values()):.1f} ± {1.96 * error:.1f}")


def two_cores(name: str, work: Callable[[int], object], rounds: int) -> None:
    results: list[object] = []

    def seconds_on(cores: int) -> float:
        return timed(lambda: results.append(work(cores)))

    ratios = [seconds_on(1) / seconds_on(2) for _ in range(rounds)]
    same = all(result == results[0] for result in results)
    print(
        f"Two cores, {name}: {median(ratios):.2f} times one ({min(ratios):.2f} to "
        f"{max(ratios):.2f}); {'the same result' if same else 'A DIFFERENT RESULT'}"
    )


def batch(cores: int) -> list[int]:
    return [game.score for game in simulate(MonteCarlo(200), 1500, 0, jobs=cores).games]


if __name__ == "__main__":
    compare_odds()
    if sys.argv[1:] == ["odds"]:
        sys.exit()
    print("Fingerprint:", fingerprint())
    compare_with_baseline()
    two_cores("one decision", lambda n: MonteCarlo(3 * MILLION, threads=n).choose(OPENING), ROUNDS)
    two_cores("a batch", batch, 1)
