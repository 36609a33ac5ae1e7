"""The plain card, which the others extend."""

from dataclasses import KW_ONLY, dataclass
from typing import TYPE_CHECKING, TypeAlias

from ui.core.themes import Theme
from ui.window.actions import Command
from ui.window.view.buttons import Button, Placed, button_row
from ui.window.view.geometry import NOWHERE, Box, Point

if TYPE_CHECKING:
    from ui.window.view import canvas as pygame_canvas

# The modes make cards, and must not load pygame. So cards know the canvas only as a type.
Canvas: TypeAlias = "pygame_canvas.Canvas"

PADDING = 10


@dataclass(frozen=True)
class Card:
    """A title, some lines of text, and a row of buttons. Lengths are multiples of `unit`."""

    title: str
    lines: tuple[str, ...] = ()
    buttons: tuple[Button, ...] = ()
    _: KW_ONLY
    height: float = 160
    growth: float = 0  # that it takes on top, where there is room

    def flat(self) -> "Card | None":
        """A form as low as the window's title, if it has one."""
        return None

    def place_buttons(self, box: Box, unit: float) -> Placed:
        inner = inside(box, unit)
        return button_row(inner.band(inner.height - 30 * unit, 30 * unit), self.buttons, unit)

    def targets(self, box: Box, unit: float) -> list[tuple[Box, Command]]:
        """What can be clicked, other than the buttons."""
        return []

    def drag_area(self, box: Box, unit: float) -> Box:
        return NOWHERE

    def dragged_to(self, point: Point, box: Box, unit: float) -> Command | None:
        return None

    def draw(self, canvas: Canvas, box: Box, unit: float, theme: Theme) -> None:
        inner = inside(box, unit)
        canvas.fill(box, theme.card, 6 * unit)
        canvas.write(self.title, inner.band(0, 20 * unit), 17 * unit, theme.text, align=0)
        text = inner.band(27 * unit, inner.height - (27 + 34 * bool(self.buttons)) * unit)
        canvas.write_wrapped(self.lines, text, 15 * unit, theme.text)


def inside(box: Box, unit: float) -> Box:
    return box.inset(PADDING * unit, PADDING * unit)
