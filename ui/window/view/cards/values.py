"""What an AI makes of each move: as a card, and as a hint in the strip under the board."""

import math
from dataclasses import dataclass

from ai import Decision
from ai.coach.advice.decision import Advice
from game import Direction
from game.words import gettext, number
from ui.core.themes import blend
from ui.core.wording.coaching import values_name
from ui.core.wording.formatting import decimals_for, value_text
from ui.window.view.buttons import SMALL, add_buttons, row_width
from ui.window.view.cards.card import WIDE, Card
from ui.window.view.column import Column
from ui.window.view.geometry import Box
from ui.window.view.shapes import Arrow, Bar
from ui.window.view.text import ADVICE, BODY, NOTE

ROW, SHORTEST_BAR = 22, 16


@dataclass(frozen=True)
class ValuesCard(Card):
    decision: Decision | None = None

    def add_body(self, column: Column, more_height: float) -> None:
        if self.lines or not (decision := self.decision):
            return
        ruler, heading = column.ruler, gettext("Playouts") if decision.playouts else ""
        column.write_pair(measure_of(decision), heading, NOTE, NOTE)
        count = number(decision.playouts) if decision.playouts else ""
        texts = {move: with_error(decision, move) for move in Direction}
        # Widths are rounded up, or the bars would twitch at every decision.
        step = 16 * column.unit
        room = step * math.ceil(max(ruler.width(text, BODY) for text in texts.values()) / step)
        count_width = ruler.width(count, NOTE) + 8 * column.unit if count else 0
        for move, text in texts.items():
            row = column.take((ROW + 3) * column.unit).inset(0, 1.5 * column.unit)
            add_move(
                column,
                row._replace(width=row.width - count_width),
                decision,
                move,
                text,
                room,
                BODY,
            )
            column.label(count if move in decision.values else "", row, NOTE, align=1)


def measure_of(decision: Decision) -> str:
    if isinstance(decision, Advice):
        return gettext("Chance of {goal:d}", goal=decision.goal)
    return values_name(decision)


def number_of(decision: Decision, move: Direction) -> str:
    if move not in decision.values:
        return ""
    if isinstance(decision, Advice):
        return short_percent(decision.chances[move])
    return value_text(decision.values[move], decimals_for(decision.values.values()))


def short_percent(chance: float) -> str:
    """Write a chance in little room. Only what is certain is shown as 0% or 100%."""
    if 0 < chance < 0.005:
        return f"<{number(0.01, 'percent')}"
    return number(chance if chance == 1 else min(chance, 0.99), "percent")


def with_error(decision: Decision, move: Direction) -> str:
    has_error = decision.playouts > 1 and math.isfinite(decision.values.get(move, 0))
    error = decision.errors.get(move) if has_error else None
    return number_of(decision, move) + ("" if error is None else f" ± {value_text(error)}")


def bar_length(decision: Decision, move: Direction) -> float:
    """Return the bar's length, from 0 to 1. Bars start from 0, so a small gap looks small."""
    if isinstance(decision, Advice):
        return decision.chances[move]
    value, best = decision.values[move], max(0, *decision.values.values())
    return 1 if value == math.inf else max(0, value) / (best or 1)


def add_move(
    column: Column,
    box: Box,
    decision: Decision,
    move: Direction,
    text: str,
    room: float,
    size: float,
) -> None:
    """Add an arrow, a bar, and a number that is `room` wide. An illegal move is greyed."""
    side, theme, is_legal = box.height, column.theme, move in decision.values
    grey = blend(theme.page, theme.text, 0.8 if is_legal else 0.25)
    colour = theme.accent if move is decision.move else grey
    column.draw(Arrow(move, (box.x + side / 2, box.centre[1]), 0.75 * side, colour))
    if is_legal:
        bar = Box(box.x + side, box.y, box.width - 1.2 * side - room, side).inset(0, 0.3 * side)
        if bar.width > 0:
            column.draw(Bar(bar, bar_length(decision, move), colour, theme))
        column.label(text, Box(box.right - room, box.y, room, side), size)


@dataclass(frozen=True)
class HintCard(Card):
    """A hint's words, and under them its figures and buttons. With no decision it has no bars."""

    decision: Decision | None = None

    def add_content(self, column: Column, more_height: float = 0) -> None:
        for line in self.lines:
            column.write(line, ADVICE)
        column.skip(2)
        width = row_width(self.buttons, column.ruler, SMALL)
        if column.width < WIDE * column.unit or width > column.width / 2:
            self._add_figures(column)
            column.skip(6)
            add_buttons(column, self.buttons)
            return
        with column.split(None, width, gap=6) as (figures, buttons):
            self._add_figures(figures)
            buttons.centred(lambda each: add_buttons(each, self.buttons), figures.y - buttons.y)

    def _add_figures(self, column: Column) -> None:
        if not (decision := self.decision):
            return
        column.write(self.title, NOTE - 1)
        texts, side = {move: number_of(decision, move) for move in Direction}, 18 * column.unit
        room = max(column.ruler.width(text, NOTE) for text in texts.values())
        cell = 1.2 * side + SHORTEST_BAR * column.unit + room
        across = next((count for count in (4, 2) if count * cell <= column.width), 1)
        rows = [column.take(side) for _ in range(4 // across)]
        cells = [box for row in rows for box in row.columns([1] * across, 2 * column.unit)]
        for box, (move, text) in zip(cells, texts.items()):
            add_move(column, box, decision, move, text, room, NOTE)
