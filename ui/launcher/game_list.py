"""The stored games as a table, which is kept up to date a little at a time."""

import tkinter as tk

import ttkbootstrap as ttk

from game.storage.store import Store
from game.storage.summaries import Summary
from ui.history_table import HISTORY_HEADINGS, history_row
from ui.launcher.pages import make_table

WIDTHS = (45, 135, 50, 80, 60, 65, 75, 55, 80)
ROWS_AT_ONCE = 400  # more would make scrolling stall


class GameList(ttk.Frame):
    def __init__(self, parent: tk.Misc, store: Store) -> None:
        super().__init__(parent)
        self.store = store
        self.table = make_table(self, HISTORY_HEADINGS, WIDTHS)
        scroll = ttk.Scrollbar(self, command=self.table.yview)
        scroll.pack(side="right", fill="y")
        self.table.configure(yscrollcommand=scroll.set)
        self.table.pack(fill="both", expand=True)
        self._games: dict[int, Summary] = {}
        self._revisions: dict[int, object] = {}  # by id, last played first
        self._stale: list[int] = []

    @property
    def games(self) -> list[Summary]:
        """Last played first."""
        return [self._games[each] for each in self._revisions if each in self._games]

    @property
    def chosen(self) -> Summary | None:
        return next((self._games[int(row)] for row in self.table.selection()), None)

    @property
    def is_whole(self) -> bool:
        return not self._stale

    def look_for_changes(self) -> None:
        before, self._revisions = self._revisions, dict(self.store.revisions())
        stale = set(self._stale)
        self._stale = [
            n for n, now in self._revisions.items() if n in stale or before.get(n) != now
        ]
        for gone in self._games.keys() - self._revisions.keys():
            del self._games[gone]
            self.table.delete(gone)
        self.read_some()

    def read_some(self) -> None:
        ids, self._stale = self._stale[:ROWS_AT_ONCE], self._stale[ROWS_AT_ONCE:]
        for game in self.store.summaries(ids):
            if game.id not in self._games:
                self.table.insert("", 0, game.id)  # Tk would walk the whole list to find its end
            self._games[game.id] = game
            self.table.item(game.id, values=history_row(game))
        order = [str(each) for each in self._revisions if each in self._games]
        if tuple(order) != self.table.get_children():
            self.table.set_children("", *order)
        if order and not self.table.selection():
            self.table.selection_set(order[0])
            self.table.focus(order[0])
