"""`simulate`: many games for each player, and their table."""

import json
import sys
from argparse import Namespace
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, closing
from typing import Any

from ai.lab.batch import play_all, seed_range
from ai.lab.comparison import comparisons_of
from ai.lab.executors import cluster
from ai.lab.runs import Result, Run, columns_of, new_runs
from ai.lab.tables import csv_writer
from ai.player import PlayerError
from game.errors import InputError
from ui import charts, terminal
from ui.commands.inputs import check_outputs
from ui.core.players.choosing import players_to_run
from ui.core.players.preparing import prepare_for_workers
from ui.core.themes import THEMES


def simulate(options: Namespace) -> None:
    players = players_to_run(vars(options), options.size, lists=True)
    seeds = seed_range(options.seed, options.games)
    check_outputs(options)
    terminal.warn_if_slow(players)
    runs = new_runs(players, options.size)
    with ExitStack() as stack:
        try:
            executor, jobs = None, options.jobs
            if options.scheduler is not None:
                executor, jobs = stack.enter_context(cluster(options.scheduler))
            else:
                prepare_for_workers(players, options.size)
            if options.seed is None:
                print(f"Seed {seeds[0]}", file=sys.stderr)
            games = play_all(players, seeds, options.size, options.max_moves, jobs, executor)
            collect(stack.enter_context(closing(games)), runs, options)
        except (KeyboardInterrupt, InputError, PlayerError, OSError) as stop:
            if isinstance(stop, KeyboardInterrupt) or any(run.games for run in runs):
                print("Stopped. Only the unbroken run of first seeds counts.", file=sys.stderr)
                report(runs, options)
            raise
    report(runs, options)


def collect(games: Iterator[tuple[int, Result]], runs: list[Run], options: Namespace) -> None:
    with ExitStack() as stack:
        write_line = None
        if options.csv:
            file = stack.enter_context(options.csv.open("w", encoding="utf-8", newline=""))
            write_line = csv_writer(file, columns_of(runs))
        advance = stack.enter_context(terminal.progress_bar("Playing", options.games * len(runs)))
        for done, (index, game) in enumerate(games, 1):
            runs[index].games.append(game)
            if write_line:
                write_line(runs[index].record(game))
            advance(done, f"{done:,} games")


def report(runs: list[Run], options: Namespace) -> None:
    played = [run for run in runs if run.games]
    if options.json:
        print(json.dumps(as_json(runs)), flush=True)
    elif played:
        terminal.print_runs(played)
    if options.plot and played:
        charts.results_chart(played, THEMES["light"]).savefig(options.plot)


def as_json(runs: Sequence[Run]) -> dict[str, Any]:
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
        "seconds_per_move": run.seconds_per_move if games else None,
    }
    return run.player | {"size": run.size, "games": games} | figures
