"""This version against another, in turns on one core: `python -m benchmarks.against FOLDER`.

FOLDER is a checkout, as from `git worktree add FOLDER COMMIT`. A word after it, such as
`compiled`, keeps only the measures that have that word in their names.
"""

import os
import subprocess
import sys
import tempfile
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from statistics import median

from tests.common import ROOT

ROUNDS = 9
PLAYER = """
import sys, time
from ai import Expert, MonteCarlo, simulate
from ai.compiled import compiled, count_empty
from examples.compiled_expectimax import CompiledExpectimax
from examples.compiled_playout import at_random
from game import Board, Game

@compiled
def room(board, rng):
    return count_empty(board)

def bulk(simulations, seed, playout=None):
    player = MonteCarlo(simulations, seed, playout=playout, threads=1)
    board, started = Game.new(seed=seed).board, time.process_time()
    player.choose(board)
    return time.process_time() - started

def search(seed):
    started = time.process_time()
    simulate(CompiledExpectimax(), 1, seed, max_moves=500, jobs=1)
    return time.process_time() - started

def on_boards(work, seed):
    game, boards = Game.new(seed=seed), []
    while moves := game.board.legal_moves():
        boards.append(game.board)
        game.move(moves[0])
    started = time.process_time()
    for board in boards * 20:
        work(board)
    return time.process_time() - started

def vector_environment(seed):
    import gymnasium, numpy
    environment = gymnasium.make_vec("ai.environment:mc2048/2048-v1", 1024)
    environment.reset(seed=seed)
    steps = numpy.random.default_rng(seed).integers(4, size=(500, 1024))
    started = time.process_time()
    for actions in steps:
        environment.step(actions)
    return time.process_time() - started

for line in sys.stdin:
    print(eval(line), flush=True)
"""
SECONDS_OF = {
    "Playouts in bulk": "bulk(1_000_000, {})",
    "The plain playout": "bulk(40, {}, 'plain')",
    "A compiled playout of random moves": "bulk(50_000, {}, at_random)",
    "A compiled playout of greedy moves": "bulk(20_000, {}, 'greedy')",
    "A compiled playout of no moves": "bulk(1_000_000, {}, room)",
    "A compiled search": "search({})",
    "Whole games at 200 simulations": "simulate(MonteCarlo(200), 4, {}0, jobs=1).seconds_per_move",
    "Whole games of the expert at depth 2": "simulate(Expert(2), 1, {}, jobs=1).seconds_per_move",
    "The expert's default move": "simulate(Expert(), 1, {}, max_moves=3000, jobs=1)"
    ".seconds_per_move",
    "The vector environment": "vector_environment({})",
    "A Board's legal shifts": "on_boards(Board.legal_shifts, {})",
    "A Board's outcomes": "on_boards(Board.outcomes, {})",
    "A Board from rows": "on_boards(lambda board: Board.from_rows(board.rows), {})",
}


@contextmanager
def version_in(folder: Path, program: str = PLAYER) -> Iterator[Callable[[str], float]]:
    with (
        tempfile.TemporaryDirectory() as cache,
        subprocess.Popen(
            [sys.executable, "-c", program],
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
            if not all(word in name for word in sys.argv[2:]):
                continue
            rounds = [code.format(seed) for seed in range(1, ROUNDS + 2)]
            _, *ratios = [theirs(each) / ours(each) for each in rounds]  # the first compiles
            spread = f"{min(ratios):.2f} to {max(ratios):.2f}"
            print(f"{name}: {median(ratios):.2f} times as fast ({spread})", flush=True)
