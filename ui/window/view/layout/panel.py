"""Places the cards: beside the page, under it, or over the board on request."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from itertools import combinations, pairwise

from game.words import gettext
from ui.window import actions
from ui.window.actions import Button
from ui.window.view.cards.card import Card
from ui.window.view.column import Column
from ui.window.view.geometry import Box
from ui.window.view.layout.page import (
    BOARD,
    GAP,
    MARGIN,
    SIDE,
    SMALLEST_UNIT_BESIDE,
    TOP,
    Layout,
    header_above,
    header_beside,
    is_better_beside,
    least_unit,
    page_in,
    size_above,
    size_beside,
    style_of,
)
from ui.window.view.scene import Scene
from ui.window.view.text import Measure

PANEL, NARROWEST, WIDEST = 310, 250, 440  # the width of a column of cards
LOWEST = 200  # the panel's least height, under the page
LEAST_BOARD_SHARE = 0.6  # of its size with no cards


def with_cards(window: Box, scene: Scene, measure: Measure) -> Layout:
    """Place the cards where they shrink the board least. Their text is as large as the page's."""
    if scene.panel.is_in_boards_place:
        return over_board(page_in(window, scene, measure), scene, measure, scene.panel.cards)
    best = max(size_above(window, scene)[1], size_beside(window, scene)[1])
    for is_beside in (False, True):
        size = size_beside if is_beside else size_above
        usual_unit, alone = size(window, scene)
        narrower = max(window.width - (NARROWEST + MARGIN) * usual_unit, 1)
        unit, side = size(window._replace(width=narrower), scene)
        is_small = unit < SMALLEST_UNIT_BESIDE * scene.viewing.density
        is_cramped = not is_beside and is_small and alone < best
        # Text that the player has enlarged does not shrink back to make room.
        is_cramped |= unit < 0.95 * min(least_unit(scene, 0), usual_unit)
        if side >= max(0.85 * alone, LEAST_BOARD_SHARE * best) and not is_cramped:
            width = side + (SIDE + 3 * MARGIN) * unit if is_beside else (BOARD + 2 * MARGIN) * unit
            return cards_right(window, scene, measure, width, unit, is_beside)
    unit, side = size_above(window, scene)
    room = window._replace(height=max(window.height - LOWEST * unit, 1))
    if not is_better_beside(window, scene) and size_above(room, scene)[1] >= 0.99 * side:
        return cards_below(window, scene, measure, unit)
    return cards_on_request(window, scene, measure)


def cards_right(
    window: Box, scene: Scene, measure: Measure, page_width: float, unit: float, is_beside: bool
) -> Layout:
    free = window.width - page_width - MARGIN * unit
    fitting = max(int((free + GAP * unit) / ((NARROWEST + GAP) * unit)), 1)
    columns = min(fitting, max(scene.panel.columns, 3 if is_beside else 1), len(scene.panel.cards))
    width = min(
        free, (max(columns, min(fitting, scene.panel.columns)) * (WIDEST + GAP) - GAP) * unit
    )
    room = Box((free - width) / 2, 0, page_width, window.height)
    layout = (header_beside if is_beside else header_above)(room, scene, measure)
    top = layout.header.view.y
    view = Box(room.right, top, width, window.height - top - min(top, TOP * unit))
    return with_panel(layout, scene, measure, view, scene.panel.cards, columns)


def cards_below(window: Box, scene: Scene, measure: Measure, unit: float) -> Layout:
    page = header_above(window, scene, measure)
    height = page.status.view.bottom - page.header.view.y + TOP * unit
    layout = header_above(window._replace(height=height + 1), scene, measure)
    above = layout.status.view
    view = above.band(above.height, window.height - above.bottom - TOP * unit)
    return with_panel(layout, scene, measure, view, scene.panel.cards, 1)


def cards_on_request(window: Box, scene: Scene, measure: Measure) -> Layout:
    """Keep the board's size, and add a button that lays one card after another over it."""
    count = len(scene.panel.cards)
    shown = scene.viewing.more_presses % (count + 1)
    buttons = [paging_button(shown, count), *scene.header.buttons]
    layout = page_in(window, replace(scene, header=replace(scene.header, buttons=buttons)), measure)
    return over_board(layout, scene, measure, [scene.panel.cards[shown - 1]]) if shown else layout


def paging_button(shown: int, count: int) -> Button:
    """Name the button for what it leads to. The cards count from 1, and the board is 0."""
    # Translators: a short button that shows panels of text in the board's place.
    details = gettext("Details")
    # Translators: a short button that brings the board back in place of those panels.
    board = gettext("Board")
    labels = details, *[gettext("More")] * (count - 1), board
    return Button(labels[shown], actions.MORE, other_labels=labels)


def over_board(layout: Layout, scene: Scene, measure: Measure, cards: list[Card]) -> Layout:
    view, header, layout.is_board_covered = layout.board, layout.header.view, True
    if header.bottom <= view.y + 1:
        view = header.band(header.height, view.height)
    elif layout.is_free_under_board:
        view = view._replace(height=layout.status.view.bottom - view.y)
    return with_panel(layout, scene, measure, view, cards, 1)


def with_panel(
    layout: Layout, scene: Scene, measure: Measure, view: Box, cards: list[Card], columns: int
) -> Layout:
    fill = partial(add_cards, cards=cards, count=columns, room=view.height)
    layout.panel = style_of(scene, measure, layout.unit).area("cards", view, fill)
    layout.cards = cards
    return layout


def add_cards(column: Column, cards: Sequence[Card], count: int, room: float) -> None:
    """Add the cards in that many columns. Those that can grow share what is left of the room."""
    with column.split(*[None] * count, gap=GAP) as places:
        heights = [places[0].height_of(card.add_to) + GAP * column.unit for card in cards]
        for place, stack in zip(places, even_stacks(heights, count)):
            spare = max(room - sum(heights[index] for index in stack) + GAP * column.unit, 0)
            for index in stack:
                more = min(spare, cards[index].growth * column.unit)
                place.skip(GAP if index != stack[0] else 0)
                cards[index].add_to(place, more)
                spare -= more


def even_stacks(heights: Sequence[float], count: int) -> list[range]:
    """Split the cards' indices, in order, into that many stacks of the most even height."""
    ways = [
        [range(*ends) for ends in pairwise([0, *cuts, len(heights)])]
        for cuts in combinations(range(1, len(heights)), count - 1)
    ]
    return min(ways, key=lambda way: max(sum(heights[index] for index in each) for each in way))
