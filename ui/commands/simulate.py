"""`simulate`: many games for each player, and their table."""

import json
import sys
from argparse import Namespace
from collections.abc import Iterator
from contextlib import ExitStack

from ai import MonteCarlo, Player
from ai.kernels.threads import core_count
from ai.lab.batch import play_all, seed_range
from ai.lab.executors import cluster, processes
from ai.lab.statistics import Result, Run
from ai.player import PlayerError
from ai.registry import identity
from game.errors import InputError
from ui import charts, terminal
from ui.commands.inputs import check_writable
from ui.core.players import players_of
from ui.core.results import as_json, csv_writer
from ui.core.themes import THEMES


def simulate(options: Namespace) -> None:
    asked = [Namespace(**json.loads(each)) for each in options.for_launcher or ()] or [options]
    players = [player for flags in asked for player in players_of(flags, options.size, lists=True)]
    players = players or [MonteCarlo()]
    seeds = seed_range(options.seed, options.games)
    check_outputs(options)
    terminal.warn_if_slow(players)
    runs = [Run(identity(player), options.size) for player in players]
    with ExitStack() as stack:
        try:
            games = start(stack, players, seeds, options)
            if options.for_launcher:
                for index, game in games:
                    print(json.dumps([index, *game]), flush=True)
                return
            if options.seed is None:
                print(f"Seed {seeds[0]}", file=sys.stderr)
            collect(games, runs, options)
        except (KeyboardInterrupt, InputError, PlayerError, OSError) as stop:
            if isinstance(stop, KeyboardInterrupt) or any(run.games for run in runs):
                print("Stopped. Only the unbroken run of first seeds counts.", file=sys.stderr)
                report(runs, options)
            raise
    report(runs, options)


def check_outputs(options: Namespace) -> None:
    for path in filter(None, [options.csv, options.plot]):
        check_writable(path)
    if options.plot:
        charts.check_format(options.plot)
    if options.csv and options.plot and options.csv.resolve() == options.plot.resolve():
        raise InputError("--csv and --plot name the same file")


def start(
    stack: ExitStack, players: list[Player], seeds: range, options: Namespace
) -> Iterator[tuple[int, Result]]:
    if options.scheduler is not None:
        pool, workers = stack.enter_context(cluster(options.scheduler))
    else:
        workers = min(options.jobs or core_count(), len(seeds) * len(players))
        pool = stack.enter_context(processes(workers, prints_aside=True))
    return play_all(players, seeds, options.size, options.max_moves, pool, workers)


def collect(games: Iterator[tuple[int, Result]], runs: list[Run], options: Namespace) -> None:
    with ExitStack() as stack:
        write_line = None
        if options.csv:
            write_line = csv_writer(
                stack.enter_context(options.csv.open("w", encoding="utf-8", newline=""))
            )
        advance = stack.enter_context(terminal.progress_bar("Playing", options.games * len(runs)))
        for done, (index, game) in enumerate(games, 1):
            runs[index].games.append(game)
            if write_line:
                write_line(runs[index], game)
            advance(done, f"{done:,} games")


def report(runs: list[Run], options: Namespace) -> None:
    played = [run for run in runs if run.games]
    if options.json:
        print(json.dumps(as_json(runs)), flush=True)
    elif played:
        terminal.print_runs(played)
    if options.plot and played:
        charts.results_chart(played, THEMES["light"]).savefig(options.plot)
