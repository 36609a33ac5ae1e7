"""The analysis board's own cards: the four moves, the coach's words, and the lines tried.

Each keeps its height from move to move, so that nothing slips away from under the pointer.
"""

from dataclasses import dataclass
from typing import NamedTuple

from ai import Decision
from game import Direction
from ui.core.themes import blend
from ui.window.actions import GoToLine
from ui.window.view.cards.card import Card, row_colour
from ui.window.view.cards.values import bar_length, number_of
from ui.window.view.column import Column
from ui.window.view.geometry import Box
from ui.window.view.shapes import Arrow, Bar, Digits, Fill
from ui.window.view.text import ADVICE, BODY, NOTE

MOVE_HEIGHT, ARROW = 38, 20
VERDICT_ROWS, ADVICE_ROWS = 2, 4
LINES_SHOWN, STEP_SIDE = 4, 24


@dataclass(frozen=True)
class MovesCard(Card):
    """A button for each move, with the judge's figure, and then words on the last move."""

    legal: tuple[Direction, ...] = ()
    decision: Decision | None = None

    def add_content(self, column: Column, more_height: float = 0) -> None:
        column.write(self.title, NOTE)
        column.skip(2)
        row = column.take(MOVE_HEIGHT * column.unit)
        for box, move in zip(row.columns([1] * 4, 6 * column.unit), Direction):
            self._add_move(column, box, move)
        column.skip(4)
        write_in_rows(column, self.lines[0], ADVICE, VERDICT_ROWS)

    def _add_move(self, column: Column, box: Box, move: Direction) -> None:
        unit, theme, decision = column.unit, column.theme, self.decision
        ink = theme.text if move in self.legal else blend(theme.page, theme.text, 0.25)
        colour = theme.accent if decision and move is decision.move else ink
        column.draw(Fill(box, theme.card, 4 * unit))
        inner = box.inset(6 * unit, 4 * unit)
        sign, figure = inner.columns([ARROW * unit, max(inner.width - (ARROW + 6) * unit, 1)], 6)
        column.draw(Arrow(move, sign.centre, ARROW * unit, colour))
        if move in self.legal:
            column.area.links.append((box, move))
        if decision and move in decision.values:
            size = column.ruler.font_size(ADVICE)
            column.draw(Digits(number_of(decision, move), figure.band(0, 22 * unit), size, ink))
            bar = figure.band(23 * unit, 6 * unit)
            column.draw(Bar(bar, bar_length(decision, move), colour, theme))


@dataclass(frozen=True)
class AdviceCard(Card):
    words: str = ""

    def add_body(self, column: Column, more_height: float) -> None:
        column.skip(5)
        write_in_rows(column, self.words, BODY, ADVICE_ROWS)


def write_in_rows(column: Column, text: str, size: float, least: int) -> None:
    bottom = column.y + least * column.ruler.pitch(size)
    column.write(text, size)
    column.y = max(column.y, bottom)


class ShownStep(NamedTuple):
    direction: Direction
    is_fault: bool
    chosen_tile: int  # its value, if the player has chosen it, or else 0


class ShownLine(NamedTuple):
    number: int  # among all the lines, from 0
    start: str
    end: str
    steps: tuple[ShownStep, ...]
    reached: int | None  # how many of the steps lead to the board, if it is in this line


@dataclass(frozen=True)
class LinesCard(Card):
    """Each line is a row of its moves, to click."""

    tried: tuple[ShownLine, ...] = ()
    if_none: tuple[str, ...] = ()  # paragraphs in their place

    def add_body(self, column: Column, more_height: float) -> None:
        least = column.y + LINES_SHOWN * (column.ruler.pitch(NOTE) + (STEP_SIDE + 8) * column.unit)
        for words in () if self.tried else self.if_none:
            column.skip(5)
            column.write(words)
        for line in self.tried:
            column.skip(2)
            colour = row_colour(column, line.reached is not None)
            with column.on_plate(colour, (4, 3), GoToLine(line.number)) as row:
                row.write_pair(line.start, line.end, NOTE, NOTE)
                add_steps(row, line)
        column.y = max(column.y, least)


def add_steps(column: Column, line: ShownLine) -> None:
    """Add as many steps as fit, around the one that is reached. Dots stand for the others."""
    theme, side = column.theme, STEP_SIDE * column.unit
    row, count = column.take(side), len(line.steps)
    shown = around((line.reached or 1) - 1, count, max(int(row.width / side), 5))
    for index in shown:
        box, step = Box(row.x + (index - shown[0]) * side, row.y, side, side), line.steps[index]
        column.area.links.append((box, GoToLine(line.number, index + 1)))
        ink = theme.warning if step.is_fault else theme.text
        if index + 1 == line.reached:
            column.draw(Fill(box, theme.accent, 3 * column.unit))
            ink = theme.text_on(theme.accent)
        if (index == shown[0] and index > 0) or (index == shown[-1] and index < count - 1):
            column.draw(Digits("…", box, 0.6 * side, ink))
            continue
        signs = "?" * step.is_fault + str(step.chosen_tile or "")
        arrow, rest = box.inset(0.06 * side, 0).columns([3, 2 if signs else 0])
        column.draw(Arrow(step.direction, arrow.centre, min(0.62 * side, arrow.width), ink))
        for sign, place in zip(signs, rest.rows(len(signs) or 1)):
            column.draw(Digits(sign, place, 0.55 * side, ink))


def around(index: int, count: int, most: int) -> range:
    """Return `most` of the indices below `count`, or all of them, with that one in the middle."""
    first = max(min(index - most // 2, count - most), 0)
    return range(first, min(first + most, count))
