"""The ladder of opponents, as a card."""

from dataclasses import dataclass
from functools import partial
from typing import NamedTuple

from game.words import number
from ui.window.actions import Button
from ui.window.view.buttons import LARGE, add_button, button_width
from ui.window.view.cards.card import Card, row_colour
from ui.window.view.column import Column
from ui.window.view.shapes import Badge, Disc
from ui.window.view.text import BODY, HEADING

SIGN, ROW_GAP = 30, 6
LEAST_WORDS = 150  # with less width beside it, the button goes under the words


class LadderRow(NamedTuple):
    level: int
    name: str
    note: str
    is_beaten: bool
    button: Button


@dataclass(frozen=True)
class LadderCard(Card):
    """A row for each opponent. The one whose button is the main one stands out."""

    rows: tuple[LadderRow, ...] = ()

    def add_body(self, column: Column, more_height: float) -> None:
        widest = max(button_width(row.button, column.ruler, LARGE) for row in self.rows)
        padding = 3 + more_height / column.unit / len(self.rows) / 2
        for row in self.rows:
            column.skip(ROW_GAP)
            with column.on_plate(row_colour(column, row.button.primary), (8, padding)) as inner:
                add_row(inner, row, widest)


def add_row(column: Column, row: LadderRow, width_of_button: float) -> None:
    unit, theme = column.unit, column.theme
    is_beside = column.width - width_of_button >= (SIGN + LEAST_WORDS) * unit
    widths = [SIGN * unit, None, width_of_button] if is_beside else [SIGN * unit, None]
    with column.split(*widths, gap=10) as (sign, words, *beside):
        words.write(row.name, HEADING)
        words.write(row.note, BODY)
        height = words.y - sign.y
        for place in beside:
            place.centred(partial(add_button, button=row.button, height=LARGE), height)
        box = sign.take(height)
        if row.is_beaten:
            sign.draw(Badge(box.centre, SIGN * unit / 2, False, theme))
        else:
            sign.draw(Disc(box.centre, SIGN * unit / 2, theme.page))
            sign.label(number(row.level), box, HEADING, align=0.5)
    if not is_beside:
        column.skip(4)
        add_button(column, row.button, LARGE)
