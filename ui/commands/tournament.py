"""`tournament`: a ranking of many players, some of which may be broken."""

import json
import math
import os
import sys
from argparse import Namespace
from collections.abc import Callable, Sequence
from contextlib import ExitStack, suppress
from functools import partial
from itertools import count
from pathlib import Path

from ai.lab.entrants import Entrant, Given, open_entrants
from ai.lab.feedback import feedback_pages
from ai.lab.files import file_names, is_a_stream, replacing
from ai.lab.fingerprints import fingerprint
from ai.lab.games import GameSetup, Result
from ai.lab.hand_ins import listed
from ai.lab.limits import Limits, limits_of
from ai.lab.saving import SavedGames, SaveFolder, open_save
from ai.lab.standings import Standings
from ai.lab.tournament import new_standings, not_taken, play_tournament, secret_seed
from ai.own.code import OwnPlayer
from ai.registry import entries_with, entry_named
from game.errors import InputError
from ui import charts, terminal
from ui.commands.outputs import Output, check_folder, csv_and_plot, paths_written, tell
from ui.commands.saved import saved_games, seeds_of, tell_what_is_saved
from ui.commands.start import start_of
from ui.core.players.choosing import (
    Choices,
    choices_for,
    every_combination,
    not_taken_error,
    options_given,
    parameters_in,
)
from ui.core.players.preparing import prepare_for_workers
from ui.core.themes import THEMES
from ui.core.wording.english import counted

MOST_WRITINGS = 50  # of the results so far, or a large class would spend its time on that


def tournament(options: Namespace) -> None:
    parameters = parameters_in(options.set)
    if any(values[1:] for values in parameters.values()):
        raise InputError("--set takes one value here; only simulate tries several")
    setup = GameSetup(start_of(options), options.max_moves)
    limits = limits_of(options.move_time, options.spare_time, options.memory)
    given, taken = with_our_ais(options, parameters)
    outputs = paths_written(options)
    if same := {*map(os.path.realpath, outputs)} & {*map(os.path.realpath, options.paths)}:
        raise InputError(f"{same.pop()} is handed in, so write the results to another place")
    with ExitStack() as stack:
        entrants = stack.enter_context(open_entrants(given, outputs))
        standings = new_standings(entrants, setup.board)
        give_parameters(entrants, parameters, taken, limits)
        if options.report:
            check_folder(options.report)
        save = (
            stack.enter_context(open_save(options.save, is_sealed=True)) if options.save else None
        )
        csv, plot = csv_and_plot(options)
        seeds = seeds_of(options, save, secret_seed)
        saved = games_by_name(save, entrants, seeds, [setup, limits], outputs) if save else {}
        prepare_for_workers([entrant.player for entrant in entrants], setup.board.size)
        try:
            with terminal.progress_bar("Playing", len(seeds) * len(entrants)) as advance:
                note = progress_of(standings, seeds, advance, csv)
                play_tournament(
                    entrants, standings, seeds, setup, limits, options.jobs, note, saved
                )
        except BaseException as stop:
            report_so_far(standings, options, csv, plot, isinstance(stop, KeyboardInterrupt))
            raise
    with ExitStack() as afterwards:  # each of these is done even if another fails
        if save:
            afterwards.callback(tell_what_is_saved, save, list(saved.values()))
        if options.report:
            afterwards.callback(write_pages, options.report, entrants, standings, setup, limits)
        report(standings, options, csv, plot, is_whole=True)


def with_our_ais(options: Namespace, parameters: Choices) -> tuple[list[Given], set[str]]:
    """Return the paths with our AIs set as the options say, and the parameters that those take."""
    flags, paths = vars(options), list(options.paths)
    ours = {path: entry_named(path.strip().lower()) for path in paths if not os.path.lexists(path)}
    for option in options_given(flags):
        owners = entries_with(option)
        if not any(entry in owners for entry in ours.values()):
            paths.append(name := f"our {owners[0].name}")
            ours[name] = owners[0]
    given: list[Given] = []
    taken: set[str] = set()
    for path in paths:
        if (entry := ours.get(path)) and (choices := choices_for(entry, flags, parameters, True)):
            given += every_combination(entry, choices)
            taken |= choices.keys()
        else:
            given.append(path)
    return given, taken


def give_parameters(
    entrants: Sequence[Entrant], parameters: Choices, taken: set[str], limits: Limits
) -> None:
    """Offer every player the values of --set, of which it keeps those that its class takes."""
    players = [entrant.player for entrant in entrants if isinstance(entrant.player, OwnPlayer)]
    for player in players:
        player.parameters |= {name: values[0] for name, values in parameters.items()}
    if left := not_taken([name for name in parameters if name not in taken], players, limits):
        raise not_taken_error(left[0])


def games_by_name(
    save: SaveFolder,
    entrants: Sequence[Entrant],
    seeds: range,
    settings: list[object],
    outputs: list[Path],
) -> dict[str, SavedGames]:
    prints = {
        entrant.name: fingerprint(entrant.player, [*settings, seeds[0]], outputs, entrant.files)
        for entrant in entrants
        if entrant.player
    }
    return dict(zip(prints, saved_games(save, list(prints), list(prints.values()), seeds)))


def progress_of(
    standings: Standings, seeds: range, advance: Callable[[float, str], None], csv: Output | None
) -> Callable[[Result], None]:
    """Return what is to be called after each game."""
    games, players, every = count(1), count(), math.ceil(len(standings.runs) / MOST_WRITINGS)

    def note(game: Result) -> None:
        advance(next(games), "")
        if csv and game.seed == seeds[-1] and next(players) % every == 0:
            keep_finished(standings, len(seeds), csv)

    return note


def keep_finished(standings: Standings, games: int, csv: Output) -> None:
    """Put the players that have played all their games on the disk, in case we are killed."""
    if not is_a_stream(csv.path):
        with suppress(OSError):  # the games go on, and the last attempt looks for another place
            finished = Standings([run for run in standings.runs if len(run.games) == games])
            csv.begin_unfinished()
            finished.write_csv(csv.unfinished)


def report_so_far(
    standings: Standings,
    options: Namespace,
    csv: Output | None,
    plot: Output | None,
    is_asked: bool,
) -> None:
    """Report on a tournament that has failed or, if that `is_asked` for, has been stopped."""
    shared = standings.on_shared_games()
    if csv and not shared.runs:
        csv.discard_unfinished()
    if shared.runs or is_asked:
        print(stopped_text(standings, shared), file=sys.stderr)
        report(shared, options, csv, plot, is_whole=False)
        if options.save:
            tell("The same command goes on from here.")
        if options.report:
            tell("The pages of feedback are written only when the tournament has ended.")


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
            terminal.print_standings(standings, has_pages=is_whole and bool(options.report))


def write_pages(
    folder: Path, entrants: list[Entrant], standings: Standings, setup: GameSetup, limits: Limits
) -> None:
    pages = feedback_pages(entrants, standings, setup, limits)
    names = dict(zip(pages, file_names(list(pages))))
    for name, page in pages.items():
        with replacing(folder / f"{names[name]}.html") as file:
            file.write(page().encode())
    tell(f"Wrote {counted(len(pages), 'page')} of feedback to {folder}.")
    written = {f"{name}.html" for name in names.values()}
    if others := sorted({file.name for file in folder.glob("*.html")} - written):
        tell(f"These pages there are not of this tournament: {listed(others)}.")
