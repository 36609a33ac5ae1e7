"""Shows the fields that choose an AI, and passes on what is typed and picked."""

import tkinter as tk
from collections.abc import Callable
from functools import partial

import ttkbootstrap as ttk

from game.words import gettext
from ui.core.players.batches import GameOptions
from ui.launcher.buttons import ENTER, PushButton, press_on
from ui.launcher.content.player_form import AI, NumberField, PlayerForm
from ui.launcher.widgets import CHOICE_STYLE, DropDown, Paragraph, digits_for
from ui.tk.files import ask_to_open
from ui.tk.style import scaled

LEAST_WIDTH = 440  # so that the page keeps its width, whichever AI is chosen


class LabelledList(ttk.Frame):
    """A title at the left, and a drop-down list at the right."""

    def __init__(self, parent: tk.Misc, title: str, picked: Callable[[int], object]) -> None:
        super().__init__(parent)
        ttk.Label(self, text=title).pack(side="left", padx=(0, scaled(self, 8)))
        self.list = DropDown(self, picked)
        tk.Pack.pack(self.list, side="right")


class NumberRow(ttk.Frame):
    def __init__(self, parent: tk.Misc, field: NumberField, typed: Callable[[str], object]) -> None:
        super().__init__(parent)
        self.text, gap = tk.StringVar(self, field.typed), scaled(self, 4)
        self.text.trace_add("write", lambda *_: typed(self.text.get()))
        ttk.Label(self, text=field.title).pack(side="left", padx=(0, 2 * gap))
        for text in field.presets:
            ttk.Radiobutton(
                self, text=text, value=text, variable=self.text, style=CHOICE_STYLE
            ).pack(side="left", padx=(0, gap), fill="y")
        width = digits_for(self, [field.longest])
        self.entry = ttk.Entry(self, textvariable=self.text, width=width, justify="right")
        self.entry.pack(side="left", fill="x", expand=True, padx=(gap, 0))


class Picker(ttk.Frame):
    def __init__(self, parent: tk.Misc, form: PlayerForm, games: Callable[[], GameOptions]) -> None:
        super().__init__(parent)
        self.form, self.games, self.gap = form, games, scaled(self, 8)
        self.on_enter: PushButton | None = None  # which Enter presses, in a number's field
        self._rows: list[tk.Widget] = []
        self._lists: dict[str, DropDown] = {}
        self._rows_are_for: object = None
        ttk.Frame(self, width=scaled(self, LEAST_WIDTH)).pack()
        self._add_list(AI, form.content(games()).ai.title)
        self.note = Paragraph(self)
        tk.Pack.pack(self.note, side="bottom", fill="x", pady=(self.gap, 0))

    def refresh(self) -> None:
        content = self.form.content(self.games())
        if self.form.chosen[AI] != self._rows_are_for:
            self._rows_are_for = self.form.chosen[AI]
            for row in self._rows:
                row.destroy()
            self._rows = [self._add_number(field) for field in content.numbers]
            self._rows += [self._add_list(field.name, field.title) for field in content.lists]
        for field in (content.ai, *content.lists):
            self._lists[field.name].show(field.labels, field.chosen)
        self.note.show(content.note)

    def _add_number(self, field: NumberField) -> tk.Widget:
        row = NumberRow(self, field, partial(self._typed, field.name))
        tk.Pack.pack(row, fill="x", pady=(self.gap, 0))
        if self.on_enter:
            press_on(row.entry, self.on_enter, *ENTER)
        return row

    def _add_list(self, name: str, title: str) -> tk.Widget:
        row = LabelledList(self, title, partial(self._picked, name))
        tk.Pack.pack(row, fill="x", pady=(self.gap, 0))
        self._lists[name] = row.list
        return row

    def _typed(self, name: str, text: str) -> None:
        self.form.type(name, text)
        self.refresh()

    def _picked(self, name: str, index: int) -> None:
        kinds = [(gettext("Python files"), "*.py")]
        if not self.form.opens_a_file(name, index):
            self.form.pick(name, index)
        elif path := ask_to_open(self, self.form.settings, gettext("Open"), filetypes=kinds):
            self.form.open_file(name, path)
        self.refresh()
