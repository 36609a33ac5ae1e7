"""Places the words under the board, with their button and their bar."""

from ui.window.view.buttons import LARGE, add_buttons, row_width
from ui.window.view.column import Column
from ui.window.view.scene import Status
from ui.window.view.shapes import Bar
from ui.window.view.text import ADVICE

NARROW = 360  # a status that is narrower has its parts one under another


def add_status(column: Column, status: Status) -> None:
    column.skip(6)
    button = [status.button] if status.button else []
    width = row_width(button, column.ruler, LARGE)
    if status.card:
        status.card.add_content(column)
    elif not button:
        add_words(column, status)
    elif column.width < max(NARROW * column.unit, 2 * width):
        add_words(column, status)
        column.skip(8)
        add_buttons(column, button, LARGE)
    else:
        with column.split(None, width, gap=10) as (words, place):
            words.centred(lambda each: add_words(each, status), LARGE * column.unit)
            place.centred(lambda each: add_buttons(each, button, LARGE), words.y - place.y)
    column.skip(2)


def add_buttons_first(column: Column, status: Status) -> None:
    add_buttons(column, status.buttons)
    add_status(column, status.without_buttons())


def add_words(column: Column, status: Status) -> None:
    theme = column.theme
    colour, padding = (theme.card, (8, 6)) if status.is_notice else ("", (0, 0))
    with column.on_plate(colour, padding) as inner:
        inner.write(status.text, ADVICE)
        if status.progress is not None:
            inner.skip(8)
            inner.draw(Bar(inner.take(8 * inner.unit), status.progress, theme.accent, theme))
