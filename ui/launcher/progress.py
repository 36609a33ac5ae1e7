"""The player's progress over their finished real games: charts, and the commonest habit."""

import tkinter as tk
from collections.abc import Sequence
from functools import partial

import ttkbootstrap as ttk

from game.storage.summaries import Summary
from ui.charts import progress_chart
from ui.formatting import counted, size_name
from ui.habit_trend import commonest_habit
from ui.launcher.buttons import button
from ui.launcher.context import Context
from ui.launcher.pages import Chart
from ui.launcher.style import scaled
from ui.reviews import accuracy_of


class ProgressPanel(ttk.Frame):
    def __init__(self, parent: tk.Misc, context: Context) -> None:
        super().__init__(parent)
        self.context, self.games = context, list[Summary]()
        self.heading = ttk.Label(self)
        self.heading.pack(fill="x")
        self.habit_row = ttk.Frame(self)
        self.lesson = button(self.habit_row, "&Lesson", self.open_lesson)
        self.lesson.pack(side="right", padx=(scaled(self, 12), 0))
        self.words = ttk.Label(self.habit_row, width=1)
        self.words.bind("<Configure>", lambda event: self.words.configure(wraplength=event.width))
        self.words.pack(fill="both", expand=True)
        self.chart = Chart(self)
        self.chart.configure(height=scaled(self, 170))
        self.chart.pack(fill="both", expand=True)

    def show(self, games: Sequence[Summary]) -> None:
        """Oldest first, and all of one size."""
        if games == self.games:
            return
        self.games, self.habit = list(games), commonest_habit(games)
        name = f"finished real {size_name(self.context.size)} game"
        self.heading.configure(text=f"Your {counted(len(games), name)}, oldest first")
        scores, tiles = [game.score for game in games], [game.board.max_tile for game in games]
        chart = partial(progress_chart, scores, list(map(accuracy_of, games)), tiles)
        self.chart.drawing = chart if games else None
        if self.habit:
            self.words.configure(text=self.habit.text)
            self.habit_row.pack(
                side="bottom", fill="x", pady=(scaled(self, 8), 0), before=self.chart
            )
        else:
            self.habit_row.pack_forget()

    def open_lesson(self) -> None:
        if self.games and self.habit:
            self.context.open_board("learn", self.habit.lesson)
