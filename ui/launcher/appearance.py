"""The theme and reduced motion."""

import tkinter as tk

import ttkbootstrap as ttk

from ui.launcher.shell import Shell
from ui.launcher.style import scaled
from ui.themes import THEME_CHOICES, THEMES


class Appearance(ttk.Frame):
    def __init__(self, parent: tk.Misc, shell: Shell) -> None:
        super().__init__(parent)
        self.shell = shell
        ttk.Separator(self).pack(fill="x", pady=(0, scaled(self, 16)))
        ttk.Label(self, text="Theme").pack(side="left", padx=(0, scaled(self, 8)))
        labels = [THEMES[name].label if name in THEMES else "System" for name in THEME_CHOICES]
        self.themes = ttk.Combobox(self, values=labels, state="readonly", width=16)
        self.themes.bind("<<ComboboxSelected>>", lambda _: self.pick_theme())
        self.themes.pack(side="left")
        self.calm = tk.BooleanVar(self)
        ttk.Checkbutton(
            self,
            text="Reduced motion",
            variable=self.calm,
            command=lambda: shell.choose("reduced_motion", int(self.calm.get())),
        ).pack(side="right")
        shell.listeners.append(self.refresh)

    def pick_theme(self) -> None:
        self.themes.selection_clear()
        self.shell.choose("theme", THEME_CHOICES[self.themes.current()])

    def refresh(self) -> None:
        self.themes.current(THEME_CHOICES.index(self.shell.settings.theme_name))
        self.calm.set(self.shell.settings.reduced_motion)
