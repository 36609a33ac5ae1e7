"""A batch's results as CSV and JSON."""

import csv
from collections.abc import Callable
from typing import Any, TextIO

from ai.lab.statistics import Result, Run

CSV_COLUMNS = ["ai", "simulations", "depth", "size", *Result._fields]


def csv_writer(file: TextIO) -> Callable[[Run, Result], None]:
    """Writes the heading, and returns what writes a game. Each line is on disk at once."""
    writer = csv.writer(file)
    writer.writerow(CSV_COLUMNS)
    file.flush()

    def write(run: Run, game: Result) -> None:
        player = [run.ai, run.simulations, run.depth, run.size]
        writer.writerow([*player, *game[:4], str(game.over).lower(), f"{game.seconds:.6f}"])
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
        "games": games,
    }
    return vars(run) | figures
