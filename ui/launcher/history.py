"""History: the past games and what can be done with each, and the player's progress."""

import time
import tkinter as tk
from collections.abc import Callable, Sequence
from datetime import date
from operator import attrgetter
from tkinter import ttk

from game.errors import InputError, phrase_of
from game.formats.games import read_game
from game.formats.record import write_record
from game.storage.summaries import GameSummary
from game.words import Phrase
from ui.core.kept.practice import PuzzleQueue
from ui.core.kept.reviews import Reviewer
from ui.launcher.buttons import ENTER, Look, PushButton, Tabs, enable, press_on, side_by_side
from ui.launcher.content.controls import Control
from ui.launcher.content.history import (
    LONGEST_NAME,
    DetailsContent,
    GameListing,
    challenge_to_copy,
    delete_question,
    details_content,
    history_content,
)
from ui.launcher.content.progress import practice_content, progress_content
from ui.launcher.context import LauncherContext
from ui.launcher.game_list import GameList
from ui.launcher.pages import Page
from ui.launcher.pictures import board_picture
from ui.launcher.progress import ProgressPanel
from ui.launcher.widgets import DropDown, Paragraph
from ui.opening import is_challenge, read_file
from ui.tk.files import ask_to_open
from ui.tk.sizes import has_room

CHECK_SECONDS = 1.0  # between looks at the store, which an open board changes at every move
PICTURE = 200
WIDE_SCREEN = 1000  # that has room for the chosen game beside the list


def show_history(context: LauncherContext) -> None:
    opened = [each for each in context.root.winfo_children() if isinstance(each, History)]
    history = opened[0] if opened else History(context)
    history.deiconify()
    history.lift()
    history.list.tree.focus_force()  # last, because on Windows deiconify takes it


class History(Page):
    def __init__(self, context: LauncherContext) -> None:
        super().__init__(context, (1180, 640))
        self.listing = GameListing(context.store)
        self.reviewer, self._sent_for_review = Reviewer(), set[int]()
        self._charted: Sequence[GameSummary] = ()
        self._listed: object = None
        self._checked_at = -CHECK_SECONDS
        self.lay_out()

    def lay_out(self) -> None:
        super().lay_out()
        self.content = content = history_content()
        self.title(content.title)
        self.tabs = Tabs(self.body, content.tabs)
        self.tabs.pack(fill="both", expand=True)
        games, self.progress = ttk.Frame(self.tabs), ProgressPanel(self.tabs, self.context)
        self.tabs.fill(games, self.progress)
        filters, is_wide = ttk.Frame(games), has_room(self, WIDE_SCREEN)
        self.list = GameList(games, self.context, self.listing, content.headings)
        self.details = Details(games, self, is_wide)
        if is_wide:
            self.details.pack(side="right", fill="y", padx=(self.gap, 0))
        else:
            self.details.pack(side="bottom", fill="x", pady=(self.gap, 0))
        filters.pack(fill="x")
        self.list.pack(fill="both", expand=True)
        self.filters = [self.add_filter(filters, each) for each in (content.kinds, content.sizes)]
        PushButton(filters, content.open_file, self.open_file, Look.QUIET).pack(side="left")
        PushButton(filters, content.close, self.destroy, Look.QUIET).pack(side="right")
        self.chart, tree = self.progress.chart, self.list.tree
        self.first, self.notice = tree, self.details.notice
        tree.bind("<<TreeviewSelect>>", lambda _: self.details.refresh())
        tree.bind("<Double-Button-1>", self.double_click)
        press_on(tree, self.details.resume, *ENTER)
        press_on(tree, self.details.delete, "<Delete>", "<BackSpace>")  # a Mac's is the second

    def lay_out_anew(self) -> None:
        tab = self.tabs.index("current")  # type: ignore[no-untyped-call]
        filters = [box.current() for box in self.filters]
        chosen, scrolled = self.list.tree.selection(), self.list.tree.yview()[0]
        self.lay_out()
        self.tabs.select(tab)  # type: ignore[no-untyped-call]
        self.first = self.tabs if tab else self.list.tree
        for box, index in zip(self.filters, filters):
            box.current(index)
        self.listing.reword()
        self.list.refresh()
        self.list.tree.selection_set(chosen)
        self.list.tree.focus(chosen[0] if chosen else "")
        self.list.tree.yview_moveto(scrolled)
        self.details.refresh()
        self.show_progress()

    def fit_contents(self) -> None:
        self.tabs.fit_panel()
        self.update_idletasks()
        super().fit_contents()

    def add_filter(self, row: ttk.Frame, labels: list[str]) -> DropDown:
        box = DropDown(row, lambda _: self.filter())
        box.show(labels, 0)
        box.pack(side="left")
        return box

    def filter(self) -> None:
        self.listing.filter(*(box.current() for box in self.filters))
        self.list.refresh()
        self.list.tree.yview_moveto(0)
        self.list.tree.focus_set()
        self.show_progress()

    def destroy(self) -> None:
        self.reviewer.stop()
        super().destroy()

    def double_click(self, event: "tk.Event[ttk.Treeview]") -> str | None:
        if self.list.tree.identify_region(event.x, event.y) in ("cell", "tree"):
            self.details.follow(attrgetter("resume"))
            return "break"
        return None

    def tick(self) -> None:
        super().tick()
        context = self.context
        if not self.listing.is_complete:
            self.listing.read_some()
            self.list.refresh()
            self.show_progress()
        elif time.monotonic() - self._checked_at > CHECK_SECONDS:
            self._checked_at = time.monotonic()
            state = context.store.change_token(), context.size, date.today()
            if (state, self.reviewer.is_busy) != self._listed:
                self._listed = state, self.reviewer.is_busy
                self.refresh()
            if not self.reviewer.is_busy:
                games = reversed(self._charted)
                unsent = (game for game in games if game.id not in self._sent_for_review)
                self._sent_for_review.update(self.reviewer.start(unsent))
        self.list.draw_pictures()

    def refresh(self) -> None:
        self.listing.look_for_changes()
        self.list.refresh()
        self.details.refresh()
        if not self.reviewer.is_busy:  # a new chart for each accuracy would keep a core busy
            self.show_progress()

    def show_progress(self) -> None:
        if self.listing.is_complete:
            size = self.listing.size or self.context.size
            self._charted = self.listing.finished(size)
            queue = PuzzleQueue(self.context.store, self.context.settings)
            self.progress.show(progress_content(self._charted, size))
            self.progress.practice.show(practice_content(queue, date.today()))

    def open_file(self) -> None:
        if not (name := ask_to_open(self, self.context.settings, self.content.open_title)):
            return
        try:
            if is_challenge(data := read_file(name)):
                self.context.open_board("play", f"--race={name}")
                return
            self.context.store.save(read_game(data), by_hand=False)
        except InputError as error:
            self.show_error(phrase_of(error))
            return
        for box in self.filters:
            box.current(0)
        self.filter()
        self.list.tree.selection_set(())  # so that the newest is chosen
        self.refresh()


class Details(ttk.Frame):
    """The chosen game: its board, its name, and what can be done with it."""

    def __init__(self, parent: tk.Misc, page: History, is_tall: bool) -> None:
        """Unless it `is_tall`, the board stands beside the rest, and the buttons come first."""
        super().__init__(parent)
        self.page, self.context, self.list = page, page.context, page.list
        content = details_content(None)
        self.picture, self.facts = ttk.Label(self, anchor="center"), Paragraph(self)
        self.facts.configure(anchor="center", justify="center")
        naming, watching, keeping = (ttk.Frame(self) for _ in range(3))
        ttk.Label(naming, text=content.name_title).pack(side="left", padx=(0, page.gap))
        self.name = ttk.Entry(naming, width=10, validate="key")
        self.name["validatecommand"] = self.register(self.rename), "%P"
        self.name.pack(fill="x")
        self._named: int | None = None  # the game whose name is in the field
        self.resume = self.link(self, attrgetter("resume"), Look.PRIMARY)
        self.review = self.link(watching, attrgetter("review"), Look.USUAL)
        self.replay = self.link(watching, attrgetter("replay"), Look.USUAL)
        self.challenge = PushButton(self, content.challenge, self.copy_challenge, Look.QUIET)
        self.notice = Paragraph(self)  # under the buttons, so that it moves none
        self.export = PushButton(keeping, content.export, self.export_game, Look.QUIET)
        self.delete = PushButton(keeping, content.delete, self.delete_game, Look.QUIET)
        side_by_side(watching, self.review, self.replay)
        side_by_side(keeping, self.export, self.delete)
        self.picture.grid(rowspan=1 if is_tall else 7, sticky="new", pady=page.gap // 2)
        about: list[tk.Widget] = [self.facts, naming]
        actions: list[tk.Widget] = [self.resume, watching, self.challenge, keeping, self.notice]
        parts, column = (about + actions, 0) if is_tall else (actions + about, 1)
        self.columnconfigure(column, weight=1)
        for row, part in enumerate(parts, 1 if is_tall else 0):
            part.lift()  # into the order in which Tab visits them
            part.grid(row=row, column=column, sticky="ew")
        self.refresh()

    def link(
        self, parent: tk.Misc, control: Callable[[DetailsContent], Control], look: Look
    ) -> PushButton:
        return PushButton(
            parent, control(details_content(None)), lambda: self.follow(control), look
        )

    def follow(self, control: Callable[[DetailsContent], Control]) -> None:
        # Tk tells of a new selection only after the keys that were already on their way.
        if (now := control(details_content(self.list.chosen))).is_enabled:
            self.context.go(now.target)

    def refresh(self) -> None:
        game, theme = self.list.chosen, self.context.settings.theme
        content = details_content(game)
        # Tk keeps no reference to a picture.
        self._image = board_picture(self, content.board, PICTURE, theme, theme.page)
        self.picture.configure(image=self._image)
        self.facts.configure(text=content.facts)
        self.resume.show(content.resume)
        self.review.show(content.review)
        self.replay.show(content.replay)
        self.challenge.show(content.challenge)
        self.export.show(content.export)
        self.delete.show(content.delete)
        enable(self.name, game is not None)
        if game and game.id != self._named:
            self.notice.configure(text="")
            self._named = None  # so that filling the field renames nothing
            self.name.delete(0, "end")
            self.name.insert(0, game.name)
            self._named = game.id

    def rename(self, name: str) -> bool:
        """Store the name as it is typed. Return whether the field may take it."""
        if len(name) > LONGEST_NAME:
            return False
        if (game := self.list.chosen) and game.id == self._named:
            self.page.listing.rename(game, name)
            self.list.refresh()
        return True

    def copy_challenge(self) -> None:
        if chosen := self.list.chosen:
            line, notice = challenge_to_copy(self.context.store, chosen)
            if line:
                self.clipboard_clear()
                self.clipboard_append(line)
            self.page.say(notice)

    def export_game(self) -> None:
        chosen = self.list.chosen
        if chosen and (game := self.context.store.load(chosen.id)):
            try:
                record = (write_record(game) + "\n").encode()
            except InputError as error:
                self.page.show_error(phrase_of(error))
            else:
                self.page.save(f"2048-game-{chosen.id}.json", lambda _: record)

    def delete_game(self) -> None:
        if (game := self.list.chosen) and self.page.ask(delete_question(game)):
            if not self.context.store.delete(game.id):
                self.page.show_error(Phrase("The game cannot be deleted just now."))
            self.page.refresh()
            self.context.changed()
