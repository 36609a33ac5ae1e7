"""The Simulate section: which AI, and how hard it thinks."""

import tkinter as tk

import ttkbootstrap as ttk

from ai import Expert, MonteCarlo, Player
from ai.expert.player import check_size
from ai.montecarlo.method import SIMULATIONS, split
from ai.player import identity
from game.errors import InputError
from ui.formatting import AI_NAMES, ai_arguments, read_number, sentence
from ui.launcher.context import Context
from ui.launcher.lab import Lab
from ui.launcher.style import button, scaled, side_by_side

PRESETS = (200, 1000, 10_000)
CHOICES = ["montecarlo", "expert"]
CHOICE_STYLE = "primary-outline-toolbutton"


class SimulateSection(ttk.Frame):
    def __init__(self, parent: tk.Misc, context: Context) -> None:
        super().__init__(parent)
        self.context = context
        gap = scaled(self, 8)
        heading, self.counts = ttk.Frame(self), ttk.Frame(self)
        self.words, actions = ttk.Label(self, wraplength=scaled(self, 440)), ttk.Frame(self)
        rows: list[tk.Widget] = [heading, self.counts, self.words, actions]
        for row in rows:
            row.pack(fill="x", pady=(gap, 0))

        ttk.Label(heading, text="Simulate", style="Heading.TLabel").pack(
            side="left", expand=True, anchor="w"
        )
        self.ai = tk.StringVar(self, context.settings.choice("ai", CHOICES))
        for name in CHOICES:
            choice = ttk.Radiobutton(heading, text=AI_NAMES[name], value=name, variable=self.ai)
            choice.pack(side="left", padx=(2 * gap, 0))

        remembered = context.settings.number("simulations", MonteCarlo.simulations, SIMULATIONS)
        self.typed = tk.StringVar(self, f"{remembered:,}")
        ttk.Label(self.counts, text="Simulations").pack(side="left", padx=(0, gap))
        for text in (f"{preset:,}" for preset in PRESETS):
            ttk.Radiobutton(
                self.counts, text=text, value=text, variable=self.typed, bootstyle=CHOICE_STYLE
            ).pack(side="left", padx=(0, gap // 2), fill="y")
        entry = ttk.Entry(self.counts, textvariable=self.typed, width=8, justify="right")
        entry.bind("<Return>", lambda _: self.watch())
        entry.pack(side="left", fill="x", expand=True, padx=(gap // 2, 0))

        watch = button(actions, "&Watch one game", self.watch, primary=True)
        side_by_side(actions, watch, button(actions, "&Run many", self.run_many))
        for variable in (self.ai, self.typed):
            variable.trace_add("write", lambda *_: self.remember())
        context.listeners.append(self.refresh)

    def player(self) -> Player | None:
        """Read from the fields as they stand. What is wrong with them shows below them."""
        player: Player
        try:
            if self.ai.get() == "expert":
                check_size(self.context.size)
                player, words = Expert(), "A trained network that looks a few moves ahead."
            else:
                count = read_number("the number", self.typed.get(), SIMULATIONS)
                player, words = MonteCarlo(count), f"{split(count, 4):,} for each of four moves"
        except InputError as error:
            self.words.configure(text=sentence(error), style="Error.TLabel")
            return None
        self.words.configure(text=words, style="TLabel")
        return player

    def refresh(self) -> None:
        self.player()
        for widget in self.counts.winfo_children():
            widget["state"] = "disabled" if self.ai.get() == "expert" else "normal"

    def remember(self) -> None:
        self.context.settings.set("ai", self.ai.get())
        if isinstance(player := self.player(), MonteCarlo):
            self.context.settings.set("simulations", player.simulations)
        self.refresh()

    def watch(self) -> None:
        if player := self.player():
            self.context.open_board(
                "watch", "--size", self.context.size, *ai_arguments(identity(player))
            )

    def run_many(self) -> None:
        if player := self.player():
            Lab(self.context, player)
