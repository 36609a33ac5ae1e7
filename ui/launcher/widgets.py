"""Widgets that measure their text, so that no language is clipped."""

import tkinter as tk
from collections.abc import Callable, Iterable, Mapping, Sequence
from heapq import nlargest
from tkinter import ttk
from typing import Literal

from ui.launcher.buttons import Look, PushButton
from ui.launcher.content.controls import Control, Note
from ui.launcher.context import LauncherContext
from ui.tk.fonts import digits_for, pixels_for
from ui.tk.sizes import scaled

CELL_PADDING = 16
BORDERS = 14  # of a table, on both sides together
MEASURED = 12  # of a column's new texts, those with the most characters. There may be thousands


class DropDown(ttk.Combobox):
    """A list that is as wide as its labels. `picked` is given the index of one."""

    def __init__(self, parent: tk.Misc, picked: Callable[[int], object]) -> None:
        super().__init__(parent, state="readonly")
        self._picked = picked
        self.bind("<<ComboboxSelected>>", self._on_pick)

    def show(self, labels: Sequence[str], chosen: int) -> None:
        self.configure(values=list(labels), width=digits_for(self, labels))
        self.current(chosen)

    def _on_pick(self, _event: object) -> None:
        self.selection_clear()
        self._picked(self.current())


def link(
    parent: tk.Misc, context: LauncherContext, control: Control, look: Look = Look.USUAL
) -> PushButton:
    """Make a button that leads to the target of whichever control it shows."""
    button: PushButton = PushButton(
        parent, control, lambda: context.go(button.control.target), look
    )
    return button


class Paragraph(ttk.Label):
    """Text that wraps at whatever width its neighbours leave it."""

    def __init__(self, parent: tk.Misc, text: str = "") -> None:
        super().__init__(parent, text=text, width=1, wraplength=scaled(parent, 440))
        # Its lines are a little shorter than it is wide, or its padding clips their ends.
        self.bind(
            "<Configure>", lambda event: self.configure(wraplength=event.width - scaled(self, 8))
        )

    def show(self, note: Note) -> None:
        self.configure(text=note.text, style="Error.TLabel" if note.is_error else "TLabel")


class WordsWithLink(ttk.Frame):
    """A few sentences, and beside them a button that leads on from them."""

    def __init__(self, parent: tk.Misc, context: LauncherContext, on_card: bool = False) -> None:
        super().__init__(parent, style="Card.TFrame" if on_card else "TFrame")
        self.button = link(
            self, context, Control(""), Look.QUIET_ON_CARD if on_card else Look.USUAL
        )
        self.button.pack(side="right", padx=(scaled(self, 8), 0))
        self.words = Paragraph(self)
        self.words.configure(style="Panel.TLabel" if on_card else "TLabel")
        self.words.pack(fill="both", expand=True)

    def show(self, words: str, control: Control) -> None:
        self.words.configure(text=words)
        self.button.show(control)


class FittedTable(ttk.Frame):
    """A table that asks for the width that its texts need.

    With `indent`, rows have pictures. On a narrow screen it is `paired`: two texts share a column,
    one above the other.
    """

    def __init__(
        self, parent: tk.Misc, headings: Sequence[str], rows: int, paired: bool, indent: int = 0
    ) -> None:
        super().__init__(parent)
        self._paired = paired
        headings = self._cells(headings)
        style = "Paired.Tall.Treeview" if paired else "Tall.Treeview" if indent else "Treeview"
        self.columns = ["#0", *map(str, range(1, len(headings)))]
        self.tree = tree = ttk.Treeview(
            self, columns=self.columns[1:], selectmode="browse", style=style
        )
        self._indent, self._widths = indent, [0] * len(headings)
        for index, (column, heading) in enumerate(zip(self.columns, headings)):
            # Tk starts a second line under the first, wherever that is.
            anchor: Literal["e", "w"] = "e" if index and not paired else "w"
            tree.heading(column, text=heading, anchor=anchor)
            tree.column(column, anchor=anchor)
            self._widen(index, pixels_for(self, [heading], "TkHeadingFont"))
        self.ask_for_rows(rows)
        # Placed, because a Treeview would ask for whatever width it was last stretched to.
        tree.place(relwidth=1, relheight=1)
        self.bind("<Configure>", lambda _: self._share_room())

    def ask_for_rows(self, rows: int) -> None:
        self.tree.configure(height=rows)
        self.configure(height=self.tree.winfo_reqheight())

    def fill(self, rows: Mapping[int, Sequence[str]]) -> None:
        """Add or change these rows, which come by their ids. `arrange` puts them in order."""
        rows = {row: self._cells(texts) for row, texts in rows.items()}
        for row, texts in rows.items():
            if not self.tree.exists(row):
                self.tree.insert("", 0, row)  # Tk would walk the whole list to find its end
            self.tree.item(row, text=texts[0], values=list(texts[1:]))
        for index in range(len(self.columns)):
            column = {texts[index] for texts in rows.values() if index < len(texts)}
            pixels = pixels_for(self, nlargest(MEASURED, column, key=len))
            self._widen(index, pixels if index else pixels + scaled(self, self._indent))

    def arrange(self, rows: Iterable[int]) -> None:
        """Show these rows in this order, and hide the others."""
        if (order := tuple(map(str, rows))) != self.tree.get_children():
            self.tree.set_children("", *order)

    @property
    def selected(self) -> int | None:
        return next(map(int, self.tree.selection()), None)

    def _cells(self, texts: Sequence[str]) -> Sequence[str]:
        if not self._paired:
            return texts
        return ["\n".join(texts[index : index + 2]) for index in range(0, len(texts), 2)]

    def _widen(self, index: int, pixels: int) -> None:
        if (width := pixels + scaled(self, CELL_PADDING)) > self._widths[index]:
            self._widths[index] = width
            self.configure(width=sum(self._widths) + scaled(self, BORDERS))
            self._share_room()

    def _share_room(self) -> None:
        """Tk would do this only when the table changes its size, and not when a column does."""
        spare = max(self.winfo_width() - self.winfo_reqwidth(), 0) // len(self.columns)
        for column, least in zip(self.columns, self._widths):
            self.tree.column(column, width=least + spare, minwidth=least, stretch=False)
