"""A screenshot's board, for checking what was read from it."""

from dataclasses import dataclass
from typing import TYPE_CHECKING

from ui.themes import Theme
from ui.window.view.box import Box
from ui.window.view.cards.card import Card, inside

if TYPE_CHECKING:
    from ui.window.view.drawing.canvas import Canvas


@dataclass(frozen=True, kw_only=True)
class PictureCard(Card):
    rgb: bytes
    size: tuple[int, int]

    def draw(self, canvas: "Canvas", box: Box, unit: float, theme: Theme) -> None:
        super().draw(canvas, box, unit, theme)
        inner = inside(box, unit)
        canvas.picture(self.rgb, self.size, inner.band(27 * unit, inner.height - 27 * unit))
