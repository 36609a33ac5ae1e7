"""`tournament`: a ranking of many players, some of which may be broken."""

import json
import sys
from argparse import Namespace
from itertools import count

from ai.lab.entrants import entries_of
from ai.lab.tournament import Standings, limits_of, new_standings, play_tournament, secret_seeds
from game.errors import InputError
from ui import charts, terminal
from ui.commands.inputs import check_outputs
from ui.core.players.choosing import parameters_in
from ui.core.players.preparing import prepare_for_workers
from ui.core.themes import THEMES


def tournament(options: Namespace) -> None:
    parameters = parameters_in(options.set)
    if any(values[1:] for values in parameters.values()):
        raise InputError("--set takes one value here; only simulate tries several")
    entries = entries_of(options.paths, {name: values[0] for name, values in parameters.items()})
    entrants, seeds = entries.entrants, secret_seeds(options.seed, options.games)
    limits = limits_of(options.move_time, options.memory, options.max_moves)
    check_outputs(options)
    prepare_for_workers([entrant.player for entrant in entrants], 4)
    standings, done = new_standings(entrants), count(1)
    try:
        with terminal.progress_bar("Playing", len(seeds) * len(entrants)) as advance:
            play_tournament(
                entrants, standings, seeds, limits, options.jobs, lambda _: advance(next(done), "")
            )
    except KeyboardInterrupt:
        left = [run.name for run in standings.runs if len(run.games) < len(seeds)]
        print(f"Stopped. These have not played all their games: {', '.join(left)}", file=sys.stderr)
        report(standings, options)
        raise
    report(standings, options)
    if unused := ", ".join(map(str, entries.unused_helpers())):
        print(f"\nNot ranked, for want of a class with a method choose: {unused}", file=sys.stderr)


def report(standings: Standings, options: Namespace) -> None:
    played = [run for run in standings.runs if run.games]
    if options.json:
        print(json.dumps({"ranking": standings.ranking}), flush=True)
    elif played:
        terminal.print_standings(standings)
    if options.csv:
        standings.write_csv(options.csv)
    if options.plot and played:
        charts.ranking_chart(played, THEMES["light"]).savefig(options.plot)
