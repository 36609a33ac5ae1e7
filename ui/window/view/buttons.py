"""Places buttons, on one row or on as many as they need."""

from collections.abc import Sequence

from ui.core.themes import Theme, blend
from ui.window.actions import Button
from ui.window.view.column import Column
from ui.window.view.geometry import Box
from ui.window.view.shapes import TickBox
from ui.window.view.text import ADVICE, BODY, NOTE, Ruler

LARGE, SMALL = 36, 30  # the heights of the window's buttons, and of those on a card
NARROWEST, PADDING, GAP, TICK_BOX = 62, 10, 6, 24


def button_colours(button: Button, theme: Theme) -> tuple[str, str]:
    """Return the colours of the button and of its text."""
    if not button.enabled:
        return blend(theme.page, theme.card, 0.7), blend(theme.page, theme.text, 0.4)
    if button.quiet:
        return theme.card, theme.text
    colour = theme.accent if button.primary else theme.button
    return colour, theme.text_on(colour)


def text_size(height: float) -> float:
    return ADVICE if height == LARGE else BODY


def button_width(button: Button, ruler: Ruler, height: float) -> float:
    around = 2 * PADDING + (0 if button.ticked is None else TICK_BOX)
    key = ruler.width(button.key, NOTE) + GAP * ruler.unit if button.key else 0
    labels = button.label, *button.other_labels
    words = max(ruler.width(label, text_size(height)) for label in labels) + key
    return max(words + around * ruler.unit, NARROWEST * ruler.unit)


def row_width(buttons: Sequence[Button], ruler: Ruler, height: float) -> float:
    widths = [button_width(button, ruler, height) for button in buttons]
    return sum(widths) + GAP * ruler.unit * max(len(widths) - 1, 0)


def add_button(column: Column, button: Button, height: float) -> None:
    """Add a button as wide as the column. If its label must wrap, it grows higher."""
    unit, size, ink = column.unit, text_size(height), button_colours(button, column.theme)[1]
    top = column.take(0)
    words = top.inset(PADDING * unit, 0)
    if button.ticked is not None:
        tick = Box(words.x, top.y + (height - 16) / 2 * unit, 16 * unit, 16 * unit)
        column.draw(TickBox(tick, button.ticked, ink))
        words = Box(words.x + TICK_BOX * unit, words.y, words.width - TICK_BOX * unit, 0)
    if button.key:
        column.label(button.key, words.band(0, height * unit), NOTE, ink, align=1)
        words = words._replace(
            width=words.width - column.ruler.width(button.key, NOTE) - GAP * unit
        )
    margin = (height * unit - column.ruler.pitch(size)) / 2
    label = column.within(words.band(margin, 0))
    label.write(button.label, size, ink, align=0.5 if button.key is None else 0)
    column.area.buttons.append((column.take(label.y + margin - top.y), button))


def add_buttons(column: Column, buttons: Sequence[Button], height: float = SMALL) -> None:
    """Add the buttons on as few rows as they fit on, each row stretched to the column's width."""
    for number, row in enumerate(rows_of(buttons, column, height)):
        column.skip(GAP if number else 0)
        widths = [button_width(button, column.ruler, height) for button in row]
        with column.split(*widths, gap=GAP) as places:
            for place, button in zip(places, row):
                add_button(place, button, height)


def rows_of(buttons: Sequence[Button], column: Column, height: float) -> list[list[Button]]:
    """Fill each row in turn. Four buttons go two and two if they can, since they come in pairs."""

    def fits(row: Sequence[Button]) -> bool:
        return row_width(row, column.ruler, height) <= column.width + 0.01

    if len(buttons) == 4 and not fits(buttons) and fits(buttons[:2]) and fits(buttons[2:]):
        return [list(buttons[:2]), list(buttons[2:])]
    rows: list[list[Button]] = []
    for button in buttons:
        if not (rows and fits([*rows[-1], button])):
            rows.append([])
        rows[-1].append(button)
    return rows


def add_at_both_ends(column: Column, left: Sequence[Button], right: Sequence[Button]) -> Box:
    """Add buttons at their own widths, so one group never moves the other. Return the gap.

    Where they do not fit on one row, each group has its own.
    """
    first, last = (row_width(group, column.ruler, LARGE) for group in (left, right))
    free = column.width - first - last
    if free < (GAP * column.unit if left and right else 0):
        add_buttons(column, right, LARGE)
        column.skip(GAP if left and right else 0)
        add_buttons(column, left, LARGE)
        return column.take(0)._replace(width=0)
    with column.split(first, None, last) as (start, gap, end):
        add_buttons(start, left, LARGE)
        add_buttons(end, right, LARGE)
    return gap.take(LARGE * column.unit)
