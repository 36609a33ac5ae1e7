"""History's table: a row with a small picture for each game, which stays quick with thousands."""

import tkinter as tk
from collections.abc import Sequence
from tkinter import ttk

from PIL import ImageTk

from game.storage.summaries import GameSummary
from ui.launcher.content.history import GameListing
from ui.launcher.context import LauncherContext
from ui.launcher.pictures import board_picture
from ui.launcher.widgets import FittedTable
from ui.tk.fonts import pixels_for
from ui.tk.sizes import has_room, scaled, screen_room

PICTURE, GAP, NAME_WIDTH, NARROW_NAME_WIDTH = 46, 7, 240, 160
WIDE_SCREEN = 1270  # that has room for every column, and for the chosen game beside them
TALL_SCREEN = 400  # that has room for three rows, and for the main buttons under them


class GameList(ttk.Frame):
    def __init__(
        self,
        parent: tk.Misc,
        context: LauncherContext,
        listing: GameListing,
        headings: Sequence[str],
    ) -> None:
        super().__init__(parent)
        self.context, self.listing = context, listing
        is_wide = has_room(self, WIDE_SCREEN)
        rows = 3 if scaled(self, TALL_SCREEN) <= screen_room(self)[1] else 2
        self.table = FittedTable(self, headings, rows, not is_wide, PICTURE + GAP + 4)
        self._name_width = scaled(self, NAME_WIDTH if is_wide else NARROW_NAME_WIDTH)
        self.tree = self.table.tree
        scroll = ttk.Scrollbar(self, command=self.tree.yview)
        scroll.pack(side="right", fill="y")
        self.tree.configure(yscrollcommand=scroll.set)
        self.table.pack(fill="both", expand=True)
        self._rows: dict[int, list[str]] = {}  # as the table has them
        self._pictures: dict[str, tuple[object, ImageTk.PhotoImage]] = {}  # of the rows in sight

    @property
    def chosen(self) -> GameSummary | None:
        return None if (row := self.table.selected) is None else self.listing.by_id[row]

    def refresh(self) -> None:
        rows, shown = self.listing.rows, self.listing.shown
        for gone in self._rows.keys() - rows.keys():
            self._pictures.pop(str(gone), None)
            self.tree.delete(gone)
        changed = {n: row for n, row in rows.items() if self._rows.get(n) is not row}
        self.table.fill({n: [self._short_name(n, row[0]), *row[1:]] for n, row in changed.items()})
        self._rows = rows.copy()
        self.table.arrange(shown)
        if self.table.selected not in shown:
            self.tree.selection_set(shown[:1])
            self.tree.focus(shown[0] if shown else "")

    def _short_name(self, game_id: int, name: str) -> str:
        """Cut short a name that the player has given, or it would push columns out of sight."""
        shown = name
        while self.listing.by_id[game_id].name and pixels_for(self, [shown]) > self._name_width:
            name = name[:-1]
            shown = f"{name}…"
        return shown

    def draw_pictures(self) -> None:
        """Give the rows in sight their pictures, and let go of the others'."""
        tree, theme = self.tree, self.context.settings.theme
        heights = range(0, tree.winfo_height(), scaled(self, PICTURE) // 2)
        rows = set(map(tree.identify_row, heights)) - {""}
        for row in self._pictures.keys() - rows:
            tree.item(row, image="")
            del self._pictures[row]
        for row in rows:
            board = self.listing.by_id[int(row)].board
            if row not in self._pictures or self._pictures[row][0] != board:
                picture = board_picture(self, board, PICTURE, theme, theme.card, GAP)
                self._pictures[row] = board, picture
                tree.item(row, image=picture)
