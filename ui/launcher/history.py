"""Past games: their list, the player's progress, and what can be done with each."""

from functools import partial
from tkinter import filedialog, messagebox

import ttkbootstrap as ttk

from game.errors import InputError
from game.formats.games import read_game
from game.formats.record import write_record
from game.storage.store import Summary
from ui.charts import progress_chart
from ui.formatting import HISTORY_HEADINGS, history_row, sentence, size_name
from ui.launcher.context import Context
from ui.launcher.pages import Page, enable, make_table
from ui.launcher.style import button, side_by_side
from ui.opening import file_bytes


class History(Page):
    def __init__(self, context: Context) -> None:
        super().__init__(context, "history", (720, 600))
        self.games: dict[str, Summary] = {}
        self._listed_at: object = None
        listing, actions = ttk.Frame(self.body), ttk.Frame(self.body)
        actions.pack(side="bottom", fill="x", pady=(self.gap, 0))
        self.chart.pack(fill="both", expand=True, pady=(0, self.gap))
        self.chart.configure(height=12 * self.gap)
        listing.pack(fill="both", expand=True)
        self.table = make_table(listing, HISTORY_HEADINGS, (45, 140, 55, 85, 65, 70, 80, 60))
        scroll = ttk.Scrollbar(listing, command=self.table.yview)
        scroll.pack(side="right", fill="y")
        self.table.configure(yscrollcommand=scroll.set)
        self.table.pack(fill="both", expand=True)
        self.resume = button(actions, "&Resume", partial(self.open, "play", "--game"), primary=True)
        self.replay = button(actions, "Re&play", partial(self.open, "replay"))
        self.review = button(actions, "Re&view", partial(self.open, "replay", "--review"))
        self.export = button(actions, "&Export", self.export_game)
        self.delete = button(actions, "&Delete", self.delete_game)
        files = button(actions, "&Open…", self.open_file), self.export
        side_by_side(actions, self.resume, self.replay, self.review, *files, self.delete)
        self.table.bind("<<TreeviewSelect>>", lambda _: self.offer_actions())
        for event in ("<Return>", "<Double-Button-1>"):
            self.table.bind(event, lambda _: self.resume.invoke())
        self.table.bind("<Delete>", lambda _: self.delete.invoke())
        self.table.focus_set()

    @property
    def chosen(self) -> Summary | None:
        return next((self.games[row] for row in self.table.selection()), None)

    def tick(self) -> None:
        super().tick()
        # Not at every move of an open board: only when the player is looking here.
        has_focus = str(self.tk.call("focus")).startswith(str(self))
        if self._listed_at is None or has_focus:
            state = self.context.store.version_mark(), self.context.size
            if state != self._listed_at:
                self._listed_at = state
                self.refresh()

    def refresh(self) -> None:
        before, games, size = (
            self.table.selection(),
            self.context.store.history(),
            self.context.size,
        )
        self.games = {str(game.id): game for game in games}
        self.table.delete(*self.table.get_children())
        for row, game in reversed(self.games.items()):  # Tk walks the whole list to find its end
            self.table.insert("", 0, row, values=history_row(game))
        if row := next((row for row in (*before, *self.games) if row in self.games), ""):
            self.table.selection_set(row)
            self.table.focus(row)
        self.offer_actions()
        scores = [g.score for g in reversed(games) if not g.practice and g.board.size == size]
        title = f"Your real {size_name(size)} games" + ("" if scores else " will show here")
        self.chart.drawing = partial(progress_chart, scores, title)

    def offer_actions(self) -> None:
        game = self.chosen
        for action in (self.resume, self.export, self.delete):
            enable(action, game is not None)
        for action in (self.replay, self.review):
            enable(action, game is not None and game.moves > 0)

    def open(self, *arguments: str) -> None:
        if self.chosen:
            self.context.open_board(*arguments, self.chosen.id)

    def open_file(self) -> None:
        if not (name := filedialog.askopenfilename(parent=self, title="Open a record or a replay")):
            return
        try:
            self.context.store.save(read_game(file_bytes(name)), by_hand=False)
        except InputError as error:
            messagebox.showerror("2048", sentence(error), parent=self)
            return
        self.table.selection_set(())  # so that the newest is chosen
        self.refresh()

    def export_game(self) -> None:
        if (chosen := self.chosen) and (game := self.context.store.load(chosen.id)):
            try:
                self.save_as(f"2048-game-{chosen.id}.json", write_record(game) + "\n")
            except InputError as error:
                messagebox.showerror("2048", sentence(error), parent=self)

    def delete_game(self) -> None:
        if (game := self.chosen) and messagebox.askyesno(
            "2048",
            f"Delete game {game.id}, with {game.score:,} points? Your best score stays.",
            default="no",
            parent=self,
        ):
            if not self.context.store.delete(game.id):
                messagebox.showerror("2048", "The game cannot be deleted just now.", parent=self)
            self.refresh()
            self.context.changed()
