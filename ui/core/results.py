"""A batch's results as CSV and JSON."""

import csv
from collections.abc import Callable, Sequence
from typing import Any, TextIO

from ai.lab.comparison import comparisons_of
from ai.lab.statistics import Result, Run
from ai.registry import all_options

FIRST_COLUMNS = ["ai", "simulations", "depth", "size", *Result._fields]  # programs rely on these


def csv_writer(file: TextIO) -> Callable[[Run, Result], None]:
    """Writes the heading, and returns what writes a game. Each line is on disk at once."""
    options = [option.name for option in all_options() if option.allowed or option.choices]
    columns = list(dict.fromkeys(FIRST_COLUMNS + options))
    writer = csv.DictWriter(file, columns, extrasaction="ignore")
    writer.writeheader()
    file.flush()

    def write(run: Run, game: Result) -> None:
        texts = {"over": str(game.over).lower(), "seconds": f"{game.seconds:.6f}"}
        player = {name: kept_as_text(value) for name, value in run.player.items()}
        writer.writerow(player | {"size": run.size} | game._asdict() | texts)
        file.flush()

    return write


def kept_as_text(value: object) -> object:
    """A spreadsheet would run a name such as =A1.py:Mine as a formula."""
    is_like_a_formula = isinstance(value, str) and value.lstrip().startswith(tuple("=+-@"))
    return f"'{value}" if is_like_a_formula else value


def as_json(runs: Sequence[Run]) -> dict[str, Any]:
    """It holds no times, so the same seeds give the same text."""
    comparisons = [comparison._asdict() for comparison in comparisons_of(runs)]
    return {"runs": [run_as_json(run) for run in runs], "comparisons": comparisons}


def run_as_json(run: Run) -> dict[str, Any]:
    games = [game._asdict() for game in run.games]
    for game in games:
        del game["seconds"]
    figures = {
        "mean_score": run.mean_score if games else None,
        "margin": run.margin,
        "median_score": run.median_score if games else None,
    }
    return run.player | {"size": run.size, "games": games} | figures
