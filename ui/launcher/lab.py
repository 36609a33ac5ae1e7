"""Run many: a batch in a child process, with a table and a chart that fill as games end."""

import io
import time
import tkinter as tk
from dataclasses import replace
from functools import partial
from importlib import import_module

import ttkbootstrap as ttk

from ai import Player
from ai.lab.batch import GAMES
from ai.lab.statistics import Run
from ai.registry import identity
from game.errors import InputError
from ui.charts import results_chart
from ui.formatting import (
    ai_arguments,
    counted,
    figures,
    read_number,
    run_label,
    sentence,
    size_name,
)
from ui.launcher.context import Context
from ui.launcher.pages import PAINTER, Page, enable, make_table
from ui.launcher.processes import Batch
from ui.launcher.style import button, side_by_side
from ui.results import csv_writer

USUAL_GAMES = 50
REDRAW_SECONDS = 0.7


class Lab(Page):
    def __init__(self, context: Context, player: Player) -> None:
        self.run = Run(identity(player), context.size)
        super().__init__(context, "run many", (940, 500))
        self.batch: Batch | None = None
        self._drawn_at = 0.0
        self._statistics = PAINTER.submit(import_module, "scipy.stats")  # too slow for this thread
        heading, actions = ttk.Frame(self.body), ttk.Frame(self.body)
        self.progress, self.status = ttk.Progressbar(self.body), ttk.Label(self.body)
        self.table = make_table(self.body, ("95% intervals", ""), (130, 140))
        actions.pack(side="bottom", fill="x", pady=(self.gap, 0))
        rows: list[tk.Widget] = [heading, self.progress, self.status]
        for row in rows:
            row.pack(fill="x", pady=(0, self.gap))
        self.table.pack(side="left", fill="y", padx=(0, self.gap))
        self.chart.pack(side="left", fill="both", expand=True)

        title = f"{run_label(self.run)} on {size_name(context.size)}"
        ttk.Label(heading, text=title, style="Heading.TLabel").pack(side="left")
        self.typed = tk.StringVar(self, f"{context.settings.number('games', USUAL_GAMES, GAMES):,}")
        entry = ttk.Entry(heading, textvariable=self.typed, width=9, justify="right")
        entry.bind("<Return>", lambda _: self.start())
        entry.pack(side="right")
        ttk.Label(heading, text="Games").pack(side="right", padx=self.gap)
        self.again = button(actions, "&Run again", self.start)
        self.halt = button(actions, "&Stop", self.stop)
        self.save = button(actions, "Save &CSV", self.save_csv)
        self.best = button(actions, "&Watch the best game", self.watch_best, primary=True)
        side_by_side(actions, self.again, self.halt, self.save, self.best)
        entry.focus_set()
        self.start()

    def start(self) -> None:
        try:
            games = read_number("the number of games", self.typed.get(), GAMES)
            if self.batch is None:
                self.batch = Batch(self.run, games)
                self.context.settings.set("games", games)
                self.run = replace(self.run, games=[])
                self.show()
        except (InputError, OSError) as error:
            self.status.configure(text=sentence(error), style="Error.TLabel")

    def stop(self) -> None:
        if self.batch:
            self.batch.stop()

    def destroy(self) -> None:
        self.stop()
        super().destroy()

    def tick(self) -> None:
        super().tick()
        if not (batch := self.batch) or not self._statistics.done():
            return
        has_ended = not batch.listener.is_alive()
        if has_ended or (batch.arrived and time.monotonic() - self._drawn_at > REDRAW_SECONDS):
            self.run.games += [batch.arrived.popleft() for _ in range(len(batch.arrived))]
            self.batch = None if has_ended else batch
            self.show()
        if has_ended and (failure := batch.child.failure()) and not batch.was_stopped:
            self.status.configure(text=sentence(failure), style="Error.TLabel")

    def show(self) -> None:
        done, self._drawn_at = len(self.run.games), time.monotonic()
        self.status.configure(text=self.news(), style="TLabel")
        self.progress.configure(value=done)
        if self.batch:
            self.progress.configure(maximum=self.batch.games)
        self.table.delete(*self.table.get_children())
        for row in figures([self.run])[0].items() if done else ():
            self.table.insert("", "end", values=row)
        so_far = replace(self.run, games=self.run.games.copy())
        self.chart.drawing = partial(results_chart, [so_far]) if done else None
        enable(self.again, self.batch is None)
        enable(self.halt, self.batch is not None)
        enable(self.save, done > 0)
        enable(self.best, done > 0)

    def news(self) -> str:
        done = len(self.run.games)
        if self.batch is None:
            return f"Played {counted(done, 'game')}."
        if not done:
            return "Playing the first games."
        left = (time.monotonic() - self.batch.started) / done * (self.batch.games - done)
        return f"{done:,} of {self.batch.games:,} games, {left // 60:.0f}:{int(left % 60):02} left"

    def save_csv(self) -> None:
        write = csv_writer(text := io.StringIO())
        for game in self.run.games:
            write(self.run, game)
        self.save_as("2048-games.csv", text.getvalue())

    def watch_best(self) -> None:
        seed, player = self.run.best.seed, ai_arguments(self.run.player)
        self.context.open_board("watch", "--seed", seed, "--size", self.run.size, *player)
