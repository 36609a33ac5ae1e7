"""Tells whether one player is better than another, from their games on the same seeds."""

import math
import os
import statistics
from collections.abc import Sequence
from dataclasses import dataclass
from html import escape
from itertools import pairwise, zip_longest
from typing import NamedTuple, TypeVar

from ai.lab.runs import Run, side_by_side, write_games
from ai.lab.statistics import margin_of, standard_error
from ai.lab.tables import Record, as_html, as_text
from game.words import Phrase

LEVEL = 0.05  # the chance that any of some equal players is called different
POWER = 0.8  # the chance that the advised number of games shows a difference of the size seen
MOST_ADVISED = 1_000_000
RANKED_FROM = 3  # players. Fewer are shown side by side
AHEAD = "Ahead of the next?"
RANKED_FIGURES = ("Games", "Mean score", "Time a move")
RANKING_HEADINGS = ("Rank", "Player", *RANKED_FIGURES, AHEAD)

AnyRun = TypeVar("AnyRun", bound=Run)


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

    def records(self) -> list[Record]:
        """Return a dictionary for each game of each player, as `pandas.DataFrame` takes them."""
        return [record for run in self.runs for record in run.records()]

    def write_csv(self, path: str | os.PathLike[str]) -> None:
        write_games(path, self.runs)

    def __str__(self) -> str:
        if len(self.runs) >= RANKED_FROM:
            return as_text(ranking_table(self.runs))
        return "\n".join(comparison.sentence for comparison in self.comparisons)

    def _repr_html_(self) -> str:
        if len(self.runs) >= RANKED_FROM:
            return as_html(ranking_table(self.runs))
        return f"{as_html(side_by_side(self.runs))}<p>{escape(str(self))}</p>"


class Lead(NamedTuple):
    """By how much one run is ahead of another, seed by seed."""

    gains: list[int]
    p: float | None  # corrected for the number of comparisons
    widening: float  # the factor of that correction

    @property
    def is_clear(self) -> bool:
        return self.p is not None and self.p < LEVEL

    def figures(self, sign: str = "") -> Phrase:
        """Write the mean gain with an interval that leaves out 0 just if the lead is clear."""
        margin = margin_of(self.gains, LEVEL / self.widening)
        digits = min(1 - math.floor(math.log10(margin or 1)), 0)  # as many as its first two
        mean = statistics.fmean(self.gains)
        lead = int(round(mean if sign else abs(mean), digits))
        values = {"sign": "-" if lead < 0 else sign, "points": abs(lead)}
        if not margin:
            # Translators: a difference in points between two AIs. The sign is +, - or nothing.
            return Phrase("{sign}{points} in every game", **values)
        return Phrase("{sign}{points} ± {margin}", margin=int(round(margin, digits)), **values)


def leads_of(pairs: Sequence[tuple[Run, Run]]) -> list[Lead]:
    """Compare the first run of each pair with the second, on the seeds that both have played."""
    gains = [[a.score - b.score for a, b in zip(one.games, other.games)] for one, other in pairs]
    raw = {index: p_value(each) for index, each in enumerate(gains) if len(each) > 1}
    corrected = holm(raw)
    widenings = {n: p / raw[n] if raw[n] > 0 and p < 1 else len(raw) for n, p in corrected.items()}
    return [Lead(each, corrected.get(n), widenings.get(n, 1)) for n, each in enumerate(gains)]


def leads_over_first(runs: Sequence[Run]) -> dict[int, Lead]:
    """Return the lead of each later run over the first, by its index."""
    indexes = [n for n, run in enumerate(runs) if n and run.games and runs[0].games]
    return dict(zip(indexes, leads_of([(runs[n], runs[0]) for n in indexes])))


def verdicts_of(runs: Sequence[Run]) -> list[Phrase]:
    """Return the sentences of `comparisons_of`, in no language yet."""
    leads = leads_over_first(runs)
    return [verdict(runs[n], runs[0], lead, len(leads)) for n, lead in leads.items()]


def comparisons_of(runs: Sequence[Run]) -> list[Comparison]:
    """Compare each later run with the first."""
    leads, comparisons = leads_over_first(runs), []
    for index, lead in leads.items():
        mean, margin = (
            statistics.fmean(lead.gains),
            None if lead.p is None else margin_of(lead.gains),
        )
        sentence = str(verdict(runs[index], runs[0], lead, len(leads)))
        comparisons.append(Comparison(index, 0, mean, margin, lead.p, sentence))
    return comparisons


def ranked(runs: Sequence[AnyRun]) -> list[tuple[int, AnyRun]]:
    """Return the runs that have games with their ranks, the best first. Equal ones share a rank."""
    order = sorted((run for run in runs if run.games), key=lambda run: -run.mean_score)
    means = [run.mean_score for run in order]
    return [(means.index(mean) + 1, run) for mean, run in zip(means, order)]


def ranking_table(runs: Sequence[Run]) -> list[dict[str, str]]:
    """Return a row for each run, which says whether it is truly ahead of the next."""
    places = ranked(runs)
    leads = leads_of(list(pairwise(run for _, run in places)))
    rows = []
    for (rank, run), lead in zip_longest(places, leads):
        figures = run.figures(())
        shown = [figures[name] for name in RANKED_FIGURES]
        rows.append(dict(zip(RANKING_HEADINGS, [str(rank), run.label, *shown, lead_text(lead)])))
    return rows


def lead_text(lead: Lead | None) -> str:
    if lead is None:
        return ""
    if lead.p is None or not any(lead.gains):
        return "one game cannot tell" if lead.p is None else "no: the same scores"
    is_ahead = lead.is_clear and sum(lead.gains) > 0
    return f"yes, by {lead.figures()}" if is_ahead else f"not clearly ({lead.figures('+')})"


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


def verdict(run: Run, first: Run, lead: Lead, comparisons: int) -> Phrase:
    names = {"one": run.phrase, "other": first.phrase}
    if lead.p is None:
        # Translators: this and the next few compare two AIs. A lead is such as "900 ± 200" points.
        return Phrase("{one} against {other}: one game cannot tell.", **names)
    if not any(lead.gains):
        return Phrase("{one} against {other}: the same score in every game.", **names)
    if lead.is_clear and sum(lead.gains) > 0:
        return Phrase("{one} against {other}: better by {lead}.", lead=lead.figures(), **names)
    if lead.is_clear:
        return Phrase("{one} against {other}: worse by {lead}.", lead=lead.figures(), **names)
    if (games := games_needed(lead.gains, comparisons)) < MOST_ADVISED:
        return Phrase(
            # Translators: the number of games is a round one, from 10 up.
            "{one} against {other}: no clear difference ({lead}); about {games} games would tell.",
            lead=lead.figures("+"),
            games=games,
            **names,
        )
    return Phrase(
        "{one} against {other}: no clear difference ({lead}); not even a million games would tell.",
        lead=lead.figures("+"),
        **names,
    )


def games_needed(gains: list[int], comparisons: int) -> int:
    """Return how many games would show a difference of the size seen, rounded up as a guess."""
    normal, mean = statistics.NormalDist(), statistics.fmean(gains)
    errors = normal.inv_cdf(1 - LEVEL / comparisons / 2) + normal.inv_cdf(POWER)
    games = (errors * statistics.stdev(gains) / mean) ** 2 if mean else MOST_ADVISED
    games = max(games, 2 * len(gains), 10)
    unit = 10 ** math.floor(math.log10(games))
    return int(math.ceil(games / unit) * unit)
