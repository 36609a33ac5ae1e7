"""The launcher's first screen: Play or Simulate, and below them the quieter ways in."""

import tkinter as tk
from collections.abc import Callable
from datetime import date
from functools import partial
from tkinter import font

import ttkbootstrap as ttk

from ui.core.settings import BOARD_SIZE
from ui.launcher.buttons import Look, PushButton, side_by_side
from ui.launcher.content.controls import Control
from ui.launcher.content.home import HomeCard, HomeContent, home_content, result_to_copy
from ui.launcher.content.options import watch_target
from ui.launcher.context import LauncherContext
from ui.launcher.pictures import board_picture, title_picture
from ui.launcher.scrolling import screen_room
from ui.launcher.widgets import DropDown, Paragraph, WordsWithLink, link
from ui.tk.style import scaled

PANEL_WIDTH, GAP, PADDING, PICTURE = 292, 16, 16, 150
HEIGHT_WITHOUT_PICTURES, SMALLEST_PICTURE = 585, 60


class Home(ttk.Frame):
    def __init__(self, parent: tk.Misc, context: LauncherContext, columns: int) -> None:
        """With one column, as for large text on a narrow screen, Simulate stands under Play."""
        super().__init__(parent)
        self.context, gap = context, scaled(self, GAP)
        content = home_content(context.store, context.settings, date.today())
        self.width = columns * (PANEL_WIDTH + GAP) - GAP
        self.header = ttk.Label(self, padding=0)
        self.header.grid(columnspan=columns, pady=(0, gap))
        self.play = HomePanel(self, context, content.play, self.start_playing)
        self.sizes = DropDown(self.play.row, partial(context.pick, BOARD_SIZE))
        self.sizes.configure(justify="center")
        side_by_side(self.play.row, self.play.other, self.sizes)
        self.simulate = HomePanel(self, context, content.simulate, self.watch)
        side_by_side(self.simulate.row, self.simulate.other)
        # A list and a button differ in height, which would put the main buttons out of line.
        height = max(each.winfo_reqheight() for each in (self.sizes, self.simulate.other))
        for index, panel in enumerate([self.play, self.simulate]):
            panel.row.rowconfigure(0, minsize=height)
            row, column = divmod(index, columns)
            self.columnconfigure(column, weight=1)
            tk.Grid.grid(panel, row=1 + row, column=column, sticky="nsew")
            tk.Grid.grid(panel, padx=(gap * column, 0), pady=(0, gap))
        self.suggestion = WordsWithLink(self, context, "Panel.")
        self.suggestion.configure(padding=(scaled(self, PADDING), scaled(self, 8)))
        tk.Grid.grid(self.suggestion, columnspan=columns, sticky="ew", pady=(0, gap))
        self.others = OtherWays(self, context, content, 3 if columns > 1 else 1)
        tk.Grid.grid(self.others, columnspan=columns, sticky="ew")
        self.first = self.play.first
        self._shown: object = None
        context.listeners.append(self.refresh)
        self.show(content)

    def refresh(self) -> None:
        self.show(home_content(self.context.store, self.context.settings, date.today()))

    def show(self, content: HomeContent) -> None:
        theme = self.context.settings.theme
        if (theme, content.bests) != self._shown:
            self._shown = theme, content.bests
            self._image = title_picture(self, self.width, content.bests, theme)
            self.header.configure(image=self._image)
        self.play.show(content.play)
        self.simulate.show(content.simulate)
        if content.suggestion:
            self.suggestion.show(*content.suggestion)
        (self.suggestion.grid if content.suggestion else self.suggestion.grid_remove)()
        self.others.show(content)
        self.sizes.show(content.sizes.labels, content.sizes.chosen)
        is_second = content.play.other.is_enabled
        tk.Grid.grid(self.sizes, column=1 if is_second else 0, columnspan=1 if is_second else 2)
        tk.Grid.grid(self.sizes, padx=(self.play.gap if is_second else 0, 0))

    def start_playing(self) -> None:
        self.refresh()  # a board may just have ended the game
        self.context.go(self.play.first.control.target)

    def watch(self) -> None:
        self.context.go(watch_target(self.context.form, self.context.settings))


class HomePanel(ttk.Frame):
    """A heading, a small board that can be clicked, a sentence, and buttons."""

    def __init__(
        self, parent: tk.Misc, context: LauncherContext, card: HomeCard, main: Callable[[], object]
    ) -> None:
        super().__init__(parent, style="Panel.TFrame", padding=scaled(parent, PADDING))
        self.context, self.gap = context, scaled(self, 8)
        width = scaled(self, PANEL_WIDTH - 2 * PADDING)
        two_lines = 2 * font.nametofont("TkDefaultFont").metrics("linespace") + 4
        self.columnconfigure(0, weight=1, minsize=width)
        self.rowconfigure(2, weight=1, minsize=two_lines)
        ttk.Label(self, text=card.title, style="Panel.Heading.TLabel").grid(row=0)
        self.picture = ttk.Label(self, style="Panel.TLabel", cursor="hand2")
        # With large text on a low screen, the picture gives way, so that no button is hidden.
        spare = screen_room(self)[1] * 100 // scaled(self, 100) - HEIGHT_WITHOUT_PICTURES
        self.side = max(min(PICTURE, spare), SMALLEST_PICTURE)
        if spare >= SMALLEST_PICTURE:
            self.picture.grid(pady=self.gap)
        self.picture.bind("<ButtonRelease-1>", lambda _: self.first.invoke())
        self.words = ttk.Label(self, style="Panel.TLabel", wraplength=width, justify="center")
        self.words.grid(row=2)
        self.first: PushButton = PushButton(self, card.main, main, Look.PRIMARY)
        tk.Grid.grid(self.first, sticky="ew", pady=self.gap)
        self.row: ttk.Frame = ttk.Frame(self, style="Panel.TFrame")
        self.row.grid(sticky="ew")
        self.other: PushButton = link(self.row, context, card.other, Look.QUIET)
        self._shown: object = None

    def show(self, card: HomeCard) -> None:
        theme = self.context.settings.theme
        self.words.configure(text=card.words)
        self.first.show(card.main)
        show_or_hide(self.other, card.other)
        if (card.board, theme) != self._shown:
            self._shown = card.board, theme
            # Tk keeps no reference to a picture.
            self._image = board_picture(self, card.board, self.side, theme, theme.card)
            self.picture.configure(image=self._image)


class OtherWays(ttk.Frame):
    """Three named groups of quiet buttons, and how today's game has gone."""

    def __init__(
        self, parent: tk.Misc, context: LauncherContext, content: HomeContent, columns: int
    ) -> None:
        super().__init__(parent)
        self.context, gap = context, scaled(self, 6)
        self.buttons: list[PushButton] = []
        for index, (title, lines) in enumerate(content.groups):
            group, (row, column) = ttk.Frame(self), divmod(index, columns)
            self.columnconfigure(column, weight=1, uniform="groups")
            group.grid(row=row, column=column, sticky="new", padx=(2 * gap if column else 0, 0))
            ttk.Label(group, text=title, style="Group.TLabel").pack(anchor="w")
            for line in lines:
                (strip := ttk.Frame(group)).pack(fill="x", pady=(gap, 0))
                buttons = [link(strip, context, control, Look.QUIET) for control in line]
                for place, button in enumerate(buttons):  # equal widths would widen the window
                    button.configure(width=0)
                    tk.Pack.pack(button, side="left", fill="x", expand=True)
                    tk.Pack.pack(button, padx=(gap if place else 0, 0))
                self.buttons += buttons
        self.daily = ttk.Frame(self)
        self.daily.grid(columnspan=columns, sticky="ew", pady=(2 * gap, 0))
        self.daily.columnconfigure(0, weight=1)
        self.status = Paragraph(self.daily)
        tk.Grid.grid(self.status, sticky="ew")
        self.share = PushButton(self.daily, content.share, self.copy_result, Look.QUIET)
        tk.Grid.grid(self.share, row=0 if columns > 1 else 1, column=1 if columns > 1 else 0)

    def show(self, content: HomeContent) -> None:
        controls = [control for group in content.groups for row in group.rows for control in row]
        for button, control in zip(self.buttons, controls):
            button.show(control)
        self.status.configure(text=content.daily)
        show_or_hide(self.share, content.share)
        (self.daily.grid if content.daily else self.daily.grid_remove)()

    def copy_result(self) -> None:
        if result := result_to_copy(self.context.store, date.today()):
            line, notice = result
            self.clipboard_clear()
            self.clipboard_append(line)
            self.status.configure(text=notice)


def show_or_hide(button: PushButton, control: Control) -> None:
    button.show(control)
    (button.grid if control.is_enabled else button.grid_remove)()
