"""`tournament`: a ranking of many players, some of which may be broken."""

import json
import sys
from argparse import Namespace
from contextlib import ExitStack, suppress
from functools import partial
from itertools import count

from ai.lab.entrants import Entrant, open_entrants
from ai.lab.files import is_a_stream
from ai.lab.limits import limits_of
from ai.lab.runs import Result
from ai.lab.tournament import Standings, new_standings, play_tournament, secret_seeds
from ai.own.code import OwnPlayer
from game.errors import InputError
from ui import charts, terminal
from ui.commands.outputs import Output, csv_and_plot
from ui.core.players.choosing import parameters_in
from ui.core.players.preparing import prepare_for_workers
from ui.core.themes import THEMES
from ui.core.wording.english import counted


def tournament(options: Namespace) -> None:
    parameters = parameters_in(options.set)
    if any(values[1:] for values in parameters.values()):
        raise InputError("--set takes one value here; only simulate tries several")
    csv, plot = csv_and_plot(options)
    with open_entrants(options.paths, [each.path for each in (csv, plot) if each]) as entrants:
        for entrant in entrants:
            if isinstance(entrant.player, OwnPlayer):
                entrant.player.parameters |= {name: each[0] for name, each in parameters.items()}
        rank(entrants, options, csv, plot)


def rank(
    entrants: list[Entrant], options: Namespace, csv: Output | None, plot: Output | None
) -> None:
    seeds = secret_seeds(options.seed, options.games)
    limits = limits_of(options.move_time, options.spare_time, options.memory, options.max_moves)
    prepare_for_workers([entrant.player for entrant in entrants], 4)
    standings, done = new_standings(entrants, options.fours), count(1)
    try:
        with terminal.progress_bar("Playing", len(seeds) * len(entrants)) as advance:

            def note(game: Result) -> None:
                advance(next(done), "")
                if csv and game.seed == seeds[-1]:
                    keep_finished(standings, len(seeds), csv)

            play_tournament(entrants, standings, seeds, limits, options.jobs, note)
    except BaseException as stop:
        shared = standings.on_shared_games()
        if csv and not shared.runs:
            csv.discard_unfinished()
        if shared.runs or isinstance(stop, KeyboardInterrupt):
            print(stopped_text(standings, shared), file=sys.stderr)
            report(shared, options, csv, plot, is_whole=False)
        raise
    report(standings, options, csv, plot, is_whole=True)


def keep_finished(standings: Standings, games: int, csv: Output) -> None:
    """Put the players that have played all their games on the disk, in case we are killed."""
    if not is_a_stream(csv.path):
        with suppress(OSError):  # the games go on, and the last attempt looks for another place
            finished = Standings([run for run in standings.runs if len(run.games) == games])
            csv.begin_unfinished()
            finished.write_csv(csv.unfinished)


def stopped_text(standings: Standings, shared: Standings) -> str:
    if not shared.runs:
        return "Stopped before any game had ended."
    ranked = {run.name for run in shared.runs}
    left_out = ", ".join(run.name for run in standings.runs if run.name not in ranked)
    text = f"Stopped. The ranking is of {counted(len(shared.runs[0].games), 'game')} each."
    return f"{text} These had played fewer, and are left out: {left_out}" if left_out else text


def report(
    standings: Standings,
    options: Namespace,
    csv: Output | None,
    plot: Output | None,
    is_whole: bool,
) -> None:
    with ExitStack() as afterwards:  # each of these is done even if another fails
        if plot and standings.runs:
            draw = partial(charts.ranking_chart, standings.runs, THEMES["light"])
            afterwards.callback(plot.save, lambda path: charts.save(draw(), path), is_whole)
        if csv and standings.runs:
            afterwards.callback(csv.save, standings.write_csv, is_whole)
        if options.json:
            print(json.dumps({"ranking": standings.ranking}), flush=True)
        elif standings.runs:
            terminal.print_standings(standings)
