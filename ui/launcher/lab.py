"""Run many: a batch in another process, with a table and a chart that fill as games end."""

import io
import time
import tkinter as tk
from dataclasses import replace
from functools import partial
from importlib import import_module
from itertools import takewhile
from pathlib import Path
from tkinter import messagebox

import ttkbootstrap as ttk

from ai.lab.batch import GAMES
from ai.lab.comparison import comparisons_of
from ai.lab.runs import Result, Run, columns_of
from ai.lab.tables import csv_writer
from ai.registry import Description
from game.errors import InputError
from ui.charts import MOST_COLOURED, results_chart
from ui.core.desktop.jobs import start_function
from ui.core.players.batches import play_games
from ui.core.settings import LAB_GAMES
from ui.core.wording.formatting import (
    clock_time,
    counted,
    read_number,
    sentence,
    size_name,
)
from ui.launcher.buttons import ENTER, Look, button, press_on, side_by_side
from ui.launcher.context import LauncherContext, show_traceback
from ui.launcher.pages import CHART_THREAD, Chart, Page, enable, make_table, wrap_to_fit
from ui.launcher.picker import Picker
from ui.tk.style import scaled

REDRAW_SECONDS = 0.7
LONG_SECONDS = 60  # The results of a batch that took longer are not dropped without asking.
COLUMN_WIDTHS = {"Games": 60, "Mean score": 130, "Median": 70, "Best": 70, "Time a move": 100}


class Lab(Page):
    def __init__(self, context: LauncherContext, player: Description) -> None:
        super().__init__(context, "run many", (1100, 660))
        self.board_size, self.runs = context.size, [Run(player, context.size)]
        self.batch: Batch | None = None
        self._drawn_at = self._played_seconds = 0.0
        self._csv_path: Path | None = None
        self.protocol("WM_DELETE_WINDOW", self.close)
        context.close_checks.append(self.may_close)
        self._statistics = CHART_THREAD.submit(import_module, "scipy.special")  # it is slow
        top, middle, actions = (ttk.Frame(self.body) for _ in range(3))
        self.status = ttk.Label(self.body)
        wrap_to_fit(self.status)
        actions.pack(side="bottom", fill="x", pady=(self.gap, 0))
        rows: list[tk.Widget] = [top, middle, self.status]
        for row in rows:
            row.pack(fill="x", pady=(0, self.gap))
        self.chart = Chart(self.body)
        self.chart.pack(fill="both", expand=True)
        self.lay_out_players(top)
        self.lay_out_games(middle)
        self.keep_csv = button(actions, "Save &CSV", self.save_csv)
        self.keep_chart = button(actions, "Save c&hart", partial(self.save_chart, "2048-lab.png"))
        self.best = button(actions, "&Watch the best game", self.watch_best)
        side_by_side(actions, self.keep_csv, self.keep_chart, self.best)
        self.show()
        self.set_minimum_size(self.gap * 19)

    def lay_out_players(self, row: ttk.Frame) -> None:
        title = f"Players on {size_name(self.board_size)}"
        left = ttk.Frame(row)
        self.picker = Picker(left, self.context, title, self.board_size)
        buttons = ttk.Frame(left)
        self.adding = button(buttons, "&Add this player", self.add)
        self.removing = button(buttons, "&Remove", self.remove)
        side_by_side(buttons, self.adding, self.removing)
        self.table = make_table(row, ["Player", *COLUMN_WIDTHS], [175, *COLUMN_WIDTHS.values()])
        parts: list[tk.Widget] = [ttk.Frame(left, width=scaled(self, 440)), self.picker]
        for part in parts:  # the first holds the width, whichever AI is chosen
            part.pack(fill="x")
        buttons.pack(side="bottom", fill="x", pady=(self.gap, 0))
        left.pack(side="left", fill="y", padx=(0, self.gap))
        self.table.pack(side="left", fill="both", expand=True)

    def lay_out_games(self, row: ttk.Frame) -> None:
        self.typed = tk.StringVar(self, f"{self.context.settings[LAB_GAMES]:,}")
        entry = ttk.Entry(row, textvariable=self.typed, width=9, justify="right")
        self.starting = button(row, "&Start", self.start, Look.PRIMARY)
        press_on(entry, self.starting, *ENTER)
        self.stopping = button(row, "S&top", self.stop)
        self.progress = ttk.Progressbar(row)
        parts: list[tk.Widget] = [ttk.Label(row, text="Games each"), entry]
        for widget in (*parts, self.starting, self.stopping):
            widget.pack(side="left", padx=(0, self.gap))
        self.progress.pack(side="left", fill="x", expand=True)
        entry.focus_set()
        entry.selection_range(0, "end")  # so that typing replaces the number

    def add(self) -> None:
        if player := self.picker.player():
            if player in [run.player for run in self.runs]:
                self.refuse("that player is in the list already; change it first")
            else:
                self.runs.append(Run(player, self.board_size))
                self.show()

    def remove(self) -> None:
        run = self.selected or self.runs[-1]
        if not run.games or self.may_drop_results("Remove this player, and lose its results?"):
            self.runs.remove(run)
            self.table.selection_set()
            self.show()

    def may_drop_results(self, question: str) -> bool:
        """Return whether the results may go. Those of a long batch must be saved, or given up."""
        seconds = time.monotonic() - self.batch.started if self.batch else self._played_seconds
        if seconds < LONG_SECONDS or not any(run.games for run in self.runs) or self.is_saved():
            return True
        detail = f"The games took {clock_time(seconds)} to play. Save CSV keeps their results."
        return messagebox.askyesno("2048", question, detail=detail, default="no", parent=self)

    @property
    def selected(self) -> Run | None:
        return next((self.runs[int(row)] for row in self.table.selection()), None)

    @property
    def played(self) -> list[Run]:
        """Copies of the runs with games, for other threads. The first is needed to compare with."""
        runs = takewhile(lambda run: run.games, self.runs)
        return [replace(run, games=run.games.copy()) for run in runs]

    def start(self) -> None:
        try:
            games = read_number("the number of games", self.typed.get(), GAMES)
            question = "Start again, and lose these results?"
            if self.runs and not self.batch and self.may_drop_results(question):
                self.batch = Batch(self.runs, games)
                self.context.settings[LAB_GAMES] = games
                self.runs = [replace(run, games=[]) for run in self.runs]
                self.show()
        except (InputError, OSError) as error:
            self.refuse(error)

    def refuse(self, cause: object) -> None:
        self.status.configure(text=sentence(cause), style="Error.TLabel")

    def stop(self) -> None:
        if self.batch:
            self.batch.stop()

    def escape(self) -> None:
        """Stop a running batch and keep its results in view, or else close the window."""
        (self.stop if self.batch else self.close)()

    def may_close(self) -> bool:
        return self.may_drop_results("Close Run many games, and lose its results?")

    def close(self) -> None:
        if self.may_close():
            self.destroy()

    def destroy(self) -> None:
        self.context.close_checks.remove(self.may_close)
        self.stop()
        super().destroy()

    def tick(self) -> None:
        super().tick()
        if not (batch := self.batch) or not self._statistics.done():
            return
        has_ended = not batch.job.is_running
        if not has_ended and time.monotonic() - self._drawn_at <= REDRAW_SECONDS:
            return
        results = batch.job.take_messages()
        for index, game in results:
            self.runs[index].games.append(Result(*game))
        if has_ended:
            self.batch, self._played_seconds = None, time.monotonic() - batch.started
        if has_ended or results:
            self.show()
        if has_ended and batch.job.failure and not batch.was_stopped:
            self.refuse(batch.job.failure.splitlines()[-1])
            show_traceback(self, batch.job.failure)

    def show(self) -> None:
        played, is_idle, self._drawn_at = self.played, self.batch is None, time.monotonic()
        done, chosen = sum(len(run.games) for run in self.runs), self.table.selection()
        sentences = [each.sentence for each in comparisons_of(played)] if is_idle else []
        self.status.configure(text="\n".join([self.status_text(done), *sentences]), style="TLabel")
        self.progress.configure(value=done, maximum=self.batch.games if self.batch else done or 1)
        self.table.delete(*self.table.get_children())
        for index, run in enumerate(self.runs):
            values = map(run.figures(()).get, COLUMN_WIDTHS) if run.games else ()
            self.table.insert("", "end", str(index), values=[run.label, *values])
        self.table.selection_set(chosen)
        self.table.focus(next(iter(chosen or self.table.get_children()), ""))  # or keys do nothing
        self.chart.drawing = partial(results_chart, played) if played else None
        enable(self.adding, is_idle and len(self.runs) < MOST_COLOURED)
        enable(self.stopping, not is_idle)
        for widget in (self.removing, self.starting):
            enable(widget, is_idle and bool(self.runs))
        for widget in (self.keep_csv, self.keep_chart, self.best):
            enable(widget, bool(played))

    def status_text(self, done: int) -> str:
        if self.batch is None and all(run.games for run in self.runs) and done:
            return f"Played {counted(done, 'game')}. Intervals are 95%."
        if self.batch is None:
            return "Press Start. To compare players on the same seeds, add them first."
        if not done:
            return "Playing the first games."
        left = (time.monotonic() - self.batch.started) / done * (self.batch.games - done)
        return f"{done:,} of {self.batch.games:,} games, {clock_time(left)} left"

    def as_csv(self) -> bytes:
        text = io.StringIO()
        write = csv_writer(text, columns_of(self.runs))
        for run in self.runs:
            for game in run.games:
                write(run.record(game))
        return text.getvalue().encode()

    def save_csv(self) -> None:
        def contents(path: Path) -> bytes:
            self._csv_path = path
            return self.as_csv()

        self._save("2048-games.csv", contents)

    def is_saved(self) -> bool:
        try:
            return self._csv_path is not None and self._csv_path.read_bytes() == self.as_csv()
        except OSError:
            return False

    def watch_best(self) -> None:
        """Open a board on the best game of the selected player, or else of all players."""
        runs = [self.selected] if self.selected and self.selected.games else self.played
        best = max(runs, key=lambda each: each.best.score)
        options = "--seed", best.best.seed, "--size", best.size, *best.player.arguments()
        self.context.open_board("watch", *options)


class Batch:
    def __init__(self, runs: list[Run], games: int) -> None:
        self.games, self.started, self.was_stopped = games * len(runs), time.monotonic(), False
        self.job = start_function(play_games, [run.player for run in runs], runs[0].size, games)

    def stop(self) -> None:
        self.was_stopped = True
        self.job.stop()
