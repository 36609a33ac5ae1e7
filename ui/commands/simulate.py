"""`simulate`: many games for each player, and their table."""

import json
import sys
from argparse import Namespace
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, closing
from functools import partial
from typing import Any

from ai.lab.batch import play_all
from ai.lab.comparison import comparisons_of
from ai.lab.executors import cluster
from ai.lab.files import is_a_stream
from ai.lab.fingerprints import fingerprint
from ai.lab.games import GameSetup, Result
from ai.lab.runs import Run, columns_of, new_runs, write_games
from ai.lab.saving import open_save
from ai.lab.tables import csv_writer
from game.errors import InputError
from game.seeds import draw_seed
from ui import charts, terminal
from ui.commands.inputs import position_of
from ui.commands.outputs import Output, csv_and_plot, paths_written
from ui.commands.saved import saved_games, seeds_of, tell_what_is_saved
from ui.commands.start import start_of
from ui.core.players.choosing import players_to_run
from ui.core.players.preparing import prepare_for_workers
from ui.core.themes import THEMES
from ui.core.wording.english import counted


def simulate(options: Namespace) -> None:
    board = None if options.board is None else position_of(options.board)
    if board and board.is_over:
        raise InputError("no move can be made on --board, so there is nothing to play")
    setup = GameSetup(start_of(options, board), options.max_moves)
    players = players_to_run(vars(options), setup.board, lists=True)
    csv, plot = csv_and_plot(options)
    terminal.warn_if_slow(players)
    runs = new_runs(players, setup.board)
    try:
        with ExitStack() as stack:
            save = stack.enter_context(open_save(options.save)) if options.save else None
            seeds, saved = seeds_of(options, save, draw_seed), []
            if save:
                settings, outputs = [setup, seeds[0]], paths_written(options)
                prints = [fingerprint(player, settings, outputs) for player in players]
                saved = saved_games(save, [run.label for run in runs], prints, seeds)
            executor, jobs = None, options.jobs
            if options.scheduler is not None:
                executor, jobs = stack.enter_context(cluster(options.scheduler))
            else:
                prepare_for_workers(players, setup.board.size)
            if options.seed is None:
                print(f"Seed {seeds[0]}", file=sys.stderr)
            games = play_all(players, seeds, setup, jobs, executor, saved=saved)
            collect(stack.enter_context(closing(games)), runs, options.games, csv)
    except BaseException as stop:
        has_games = any(run.games for run in runs)
        if csv and not has_games:
            csv.discard_unfinished()
        if has_games or isinstance(stop, KeyboardInterrupt):
            print("Stopped. Only the unbroken run of first seeds counts.", file=sys.stderr)
            report(runs, options, csv, plot, is_whole=False)
        raise
    report(runs, options, csv, plot, is_whole=True)
    if save:
        tell_what_is_saved(save, saved)


def collect(
    games: Iterator[tuple[int, Result]], runs: list[Run], each: int, csv: Output | None
) -> None:
    """Add each game to its run. It also goes to the disk at once, in case we are killed."""
    with ExitStack() as stack:
        write_line = None
        if csv:
            csv.begin_unfinished()
            file = stack.enter_context(csv.unfinished.open("w", encoding="utf-8", newline=""))
            write_line = csv_writer(file, columns_of(runs))
        advance = stack.enter_context(terminal.progress_bar("Playing", each * len(runs)))
        for done, (index, game) in enumerate(games, 1):
            runs[index].games.append(game)
            if write_line:
                write_line(runs[index].record(game))
            advance(done, counted(done, "game"))


def report(
    runs: list[Run], options: Namespace, csv: Output | None, plot: Output | None, is_whole: bool
) -> None:
    played = [run for run in runs if run.games]
    with ExitStack() as afterwards:  # each of these is done even if another fails
        if plot and played:
            draw = partial(charts.results_chart, played, THEMES["light"])
            afterwards.callback(plot.save, lambda path: charts.save(draw(), path), is_whole)
        if csv and played and not is_a_stream(csv.path):  # a stream has had its lines
            afterwards.callback(csv.save, partial(write_games, runs=runs), is_whole)
        if options.json:
            print(json.dumps(as_json(runs)), flush=True)
        elif played:
            terminal.print_runs(played)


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
    return run.player.as_json() | {"size": run.size, "fours": run.fours, "games": games} | figures
