"""Past games: their list, the player's progress, and what can be done with each."""

import time
import tkinter as tk
from functools import partial
from tkinter import filedialog, messagebox

import ttkbootstrap as ttk

from game.errors import InputError
from game.formats.games import read_game
from game.formats.record import write_record
from game.storage.store import Store
from game.storage.summaries import Summary
from ui.core.history import HISTORY_HEADINGS, history_row
from ui.core.reviews import Reviewer
from ui.imports import read_file
from ui.launcher.buttons import ENTER, button, press_on, side_by_side
from ui.launcher.context import Context
from ui.launcher.pages import Page, enable, make_table
from ui.launcher.progress import ProgressPanel

CHECK_SECONDS = 1.0  # between looks at the store, which an open board changes at every move
WIDTHS = (45, 135, 50, 80, 60, 65, 75, 55, 80)
ROWS_AT_ONCE = 400  # more would make scrolling stall


class History(Page):
    def __init__(self, context: Context) -> None:
        super().__init__(context, "history", (780, 640))
        self.reviewer, self._sent_for_review = Reviewer(), set[int]()
        self._listed: object = None
        self._checked_at = -CHECK_SECONDS
        self.listing, actions = GameList(self.body, context.store), ttk.Frame(self.body)
        self.progress = ProgressPanel(self.body, context)
        self.chart, table = self.progress.chart, self.listing.table
        actions.pack(side="bottom", fill="x", pady=(self.gap, 0))
        tk.Pack.pack(self.listing, side="bottom", fill="both", expand=True)
        self.resume = button(actions, "&Resume", partial(self.open, "play", "--game"), primary=True)
        self.replay = button(actions, "Re&play", partial(self.open, "replay"))
        self.review = button(actions, "Re&view", partial(self.open, "replay", "--review"))
        importing = button(actions, "&Open…", self.open_file)
        self.export = button(actions, "&Export", self.export_game)
        self.delete = button(actions, "&Delete", self.delete_game)
        games = self.resume, self.replay, self.review
        side_by_side(actions, *games, importing, self.export, self.delete)
        table.bind("<<TreeviewSelect>>", lambda _: self.offer_actions())
        table.bind("<Double-Button-1>", self.double_click)
        press_on(table, self.resume, *ENTER)
        press_on(table, self.delete, "<Delete>", "<BackSpace>")  # a Mac's delete key is the second
        self.set_minimum_size(self.gap * 20)

    def destroy(self) -> None:
        self.reviewer.stop()
        super().destroy()

    def double_click(self, event: "tk.Event[ttk.Treeview]") -> None:
        if self.listing.table.identify_region(event.x, event.y) == "cell":
            self.open("play", "--game")

    def tick(self) -> None:
        super().tick()
        if not self.listing.is_complete:
            self.listing.read_some()
            self.show_progress()
        elif time.monotonic() - self._checked_at > CHECK_SECONDS:
            self._checked_at = time.monotonic()
            if (state := (self.context.store.change_token(), self.context.size)) != self._listed:
                self._listed = state
                self.refresh()
            if not self.reviewer.is_busy:
                games = reversed(self.progress.games)
                unsent = (game for game in games if game.id not in self._sent_for_review)
                self._sent_for_review.update(self.reviewer.start(unsent))

    def refresh(self) -> None:
        self.listing.look_for_changes()
        self.offer_actions()
        self.show_progress()

    def show_progress(self) -> None:
        if not self.listing.is_complete:
            return
        real = (game for game in self.listing.games if not game.practice)
        finished = [game for game in real if game.is_over and game.board.size == self.context.size]
        self.progress.show(finished[::-1])
        if finished:
            tk.Pack.pack(self.progress, fill="both", expand=True, pady=(0, self.gap))
        else:
            self.progress.pack_forget()

    def offer_actions(self) -> None:
        game = self.listing.chosen
        for action in (self.resume, self.export, self.delete):
            enable(action, game is not None)
        for action in (self.replay, self.review):
            enable(action, game is not None and game.moves > 0)

    def open(self, *arguments: str) -> None:
        if self.listing.chosen:
            self.context.open_board(*arguments, self.listing.chosen.id)

    def open_file(self) -> None:
        if not (name := filedialog.askopenfilename(parent=self, title="Open a record or a replay")):
            return
        try:
            self.context.store.save(read_game(read_file(name)), by_hand=False)
        except InputError as error:
            self.show_error(error)
            return
        self.listing.table.selection_set(())  # so that the newest is chosen
        self.refresh()

    def export_game(self) -> None:
        chosen = self.listing.chosen
        if chosen and (game := self.context.store.load(chosen.id)):
            try:
                self.save_as(f"2048-game-{chosen.id}.json", write_record(game) + "\n")
            except InputError as error:
                self.show_error(error)

    def delete_game(self) -> None:
        if not (game := self.listing.chosen):
            return
        question = f"Delete game {game.id}, with {game.score:,} points? Your best score stays."
        if messagebox.askyesno("2048", question, default="no", parent=self):
            if not self.context.store.delete(game.id):
                self.show_error("the game cannot be deleted just now")
            self.refresh()
            self.context.changed()


class GameList(ttk.Frame):
    """The stored games as a table, which is brought up to date a little at a time."""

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
        """The games that have been read so far, last played first."""
        return [self._games[each] for each in self._revisions if each in self._games]

    @property
    def chosen(self) -> Summary | None:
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
