"""Today's game, the streak, and the result to share."""

import tkinter as tk
from datetime import date

import ttkbootstrap as ttk

from game.storage.daily import first_try, streak
from ui.daily import line_to_share, streak_text
from ui.launcher.buttons import button, side_by_side
from ui.launcher.context import Context
from ui.launcher.style import scaled


class DailyRow(ttk.Frame):
    def __init__(self, parent: tk.Misc, context: Context) -> None:
        super().__init__(parent)
        self.context = context
        self.play = button(self, "&Today's game", lambda: context.open_board("play", "--daily"))
        self.share = button(self, "&Copy the result", self.copy_result)
        side_by_side(self, self.play, self.share)
        self.news = ttk.Label(self)
        self.news.grid(row=1, columnspan=2, sticky="w", pady=(scaled(self, 4), 0))
        context.listeners.append(self.refresh)

    def refresh(self) -> None:
        today, store = date.today(), self.context.store
        self.first = first = first_try(store, today)
        has_ended = bool(first and first.is_over)
        self.play.configure(text="Today's game" + ", again" * has_ended)
        self.play.grid(columnspan=1 if has_ended else 2)
        (self.share.grid if has_ended else self.share.grid_remove)()
        score = f"Today: {first.score:,}{'' if has_ended else ' so far'}" if first else ""
        days = streak(store, today)
        news = "  ·  ".join(filter(None, [score, streak_text(days) or "Streak: 1 day" * days]))
        self.news.configure(text=news)
        (self.news.grid if news else self.news.grid_remove)()

    def copy_result(self) -> None:
        if self.first and (game := self.context.store.load(self.first.id)):
            self.clipboard_clear()
            self.clipboard_append(line_to_share(self.context.store, game))
            self.news.configure(text="Your result is on the clipboard.")
