"""A game's moves as a bar to drag along."""

from dataclasses import dataclass
from typing import TYPE_CHECKING

from ui.themes import Theme, blend
from ui.window.input.commands import Command, GoTo
from ui.window.view.box import Box, Point
from ui.window.view.cards.card import Card, inside

if TYPE_CHECKING:  # it needs pygame
    from ui.window.view.drawing.canvas import Canvas


@dataclass(frozen=True)
class TimelineCard(Card):
    position: int = 0
    length: int = 0

    def drag_area(self, box: Box, unit: float) -> Box:
        return inside(box, unit).band(26 * unit, 36 * unit)

    def dragged_to(self, point: Point, box: Box, unit: float) -> Command:
        bar = self.drag_area(box, unit)
        return GoTo(round(min(max((point[0] - bar.x) / bar.width, 0), 1) * self.length))

    def draw(self, canvas: "Canvas", box: Box, unit: float, theme: Theme) -> None:
        super().draw(canvas, box, unit, theme)
        track = self.drag_area(box, unit).inset(0, 15 * unit)
        done = track._replace(width=track.width * self.position / max(self.length, 1))
        canvas.fill(track, blend(theme.card, theme.text, 0.25), 3 * unit)
        canvas.fill(done, theme.accent, 3 * unit)
        canvas.disc((done.right, track.centre[1]), 8 * unit, theme.accent)
