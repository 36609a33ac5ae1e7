"""A list to choose from, which shows the state of each entry."""

from dataclasses import dataclass
from typing import TYPE_CHECKING, NamedTuple

from ui.themes import Theme, blend
from ui.window.input.commands import Command
from ui.window.view.box import Box
from ui.window.view.cards.card import Card, inside

if TYPE_CHECKING:  # it needs pygame
    from ui.window.view.drawing.canvas import Canvas

ROW = 28


class Choice(NamedTuple):
    label: str
    command: Command
    state: str
    is_current: bool


@dataclass(frozen=True)
class ChoicesCard(Card):
    choices: tuple[Choice, ...] = ()

    def targets(self, box: Box, unit: float) -> list[tuple[Box, Command]]:
        inner = inside(box, unit)
        return [
            (inner.band((26 + index * ROW) * unit, (ROW - 2) * unit), choice.command)
            for index, choice in enumerate(self.choices)
        ]

    def draw(self, canvas: "Canvas", box: Box, unit: float, theme: Theme) -> None:
        super().draw(canvas, box, unit, theme)
        for (row, _), choice in zip(self.targets(box, unit), self.choices):
            if choice.is_current:
                canvas.fill(row.inset(-4 * unit, 0), blend(theme.card, theme.text, 0.15), 3 * unit)
            label, state = row.inset(2 * unit, 0).columns([5, 1])
            canvas.write(choice.label, label, 15 * unit, theme.text, align=0)
            canvas.write(choice.state, state, 13 * unit, theme.text, align=1)
