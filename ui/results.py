"""A batch's results as CSV and JSON."""

import csv
from collections.abc import Callable
from typing import Any, TextIO

from ai.lab.statistics import Result, Run
from ai.registry import all_options

FIRST_COLUMNS = ["ai", "simulations", "depth", "size", *Result._fields]  # programs rely on these


def csv_writer(file: TextIO) -> Callable[[Run, Result], None]:
    """Writes the heading, and returns what writes a game. Each line is on disk at once."""
    numbers = [option.name for option in all_options() if option.allowed]
    columns = list(dict.fromkeys(FIRST_COLUMNS + numbers))
    writer = csv.DictWriter(file, columns, extrasaction="ignore")
    writer.writeheader()
    file.flush()

    def write(run: Run, game: Result) -> None:
        texts = {"over": str(game.over).lower(), "seconds": f"{game.seconds:.6f}"}
        writer.writerow(run.player | {"size": run.size} | game._asdict() | texts)
        file.flush()

    return write


def as_json(run: Run) -> dict[str, Any]:
    """It holds no times, so the same seeds give the same text."""
    games = [game._asdict() for game in run.games]
    for game in games:
        del game["seconds"]
    figures = {
        "mean_score": run.mean_score if games else None,
        "margin": run.margin,
        "median_score": run.median_score if games else None,
    }
    return run.player | {"size": run.size, "games": games} | figures
