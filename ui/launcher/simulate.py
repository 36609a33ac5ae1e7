"""The Simulate section: an AI, to watch or to measure."""

import tkinter as tk

import ttkbootstrap as ttk

from ui.formatting import ai_arguments
from ui.launcher.buttons import ENTER, button, press_on, side_by_side
from ui.launcher.context import Context
from ui.launcher.picker import Picker


class SimulateSection(Picker):
    def __init__(self, parent: tk.Misc, context: Context) -> None:
        super().__init__(parent, context, "Simulate")
        actions = ttk.Frame(self)
        actions.pack(fill="x", pady=(self.gap, 0))
        watch = button(actions, "&Watch one game", self.watch, primary=True)
        side_by_side(actions, watch, button(actions, "&Run many", self.run_many))
        for field in self.number_fields:
            press_on(field.entry, watch, *ENTER)
        context.listeners.append(self.refresh)

    def watch(self) -> None:
        if player := self.player():
            self.context.open_board("watch", "--size", self.context.size, *ai_arguments(player))

    def run_many(self) -> None:
        if player := self.player():
            from ui.launcher.lab import Lab  # not before the launcher is open

            Lab(self.context, player)
