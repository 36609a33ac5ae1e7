"""The theme, the size of the text, and reduced motion."""

import tkinter as tk

import ttkbootstrap as ttk

from ui.launcher.context import TEXT_SIZES, Context
from ui.launcher.style import scaled
from ui.themes import THEME_CHOICES, THEMES


class Appearance(ttk.Frame):
    def __init__(self, parent: tk.Misc, context: Context) -> None:
        super().__init__(parent)
        self.context = context
        ttk.Separator(self).pack(fill="x", pady=(0, scaled(self, 16)))
        ttk.Label(self, text="Theme").pack(side="left", padx=(0, scaled(self, 8)))
        labels = [THEMES[name].label if name in THEMES else "System" for name in THEME_CHOICES]
        self.themes = ttk.Combobox(self, values=labels, state="readonly", width=13)
        self.themes.bind("<<ComboboxSelected>>", lambda _: self.pick_theme())
        self.themes.pack(side="left")
        sizes = [f"Text {size}%" for size in TEXT_SIZES]
        self.sizes = ttk.Combobox(self, values=sizes, state="readonly", width=9)
        self.sizes.bind("<<ComboboxSelected>>", lambda _: self.pick_size())
        self.sizes.pack(side="left", padx=scaled(self, 8))
        self.calm = tk.BooleanVar(self)
        ttk.Checkbutton(
            self,
            text="Reduced motion",
            variable=self.calm,
            command=lambda: context.choose("reduced_motion", int(self.calm.get())),
        ).pack(side="right")
        context.listeners.append(self.refresh)

    def pick_theme(self) -> None:
        self.themes.selection_clear()
        self.context.choose("theme", THEME_CHOICES[self.themes.current()])

    def pick_size(self) -> None:
        self.context.choose("text_size", TEXT_SIZES[self.sizes.current()])

    def refresh(self) -> None:
        self.sizes.current(TEXT_SIZES.index(self.context.text_size))
        self.themes.current(THEME_CHOICES.index(self.context.settings.theme_name))
        self.calm.set(self.context.settings.reduced_motion)
