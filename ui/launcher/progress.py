"""Shows the player's progress: charts, the commonest habit, and puzzles."""

import tkinter as tk
from functools import partial
from tkinter import ttk

from ui.charts import progress_chart
from ui.launcher.content.progress import PracticeContent, ProgressContent
from ui.launcher.context import LauncherContext
from ui.launcher.pages import Chart
from ui.launcher.widgets import Paragraph, WordsWithLink
from ui.tk.sizes import has_room, scaled

WIDE_SCREEN = 1100  # that has room for three charts, or three themes of puzzles, side by side


class ProgressPanel(ttk.Frame):
    def __init__(self, parent: tk.Misc, context: LauncherContext) -> None:
        super().__init__(parent)
        self.content: ProgressContent | None = None
        self.heading = Paragraph(self)
        self.heading.pack(fill="x", pady=(0, scaled(self, 8)))
        self.habit_row = WordsWithLink(self, context)
        self.practice = PracticePanel(self, context)
        self.practice.pack(side="bottom", fill="x", pady=(scaled(self, 8), 0))
        self.chart = Chart(self)
        self.chart.pack(fill="both", expand=True)

    def show(self, content: ProgressContent) -> None:
        if content == self.content:  # a chart is slow to draw
            return
        self.content = content
        self.heading.configure(text=content.heading)
        self.chart.drawing = partial(progress_chart, content.games) if content.games else None
        height = scaled(self, 200 if has_room(self, WIDE_SCREEN) else 380)
        self.chart.configure(height=height if content.games else 1)
        self.habit_row.show(content.habit, content.lesson)
        if content.habit:
            gap = scaled(self, 8)
            self.habit_row.pack(side="bottom", fill="x", pady=(gap, 0), before=self.chart)
        else:
            self.habit_row.pack_forget()


class PracticePanel(ttk.Frame):
    """How the puzzles have gone: in all, and under that by theme."""

    def __init__(self, parent: tk.Misc, context: LauncherContext) -> None:
        super().__init__(parent)
        self.summary, self.themes = WordsWithLink(self, context), ttk.Frame(self)
        self.summary.pack(fill="x")
        self.themes.pack(anchor="w")
        self._shown: list[tuple[str, str]] = []

    def show(self, content: PracticeContent) -> None:
        self.summary.show(content.words, content.puzzles)
        if content.themes == self._shown:
            return
        self._shown, gap = content.themes, scaled(self, 12)
        for label in self.themes.winfo_children():
            label.destroy()
        for index, (title, record) in enumerate(content.themes):
            row, place = divmod(index, 3 if has_room(self, WIDE_SCREEN) else 1)
            ttk.Label(self.themes, text=title).grid(row=row, column=2 * place, sticky="w")
            figure = ttk.Label(self.themes, text=record)
            figure.grid(row=row, column=2 * place + 1, sticky="e", padx=(gap, 4 * gap))
