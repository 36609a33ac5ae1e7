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
    curve: tuple[float, ...] = ()  # heights from 0 to 1, evenly over the game
    marks: tuple[int, ...] = ()  # positions

    def drag_area(self, box: Box, unit: float) -> Box:
        return inside(box, unit).band(26 * unit, 78 * unit)

    def dragged_to(self, point: Point, box: Box, unit: float) -> Command:
        bar = self.drag_area(box, unit)
        return GoTo(round(min(max((point[0] - bar.x) / bar.width, 0), 1) * self.length))

    def draw(self, canvas: "Canvas", box: Box, unit: float, theme: Theme) -> None:
        super().draw(canvas, box, unit, theme)
        box = self.drag_area(box, unit)

        def x_of(position: int) -> float:
            return box.x + box.width * position / max(self.length, 1)

        graph = box.band(0, 60 * unit)
        track = box.band((66 if self.curve else 34) * unit, 6 * unit)
        if len(self.curve) > 1:
            canvas.area(graph, self.curve, blend(theme.card, theme.text, 0.35))
            caption = graph.band(44 * unit, 14 * unit).inset(4 * unit, 0)
            canvas.write("Prospects", caption, 12 * unit, theme.text, align=0)
            for mark in self.marks:
                canvas.fill(Box(x_of(mark) - unit, graph.y, 2 * unit, graph.height), theme.warning)
        canvas.fill(track, blend(theme.card, theme.text, 0.25), 3 * unit)
        canvas.fill(track._replace(width=x_of(self.position) - box.x), theme.accent, 3 * unit)
        canvas.disc((x_of(self.position), track.centre[1]), 8 * unit, theme.accent)
