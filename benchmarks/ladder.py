"""How the opponents of a race do against each other: `python -m benchmarks.ladder [FIRST_SEED]`."""

import sys
from itertools import pairwise

from ai import simulate
from ai.lab.runs import Run
from ai.lab.statistics import wilson
from ai.lab.tables import share
from ai.ladder import LADDER
from examples.corner_player import Corner

GAMES = 100
FIRST_SEED = 7_000_000  # The opponents were chosen on seeds from 1.


def wins(one: Run, other: Run) -> str:
    won = sum(ours.score > theirs.score for ours, theirs in zip(one.games, other.games))
    return share(wilson(won, GAMES))


def main(seed: int) -> None:
    runs = [simulate(opponent.build(), GAMES, seed) for opponent in LADDER]
    print(f"{GAMES} games each, from seed {seed}. Intervals are 95%.")
    for opponent, run in zip(LADDER, runs):
        mean = run.figures(())["Mean score"]
        print(f"{opponent.name}: median {run.median_score:,.0f}, mean {mean}")
    blind = simulate(Corner(), GAMES, seed)
    print(f"Blind corner play beats {LADDER[0].name} in {wins(blind, runs[0])}")
    for (below, its_run), (above, run) in pairwise(zip(LADDER, runs)):
        print(f"{above.name} beats {below.name} in {wins(run, its_run)}")


if __name__ == "__main__":
    main(int(sys.argv[1]) if sys.argv[1:] else FIRST_SEED)
