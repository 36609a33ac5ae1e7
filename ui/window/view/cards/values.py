"""What an AI makes of each move."""

from dataclasses import dataclass
from typing import TYPE_CHECKING

from ai import Decision
from game import Direction
from ui.themes import Theme, blend
from ui.window.view.box import Box
from ui.window.view.cards.card import Card, inside

if TYPE_CHECKING:  # it needs pygame
    from ui.window.view.drawing.canvas import Canvas

SHORTEST_BAR = 0.15
SMALLEST_SPREAD = 0.005  # of the best value; closer values get bars that look alike


@dataclass(frozen=True)
class ValuesCard(Card):
    decision: Decision | None = None

    def draw(self, canvas: "Canvas", box: Box, unit: float, theme: Theme) -> None:
        super().draw(canvas, box, unit, theme)
        if self.lines:
            return
        box, decision = (
            inside(box, unit).band(21 * unit, 121 * unit),
            self.decision or Decision(None),
        )
        shares = [22, 140, 58] if decision.playouts else [22, 198, 0]
        _, values, playouts = box.band(0, 16 * unit).columns(shares, 4 * unit)
        canvas.write("Further points", values, 12 * unit, theme.text, align=0)
        canvas.write("Playouts" * bool(decision.playouts), playouts, 12 * unit, theme.text, align=1)
        faint = blend(theme.card, theme.text, 0.3)
        for direction, row in zip(Direction, box.band(18 * unit, 103 * unit).rows(4, 3 * unit)):
            sign, bar, count = row.columns(shares, 4 * unit)
            is_legal, is_chosen = direction in decision.values, direction is decision.move
            colour = theme.accent if is_chosen else theme.text if is_legal else faint
            canvas.arrow(direction, sign.centre, 17 * unit, colour)
            if not is_legal:
                continue
            shade = blend(theme.card, colour, 0.2 + 0.25 * is_chosen)
            canvas.fill(
                bar._replace(width=bar.width * bar_length(decision, direction)), shade, 3 * unit
            )
            error = f" ± {decision.errors[direction]:,.0f}" if decision.playouts > 1 else ""
            text = f"{decision.values[direction]:,.0f}{error}"
            canvas.write(text, bar.inset(5 * unit, 0), 15 * unit, theme.text, align=0)
            if decision.playouts:
                canvas.write(f"{decision.playouts:,}", count, 14 * unit, theme.text, align=1)


def bar_length(decision: Decision, direction: Direction) -> float:
    """Values lie close together, so a bar shows the gap to the best."""
    best, worst = max(decision.values.values()), min(decision.values.values())
    spread = max(best - worst, SMALLEST_SPREAD * best) or 1
    return 1 - (1 - SHORTEST_BAR) * (best - decision.values[direction]) / spread
