"""Plays the lab's batch, and writes a batch's results as a table and as CSV."""

import csv
from collections.abc import Callable, Iterator, Sequence
from typing import Any, TextIO

from ai.lab.batch import play_all, seed_range
from ai.lab.statistics import Result, Run, large_tiles
from ai.registry import all_options
from ui.core.formatting import share
from ui.core.players import named_players

FIRST_COLUMNS = ["ai", "simulations", "depth", "size", *Result._fields]  # programs rely on these


def csv_writer(file: TextIO) -> Callable[[Run, Result], None]:
    """Write the heading, and return a function that writes one game's line to disk at once."""
    options = [option.name for option in all_options() if option.allowed or option.choices]
    columns = list(dict.fromkeys(FIRST_COLUMNS + options))
    writer = csv.DictWriter(file, columns, extrasaction="ignore")
    writer.writeheader()
    file.flush()

    def write(run: Run, game: Result) -> None:
        texts = {"over": str(game.over).lower(), "seconds": f"{game.seconds:.6f}"}
        player = {name: escape_formula(value) for name, value in run.player.items()}
        writer.writerow(player | {"size": run.size} | game._asdict() | texts)
        file.flush()

    return write


def escape_formula(value: object) -> object:
    """Keep a spreadsheet from running a name such as =A1.py:Mine as a formula."""
    is_like_a_formula = isinstance(value, str) and value.lstrip().startswith(tuple("=+-@"))
    return f"'{value}" if is_like_a_formula else value


def play_games(
    identities: list[dict[str, Any]], size: int, games: int
) -> Iterator[tuple[int, Result]]:
    """Yield each game's result with the index of its player. The lab runs this as a job."""
    players = []
    for identity in identities:
        flags = {name: str(value) for name, value in identity.items() if value is not None}
        players += named_players(flags, size)
    yield from play_all(players, seed_range(None, games), size)


def figures(runs: Sequence[Run]) -> list[dict[str, str]]:
    """Return the table of results: for each player, its figures by name."""
    tiles = large_tiles(runs)
    return [
        {
            "Games": f"{len(run.games):,}",
            "Mean score": mean_with_margin(run),
            "Median": f"{run.median_score:,.0f}",
            "Best": f"{run.best.score:,}",
            "Seed of the best": str(run.best.seed),
            **{f"Reached {tile}": share(run.reached(tile)) for tile in tiles},
            "Time a move": duration(run.seconds_per_move),
        }
        for run in runs
    ]


def mean_with_margin(run: Run) -> str:
    return f"{run.mean_score:,.0f}" + ("" if run.margin is None else f" ± {run.margin:,.0f}")


def duration(seconds: float) -> str:
    if seconds < 1e-3:
        return f"{seconds * 1e6:.0f} µs"
    return f"{seconds * 1e3:.1f} ms" if seconds < 1 else f"{seconds:,.1f} s"
