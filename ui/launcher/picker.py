"""The fields that choose an AI and how hard it thinks. They follow from the registry.

A player is only named here. Its code, if it is the user's own, runs in a child process.
"""

import ast
import os
import re
import tkinter as tk
from collections.abc import Callable, Sequence
from itertools import chain
from pathlib import Path
from typing import cast

import ttkbootstrap as ttk

from ai.own.finding import definitions_in, player_classes
from ai.registry import (
    PLAYERS,
    Description,
    Entry,
    Option,
    all_options,
    entry_named,
    own_entry,
    shortened,
)
from game.errors import InputError
from ui.core.settings import ai_setting, option_setting
from ui.core.wording.formatting import read_number, sentence
from ui.launcher.context import LauncherContext
from ui.tk.files import ask_to_open
from ui.tk.style import scaled

CHOICE_STYLE = "Choice.Toolbutton"
AUTO = "Auto"  # for an option that the player may choose by itself
FROM_A_FILE = "From a file…"
COULD_BE_A_LIST = re.compile(r"\d[,\s][1-9]")  # as 40,200 is on the command line; 1,000 is not


class NumberField(ttk.Frame):
    """One option: its presets, and room to type any other number."""

    def __init__(
        self, parent: tk.Misc, context: LauncherContext, option: Option, allowed: range
    ) -> None:
        super().__init__(parent)
        self.option, self.allowed, gap = option, allowed, scaled(self, 4)
        self.typed = tk.StringVar(self, text_of(context.settings[option_setting(option)]))
        ttk.Label(self, text=option.name.capitalize()).pack(side="left", padx=(0, 2 * gap))
        presets = [None, *option.presets] if option.default is None else option.presets
        for text in map(text_of, presets):
            ttk.Radiobutton(
                self, text=text, value=text, variable=self.typed, style=CHOICE_STYLE
            ).pack(side="left", padx=(0, gap), fill="y")
        self.entry = ttk.Entry(self, textvariable=self.typed, width=8, justify="right")
        self.entry.pack(side="left", fill="x", expand=True, padx=(gap, 0))

    def value(self) -> int | None:
        if self.option.default is None and self.typed.get().strip().title() in ("", AUTO):
            return None
        number = read_number("the number", self.typed.get(), self.allowed)
        if COULD_BE_A_LIST.search(self.typed.get()):
            raise InputError(f"type {number} for one number; to compare several, use Run many")
        return number


def text_of(value: int | None) -> str:
    if value is None:
        return AUTO
    return str(value) if COULD_BE_A_LIST.search(f"{value:,}") else f"{value:,}"


class CodeChoice(ttk.Combobox):
    """A list of our own choices, plus those that `found_in` finds in a file the user opens."""

    def __init__(
        self,
        parent: tk.Misc,
        context: LauncherContext,
        labels: dict[str, str],
        found_in: Callable[[str], list[str]],
        changed: Callable[[InputError | None], None],
    ) -> None:
        super().__init__(parent, state="readonly", width=14)
        self.labels, self.found_in, self.changed = labels, found_in, changed
        self.settings = context.settings
        self.choose(next(iter(labels)))
        self.bind("<<ComboboxSelected>>", lambda _: self.picked())

    def choose(self, name: str) -> None:
        self.chosen = name
        self.configure(values=[*self.labels.values(), FROM_A_FILE])
        self.current(list(self.labels).index(name))
        self.selection_clear()

    def picked(self) -> None:
        names, error = list(self.labels)[self.current() :], None
        kinds = [("Python files", "*.py")]
        if not names and (path := ask_to_open(self, self.settings, "Open", filetypes=kinds)):
            try:
                names = self.found_in(path)
                self.labels |= {name: label_for(name) for name in names}
            except InputError as refusal:
                error = refusal
        self.choose(names[0] if names else self.chosen)
        self.changed(error)


def label_for(reference: str) -> str:
    file, _, name = shortened(reference).rpartition(":")
    return f"{name} ({file})"


def pack_with_label(widget: tk.Widget, text: str) -> None:
    widget.pack(side="right")
    ttk.Label(widget.master, text=text).pack(side="right", padx=scaled(widget, 8))


class Picker(ttk.Frame):
    def __init__(
        self, parent: tk.Misc, context: LauncherContext, title: str = "", size: int | None = None
    ) -> None:
        """With no `size`, the picker follows the launcher's size and remembers what is chosen."""
        super().__init__(parent)
        self.context, self.board_size, self.gap = context, size, scaled(self, 8)
        heading = ttk.Frame(self)
        self.fields = {
            entry.name: [
                NumberField(self, context, o, o.allowed) for o in entry.options if o.allowed
            ]
            for entry in PLAYERS
        }
        self.last_row = ttk.Frame(self)
        for row in (heading, self.last_row):
            row.pack(fill="x", pady=(self.gap, 0))

        ttk.Label(heading, text=title, style="Heading.TLabel").pack(side="left")
        self.ai = CodeChoice(
            heading, context, {e.name: str(e.label) for e in PLAYERS}, players_in, self.changed
        )
        self.ai.choose(context.settings[ai_setting()])
        pack_with_label(self.ai, "AI" if title else "Who plays")
        self.words = ttk.Label(self.last_row)
        self.words.pack(side="left")
        self.choices = {
            option.name: self.choice_for(option) for option in all_options() if option.choices
        }
        for field in self.number_fields:
            field.typed.trace_add("write", lambda *_: self.changed())
        self.refresh()

    def choice_for(self, option: Option) -> CodeChoice:
        row, labels = ttk.Frame(self.last_row), {name: name.title() for name in option.choices}
        choice = CodeChoice(row, self.context, labels, playouts_in, self.changed)
        pack_with_label(choice, option.name.title())
        return choice

    @property
    def number_fields(self) -> list[NumberField]:
        return list(chain(*self.fields.values()))

    @property
    def entry(self) -> Entry:
        return entry_named(self.ai.chosen) or own_entry(self.ai.chosen)

    def player(self) -> Description | None:
        """Return the player that the fields describe, or show what is wrong and return None."""
        entry, player = self.entry, dict.fromkeys(option.name for option in all_options())
        try:
            entry.check_size(self.board_size or self.context.size)
            player |= {each.option.name: each.value() for each in self.fields.get(entry.name, ())}
        except InputError as error:
            self.show_text(sentence(error), "Error.TLabel")
            return None
        for option in entry.options:
            if option.choices and self.choices[option.name].chosen != option.choices[0]:
                player[option.name] = self.choices[option.name].chosen
        meanings = [o.explain(n) for o in entry.options if o.explain and (n := player[o.name])]
        self.show_text(" ".join(map(str, meanings)) or str(entry.summary))
        return Description(entry.name, {k: v for k, v in player.items() if v is not None})

    def show_text(self, text: str, style: str = "TLabel") -> None:
        is_alone = not any(option.choices for option in self.entry.options)
        width = scaled(self, 440 if is_alone else 230)
        self.words.configure(text=text, style=style, wraplength=width)

    def refresh(self) -> None:
        self.player()
        shown: list[tk.Widget] = [*self.fields.get(self.entry.name, ())]
        for field in self.number_fields:
            if field not in shown:
                field.pack_forget()
        for widget in shown:
            widget.pack(fill="x", pady=(self.gap, 0), before=self.last_row)
        for name, choice in self.choices.items():
            row = cast(ttk.Frame, choice.master)
            if name in [option.name for option in self.entry.options]:
                row.pack(side="right")
            else:
                row.pack_forget()

    def changed(self, error: InputError | None = None) -> None:
        self.refresh()
        if error:
            self.show_text(sentence(error), "Error.TLabel")
        elif self.board_size is None and self.entry.name in self.fields:
            self.context.settings[ai_setting()] = self.entry.name
            for field in self.fields[self.entry.name] if self.player() else ():
                self.context.settings[option_setting(field.option)] = field.value()


def players_in(path: str) -> list[str]:
    return references(path, player_classes(Path(path)), "class with a method choose(board)")


def playouts_in(path: str) -> list[str]:
    functions = [node for node in definitions_in(Path(path)) if isinstance(node, ast.FunctionDef)]
    playouts = [function for function in functions if len(function.args.args) >= 2]
    return references(path, playouts, "function of (board, rng)")


def references(
    path: str, nodes: Sequence[ast.ClassDef | ast.FunctionDef], wanted: str
) -> list[str]:
    """Name each definition. The last comes first, since it may build on the others."""
    if not nodes:
        raise InputError(f"{Path(path).name} has no {wanted}")
    return [f"{os.path.abspath(path)}:{node.name}" for node in reversed(nodes)]
