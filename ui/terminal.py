"""Prints tables and progress in the terminal. No other file uses rich."""

import sys
import time
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from textwrap import indent

from rich import box
from rich.console import Console
from rich.progress import BarColumn, Progress, TextColumn, TimeRemainingColumn
from rich.table import Table

from ai import Decision, Player, review
from ai.coach.advice.decision import Advice
from ai.coach.advice.reasons import percent
from ai.coach.review.verdicts import Verdict
from ai.lab.comparison import AHEAD, RANKED_FROM, comparisons_of, ranking_table
from ai.lab.runs import Run, side_by_side
from ai.lab.standings import USES, Standings
from ai.lab.tables import Table as Rows
from ai.lab.tables import as_text, lines_of
from ai.printable import printable
from ai.registry import speed_warning
from game import Board
from game.storage.summaries import GameSummary
from game.words import Phrase, gettext, number, paragraph
from ui.core.kept.history import HISTORY_HEADINGS, history_row
from ui.core.wording.coaching import WHOSE_CHANCE, best_first, hint_text, values_name
from ui.core.wording.english import counted
from ui.core.wording.formatting import (
    decimals_for,
    odds_sentence,
    player_label,
    value_text,
    waiting_text,
)
from ui.core.wording.review_report import review_report

LOG_SECONDS = 30
WIDENED = "Among many players some lead by luck, so a lead needs a wider interval to count."
WORDS = ("Player", AHEAD, "Forfeits", USES)  # columns that are set to the left
LONGEST_RICH_TABLE = 300  # rows; rich takes a millisecond for each


def print_table(headings: Sequence[str], rows: Sequence[Sequence[str]]) -> None:
    headings, *rows = [list(map(printable, line)) for line in (headings, *rows)]
    if len(rows) > LONGEST_RICH_TABLE:
        print(as_text([dict(zip(headings, row)) for row in rows]))
        return
    table = Table(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False)
    for index, heading in enumerate(headings):
        table.add_column(
            heading, justify="right" if index and heading not in WORDS else "left", overflow="fold"
        )
    for row in rows:
        table.add_row(*row)
    width = None if sys.stdout.isatty() else 400
    Console(markup=False, emoji=False, highlight=False, width=width).print(table)


@contextmanager
def progress_bar(title: Phrase | str, total: float) -> Iterator[Callable[[float, str], None]]:
    """Yield a function that takes the amount done and a note. A log gets occasional lines.

    The bar is in the player's language if its title is a phrase, and else in English.
    """
    # Translators: this follows the time that is left, in a progress bar.
    word = Phrase("to go")
    name, rest = (title, str(word)) if isinstance(title, str) else map(paragraph, [title, word])
    console, logged = Console(stderr=True), time.monotonic()
    left = [TimeRemainingColumn(), TextColumn(rest)]
    columns = [TextColumn(name), BarColumn(), TextColumn("{task.description}"), *left]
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
                print(f"{name}: {done / total:.0%} {note}", file=sys.stderr)

        yield advance


class Activity:
    def __rich__(self) -> str:
        return waiting_text(gettext("Thinking"))


@contextmanager
def thinking() -> Iterator[None]:
    """Show a spinner while the AI thinks or compiles."""
    console = Console(stderr=True)
    if not console.is_terminal:
        yield
        return
    with console.status(Activity(), spinner="line"):
        yield


def warn_if_slow(players: Iterable[Player]) -> None:
    for warning in filter(None, set(map(speed_warning, players))):
        print(warning.translated(), file=sys.stderr)


def print_hint(board: Board, player: Player, decision: Decision) -> None:
    name = player_label(player)
    print(board, end="\n\n")
    if odds := odds_sentence(board):
        print(odds.translated())
    if decision.move:
        print(gettext("{player}: {hint}", player=name, hint=hint_text(decision)))
    else:
        print(gettext("{player}: the game is over.", player=name))
    if not decision.values:
        return
    moves = best_first(decision)
    columns = [(gettext("Move"), [move.phrase.translated() for move in moves])]
    if isinstance(decision, Advice):
        chances = [percent(decision.chances[move]).translated() for move in moves]
        columns.append((gettext("Chance of {tile:d}", tile=decision.goal), chances))
    decimals = decimals_for(decision.values.values(), least=1)
    values = [value_text(decision.values[move], decimals) for move in moves]
    columns.append((values_name(decision), values))
    if decision.playouts:
        errors = [value_text(decision.errors[move], 1) for move in moves]
        columns.append((gettext("Standard error"), errors))
        columns.append((gettext("Playouts"), [number(decision.playouts)] * len(moves)))
    headings, cells = zip(*columns)
    print()
    print_table(headings, list(zip(*cells)))
    if isinstance(decision, Advice):
        print(f"\n{WHOSE_CHANCE.translated()}")


def print_odds(board: Board) -> None:
    """Print the odds under one of the lab's tables, which stay English."""
    if sentence := odds_sentence(board):
        print(sentence)


def print_rows(table: Rows) -> None:
    headings, *rows = lines_of(table)
    print_table(headings, rows)


def print_runs(runs: Sequence[Run]) -> None:
    is_ranked = len(runs) >= RANKED_FROM
    print_rows(ranking_table(runs) if is_ranked else side_by_side(runs))
    print(f"\nSeeds from {runs[0].games[0].seed}. Intervals are 95%.")
    print_odds(Board.empty(runs[0].size, runs[0].fours))
    if cut := sum(not game.over for run in runs for game in run.games):
        games = counted(cut, "game")
        print(f"{games} reached the move limit; the scores there count as they stood.")
    if is_ranked:
        print(WIDENED)
    elif comparisons := comparisons_of(runs):
        print(f"\n{comparisons[0].sentence}")


def print_standings(standings: Standings, has_pages: bool) -> None:
    """Print the ranking. Each player's trouble follows, unless its page of feedback has that."""
    print_rows(standings.table())
    first_seed = standings.ranking[0]["games"][0]["seed"]
    print(f"\nSeeds from {first_seed}. Intervals are 95%.")
    print_odds(Board.empty(standings.runs[0].size, standings.runs[0].fours))
    if sum(not run.problem for run in standings.runs) >= RANKED_FROM:
        print(WIDENED)
    if has_pages:
        return
    not_run = {run.name for run in standings.runs if run.problem}
    for record in standings.records():
        if record["name"] in not_run:
            print(f"\n{record['name']} was not run.")
        elif record["forfeits"]:
            games = counted(record["forfeits"], "game")
            print(f"\n{record['name']} forfeited {games}. The first was for: {record['forfeit']}.")
        if record["detail"]:
            print(indent(record["detail"], "    "))


def print_history(games: Sequence[GameSummary]) -> None:
    if games:
        rows = [[str(game.id), *history_row(game), game.name] for game in games]
        headings = (each.translated() for each in HISTORY_HEADINGS)
        # Translators: the heading for the number by which commands know a game.
        print_table([gettext("Id"), *headings, gettext("Name")], rows)
    else:
        print(gettext("No games yet."))


def print_review(judge: Player, verdicts: Sequence[Verdict], summary: review.ReviewSummary) -> None:
    for text in review_report(judge, verdicts, summary):
        print(text)
