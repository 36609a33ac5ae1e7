"""Shows the player's progress: charts, the commonest habit, and puzzles."""

import tkinter as tk
from functools import partial

import ttkbootstrap as ttk

from ui.charts import progress_chart
from ui.launcher.content.progress import PracticeContent, ProgressContent
from ui.launcher.context import LauncherContext
from ui.launcher.pages import Chart
from ui.launcher.widgets import Paragraph, WordsWithLink
from ui.tk.style import scaled

THEMES_ACROSS = 3


class ProgressPanel(ttk.Frame):
    def __init__(self, parent: tk.Misc, context: LauncherContext) -> None:
        super().__init__(parent)
        self.content: ProgressContent | None = None
        self.heading = Paragraph(self)
        tk.Pack.pack(self.heading, fill="x")
        self.habit_row = WordsWithLink(self, context)
        self.practice = PracticePanel(self, context)
        tk.Pack.pack(self.practice, side="bottom", fill="x", pady=(scaled(self, 8), 0))
        self.chart = Chart(self)
        self.chart.configure(height=scaled(self, 170))
        self.chart.pack(fill="both", expand=True)

    def show(self, content: ProgressContent) -> None:
        if content == self.content:  # a chart is slow to draw
            return
        self.content = content
        self.heading.configure(text=content.heading)
        self.chart.drawing = partial(progress_chart, content.games) if content.games else None
        self.habit_row.show(content.habit, content.lesson)
        if content.habit:
            gap = scaled(self, 8)
            tk.Pack.pack(self.habit_row, side="bottom", fill="x", pady=(gap, 0), before=self.chart)
        else:
            self.habit_row.pack_forget()


class PracticePanel(ttk.Frame):
    """How the puzzles have gone: in all, and under that by theme."""

    def __init__(self, parent: tk.Misc, context: LauncherContext) -> None:
        super().__init__(parent)
        self.summary, self.themes = WordsWithLink(self, context), ttk.Frame(self)
        tk.Pack.pack(self.summary, fill="x")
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
            row, place = divmod(index, THEMES_ACROSS)
            ttk.Label(self.themes, text=title).grid(row=row, column=2 * place, sticky="w")
            figure = ttk.Label(self.themes, text=record)
            figure.grid(row=row, column=2 * place + 1, sticky="e", padx=(gap, 4 * gap))
