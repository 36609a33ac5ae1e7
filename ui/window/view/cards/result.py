"""A game's result, in the strip under the board: a row of figures, then a sentence."""

from dataclasses import dataclass
from typing import TYPE_CHECKING

from ui.themes import Theme
from ui.window.view.box import Box
from ui.window.view.cards.card import Card

if TYPE_CHECKING:  # it needs pygame
    from ui.window.view.drawing.canvas import Canvas


@dataclass(frozen=True)
class ResultCard(Card):
    figures: tuple[tuple[str, str], ...] = ()  # each with its name first

    def draw(self, canvas: "Canvas", box: Box, unit: float, theme: Theme) -> None:
        cells = box.band(6 * unit, 27 * unit).columns([1] * len(self.figures), 6 * unit)
        for cell, (name, figure) in zip(cells, self.figures):
            canvas.fill(cell, theme.card, 3 * unit)
            canvas.write(f"{name} {figure}", cell.inset(5 * unit, 0), 16 * unit, theme.text)
        words = box.band(35 * unit, 22 * unit)
        canvas.write(" ".join(self.lines), words, max(15 * unit, 11), theme.text)
