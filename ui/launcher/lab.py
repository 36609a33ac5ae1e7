"""Run many games: a table and a chart that fill as games end."""

import time
import tkinter as tk
from functools import partial
from importlib import import_module
from pathlib import Path
from tkinter import ttk

from ai.lab.batch import GAMES
from ai.registry import Description
from game.words import Phrase
from ui.charts import results_chart
from ui.core.players.batches import GameOptions
from ui.launcher.buttons import ENTER, Look, PushButton, press_on, side_by_side
from ui.launcher.content.controls import Note
from ui.launcher.content.lab import LabContent, LabState
from ui.launcher.content.player_form import field_text, reworded
from ui.launcher.context import LauncherContext, show_traceback
from ui.launcher.pages import CHART_THREAD, Chart, Page
from ui.launcher.picker import Picker
from ui.launcher.widgets import FittedTable, Paragraph
from ui.tk.fonts import digits_for
from ui.tk.sizes import has_room, scaled

REDRAW_SECONDS = 0.7
WIDE_SCREEN = 1270  # that has room for the table beside the fields, and for four charts in a row


class Lab(Page):
    def __init__(self, context: LauncherContext, player: Description, games: GameOptions) -> None:
        self.lab = LabState(context.settings, player, games, self.ask)
        super().__init__(context, (1180, 680))
        self.protocol("WM_DELETE_WINDOW", self.close)
        context.close_checks.append(self.lab.may_close)
        self._statistics = CHART_THREAD.submit(import_module, "scipy.special")  # it is slow
        self.lay_out()
        self.games.insert(0, self.lab.first_typed)
        self.games.focus_set()
        self.games.selection_range(0, "end")  # so that typing replaces the number

    def lay_out(self) -> None:
        super().lay_out()
        content, self.is_wide = self.lab.content(), has_room(self, WIDE_SCREEN)
        self.title(content.title)
        top, middle, actions = (ttk.Frame(self.body) for _ in range(3))
        self.status, self.notice = Paragraph(self.body), Paragraph(self.body)
        actions.pack(side="bottom", fill="x")
        self.notice.pack(side="bottom", fill="x")
        rows: list[tk.Widget] = [top, middle, self.status]
        for row in rows:
            row.pack(fill="x", pady=(0, self.gap))
        self.chart = Chart(self.body)
        self.chart.pack(fill="both", expand=True)
        self.lay_out_players(top, content)
        self.lay_out_games(middle, content)
        if self.is_wide:
            self.table = FittedTable(top, content.headings, 5, paired=False)
            self.table.pack(fill="both", expand=True)
        else:  # under Start, which it would push off the screen
            self.table = FittedTable(self.body, content.headings, 1, paired=True)
            self.table.pack(fill="x", pady=(0, self.gap), after=self.status)
            self.table.lower(actions)  # into the order in which Tab visits them
        save_chart = partial(self.save_chart, "2048-lab.png")
        self.keep_csv = PushButton(actions, content.save_csv, self.save_csv)
        self.keep_chart = PushButton(actions, content.save_chart, save_chart)
        self.best = PushButton(actions, content.watch_best, self.watch_best)
        side_by_side(actions, self.keep_csv, self.keep_chart, self.best)
        if not self.is_wide:
            actions.columnconfigure(2, weight=0, uniform="")
            self.best.grid(row=1, column=0, columnspan=2)
        self.show()

    def lay_out_anew(self) -> None:
        typed, chosen = self.games.get(), self.table.tree.selection()
        self.lay_out()
        self.games.insert(0, reworded(typed))
        self.table.tree.selection_set(chosen)

    def lay_out_players(self, row: ttk.Frame, content: LabContent) -> None:
        left = ttk.Frame(row)
        ttk.Label(left, text=content.players_title, style="Heading.TLabel").pack(anchor="w")
        self.picker = Picker(left, self.lab.form, lambda: self.lab.options)
        self.picker.refresh()
        self.picker.pack(fill="x")
        buttons = ttk.Frame(left)
        self.adding = PushButton(buttons, content.add, self.add)
        self.removing = PushButton(buttons, content.remove, self.remove)
        side_by_side(buttons, self.adding, self.removing)
        buttons.pack(side="bottom", fill="x")
        if self.is_wide:
            left.pack(side="left", fill="y", padx=(0, self.gap))
        else:
            left.pack(fill="x")

    def lay_out_games(self, row: ttk.Frame, content: LabContent) -> None:
        width = digits_for(self, [field_text(GAMES[-1])]) + 1
        self.first = self.games = entry = ttk.Entry(row, width=width, justify="right")
        self.starting = PushButton(row, content.start, self.start, Look.PRIMARY)
        press_on(entry, self.starting, *ENTER)
        self.stopping = PushButton(row, content.stop, self.lab.stop)
        self.progress = ttk.Progressbar(row, maximum=1, length=1)
        parts: list[tk.Widget] = [ttk.Label(row, text=content.games_title), entry]
        for widget in (*parts, self.starting, self.stopping):
            widget.pack(side="left", fill="y")
        self.progress.pack(side="left", fill="x", expand=True)

    def add(self) -> None:
        players = len(self.lab.runs)
        self.lab.add()
        self.show()
        if len(self.lab.runs) > players:
            self.see(self.table)

    def start(self) -> None:
        self.lab.start(self.games.get())
        self.notice.configure(text="")  # the new results are not saved
        self.show()

    def remove(self) -> None:
        self.lab.remove(self.table.selected)
        self.table.tree.selection_set(())
        self.show()

    def escape(self) -> None:
        """Stop a running batch and keep its results in view, or else close the window."""
        (self.lab.stop if self.lab.batch else self.close)()

    def close(self) -> None:
        if self.lab.may_close():
            self.destroy()

    def destroy(self) -> None:
        self.context.close_checks.remove(self.lab.may_close)
        self.lab.stop()
        super().destroy()

    def tick(self) -> None:
        super().tick()
        if not (batch := self.lab.batch) or not self._statistics.done():
            return
        is_due = not batch.job.is_running or time.monotonic() - self._drawn_at > REDRAW_SECONDS
        if is_due and self.lab.take_results():
            self.show()
            show_traceback(self, self.lab.failure)

    def show(self) -> None:
        content, played, self._drawn_at = self.lab.content(), self.lab.played, time.monotonic()
        status, tree = content.status, self.table.tree
        self.status.show(
            status if status.is_error else Note("\n".join([status.text, *content.comparisons]))
        )
        self.progress.configure(value=content.done)
        if not self.is_wide:
            self.table.ask_for_rows(max(len(content.rows), 1))
        self.table.fill(dict(enumerate(content.rows)))
        self.table.arrange(range(len(content.rows)))
        tree.focus(next(iter(tree.selection() or tree.get_children()), ""))  # or keys do nothing
        self.chart.drawing = (
            partial(results_chart, played, words=Phrase.translated) if played else None
        )
        self.chart_height = scaled(self, 220 if self.is_wide else 460) if played else 0
        self.adding.show(content.add)
        self.removing.show(content.remove)
        self.starting.show(content.start)
        self.stopping.show(content.stop)
        self.keep_csv.show(content.save_csv)
        self.keep_chart.show(content.save_chart)
        self.best.show(content.watch_best)

    def save_csv(self) -> None:
        def contents(path: Path) -> bytes:
            self.lab.csv_path = path
            return self.lab.as_csv()

        self.save("2048-games.csv", contents)

    def watch_best(self) -> None:
        self.context.go(self.lab.best_game(self.table.selected))
