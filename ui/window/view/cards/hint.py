"""A hint, in the strip under the board: the four moves in a row, then the advice."""

from dataclasses import dataclass
from typing import TYPE_CHECKING

from ai import Decision
from ai.coach.advice import Advice
from game import Direction
from ui.themes import Theme
from ui.window.view.box import Box
from ui.window.view.cards.card import Card
from ui.window.view.cards.values import draw_move, number_of

if TYPE_CHECKING:  # it needs pygame
    from ui.window.view.drawing.canvas import Canvas


@dataclass(frozen=True)
class HintCard(Card):
    decision: Decision | None = None

    def draw(self, canvas: "Canvas", box: Box, unit: float, theme: Theme) -> None:
        row, decision = box.band(4 * unit, 20 * unit), self.decision or Decision(None)
        title, *cells = row.columns([1.1, 1, 1, 1, 1], 8 * unit)
        canvas.write(self.title, title, 14 * unit, theme.text, align=0)
        room = 0.4 if isinstance(decision, Advice) else 0.55
        for move, cell in zip(Direction, cells):
            draw_move(
                canvas, cell, decision, move, number_of(decision, move), room * cell.width, theme
            )
        words = box.band(25 * unit, box.height - 22 * unit)
        canvas.write_wrapped(self.lines, words, max(15 * unit, 10), theme.text)
