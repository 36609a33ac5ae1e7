"""What can honestly be said of a mean or a share, from a number of games."""

import math
import statistics
from collections.abc import Sequence
from typing import NamedTuple


class Estimate(NamedTuple):
    """A figure and its 95% interval."""

    value: float
    low: float
    high: float


def standard_error(samples: Sequence[float]) -> float:
    return statistics.stdev(samples) / math.sqrt(len(samples))


def margin_of(samples: Sequence[float], level: float = 0.05) -> float:
    """Return half the interval of the mean of two or more samples, by default the 95% one."""
    from scipy.special import stdtrit  # scipy.stats would take far longer to import

    return float(stdtrit(len(samples) - 1, 1 - level / 2)) * standard_error(samples)


def wilson(successes: int, trials: int) -> Estimate:
    """Return a share with Wilson's 95% interval, which also holds near 0 and 1."""
    z, share = statistics.NormalDist().inv_cdf(0.975), successes / trials
    middle = (successes + z**2 / 2) / (trials + z**2)
    half = z * math.sqrt(successes * (1 - share) + z**2 / 4) / (trials + z**2)
    # Rounding must not leave the share outside, as it could at 0 and 1.
    return Estimate(share, max(min(middle - half, share), 0.0), min(max(middle + half, share), 1.0))
