"""A review's worst moments, each a row to click."""

from dataclasses import dataclass

from ai.coach.verdicts import Verdict
from ui.core.coaching import drop
from ui.core.themes import Theme, blend
from ui.window.actions import Command, GoTo
from ui.window.view.buttons import Button, Placed
from ui.window.view.cards.card import Canvas, Card, inside
from ui.window.view.cards.graph import draw_rank
from ui.window.view.geometry import Box

ROW = 44


@dataclass(frozen=True)
class MomentsCard(Card):
    moments: tuple[Verdict, ...] = ()
    position: int = 0

    def targets(self, box: Box, unit: float) -> list[tuple[Box, Command]]:
        rows = inside(box, unit).band(24 * unit, 118 * unit).rows(3, 2 * unit)
        return [(row, GoTo(moment.number - 1)) for row, moment in zip(rows, self.moments)]

    def draw(self, canvas: Canvas, box: Box, unit: float, theme: Theme) -> None:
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

    def draw(self, canvas: Canvas, box: Box, unit: float, theme: Theme) -> None:
        super().draw(canvas, box, unit, theme)
        for (words, _), (text, _) in zip(self._rows(box, unit), self.habits):
            canvas.write_wrapped((text,), words, 15 * unit, theme.text, middle=True)
        inner = inside(box, unit)
        canvas.write_wrapped(
            (self.luck,), inner.band(inner.height - 36 * unit, 38 * unit), 13 * unit, theme.text
        )
