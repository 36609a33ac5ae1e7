"""What an AI makes of each move: as a card, and as a hint in the strip under the board."""

from dataclasses import dataclass

from ai import Decision
from ai.coach.advice import Advice
from ai.coach.reasons import percent
from game import Direction
from ui.core.themes import Theme, blend
from ui.window.view.cards.card import Canvas, Card, inside
from ui.window.view.geometry import Box


@dataclass(frozen=True)
class ValuesCard(Card):
    decision: Decision | None = None

    def draw(self, canvas: Canvas, box: Box, unit: float, theme: Theme) -> None:
        super().draw(canvas, box, unit, theme)
        if self.lines:
            return
        box = inside(box, unit).band(21 * unit, 121 * unit)
        decision = self.decision or Decision(None)
        heading, playouts = box.band(0, 16 * unit).columns([3, 1])
        canvas.write(measure_of(decision), heading, 12 * unit, theme.text, align=0)
        if decision.playouts:
            canvas.write("Playouts", playouts, 12 * unit, theme.text, align=1)
        room = (104 if decision.playouts else 66) * unit
        for move, row in zip(Direction, box.band(18 * unit, 103 * unit).rows(4, 3 * unit)):
            if decision.playouts:
                row, count = row.columns([4, 1])
                text = f"{decision.playouts:,}" if move in decision.values else ""
                canvas.write(text, count, 14 * unit, theme.text, align=1)
            error = decision.errors.get(move) if decision.playouts > 1 else None
            text = number_of(decision, move) + ("" if error is None else f" ± {error:,.0f}")
            draw_move(canvas, row, decision, move, text, room, theme)


def measure_of(decision: Decision) -> str:
    return f"Chance of {decision.goal}" if isinstance(decision, Advice) else "Further points"


def number_of(decision: Decision, move: Direction) -> str:
    if move not in decision.values:
        return ""
    if isinstance(decision, Advice):
        return percent(decision.chances[move]).replace("under ", "<")
    return f"{decision.values[move]:,.0f}"


def bar_length(decision: Decision, move: Direction) -> float:
    """Return the bar's length, from 0 to 1. Bars start from 0, so a small gap looks small."""
    if isinstance(decision, Advice):
        return decision.chances[move]
    return max(decision.values[move], 0) / (max(decision.values.values()) or 1)


def draw_move(
    canvas: Canvas,
    box: Box,
    decision: Decision,
    move: Direction,
    text: str,
    room: float,
    theme: Theme,
) -> None:
    """Draw an arrow, a bar, and a number that is `room` wide. An illegal move is greyed."""
    size, is_legal = box.height, move in decision.values
    sign, bar, number = box.columns([size, box.width - size - room, room], 0.15 * size)
    grey = blend(theme.page, theme.text, 0.8 if is_legal else 0.25)
    colour = theme.accent if move is decision.move else grey
    canvas.arrow(move, sign.centre, 0.75 * size, colour)
    if is_legal:
        canvas.bar(bar.inset(0, 0.3 * size), bar_length(decision, move), colour, theme)
        canvas.write(text, number, 0.66 * size, theme.text, align=0)


@dataclass(frozen=True)
class HintCard(Card):
    decision: Decision | None = None

    def draw(self, canvas: Canvas, box: Box, unit: float, theme: Theme) -> None:
        decision = self.decision or Decision(None)
        if box.is_tall:
            words, rest = box.band(0, box.height - 74 * unit), box.band(box.height - 72 * unit, 0)
            title, rows = rest.band(0, 20 * unit), rest.band(22 * unit, 48 * unit).rows(2, 4 * unit)
            cells = [cell for row in rows for cell in row.columns([1, 1], 8 * unit)]
        else:
            words, row = box.band(4 * unit, 67 * unit), box.band(68 * unit, 20 * unit)
            title, *cells = row.columns([1.1, 1, 1, 1, 1], 8 * unit)
        canvas.write_wrapped(self.lines, words, max(17 * unit, 11), theme.text, middle=True)
        canvas.write(self.title, title, 14 * unit, theme.text, align=0)
        room = 0.4 if isinstance(decision, Advice) else 0.55
        for move, cell in zip(Direction, cells):
            number = number_of(decision, move)
            draw_move(canvas, cell, decision, move, number, room * cell.width, theme)
