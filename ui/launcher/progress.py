"""Shows the player's progress: charts, and the commonest habit."""

import tkinter as tk
from functools import partial

import ttkbootstrap as ttk

from ui.charts import progress_chart
from ui.launcher.content.controls import Control
from ui.launcher.content.progress import ProgressContent
from ui.launcher.context import LauncherContext
from ui.launcher.pages import Chart
from ui.launcher.widgets import Paragraph, link
from ui.tk.style import scaled


class ProgressPanel(ttk.Frame):
    def __init__(self, parent: tk.Misc, context: LauncherContext) -> None:
        super().__init__(parent)
        self.content: ProgressContent | None = None
        self.heading = Paragraph(self)
        tk.Pack.pack(self.heading, fill="x")
        self.habit_row = ttk.Frame(self)
        self.lesson = link(self.habit_row, context, Control(""))
        tk.Pack.pack(self.lesson, side="right", padx=(scaled(self, 12), 0))
        self.words = Paragraph(self.habit_row)
        tk.Pack.pack(self.words, fill="both", expand=True)
        self.chart = Chart(self)
        self.chart.configure(height=scaled(self, 170))
        self.chart.pack(fill="both", expand=True)

    def show(self, content: ProgressContent) -> None:
        if content == self.content:  # a chart is slow to draw
            return
        self.content = content
        self.heading.configure(text=content.heading)
        self.chart.drawing = partial(progress_chart, content.games) if content.games else None
        self.words.configure(text=content.habit)
        self.lesson.show(content.lesson)
        if content.habit:
            gap = scaled(self, 8)
            self.habit_row.pack(side="bottom", fill="x", pady=(gap, 0), before=self.chart)
        else:
            self.habit_row.pack_forget()
