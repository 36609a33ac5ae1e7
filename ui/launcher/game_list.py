"""History's table: a row with a small picture for each game, which stays quick with thousands."""

import tkinter as tk
from collections.abc import Callable

import ttkbootstrap as ttk
from PIL import ImageTk

from game.storage.summaries import GameSummary
from ui.core.kept.history import HISTORY_HEADINGS, history_row
from ui.launcher.context import LauncherContext
from ui.launcher.pages import make_table
from ui.launcher.pictures import board_picture
from ui.tk.style import scaled

NAME_WIDTH, WIDTHS = 190, (135, 80, 50, 75, 65, 60, 50, 80)
PICTURE = 46
ROWS_AT_ONCE = 500  # more would make scrolling stall


def name_of(game: GameSummary) -> str:
    return game.name or f"Game {game.id}"


class GameList(ttk.Frame):
    """The stored games, which are brought up to date a little at a time."""

    def __init__(self, parent: tk.Misc, context: LauncherContext) -> None:
        super().__init__(parent)
        self.context, self.store = context, context.store
        self.table = table = make_table(self, HISTORY_HEADINGS, WIDTHS)
        table.configure(show="tree headings", style="Games.Treeview", height=3)
        table.heading("#0", text="Game", anchor="w")
        table.column("#0", width=scaled(self, NAME_WIDTH))
        scroll = ttk.Scrollbar(self, command=table.yview)
        scroll.pack(side="right", fill="y")
        table.configure(yscrollcommand=scroll.set)
        table.pack(fill="both", expand=True)
        self.is_wanted: Callable[[GameSummary], bool] = lambda _: True
        self._games: dict[int, GameSummary] = {}
        self._revisions: dict[int, object] = {}  # by id, last played first
        self._stale: list[int] = []
        self._pictures: dict[str, tuple[object, ImageTk.PhotoImage]] = {}  # of the rows in sight

    @property
    def games(self) -> list[GameSummary]:
        """The games that have been read so far, last played first."""
        return [self._games[each] for each in self._revisions if each in self._games]

    @property
    def chosen(self) -> GameSummary | None:
        return next((self._games[int(row)] for row in self.table.selection()), None)

    @property
    def is_complete(self) -> bool:
        return not self._stale

    def look_for_changes(self) -> None:
        before, self._revisions = self._revisions, dict(self.store.revisions())
        stale = set(self._stale)
        self._stale = [
            n for n, now in self._revisions.items() if n in stale or before.get(n) != now
        ]
        for gone in self._games.keys() - self._revisions.keys():
            del self._games[gone]
            self._pictures.pop(str(gone), None)
            self.table.delete(gone)
        self.read_some()

    def read_some(self) -> None:
        ids, self._stale = self._stale[:ROWS_AT_ONCE], self._stale[ROWS_AT_ONCE:]
        for game in self.store.summaries(ids):
            if game.id not in self._games:
                self.table.insert("", 0, game.id)  # Tk would walk the whole list to find its end
            self._games[game.id] = game
            self.table.item(game.id, text=f" {name_of(game)}", values=history_row(game))
        self.arrange()

    def arrange(self) -> None:
        """Show the wanted games in their order."""
        order = tuple(str(game.id) for game in self.games if self.is_wanted(game))
        if order != self.table.get_children():
            self.table.set_children("", *order)
        chosen = self.chosen
        if not (chosen and self.is_wanted(chosen)):
            self.table.selection_set(order[:1])
            self.table.focus(order[0] if order else "")

    def draw_pictures(self) -> None:
        """Give the rows in sight their pictures, and let go of the others'."""
        table, theme = self.table, self.context.settings.theme
        heights = range(0, table.winfo_height(), scaled(self, PICTURE) // 2)
        rows = set(map(table.identify_row, heights)) - {""}
        for row in self._pictures.keys() - rows:
            table.item(row, image="")
            del self._pictures[row]
        for row in rows:
            board = self._games[int(row)].board
            if row not in self._pictures or self._pictures[row][0] != (board, theme):
                picture = board_picture(self, board, PICTURE, theme, theme.card)
                self._pictures[row] = (board, theme), picture
                table.item(row, image=picture)
