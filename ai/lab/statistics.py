"""The results of many games, and what can honestly be said of them."""

import math
import statistics
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

Z_95 = statistics.NormalDist().inv_cdf(0.975)
T_95_OF_FEW = {1: 12.706, 2: 4.303, 3: 3.182, 4: 2.776}


class Result(NamedTuple):
    """One game. It is not `over` if it was cut at the move limit."""

    seed: int
    score: int
    max_tile: int
    moves: int
    over: bool
    seconds: float


class Estimate(NamedTuple):
    """A figure and its 95% interval."""

    value: float
    low: float
    high: float


@dataclass
class Run:
    """One player's games, in the order of their seeds. The figures need at least one."""

    ai: str
    simulations: int | None = None
    depth: int | None = None
    weights: str | None = None
    size: int = 4
    games: list[Result] = field(default_factory=list, repr=False)

    @property
    def mean_score(self) -> float:
        return statistics.fmean(game.score for game in self.games)

    @property
    def margin(self) -> float | None:
        """Half the mean's 95% interval (Student's t). One game gives none."""
        if len(self.games) < 2:
            return None
        mean, count = self.mean_score, len(self.games)
        variance = math.fsum((game.score - mean) ** 2 for game in self.games) / (count - 1)
        return t_95(count - 1) * math.sqrt(variance / count)

    @property
    def median_score(self) -> float:
        return statistics.median(game.score for game in self.games)

    @property
    def best(self) -> Result:
        return max(self.games, key=lambda game: game.score)

    @property
    def seconds_per_move(self) -> float:
        moves = sum(game.moves for game in self.games)
        return sum(game.seconds for game in self.games) / max(moves, 1)

    def reached(self, tile: int) -> Estimate:
        """The share of games that made this tile."""
        return wilson(sum(game.max_tile >= tile for game in self.games), len(self.games))


def large_tiles(runs: Sequence[Run]) -> list[int]:
    """From the largest tile that every player makes nine times in ten, to the largest of all."""
    tiles = [sorted(game.max_tile for game in run.games) for run in runs]
    lowest, highest = min(each[len(each) // 10] for each in tiles), max(map(max, tiles))
    return [1 << bit for bit in range(lowest.bit_length() - 1, highest.bit_length())]


def wilson(successes: int, trials: int) -> Estimate:
    share, pull = successes / trials, Z_95**2 / trials
    centre = (share + pull / 2) / (1 + pull)
    margin = math.sqrt(pull * share * (1 - share) + pull**2 / 4) / (1 + pull)
    return Estimate(share, max(0, min(centre - margin, share)), min(1, max(centre + margin, share)))


def t_95(freedom: int) -> float:
    """Student's t by the Cornish-Fisher series (Abramowitz and Stegun, 26.7.5)."""
    z = Z_95
    terms = [
        z,
        (z**3 + z) / 4,
        (5 * z**5 + 16 * z**3 + 3 * z) / 96,
        (3 * z**7 + 19 * z**5 + 17 * z**3 - 15 * z) / 384,
        (79 * z**9 + 776 * z**7 + 1482 * z**5 - 1920 * z**3 - 945 * z) / 92160,
    ]
    return T_95_OF_FEW.get(freedom, sum(term / freedom**power for power, term in enumerate(terms)))
