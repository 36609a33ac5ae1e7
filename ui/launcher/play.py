"""The Play section."""

import tkinter as tk

import ttkbootstrap as ttk

from game.board import SIZES
from ui.launcher.history import History
from ui.launcher.shell import Shell
from ui.launcher.style import button, scaled, side_by_side
from ui.words import size_name


class PlaySection(ttk.Frame):
    def __init__(self, parent: tk.Misc, shell: Shell) -> None:
        super().__init__(parent)
        self.shell = shell
        self.history: History | None = None
        main, more, heading = ttk.Frame(self), ttk.Frame(self), ttk.Frame(self)  # in Tab's order
        for row in (heading, main, more):
            row.pack(fill="x", pady=(scaled(self, 8), 0))

        self.first = button(main, "&Play", self.play, primary=True)
        self.new = button(main, "&New game", self.new_game)
        side_by_side(main, self.first, self.new)
        editor = button(more, "Your &own board", self.edit)
        side_by_side(more, editor, button(more, "&History", self.show_history))

        ttk.Label(heading, text="Play", style="Heading.TLabel").pack(side="left")
        names = [size_name(size) for size in SIZES]
        self.sizes = ttk.Combobox(heading, values=names, state="readonly", width=4)
        self.sizes.bind("<<ComboboxSelected>>", lambda _: self.pick_size())
        self.sizes.pack(side="right")
        ttk.Label(heading, text="Board").pack(side="right", padx=scaled(self, 8))
        shell.listeners.append(self.refresh)

    def refresh(self) -> None:
        self.sizes.current(SIZES.index(self.shell.size))
        last = self.shell.store.last_played()
        self.waiting = last if last and not last.board.is_over else None
        if self.waiting:
            kind = " (practice)" if self.waiting.practice else ""
            self.first.configure(text=f"Continue · {self.waiting.score:,}{kind}", underline=-1)
            self.first.grid(columnspan=1)
            self.new.grid()
        else:
            self.first.configure(text="Play", underline=0)
            self.first.grid(columnspan=2)
            self.new.grid_remove()

    def pick_size(self) -> None:
        self.sizes.selection_clear()
        self.shell.choose("size", SIZES[self.sizes.current()])

    def play(self) -> None:
        self.refresh()
        if self.waiting:
            self.shell.open_board("play")
        else:
            self.new_game()

    def new_game(self) -> None:
        self.shell.open_board("play", "--size", self.shell.size)

    def edit(self) -> None:
        self.shell.open_board("play", "--edit", "--size", self.shell.size)

    def show_history(self) -> None:
        if self.history is None or not self.history.winfo_exists():
            self.history = History(self.shell)
        self.history.deiconify()
        self.history.lift()
