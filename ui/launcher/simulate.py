"""The Simulate section: which AI, and how hard it thinks. Its fields follow from the registry."""

import tkinter as tk
from itertools import chain

import ttkbootstrap as ttk

from ai import Player
from ai.registry import PLAYERS, Entry, Option, identity
from game.errors import InputError
from ui.formatting import ai_arguments, read_number, sentence
from ui.launcher.context import Context
from ui.launcher.lab import Lab
from ui.launcher.style import button, scaled, side_by_side

CHOICE_STYLE = "primary-outline-toolbutton"
AUTO = "Auto"  # for an option that the player may choose by itself


class NumberField(ttk.Frame):
    """One option: its presets, and room to type any other number."""

    def __init__(self, parent: tk.Misc, context: Context, option: Option, allowed: range) -> None:
        super().__init__(parent)
        self.option, self.allowed, gap = option, allowed, scaled(self, 4)
        remembered = context.settings.number(option.name, -1, allowed)
        self.typed = tk.StringVar(self, text_of(option.default if remembered < 0 else remembered))
        ttk.Label(self, text=option.name.capitalize()).pack(side="left", padx=(0, 2 * gap))
        for text in map(text_of, [None] * (option.default is None) + [*option.presets]):
            ttk.Radiobutton(
                self, text=text, value=text, variable=self.typed, bootstyle=CHOICE_STYLE
            ).pack(side="left", padx=(0, gap), fill="y")
        self.entry = ttk.Entry(self, textvariable=self.typed, width=8, justify="right")
        self.entry.pack(side="left", fill="x", expand=True, padx=(gap, 0))

    def number(self) -> int | None:
        if self.option.default is None and self.typed.get().strip().title() in ("", AUTO):
            return None
        return read_number("the number", self.typed.get(), self.allowed)


def text_of(value: int | None) -> str:
    return AUTO if value is None else f"{value:,}"


class SimulateSection(ttk.Frame):
    def __init__(self, parent: tk.Misc, context: Context) -> None:
        super().__init__(parent)
        self.context, self.gap = context, scaled(self, 8)
        heading = ttk.Frame(self)
        self.fields = {
            entry.name: [
                NumberField(self, context, o, o.allowed) for o in entry.options if o.allowed
            ]
            for entry in PLAYERS
        }
        self.words, actions = ttk.Label(self, wraplength=scaled(self, 440)), ttk.Frame(self)
        rows: list[tk.Widget] = [heading, self.words, actions]
        for row in rows:
            row.pack(fill="x", pady=(self.gap, 0))

        ttk.Label(heading, text="Simulate", style="Heading.TLabel").pack(side="left")
        labels, names = [entry.label for entry in PLAYERS], list(self.fields)
        self.ai = ttk.Combobox(heading, values=labels, state="readonly", width=12)
        self.ai.current(names.index(context.settings.choice("ai", names)))
        self.ai.bind("<<ComboboxSelected>>", lambda _: self.pick_ai())
        self.ai.pack(side="right")
        ttk.Label(heading, text="AI").pack(side="right", padx=self.gap)

        watch = button(actions, "&Watch one game", self.watch, primary=True)
        side_by_side(actions, watch, button(actions, "&Run many", self.run_many))
        for field in chain(*self.fields.values()):
            field.entry.bind("<Return>", lambda _: self.watch())
            field.typed.trace_add("write", lambda *_: self.remember())
        context.listeners.append(self.refresh)

    @property
    def entry(self) -> Entry:
        return PLAYERS[self.ai.current()]

    def player(self) -> Player | None:
        """Read from the fields as they stand. What is wrong with them shows below them."""
        try:
            self.entry.check_size(self.context.size)
            values = [(field.option, field.number()) for field in self.fields[self.entry.name]]
            player = self.entry.build(**{o.name: n for o, n in values if n is not None})
        except InputError as error:
            self.words.configure(text=sentence(error), style="Error.TLabel")
            return None
        meanings = [option.explain(n) for option, n in values if option.explain and n is not None]
        self.words.configure(text="; ".join(meanings) or self.entry.summary, style="TLabel")
        return player

    def refresh(self) -> None:
        self.player()
        shown: list[tk.Widget] = [*self.fields[self.entry.name]]
        for field in chain(*self.fields.values()):
            if field not in shown:
                field.pack_forget()
        for widget in shown:
            widget.pack(fill="x", pady=(self.gap, 0), before=self.words)

    def pick_ai(self) -> None:
        self.ai.selection_clear()
        self.context.choose("ai", self.entry.name)

    def remember(self) -> None:
        if self.player():
            for field in self.fields[self.entry.name]:
                self.context.settings.set(field.option.name, str(field.number()))

    def watch(self) -> None:
        if player := self.player():
            flags = ai_arguments(identity(player))
            self.context.open_board("watch", "--size", self.context.size, *flags)

    def run_many(self) -> None:
        if player := self.player():
            Lab(self.context, player)
