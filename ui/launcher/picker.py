"""Shows the fields that choose an AI, and passes on what is typed and picked."""

import tkinter as tk
from collections.abc import Callable, Sequence
from functools import partial
from tkinter import ttk

from game.words import gettext
from ui.core.players.batches import GameOptions
from ui.launcher.buttons import ENTER, PushButton, press_on
from ui.launcher.content.player_form import AI, NumberField, PlayerForm, all_titles
from ui.launcher.widgets import DropDown, Paragraph
from ui.tk.files import ask_to_open
from ui.tk.fonts import digits_for, pixels_for
from ui.tk.sizes import scaled

LEAST_WIDTH = 440  # so that the page keeps its width, whichever AI is chosen


class FormRow(ttk.Frame):
    """A title, and fields that start at the same place in every row and fill the rest of it."""

    def __init__(self, parent: tk.Misc, title: str, title_width: int) -> None:
        super().__init__(parent)
        self.columnconfigure(0, minsize=title_width)
        ttk.Label(self, text=title).grid(sticky="w")
        self.pack(fill="x")

    def add(self, field: tk.Widget) -> None:
        column = self.grid_size()[0]
        self.columnconfigure(column, weight=1)
        field.grid(row=0, column=column, sticky="nsew")


class Picker(ttk.Frame):
    def __init__(
        self,
        parent: tk.Misc,
        form: PlayerForm,
        games: Callable[[], GameOptions],
        other_titles: Sequence[str] = (),
    ) -> None:
        """Leave room for the titles of other rows too, which are to line up with these."""
        super().__init__(parent)
        form.reword()
        self.title_width = pixels_for(self, [*all_titles(), *other_titles]) + scaled(self, 16)
        self.form, self.games, self.gap = form, games, scaled(self, 4)
        self.on_enter: PushButton | None = None  # which Enter presses, in a number's field
        self._rows: list[tk.Widget] = []
        self._lists: dict[str, DropDown] = {}
        self._rows_are_for: object = None
        ttk.Frame(self, width=scaled(self, LEAST_WIDTH)).pack()
        self._add_list(AI, form.content(games()).ai.title)
        self.note = Paragraph(self)
        self.note.pack(side="bottom", fill="x", pady=self.gap)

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
        row, typed = FormRow(self, field.title, self.title_width), tk.StringVar(self, field.typed)
        typed.trace_add("write", lambda *_: self._typed(field.name, typed.get()))
        for text in field.presets:
            row.add(ttk.Radiobutton(row, text=text, value=text, variable=typed, style="Toolbutton"))
        width = digits_for(self, [field.longest]) + 1
        row.add(entry := ttk.Entry(row, textvariable=typed, width=width, justify="right"))
        if self.on_enter:
            press_on(entry, self.on_enter, *ENTER)
        return row

    def _add_list(self, name: str, title: str) -> tk.Widget:
        row = FormRow(self, title, self.title_width)
        self._lists[name] = DropDown(row, partial(self._picked, name))
        row.add(self._lists[name])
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
