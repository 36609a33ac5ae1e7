"""Places two boards side by side, or one of them where there is no room for both."""

from collections.abc import Sequence
from functools import partial

from game.words import gettext
from ui.window import actions
from ui.window.actions import Button
from ui.window.view.buttons import add_at_both_ends
from ui.window.view.column import Column
from ui.window.view.geometry import Box
from ui.window.view.layout.page import (
    GAP,
    MARGIN,
    STATUS,
    TOP,
    Layout,
    size_above,
    status_area,
    style_of,
)
from ui.window.view.layout.status import add_status
from ui.window.view.scene import Scene, Side
from ui.window.view.shapes import Badge
from ui.window.view.text import HEADING, Measure

SMALLEST_SIDE = 190  # pixels, below which four digits cannot be read
USUAL_HEADER = 80


def with_sides(window: Box, scene: Scene, measure: Measure) -> Layout:
    """Leave out the window's title, which gives the boards its room."""
    unit = size_above(window, scene)[0]
    style, page = style_of(scene, measure, unit), window.inset(MARGIN * unit, TOP * unit)
    words = style.height_of(partial(add_status, status=scene.status), page.width)
    status = min(max(words, (STATUS - TOP) * unit), page.height / 3)
    shown, tools = sorted(scene.on_board.sides, key=lambda side: side.is_better), scene.header.tools
    widest = (page.width - MARGIN * unit) / 2
    if widest < min(
        SMALLEST_SIDE * scene.viewing.density, page.height - status - USUAL_HEADER * unit
    ):
        # Translators: a button that shows the other of two boards.
        other = Button(gettext("Other"), actions.MORE)
        shown, tools, widest = [scene.on_board.sides[0]], [*tools, other], page.width

    def add_header(column: Column) -> None:
        add_at_both_ends(column, tools, scene.header.buttons)
        column.skip(GAP)
        add_titles(column, shown)

    height = style.height_of(add_header, page.width)
    side = max(min(widest, page.height - status - height), 1)
    header = page.band(max(page.height - height - side - status, 0) / 2, height)
    places = header.band(height, side).columns([1] * len(shown), MARGIN * unit)
    sides = [(place.inset((place.width - side) / 2, 0), each) for place, each in zip(places, shown)]
    words_area = status_area(style, scene, header.band(height + side, status), status)
    return Layout(
        unit, sides[0][0], style.area("header", header, add_header), words_area, sides=sides
    )


def add_titles(column: Column, sides: Sequence[Side]) -> None:
    unit, ruler = column.unit, column.ruler
    with column.split(*[None] * len(sides), gap=MARGIN) as places:
        for place, side in zip(places, sides):
            width = min(ruler.width(side.title, HEADING) + 26 * unit, place.width)
            title = place.within(place.take(0).inset((place.width - width) / 2, 0))
            with title.split(26 * unit, None) as (sign, words):
                middle = sign.x + 10 * unit, sign.y + ruler.pitch(HEADING) / 2
                sign.draw(Badge(middle, 10 * unit, not side.is_better, column.theme))
                words.write(side.title, HEADING)
            place.y = title.y
    column.skip(GAP)
