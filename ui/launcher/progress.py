"""The player's progress over their finished games: charts, and the commonest habit."""

import tkinter as tk
from collections.abc import Sequence
from functools import partial

import ttkbootstrap as ttk

from game import GameKind
from game.storage.summaries import GameSummary
from ui.charts import PastGame, progress_chart
from ui.core.kept.habits import commonest_habit
from ui.core.kept.reviews import accuracy_of
from ui.core.wording.formatting import counted, size_name
from ui.launcher.buttons import button
from ui.launcher.context import LauncherContext
from ui.launcher.pages import Chart, wrap_to_fit
from ui.tk.style import scaled


class ProgressPanel(ttk.Frame):
    def __init__(self, parent: tk.Misc, context: LauncherContext) -> None:
        super().__init__(parent)
        self.context, self.games = context, list[GameSummary]()
        self.heading = ttk.Label(self)
        self.heading.pack(fill="x")
        self.habit_row = ttk.Frame(self)
        self.lesson = button(self.habit_row, "&Lesson", self.open_lesson)
        self.lesson.pack(side="right", padx=(scaled(self, 12), 0))
        self.words = ttk.Label(self.habit_row, width=1)
        wrap_to_fit(self.words)
        self.words.pack(fill="both", expand=True)
        self.chart = Chart(self)
        self.chart.configure(height=scaled(self, 170))
        self.chart.pack(fill="both", expand=True)

    def show(self, games: Sequence[GameSummary], size: int) -> None:
        """Show these games, which come oldest first and are all of that size."""
        if games and games == self.games:
            return
        real = [game for game in games if game.kind is GameKind.REAL]
        self.games, self.habit = list(games), commonest_habit(real)
        name = f"finished {size_name(size)} game"
        heading = f"Your {counted(len(games), name)}, oldest first."
        if len(real) < len(games):
            heading += " A ring is a game with help, which counts for no mean."
        self.heading.configure(text=heading if games else f"You have no {name} yet.")
        past = [
            PastGame(
                game.score, accuracy_of(game), game.board.max_tile, game.kind is not GameKind.REAL
            )
            for game in games
        ]
        self.chart.drawing = partial(progress_chart, past) if games else None
        if self.habit:
            self.words.configure(text=self.habit.phrase.translated())
            gap = scaled(self, 8)
            self.habit_row.pack(side="bottom", fill="x", pady=(gap, 0), before=self.chart)
        else:
            self.habit_row.pack_forget()

    def open_lesson(self) -> None:
        if self.games and self.habit:
            self.context.open_board("learn", self.habit.lesson)
