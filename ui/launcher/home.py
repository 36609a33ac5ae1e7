"""The launcher's first screen: Play or Simulate, and below them the quieter ways in."""

import tkinter as tk
from collections.abc import Callable
from datetime import date
from functools import partial
from tkinter import font, ttk

from PIL import ImageTk

from ui.core.desktop.home import Place
from ui.core.settings import BOARD_SIZE
from ui.launcher.buttons import Look, PushButton, side_by_side
from ui.launcher.content.controls import Control
from ui.launcher.content.home import HomeCard, HomeContent, home_content, result_to_copy
from ui.launcher.content.options import watch_target
from ui.launcher.context import LauncherContext
from ui.launcher.pictures import board_picture
from ui.launcher.widgets import DropDown, Paragraph, WordsWithLink, link
from ui.tk.shapes import gear
from ui.tk.sizes import scaled, screen_room

PANEL_WIDTH, GAP, PADDING, PICTURE = 298, 8, 14, 150
HEIGHT_WITHOUT_PICTURES, SMALLEST_PICTURE = 560, 60


class Home(ttk.Frame):
    def __init__(self, parent: tk.Misc, context: LauncherContext, columns: int) -> None:
        """With one column, as for large text on a narrow screen, Simulate stands under Play."""
        super().__init__(parent)
        self.context, gap = context, scaled(self, GAP)
        content = home_content(context.store, context.settings, date.today())
        self.width = columns * (PANEL_WIDTH + GAP) - GAP
        self.header = HomeHeader(self, is_wide=columns > 1)
        self.header.grid(columnspan=columns, sticky="ew", pady=(0, gap))
        self.play = HomePanel(self, context, content.play, self.start_playing)
        self.sizes = DropDown(self.play.row, partial(context.pick, BOARD_SIZE))
        self.sizes.configure(justify="center", style="Panel.TCombobox")
        side_by_side(self.play.row, self.play.other, self.sizes)
        self.play.row.columnconfigure([0, 1], uniform="")  # equal widths would widen the window
        self.simulate = HomePanel(self, context, content.simulate, self.watch)
        side_by_side(self.simulate.row, self.simulate.other)
        for index, panel in enumerate([self.play, self.simulate]):
            row, column = divmod(index, columns)
            self.columnconfigure(column, weight=1)
            panel.grid(row=1 + row, column=column, sticky="nsew")
            panel.grid(padx=(gap * column, 0), pady=(0, gap))
        self.suggestion = WordsWithLink(self, context, on_card=True)
        self.suggestion.configure(padding=(scaled(self, PADDING), scaled(self, 8)))
        self.suggestion.grid(columnspan=columns, sticky="ew", pady=(0, gap))
        self.others = OtherWays(self, context, content, 3 if columns > 1 else 1)
        self.others.grid(columnspan=columns, sticky="ew")
        self.first = self.play.first
        context.listeners.append(self.refresh)
        self.show(content)

    def refresh(self) -> None:
        self.show(home_content(self.context.store, self.context.settings, date.today()))

    def show(self, content: HomeContent) -> None:
        self.header.show(content.bests)
        self.play.show(content.play)
        self.simulate.show(content.simulate)
        if content.suggestion:
            self.suggestion.show(*content.suggestion)
        (self.suggestion.grid if content.suggestion else self.suggestion.grid_remove)()
        self.others.show(content)
        self.sizes.show(content.sizes.labels, content.sizes.chosen)
        is_second = content.play.other.is_enabled
        self.sizes.grid(column=1 if is_second else 0, columnspan=1 if is_second else 2)

    def start_playing(self) -> None:
        self.refresh()  # a board may just have ended the game
        self.context.go(self.play.first.control.target)

    def watch(self) -> None:
        self.context.go(watch_target(self.context.form, self.context.settings))


class HomeHeader(ttk.Frame):
    """The game's name, and each best score under its own."""

    def __init__(self, parent: tk.Misc, is_wide: bool) -> None:
        super().__init__(parent)
        # Placed, because a line of text is far higher than its digits.
        logo = ttk.Frame(self, width=scaled(self, 180), height=scaled(self, 64))
        ttk.Label(logo, text="2048", style="Logo.TLabel").place(rely=0.44, anchor="w")
        logo.pack(side="left" if is_wide else "top", anchor="w")
        self.boxes = ttk.Frame(self)
        self.boxes.pack(side="right")
        self._shown: list[tuple[str, str]] = []

    def show(self, bests: list[tuple[str, str]]) -> None:
        if bests == self._shown:
            return
        self._shown = bests
        for old in self.boxes.winfo_children():
            old.destroy()
        for name, best in bests:
            box = ttk.Frame(self.boxes, style="Best.TFrame", padding=scaled(self, 6))
            box.columnconfigure(0, minsize=scaled(self, 118))
            ttk.Label(box, text=name, style="Best.TLabel", font="TkHeadingFont").grid()
            ttk.Label(box, text=best, style="Best.TLabel").grid()
            box.pack(side="left")


class HomePanel(ttk.Frame):
    """A heading, a small board that can be clicked, a sentence, and buttons."""

    def __init__(
        self, parent: tk.Misc, context: LauncherContext, card: HomeCard, main: Callable[[], object]
    ) -> None:
        super().__init__(parent, style="Card.TFrame", padding=scaled(parent, PADDING))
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
        self.words = ttk.Label(
            self, style="Panel.TLabel", wraplength=width - self.gap, justify="center"
        )
        self.words.grid(row=2)
        self.first: PushButton = PushButton(self, card.main, main, Look.PRIMARY_ON_CARD)
        self.first.grid(sticky="ew", pady=(self.gap, 0))
        self.row: ttk.Frame = ttk.Frame(self, style="Panel.TFrame")
        self.row.grid(sticky="ew")
        self.other: PushButton = link(self.row, context, card.other, Look.QUIET_ON_CARD)
        self._shown: object = None

    def show(self, card: HomeCard) -> None:
        theme = self.context.settings.theme
        self.words.configure(text=card.words)
        self.first.show(card.main)
        show_or_hide(self.other, card.other)
        if card.board != self._shown:
            self._shown = card.board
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
            self.columnconfigure(column, weight=1)
            group.grid(row=row, column=column, sticky="new", padx=(gap if column else 0, 0))
            ttk.Label(group, text=title).pack(anchor="w")
            for line in lines:
                (strip := ttk.Frame(group)).pack(fill="x")
                buttons = [link(strip, context, control, Look.QUIET) for control in line]
                for button in buttons:  # equal widths would widen the window
                    button.pack(side="left", fill="x", expand=True)
                self.buttons += buttons
        # The gear leads to the languages whoever cannot read the present one.
        self._gear = ImageTk.PhotoImage(
            gear(scaled(self, 16), context.settings.theme.text), master=self
        )
        for button in self.buttons:
            if button.control.target is Place.SETTINGS:
                button.configure(image=self._gear, compound="left")
        self.daily = ttk.Frame(self)
        self.daily.grid(columnspan=columns, sticky="ew", pady=(gap, 0))
        self.daily.columnconfigure(0, weight=1)
        self.status = Paragraph(self.daily)
        self.status.grid(sticky="ew")
        self.share = PushButton(self.daily, content.share, self.copy_result, Look.QUIET)
        self.share.grid(row=0 if columns > 1 else 1, column=1 if columns > 1 else 0)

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
