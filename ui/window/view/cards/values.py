"""What an AI makes of each move: as a card, and as a hint in the strip under the board."""

import math
from dataclasses import dataclass

from ai import Decision
from ai.coach.advice import Advice
from ai.coach.reasons import percent
from game import Direction
from ui.core.coaching import values_name
from ui.core.formatting import decimals_for, value_text
from ui.core.themes import Theme, blend
from ui.window.view.buttons import Placed, button_row, button_width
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
            has_error = decision.playouts > 1 and math.isfinite(decision.values.get(move, 0))
            error = decision.errors.get(move) if has_error else None
            text = number_of(decision, move) + ("" if error is None else f" ± {value_text(error)}")
            draw_move(canvas, row, decision, move, text, room, theme)


def measure_of(decision: Decision) -> str:
    return f"Chance of {decision.goal}" if isinstance(decision, Advice) else values_name(decision)


def number_of(decision: Decision, move: Direction) -> str:
    if move not in decision.values:
        return ""
    if isinstance(decision, Advice):
        return percent(decision.chances[move]).replace("under ", "<")
    return value_text(decision.values[move], decimals_for(decision.values.values()))


def bar_length(decision: Decision, move: Direction) -> float:
    """Return the bar's length, from 0 to 1. Bars start from 0, so a small gap looks small."""
    if isinstance(decision, Advice):
        return decision.chances[move]
    value, best = decision.values[move], max(0, *decision.values.values())
    return 1 if value == math.inf else max(0, value) / (best or 1)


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
    """A hint's words, and under them its figures and buttons. With no decision it has no bars."""

    decision: Decision | None = None

    def _parts(self, box: Box, unit: float) -> tuple[Box, Box, Box]:
        """Return where the words, the figures and the buttons go."""
        width = sum(map(button_width, self.buttons)) * 0.85 * unit
        if box.is_tall:
            words = box.band(0, box.height - 116 * unit)
            buttons = box.band(box.height - 30 * unit, 30 * unit)._replace(width=width)
            return words, box.band(words.height, 78 * unit), buttons
        words = box.band(4 * unit, 0.54 * box.height)
        lower = words.band(words.height, 0.38 * box.height)
        figures, buttons = lower.columns([lower.width - width, width], 8 * unit)
        return words, figures, buttons.inset(0, (lower.height - 30 * unit) / 2)

    def place_buttons(self, box: Box, unit: float) -> Placed:
        return button_row(self._parts(box, unit)[2], self.buttons, unit)

    def draw(self, canvas: Canvas, box: Box, unit: float, theme: Theme) -> None:
        words, figures, _ = self._parts(box, unit)
        canvas.write_wrapped(self.lines, words, max(17 * unit, 11), theme.text, middle=True)
        if not (decision := self.decision):
            return
        lines = 2 if box.is_tall else 1
        title = figures.band(0, 0.42 * figures.height)
        canvas.write_wrapped((self.title,), title, 13 * unit, theme.text)
        rows = figures.band(title.height, 0.52 * figures.height).rows(lines, 2 * unit)
        cells = [cell for row in rows for cell in row.columns([1] * (4 // lines), 6 * unit)]
        room = 0.42 if isinstance(decision, Advice) else 0.6
        for move, cell in zip(Direction, cells):
            number = number_of(decision, move)
            draw_move(canvas, cell, decision, move, number, room * cell.width, theme)
