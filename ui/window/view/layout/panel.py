"""Places the cards."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import combinations, pairwise, product

from ui.window import actions
from ui.window.view.buttons import Button
from ui.window.view.cards.card import Card
from ui.window.view.geometry import NOWHERE, Box
from ui.window.view.layout.page import (
    GAP,
    MARGIN,
    SIDE_HEADER,
    SMALLEST_CARD_UNIT,
    TOP,
    Layout,
    header_above,
    header_beside,
    page_in,
    status_height,
)
from ui.window.view.scene import Scene

PANEL, NARROWEST_CARD = 310, 240  # the width of a column of cards
LEAST_BOARD_SHARE = 0.7  # of its size with no cards

Stacks = Sequence[Sequence[Card]]


def with_cards(window: Box, scene: Scene, alone: Layout) -> Layout:
    """Place the cards where they shrink the board least, and stay readable."""
    smallest = min(alone.unit, SMALLEST_CARD_UNIT * scene.text_zoom)
    units = [unit for share in (1, 0.9, 0.8, 0.72) if (unit := share * alone.unit) >= smallest]
    choices: list[Layout | None] = [cards_under_header(window, scene)]
    for unit, count in product(units, range(1, len(scene.cards) + 1)):
        stacks = split_into_stacks(scene.cards, count)
        choices.append(cards_right(window, scene, stacks, unit))
        choices.append(cards_below(window, scene, stacks, unit))

    def merit(layout: Layout) -> float:
        is_usual = layout.title.y == layout.scores.y  # the header is above, as in plain play
        text_size = min(layout.unit, layout.card_unit) ** 0.4
        return float(layout.board.width * text_size * (1.15 if is_usual else 1))

    readable = [each for each in choices if each and each.card_unit >= smallest]
    best = max(readable, key=merit, default=None)
    if best and best.board.width >= LEAST_BOARD_SHARE * alone.board.width:
        return best
    return cards_on_request(window, scene)


def cards_right(window: Box, scene: Scene, stacks: Stacks, unit: float) -> Layout | None:
    width = (len(stacks) * (PANEL + GAP) - GAP + MARGIN) * unit
    if tallest(stacks) + 2 * TOP > window.height / unit or width > window.width - 100:
        return None
    layout = page_in(window._replace(width=window.width - width), scene)
    spare = 2 * (min(layout.title.x, layout.board.x) - MARGIN * layout.unit)
    width += min(max(spare, 0), 0.5 * width)  # what the board cannot use, the cards can
    layout = page_in(window._replace(width=window.width - width), scene)
    left = max(layout.status.right, layout.board.right) + MARGIN * layout.unit
    height = max(tallest(stacks) * unit, layout.status.bottom - layout.title.y - TOP * unit)
    top = min(layout.title.y, window.height - TOP * unit - height)
    return place_stacks(layout, Box(left, top, width - MARGIN * unit, height), stacks, unit)


def cards_below(window: Box, scene: Scene, stacks: Stacks, unit: float) -> Layout | None:
    height = (tallest(stacks) + TOP) * unit
    if height > window.height - 100:
        return None
    layout = header_above(window._replace(height=window.height - height), scene)
    if layout.status.width < len(stacks) * NARROWEST_CARD * unit:
        return None
    room = layout.status.band(layout.status.height, height - TOP * unit)
    return place_stacks(layout, room, stacks, unit)


def cards_under_header(window: Box, scene: Scene) -> Layout:
    height = tallest([scene.cards])
    layout = header_beside(window, scene, status_height(window), height)
    column = layout.title.band(SIDE_HEADER * layout.unit, height * layout.unit)
    return place_stacks(layout, column, [scene.cards], layout.unit)


def cards_on_request(window: Box, scene: Scene) -> Layout:
    """Keep the board's size, and add a button that lays one card after another over it."""
    buttons = [Button("More", actions.MORE), *scene.buttons]
    layout = page_in(window, replace(scene, buttons=buttons))
    layout.card_unit, layout.hides_cards = layout.unit, True
    if shown := scene.more_presses % (len(scene.cards) + 1):
        card = scene.cards[shown - 1]
        room = Box(layout.status.x, layout.board.y, layout.status.width, layout.board.height)
        room = room if layout.scores.bottom < layout.board.y else layout.board
        layout.card_unit = min(room.width / PANEL, room.height / card.height, 1.5 * layout.unit)
        layout.cards = [(room, card)]
    elif (flat := scene.cards[0].flat()) and layout.title.y == layout.scores.y:
        layout.cards = [(layout.title._replace(width=2 * layout.title.width), flat)]
        layout.title = layout.scores = NOWHERE
    return layout


def split_into_stacks(cards: Sequence[Card], count: int) -> Stacks:
    """Split the cards, in order, into that many columns of the most even height."""
    ways = [pairwise([0, *cuts, None]) for cuts in combinations(range(1, len(cards)), count - 1)]
    return min(([cards[first:last] for first, last in way] for way in ways), key=tallest)


def tallest(stacks: Stacks) -> float:
    return max(sum(card.height + GAP for card in stack) - GAP for stack in stacks)


def place_stacks(layout: Layout, room: Box, stacks: Stacks, unit: float) -> Layout:
    layout.card_unit = unit
    for column, stack in zip(room.columns([1] * len(stacks), GAP * unit), stacks):
        top, spare = 0.0, max(room.height - tallest([stack]) * unit, 0)
        for card in stack:
            growth = min(spare, card.growth * unit)
            layout.cards.append((column.band(top, card.height * unit + growth), card))
            top, spare = top + (card.height + GAP) * unit + growth, spare - growth
    return layout
