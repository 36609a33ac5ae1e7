"""The Play section."""

import tkinter as tk

import ttkbootstrap as ttk

from game.board import SIZES
from ui.formatting import size_name
from ui.launcher.buttons import button, side_by_side
from ui.launcher.context import Context
from ui.launcher.daily import DailyRow
from ui.launcher.style import scaled


class PlaySection(ttk.Frame):
    def __init__(self, parent: tk.Misc, context: Context) -> None:
        super().__init__(parent)
        self.context = context
        main = ttk.Frame(self)  # Tab goes in the order of making
        daily, more, heading = DailyRow(self, context), ttk.Frame(self), ttk.Frame(self)
        for row in (heading, main, daily, more):
            row.pack(fill="x", pady=(scaled(self, 8), 0))

        self.first = button(main, "&Play", self.play, primary=True)
        self.new = button(main, "&New game", self.new_game)
        side_by_side(main, self.first, self.new)
        main.columnconfigure(0, uniform="")  # a long Continue takes its room from New game
        self.real = button(main, "&Back to your real game", self.resume_real_game)
        self.real.grid(row=1, columnspan=2, sticky="ew", pady=(scaled(self, 8), 0))
        editor = button(more, "My &own board", self.edit)
        history = button(more, "&History", self.show_history)
        side_by_side(more, editor, history, button(more, "&Learn", self.learn))

        ttk.Label(heading, text="Play", style="Heading.TLabel").pack(side="left")
        names = [size_name(size) for size in SIZES]
        self.sizes = ttk.Combobox(heading, values=names, state="readonly", width=4)
        self.sizes.bind("<<ComboboxSelected>>", lambda _: self.pick_size())
        self.sizes.pack(side="right")
        ttk.Label(heading, text="Board").pack(side="right", padx=scaled(self, 8))
        context.listeners.append(self.refresh)

    def refresh(self) -> None:
        self.sizes.current(SIZES.index(self.context.size))
        last = self.context.store.last_played(self.context.size)
        self.waiting = last if last and not last.is_over else None
        if self.waiting:
            kind = " (practice)" if self.waiting.practice else ""
            self.first.configure(text=f"Continue · {self.waiting.score:,}{kind}", underline=-1)
            self.first.grid(columnspan=1)
            self.new.grid()
        else:
            self.first.configure(text="Play", underline=0)
            self.first.grid(columnspan=2)
            self.new.grid_remove()
        self.real_game = (
            self.context.store.summary(last.real_game) if last and last.real_game else None
        )
        if self.real_game and not self.real_game.is_over:
            self.real.configure(text=f"Back to your real game · {self.real_game.score:,}")
            self.real.grid()
        else:
            self.real_game = None
            self.real.grid_remove()

    def pick_size(self) -> None:
        self.sizes.selection_clear()
        self.context.choose("size", SIZES[self.sizes.current()])

    def play(self) -> None:
        self.refresh()
        if self.waiting:
            self.context.open_board("play", "--game", self.waiting.id)
        else:
            self.new_game()

    def resume_real_game(self) -> None:
        if self.real_game:
            self.context.open_board("play", "--game", self.real_game.id)

    def new_game(self) -> None:
        self.context.open_board("play", "--size", self.context.size)

    def edit(self) -> None:
        self.context.open_board("play", "--empty", "--size", self.context.size)

    def learn(self) -> None:
        self.context.open_board("learn")

    def show_history(self) -> None:
        from ui.launcher.history import History  # not before the launcher is open

        opened = [each for each in self.context.root.winfo_children() if isinstance(each, History)]
        history = opened[0] if opened else History(self.context)
        history.deiconify()
        history.lift()
        history.listing.table.focus_set()  # last, because on Windows deiconify takes it
