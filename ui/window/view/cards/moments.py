"""A review's worst moments, each a row to click."""

from dataclasses import dataclass
from typing import TYPE_CHECKING

from ai.coach.verdicts import Verdict
from ui.coaching import drop
from ui.themes import Theme, blend
from ui.window.input.commands import Command, GoTo
from ui.window.view.box import Box
from ui.window.view.cards.card import Card, inside
from ui.window.view.cards.graph import draw_rank

if TYPE_CHECKING:  # it needs pygame
    from ui.window.view.drawing.canvas import Canvas


@dataclass(frozen=True)
class MomentsCard(Card):
    moments: tuple[Verdict, ...] = ()
    position: int = 0

    def targets(self, box: Box, unit: float) -> list[tuple[Box, Command]]:
        rows = inside(box, unit).band(24 * unit, 118 * unit).rows(3, 2 * unit)
        return [(row, GoTo(moment.number - 1)) for row, moment in zip(rows, self.moments)]

    def draw(self, canvas: "Canvas", box: Box, unit: float, theme: Theme) -> None:
        super().draw(canvas, box, unit, theme)
        for rank, ((row, _), moment) in enumerate(zip(self.targets(box, unit), self.moments), 1):
            if moment.number - 1 == self.position:
                canvas.fill(row.inset(-4 * unit, 0), blend(theme.card, theme.text, 0.15), 3 * unit)
            draw_rank(canvas, rank, (row.x + 11 * unit, row.centre[1]), 10 * unit, theme)
            _, words = row.inset(0, 2 * unit).columns([30 * unit, row.width - 30 * unit])
            above, below = words.rows(2)
            title = f"Move {moment.number:,}: {moment.grade.value}"
            canvas.write(title, above, 15 * unit, theme.text, align=0)
            canvas.write(drop(moment).capitalize(), below, 13 * unit, theme.text, align=0)
