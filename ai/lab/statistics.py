"""The results of many games, and what can honestly be said of them."""

import math
import statistics
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple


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

    player: dict[str, Any]  # as `registry.identity` gives it
    size: int = 4
    games: list[Result] = field(default_factory=list, repr=False)

    def __getattr__(self, name: str) -> Any:
        """Return `ai`, or one of the player's options, such as `depth`."""
        if name not in vars(self).get("player", ()):
            raise AttributeError(f"a Run has no {name!r}")
        return self.player[name]

    @property
    def mean_score(self) -> float:
        return statistics.fmean(game.score for game in self.games)

    @property
    def margin(self) -> float | None:
        """Return half the width of the mean's 95% interval, or None after a single game."""
        return margin_of([game.score for game in self.games]) if len(self.games) > 1 else None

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
        """Return the share of games that made this tile."""
        return wilson(sum(game.max_tile >= tile for game in self.games), len(self.games))


def large_tiles(runs: Sequence[Run]) -> list[int]:
    """Return the tiles from the largest that every player makes nine times in ten, upwards."""
    tiles = [sorted(game.max_tile for game in run.games) for run in runs]
    lowest, highest = min(each[len(each) // 10] for each in tiles), max(map(max, tiles))
    return [1 << bit for bit in range(lowest.bit_length() - 1, highest.bit_length())]


def standard_error(samples: Sequence[float]) -> float:
    return statistics.stdev(samples) / math.sqrt(len(samples))


def margin_of(samples: Sequence[float]) -> float:
    """Return half the 95% interval of the mean of two or more samples, by Student's t."""
    from scipy.special import stdtrit  # scipy.stats would take far longer to import

    return float(stdtrit(len(samples) - 1, 0.975)) * standard_error(samples)


def wilson(successes: int, trials: int) -> Estimate:
    """Return a share with Wilson's 95% interval, which also holds near 0 and 1."""
    z, share = statistics.NormalDist().inv_cdf(0.975), successes / trials
    middle = (successes + z**2 / 2) / (trials + z**2)
    half = z * math.sqrt(successes * (1 - share) + z**2 / 4) / (trials + z**2)
    # Rounding must not leave the share outside, as it could at 0 and 1.
    return Estimate(share, max(min(middle - half, share), 0.0), min(max(middle + half, share), 1.0))
