"""Tables and progress in the terminal: all of rich."""

import sys
import time
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from importlib.util import find_spec

from rich import box
from rich.console import Console
from rich.progress import BarColumn, Progress, TextColumn, TimeRemainingColumn
from rich.table import Table

from ai import Decision, Player
from ai.coach.review import Grade, Verdict, accuracy, worst_moments
from ai.lab.statistics import Run
from ai.registry import entry_of
from game import Board
from game.formats.typed_grid import write_position
from game.storage.store import Summary
from ui.formatting import (
    HISTORY_HEADINGS,
    counted,
    figures,
    history_row,
    player_label,
    run_label,
)

LOG_SECONDS = 30
LONGEST_RICH_TABLE = 300  # rows; rich takes a millisecond for each


def print_table(headings: Sequence[str], rows: Sequence[Sequence[str]]) -> None:
    if len(rows) > LONGEST_RICH_TABLE:
        widths = [max(map(len, column)) for column in zip(headings, *rows)]
        for row in [headings, *rows]:
            print(*map(str.rjust, row, widths), sep="   ")
        return
    table = Table(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False)
    for index, heading in enumerate(headings):
        table.add_column(heading, justify="right" if index else "left", overflow="fold")
    for row in rows:
        table.add_row(*row)
    console = Console(markup=False, highlight=False, width=None if sys.stdout.isatty() else 400)
    console.print(table)


@contextmanager
def progress_bar(title: str, total: float) -> Iterator[Callable[[float, str], None]]:
    """Yields a function that takes the amount done and a note. A log gets a line now and then."""
    console, logged = Console(stderr=True), time.monotonic()
    left = [TimeRemainingColumn(), TextColumn("left")]
    columns = [TextColumn(title), BarColumn(), TextColumn("{task.description}"), *left]
    with Progress(
        *columns,
        console=console,
        transient=True,
        disable=not console.is_terminal,
        redirect_stdout=False,
        speed_estimate_period=600,
    ) as bar:
        task = bar.add_task("", total=total)

        def advance(done: float, note: str) -> None:
            nonlocal logged
            bar.update(task, completed=done, description=note)
            if not console.is_terminal and time.monotonic() - logged > LOG_SECONDS:
                logged = time.monotonic()
                print(f"{title}: {done / total:.0%} {note}", file=sys.stderr)

        yield advance


@contextmanager
def thinking() -> Iterator[None]:
    console = Console(stderr=True)
    if not console.is_terminal:
        yield
        return
    with console.status("Thinking. The first time, compiling takes some seconds.", spinner="line"):
        yield


def warn_if_slow(players: Iterable[Player]) -> None:
    warnings = {entry.without_numba for entry in map(entry_of, players) if entry} - {""}
    if warnings and not find_spec("numba"):
        print(*warnings, sep="\n", file=sys.stderr)


def print_hint(board: Board, player: Player, decision: Decision) -> None:
    name = player_label(player)
    print(board, end="\n\n")
    print(f"{name} plays {decision.move.value}." if decision.move else f"{name}: the game is over.")
    if not decision.values:
        return
    rows = [
        [move.value, f"{value:,.1f}"]
        + ([f"{decision.errors[move]:,.1f}", f"{decision.playouts:,}"] if decision.playouts else [])
        for move, value in sorted(decision.values.items(), key=lambda item: -item[1])
    ]
    print()
    print_table(["Move", "Further points", "Standard error", "Playouts"][: len(rows[0])], rows)


def print_runs(runs: Sequence[Run]) -> None:
    columns = figures(runs)
    rows = [[name, *(column[name] for column in columns)] for name in columns[0]]
    print_table(["", *map(run_label, runs)], rows)
    print(f"\nSeeds from {runs[0].games[0].seed}. Intervals are 95%.")
    if cut := sum(not game.over for run in runs for game in run.games):
        print(
            f"{counted(cut, 'game')} reached the move limit; the scores there count as they stood."
        )


def print_history(games: Sequence[Summary]) -> None:
    if games:
        print_table(HISTORY_HEADINGS, [history_row(game) for game in games])
    else:
        print("No games yet.")


def print_review(judge: Player, verdicts: Sequence[Verdict]) -> None:
    mark, name = accuracy(verdicts), player_label(judge)
    if mark is None:
        print(f"{name} found no move with a choice to grade.")
        return
    grades = Counter(verdict.grade for verdict in verdicts if not verdict.forced)
    print(f"Accuracy {mark:.1f} over {counted(grades.total(), 'move')} with a choice, by {name}.")
    print(", ".join(f"{grade.value} {grades[grade]:,}" for grade in Grade))
    rows = [
        [
            f"{moment.number:,}",
            moment.played.value,
            moment.best.value,
            f"{moment.loss:.1%}",
            moment.grade.value,
            write_position(moment.board),
        ]
        for moment in worst_moments(verdicts)
    ]
    if rows:
        print()
        print_table(["Move", "Played", "Better", "Gave up", "Grade", "Position"], rows)
