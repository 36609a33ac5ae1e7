"""The launcher's first screen: Play or Simulate, and below them the quieter ways in."""

import tkinter as tk
from collections.abc import Callable
from datetime import date
from functools import partial
from tkinter import font

import ttkbootstrap as ttk

from game import Board, GameKind
from ui.core.desktop.home import Place
from ui.core.kept.history import BEST_NAMES
from ui.core.open_game.daily import first_try, help_mark, line_to_share, streak, streak_text
from ui.core.settings import BOARD_SIZE
from ui.core.wording.formatting import counted, size_name
from ui.launcher.buttons import Look, button, side_by_side
from ui.launcher.context import LauncherContext
from ui.launcher.options import SimulateOptions
from ui.launcher.pictures import board_picture, title_picture
from ui.launcher.scrolling import screen_room
from ui.tk.style import scaled

PANEL_WIDTH, GAP, PADDING, PICTURE = 292, 16, 16, 150
HEIGHT_WITHOUT_PICTURES, SMALLEST_PICTURE = 470, 60
SIMULATE_WORDS = "Watch the computer play, and see how it picks each move."
WAITING_WORDS = {
    GameKind.REAL: "Your game has {}.",
    GameKind.WITH_HELP: "Your game has {}, with help.",
    GameKind.PRACTICE: "Your practice game has {}.",
    GameKind.AI: "The game that you took over from the AI has {}.",
}
SIMULATE_BOARD = Board(((0, 2, 0, 0), (4, 8, 2, 0), (16, 32, 64, 4), (2048, 512, 256, 128)))


class Home(ttk.Frame):
    def __init__(
        self, parent: tk.Misc, context: LauncherContext, options: SimulateOptions, columns: int
    ) -> None:
        """With one column, as for large text on a narrow screen, Simulate stands under Play."""
        super().__init__(parent)
        self.context, gap = context, scaled(self, GAP)
        self.width = columns * (PANEL_WIDTH + GAP) - GAP
        self.header = ttk.Label(self, padding=0)
        self.header.grid(columnspan=columns, pady=(0, gap))
        self.play = PlayPanel(self, context)
        self.simulate = Panel(self, context, "Simulate")
        self.simulate.add_buttons(
            button(self.simulate, "&Watch the AI", options.watch),
            button(self.simulate.row, "Opt&ions…", partial(context.show, options), Look.QUIET),
        )
        for index, panel in enumerate([self.play, self.simulate]):
            row, column = divmod(index, columns)
            tk.Grid.grid(panel, row=1 + row, column=column, sticky="nsew")
            tk.Grid.grid(panel, padx=(gap * column, 0), pady=(0, gap))
        others = OtherWays(self, context, 3 if columns > 1 else 1)
        tk.Grid.grid(others, columnspan=columns, sticky="ew")
        self.first = self.play.first
        self._shown: object = None
        context.listeners.append(self.refresh)

    def refresh(self) -> None:
        theme, store, size = self.context.settings.theme, self.context.store, self.context.size
        bests = {name: store.best(size, kind) for kind, name in BEST_NAMES.items()}
        self.simulate.show(SIMULATE_BOARD, SIMULATE_WORDS)
        if (theme, bests) != self._shown:
            self._shown, self._image = (theme, bests), title_picture(self, self.width, bests, theme)
            self.header.configure(image=self._image)


class Panel(ttk.Frame):
    """A heading, a small board that can be clicked, a sentence, and buttons."""

    def __init__(self, parent: tk.Misc, context: LauncherContext, title: str) -> None:
        super().__init__(parent, style="Panel.TFrame", padding=scaled(parent, PADDING))
        self.context, self.gap = context, scaled(self, 8)
        width = scaled(self, PANEL_WIDTH - 2 * PADDING)
        self.columnconfigure(0, weight=1, minsize=width)
        self.rowconfigure(2, minsize=2 * font.nametofont("TkDefaultFont").metrics("linespace") + 4)
        ttk.Label(self, text=title, style="Panel.Heading.TLabel").grid(row=0)
        self.picture = ttk.Label(self, style="Panel.TLabel", cursor="hand2")
        # With large text on a low screen, the picture gives way, so that no button is hidden.
        spare = screen_room(self)[1] * 100 // scaled(self, 100) - HEIGHT_WITHOUT_PICTURES
        self.side = max(min(PICTURE, spare), SMALLEST_PICTURE)
        if spare >= SMALLEST_PICTURE:
            self.picture.grid(pady=self.gap)
        self.picture.bind("<ButtonRelease-1>", lambda _: self.first.invoke())
        self.words = ttk.Label(self, style="Panel.TLabel", wraplength=width, justify="center")
        self.words.grid(row=2)
        self.row = ttk.Frame(self, style="Panel.TFrame")
        self._shown: object = None

    def add_buttons(self, first: ttk.Button, *others: tk.Widget) -> None:
        self.first = first
        first.grid(sticky="ew", pady=self.gap)
        self.row.lift()  # Tab visits widgets from the lowest to the highest
        self.row.grid(sticky="ew")
        side_by_side(self.row, *others)

    def show(self, board: Board, words: str) -> None:
        theme = self.context.settings.theme
        self.words.configure(text=words)
        if (board, theme) != self._shown:
            self._shown = board, theme
            self._image = board_picture(self, board, self.side, theme, theme.card)  # Tk keeps none
            self.picture.configure(image=self._image)


class PlayPanel(Panel):
    def __init__(self, parent: tk.Misc, context: LauncherContext) -> None:
        super().__init__(parent, context, "Play")
        self.new = button(self.row, "&New game", self.new_game, Look.QUIET)
        labels = [f"{size_name(size)} board" for size in BOARD_SIZE.allowed]
        self.sizes = ttk.Combobox(self.row, values=labels, state="readonly", width=9)
        self.sizes.configure(justify="center")
        self.sizes.bind("<<ComboboxSelected>>", self.pick_size)
        self.add_buttons(button(self, "&Play", self.play, Look.PRIMARY), self.new, self.sizes)
        context.listeners.append(self.refresh)

    def refresh(self) -> None:
        store, size = self.context.store, self.context.size
        last = store.last_played(size)
        self.waiting = game = last if last and not last.is_over else None
        self.sizes.current(BOARD_SIZE.allowed.index(size))
        self.first.configure(text="Continue" if game else "Play", underline=-1 if game else 0)
        (self.new.grid if game else self.new.grid_remove)()  # with no game, Play does the same
        self.sizes.grid(column=1 if game else 0, columnspan=1 if game else 2)
        self.sizes.grid(padx=(self.gap if game else 0, 0))
        if game:
            self.show(game.board, WAITING_WORDS[game.kind].format(counted(game.score, "point")))
        else:
            start = Board.empty(size).with_value((size - 1, 0), 2).with_value((1, size - 2), 2)
            self.show(start, "Slide the tiles, and join equal ones to make larger ones.")

    def pick_size(self, _event: object) -> None:
        self.sizes.selection_clear()
        self.context.choose(BOARD_SIZE, BOARD_SIZE.allowed[self.sizes.current()])

    def play(self) -> None:
        self.refresh()
        if self.waiting:
            self.context.open_board("play", "--game", self.waiting.id)
        else:
            self.new_game()

    def new_game(self) -> None:
        self.context.open_board("play", "--size", self.context.size)


class OtherWays(ttk.Frame):
    """Three named groups of quiet buttons, and how today's game has gone."""

    def __init__(self, parent: tk.Misc, context: LauncherContext, columns: int) -> None:
        super().__init__(parent)
        self.context, board, gap = context, context.open_board, scaled(self, 6)
        groups: dict[str, dict[str, Callable[[], object]]] = {
            "More to play": {
                "&Today's game": partial(board, "play", "--daily"),
                "Your &own board": lambda: board("play", "--empty", "--size", context.size),
            },
            "Learn": {
                "&Lessons": partial(board, "learn"),
                "Pu&zzles": partial(board, "learn", "puzzles"),
                "&Drills": partial(board, "learn", "drills"),
            },
            "Yours": {
                "&History": partial(context.show, Place.HISTORY),
                "&Settings": partial(context.show, Place.SETTINGS),
            },
        }
        for index, (heading, commands) in enumerate(groups.items()):
            group, (row, column) = ttk.Frame(self), divmod(index, columns)
            self.columnconfigure(column, weight=1, uniform="groups")
            group.grid(row=row, column=column, sticky="new", padx=(2 * gap if column else 0, 0))
            ttk.Label(group, text=heading, style="Group.TLabel").pack(anchor="w")
            first, *others = commands.items()
            for line in ([first], others):
                (strip := ttk.Frame(group)).pack(fill="x", pady=(gap, 0))
                side_by_side(strip, *(button(strip, *each, Look.QUIET) for each in line))
        self.daily = ttk.Frame(self)
        self.daily.grid(columnspan=columns, sticky="ew", pady=(2 * gap, 0))
        self.status = ttk.Label(self.daily)
        self.status.grid(sticky="w")
        self.share = button(self.daily, "&Copy the result", self.copy_result, Look.QUIET)
        self.share.grid(row=0 if columns > 1 else 1, column=1 if columns > 1 else 0, padx=gap)
        context.listeners.append(self.refresh)

    def refresh(self) -> None:
        today, store = date.today(), self.context.store
        self.first_try = first = first_try(store, today)
        has_ended = bool(first and first.is_over)
        so_far = "" if has_ended else " so far"
        score = f"Today's game: {first.score:,}{so_far}{help_mark(first)}" if first else ""
        days = streak(store, today)
        in_a_row = "Streak: 1 day" if days == 1 else streak_text(days)
        status = "  ·  ".join(filter(None, [score, in_a_row]))
        self.status.configure(text=status)
        (self.share.grid if has_ended else self.share.grid_remove)()
        (self.daily.grid if status else self.daily.grid_remove)()

    def copy_result(self) -> None:
        first = self.first_try
        if first and first.is_over and (game := self.context.store.load(first.id)):
            self.clipboard_clear()
            self.clipboard_append(line_to_share(self.context.store, game))
            self.status.configure(text="Your result is on the clipboard.")
