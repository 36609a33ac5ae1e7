"""Tells whether one player is better than another, from their games on the same seeds."""

import math
import statistics
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from ai.lab.statistics import Run, margin_of, standard_error
from ai.registry import label_of

LEVEL = 0.05  # the chance that any of some equal players is called different
POWER = 0.8  # the chance that the advised number of games shows a difference of the size seen
MOST_ADVISED = 1_000_000


class Comparison(NamedTuple):
    """How the run at one index did against another. One game gives no `margin` or `p`."""

    run: int
    against: int
    difference: float  # in the mean score
    margin: float | None  # half its 95% interval
    p: float | None  # by a paired t-test, corrected for the number of comparisons
    sentence: str


@dataclass
class Report:
    runs: list[Run]
    comparisons: list[Comparison]

    def __str__(self) -> str:
        return "\n".join(comparison.sentence for comparison in self.comparisons)


def comparisons_of(runs: Sequence[Run]) -> list[Comparison]:
    """Compare each later run with the first, on the seeds that both have played."""
    gains = {
        index: [own.score - first.score for own, first in zip(run.games, runs[0].games)]
        for index, run in enumerate(runs)
        if index and run.games and runs[0].games
    }
    corrected = holm({index: p_value(each) for index, each in gains.items() if len(each) > 1})
    comparisons, labels = [], [label_of(run.player) for run in runs]
    names = [
        f"{each} (no. {n})" if labels.count(each) > 1 else each for n, each in enumerate(labels, 1)
    ]
    for index, each in gains.items():
        margin, p = margin_of(each) if len(each) > 1 else None, corrected.get(index)
        sentence = f"{names[index]} against {names[0]}: {verdict(each, margin, p, len(gains))}."
        comparisons.append(Comparison(index, 0, statistics.fmean(each), margin, p, sentence))
    return comparisons


def p_value(gains: list[int]) -> float:
    """Return how often equal players would differ this much, by a paired t-test."""
    from scipy.special import stdtr  # Student's t distribution

    if len(set(gains)) == 1:  # with no spread, only the signs can be judged
        return 0.5 ** (len(gains) - 1) if gains[0] else 1.0
    t = statistics.fmean(gains) / standard_error(gains)
    return 2 * float(stdtr(len(gains) - 1, -abs(t)))


def holm(p_values: dict[int, float]) -> dict[int, float]:
    """Correct p-values by Holm's method: of many players, one will differ by luck alone."""
    corrected, highest = {}, 0.0
    for rank, index in enumerate(sorted(p_values, key=p_values.__getitem__)):
        corrected[index] = highest = max(highest, min(p_values[index] * (len(p_values) - rank), 1))
    return corrected


def verdict(gains: list[int], margin: float | None, p: float | None, comparisons: int) -> str:
    if margin is None or p is None:
        return "one game cannot tell"
    if not any(gains):
        return "the same score in every game"
    mean = statistics.fmean(gains)
    digits = min(1 - math.floor(math.log10(margin or 1)), 0)  # as many as the margin's first two
    if p < LEVEL:
        side = "better" if mean > 0 else "worse"
        return f"{side} by {round(abs(mean), digits):,.0f} ± {round(margin, digits):,.0f}"
    games = games_needed(gains, comparisons)
    advice = f"about {games:,}" if games < MOST_ADVISED else "not even a million"
    figures = f"{round(mean, digits):+z,.0f} ± {round(margin, digits):,.0f}"
    return f"no clear difference ({figures}); {advice} games would tell"


def games_needed(gains: list[int], comparisons: int) -> int:
    """Return how many games would show a difference of the size seen, rounded up as a guess."""
    normal, mean = statistics.NormalDist(), statistics.fmean(gains)
    errors = normal.inv_cdf(1 - LEVEL / comparisons / 2) + normal.inv_cdf(POWER)
    games = (errors * statistics.stdev(gains) / mean) ** 2 if mean else MOST_ADVISED
    games = max(games, 2 * len(gains), 10)
    unit = 10 ** math.floor(math.log10(games))
    return int(math.ceil(games / unit) * unit)
