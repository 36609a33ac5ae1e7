"""A review's habits, each with a button to its lesson, and the game's luck."""

from dataclasses import dataclass
from typing import TYPE_CHECKING

from ui.themes import Theme
from ui.window.view.box import Box
from ui.window.view.buttons import Button, Placed
from ui.window.view.cards.card import Card, inside

if TYPE_CHECKING:  # it needs pygame
    from ui.window.view.drawing.canvas import Canvas

ROW = 44


@dataclass(frozen=True)
class HabitsCard(Card):
    habits: tuple[tuple[str, Button], ...] = ()
    luck: str = ""

    def _rows(self, box: Box, unit: float) -> list[list[Box]]:
        inner = inside(box, unit)
        rows = [
            inner.band((25 + index * ROW) * unit, (ROW - 4) * unit)
            for index in range(len(self.habits))
        ]
        return [row.columns([row.width - 70 * unit, 70 * unit], 6 * unit) for row in rows]

    def place_buttons(self, box: Box, unit: float) -> Placed:
        rows = zip(self._rows(box, unit), self.habits)
        return [(place.inset(0, 5 * unit), button) for (_, place), (_, button) in rows]

    def draw(self, canvas: "Canvas", box: Box, unit: float, theme: Theme) -> None:
        super().draw(canvas, box, unit, theme)
        for (words, _), (text, _) in zip(self._rows(box, unit), self.habits):
            canvas.write_wrapped((text,), words, 15 * unit, theme.text, middle=True)
        inner = inside(box, unit)
        canvas.write_wrapped(
            (self.luck,), inner.band(inner.height - 36 * unit, 38 * unit), 13 * unit, theme.text
        )
