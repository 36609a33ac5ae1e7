"""History: the past games and what can be done with each, and the player's progress."""

import time
import tkinter as tk
from functools import partial
from tkinter import messagebox

import ttkbootstrap as ttk

from game.board import SIZES, Board
from game.errors import InputError
from game.formats.games import read_game
from game.formats.record import write_record
from ui.core.kept.history import DAILY, KIND_NAMES, kind_name
from ui.core.kept.reviews import Reviewer
from ui.core.wording.formatting import clock_time, size_name
from ui.launcher.buttons import ENTER, Look, button, press_on, side_by_side
from ui.launcher.context import LauncherContext
from ui.launcher.game_list import GameList, name_of
from ui.launcher.pages import Page, enable
from ui.launcher.pictures import board_picture
from ui.launcher.progress import ProgressPanel
from ui.opening import read_file
from ui.tk.files import ask_to_open

CHECK_SECONDS = 1.0  # between looks at the store, which an open board changes at every move
PICTURE, LONGEST_NAME = 200, 40
KINDS = {"All games": None} | {name: name for name in [*KIND_NAMES.values(), DAILY]}
BOARD_SIZES = {"All sizes": None} | {size_name(size): size for size in SIZES}


def show_history(context: LauncherContext) -> None:
    opened = [each for each in context.root.winfo_children() if isinstance(each, History)]
    history = opened[0] if opened else History(context)
    history.deiconify()
    history.lift()
    history.listing.table.focus_force()  # last, because on Windows deiconify takes it


class History(Page):
    def __init__(self, context: LauncherContext) -> None:
        super().__init__(context, "history", (1080, 640))
        self.reviewer, self._sent_for_review = Reviewer(), set[int]()
        self._listed: object = None
        self._checked_at = -CHECK_SECONDS
        tabs = ttk.Notebook(self.body)
        tabs.pack(fill="both", expand=True)
        games, self.progress = ttk.Frame(tabs, padding=self.gap), ProgressPanel(tabs, context)
        tabs.add(games, text="Your games", underline=5)
        tabs.add(self.progress, text="Your progress", underline=0, padding=self.gap)
        tabs.enable_traversal()
        filters, self.listing = ttk.Frame(games), GameList(games, context)
        self.details = Details(games, self)
        tk.Pack.pack(self.details, side="right", fill="y", padx=(self.gap, 0))
        filters.pack(fill="x", pady=(0, self.gap))
        tk.Pack.pack(self.listing, fill="both", expand=True)
        self.kinds, self.sizes = (
            self.add_filter(filters, list(each)) for each in (KINDS, BOARD_SIZES)
        )
        button(filters, "&Open a file…", self.open_file, Look.QUIET).pack(side="left")
        button(filters, "&Close", self.destroy, Look.QUIET).pack(side="right")
        self.chart, table = self.progress.chart, self.listing.table
        table.bind("<<TreeviewSelect>>", lambda _: self.details.refresh())
        table.bind("<Double-Button-1>", self.double_click)
        press_on(table, self.details.resume, *ENTER)
        press_on(table, self.details.delete, "<Delete>", "<BackSpace>")  # a Mac's is the second
        self.set_minimum_size()

    def add_filter(self, row: ttk.Frame, labels: list[str]) -> ttk.Combobox:
        box = ttk.Combobox(row, values=labels, state="readonly", width=11)
        box.current(0)
        box.pack(side="left", padx=(0, self.gap))
        box.bind("<<ComboboxSelected>>", lambda _: self.filter())
        return box

    def filter(self) -> None:
        kind, size = KINDS[self.kinds.get()], BOARD_SIZES[self.sizes.get()]
        self.listing.is_wanted = lambda game: (
            kind in (None, kind_name(game)) and size in (None, game.board.size)
        )
        self.listing.arrange()
        self.listing.table.yview_moveto(0)
        self.listing.table.focus_set()
        self.show_progress()

    def destroy(self) -> None:
        self.reviewer.stop()
        super().destroy()

    def double_click(self, event: "tk.Event[ttk.Treeview]") -> str | None:
        table = self.listing.table
        if table.identify_region(event.x, event.y) in ("cell", "tree"):
            self.details.open("play", "--game")
            return "break"
        return None

    def tick(self) -> None:
        super().tick()
        context = self.context
        if not self.listing.is_complete:
            self.listing.read_some()
            self.show_progress()
        elif time.monotonic() - self._checked_at > CHECK_SECONDS:
            self._checked_at = time.monotonic()
            state = context.store.change_token(), context.size, context.settings.theme
            if (state, self.reviewer.is_busy) != self._listed:
                self._listed = state, self.reviewer.is_busy
                self.refresh()
            if not self.reviewer.is_busy:
                games = reversed(self.progress.games)
                unsent = (game for game in games if game.id not in self._sent_for_review)
                self._sent_for_review.update(self.reviewer.start(unsent))
        self.listing.draw_pictures()

    def refresh(self) -> None:
        self.listing.look_for_changes()
        self.details.refresh()
        if not self.reviewer.is_busy:  # a new chart for each accuracy would keep a core busy
            self.show_progress()

    def show_progress(self) -> None:
        if self.listing.is_complete:
            size = BOARD_SIZES[self.sizes.get()] or self.context.size
            own = (game for game in self.listing.games if game.kind.has_best_score)
            finished = [game for game in own if game.is_over and game.board.size == size]
            self.progress.show(finished[::-1], size)

    def open_file(self) -> None:
        if not (name := ask_to_open(self, self.context.settings, "Open a record or a replay")):
            return
        try:
            self.context.store.save(read_game(read_file(name)), by_hand=False)
        except InputError as error:
            self.show_error(error)
            return
        for box in (self.kinds, self.sizes):
            box.current(0)
        self.filter()
        self.listing.table.selection_set(())  # so that the newest is chosen
        self.refresh()


class Details(ttk.Frame):
    """The chosen game: its board, its name, and what can be done with it."""

    def __init__(self, parent: tk.Misc, page: History) -> None:
        super().__init__(parent)
        self.page, self.context, self.listing = page, page.context, page.listing
        self.picture, self.facts = ttk.Label(self), ttk.Label(self, anchor="center")
        naming, watching, keeping = (ttk.Frame(self) for _ in range(3))
        ttk.Label(naming, text="Name").pack(side="left", padx=(0, page.gap))
        self.name = ttk.Entry(naming, width=10, validate="key")
        self.name["validatecommand"] = self.register(self.rename), "%P"
        self.name.pack(fill="x")
        self._named: int | None = None  # the game whose name is in the field
        self.resume = button(self, "&Resume", partial(self.open, "play", "--game"), Look.PRIMARY)
        self.review = button(watching, "Re&view", partial(self.open, "replay", "--review"))
        self.replay = button(watching, "Re&play", partial(self.open, "replay"))
        self.export = button(keeping, "&Export", self.export_game, Look.QUIET)
        self.delete = button(keeping, "&Delete", self.delete_game, Look.QUIET)
        side_by_side(watching, self.review, self.replay)
        side_by_side(keeping, self.export, self.delete)
        parts: list[tk.Widget] = [self.picture, self.facts, naming, self.resume, watching, keeping]
        for part in parts:
            part.lift()  # into the order in which Tab visits them
            part.grid(sticky="ew", pady=(0, page.gap // 2))
        self.refresh()

    def refresh(self) -> None:
        game, theme = self.listing.chosen, self.context.settings.theme
        board = game.board if game else Board.empty(4)
        self._image = board_picture(self, board, PICTURE, theme, theme.page)  # Tk keeps none
        self.picture.configure(image=self._image)
        facts = ["No game is chosen."]
        if game:
            facts = [game.ai, f"Time {clock_time(game.seconds)}" if game.seconds >= 1 else ""]
        self.facts.configure(text="  ·  ".join(filter(None, facts)))
        is_over = game and game.is_over
        self.resume.configure(text="Show the end" if is_over else "Resume")
        self.resume.configure(underline=-1 if is_over else 0)
        for widget in (self.name, self.resume, self.export, self.delete):
            enable(widget, game is not None)
        for widget in (self.replay, self.review):
            enable(widget, game is not None and game.moves > 0)
        if game and game.id != self._named:
            self._named = None  # so that filling the field renames nothing
            self.name.delete(0, "end")
            self.name.insert(0, game.name)
            self._named = game.id

    def rename(self, name: str) -> bool:
        """Store the name as it is typed. Return whether the field may take it."""
        if len(name) > LONGEST_NAME:
            return False
        if (game := self.listing.chosen) and game.id == self._named:
            self.context.store.keep_name(
                game, " ".join(name.encode(errors="replace").decode().split())
            )
            self.listing.look_for_changes()
        return True

    def open(self, *arguments: str) -> None:
        if self.listing.chosen:
            self.context.open_board(*arguments, self.listing.chosen.id)

    def export_game(self) -> None:
        chosen = self.listing.chosen
        if chosen and (game := self.context.store.load(chosen.id)):
            try:
                self.page.save_as(f"2048-game-{chosen.id}.json", write_record(game) + "\n")
            except InputError as error:
                self.page.show_error(error)

    def delete_game(self) -> None:
        if not (game := self.listing.chosen):
            return
        question = f"Delete “{name_of(game)}”, with {game.score:,} points? Your best score stays."
        if messagebox.askyesno("2048", question, default="no", parent=self.page):
            if not self.context.store.delete(game.id):
                self.page.show_error("the game cannot be deleted just now")
            self.page.refresh()
            self.context.changed()
