"""This version against another, in turns on one core: `python -m benchmarks.against FOLDER`.

FOLDER is a checkout, as from `git worktree add FOLDER COMMIT`.
"""

import os
import subprocess
import sys
import tempfile
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from statistics import median

from benchmarks.common import ROOT

ROUNDS = 9
PLAYER = """
import sys, time
from ai import Expert, MonteCarlo, simulate
from game import Game

def bulk(seed):
    player, board = MonteCarlo(1_000_000, seed, threads=1), Game.new(seed=seed).board
    started = time.perf_counter()
    player.choose(board)
    return time.perf_counter() - started

for line in sys.stdin:
    print(eval(line), flush=True)
"""
SECONDS_OF = {
    "Playouts in bulk": "bulk({})",
    "Whole games at 200 simulations": "simulate(MonteCarlo(200), 4, {}0, jobs=1).seconds_per_move",
    "Whole games of the expert at depth 2": "simulate(Expert(2), 1, {}, jobs=1).seconds_per_move",
    "The expert's default move": "simulate(Expert(), 1, {}, max_moves=3000, jobs=1)"
    ".seconds_per_move",
}


@contextmanager
def version_in(folder: Path) -> Iterator[Callable[[str], float]]:
    with (
        tempfile.TemporaryDirectory() as cache,
        subprocess.Popen(
            [sys.executable, "-c", PLAYER],
            cwd=folder,
            env=os.environ | {"MC2048_CACHE": cache},
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            text=True,
        ) as process,
    ):

        def value_of(code: str) -> float:
            assert process.stdin
            assert process.stdout
            print(code, file=process.stdin, flush=True)
            return float(process.stdout.readline())

        yield value_of


if __name__ == "__main__":
    with version_in(ROOT) as ours, version_in(Path(sys.argv[1])) as theirs:
        for name, code in SECONDS_OF.items():
            rounds = [code.format(seed) for seed in range(1, ROUNDS + 2)]
            _, *ratios = [theirs(each) / ours(each) for each in rounds]  # the first compiles
            spread = f"{min(ratios):.2f} to {max(ratios):.2f}"
            print(f"{name}: {median(ratios):.2f} times as fast ({spread})", flush=True)
