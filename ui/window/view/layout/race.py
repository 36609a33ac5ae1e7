"""Places a race: the player's page, and the opponent's board beside the player's."""

from functools import partial
from itertools import product
from typing import NamedTuple

from game.words import number
from ui.window.view.column import Column
from ui.window.view.geometry import Box
from ui.window.view.layout.header import ROW_GAP, add_header
from ui.window.view.layout.page import (
    BOARD,
    GAP,
    MARGIN,
    SIDE,
    TOP,
    Layout,
    header_above,
    header_beside,
    is_better_beside,
    page_of,
    side_by_side,
    size_above,
    size_beside,
    style_of,
    usual_status,
)
from ui.window.view.layout.status import add_status
from ui.window.view.scene import OpponentSide, Scene
from ui.window.view.shapes import Digits
from ui.window.view.text import HEADING, Measure

PAGE_SHARES = (1, 0.8, 0.65)  # of the window's width, which are tried for the player's page
LEAST_OPPONENT = 0.45  # the side of the opponent's board, as a share of the player's
LEAST_TITLE = 140  # the width that the opponent's name needs
LEAST_UNIT = 0.9  # text shrinks no further than this to make room for the opponent
OWN_SHARE = 0.64  # of the width, for the player's board, where one header spans both
OWN_HEIGHT = 0.62  # of the height, for the player's board, where the opponent's is under it


class Split(NamedTuple):
    """A way to share the window's width between the player's page and the opponent."""

    is_header_beside: bool
    page_width: float
    own_side: float
    opponents_side: float


def with_opponent(window: Box, scene: Scene, measure: Measure, opponent: OpponentSide) -> Layout:
    """Keep the usual page where there is room beside it, and else put both boards in its width."""
    splits = splits_of(window, scene)
    if not splits:
        place_both = one_under_the_other if is_better_beside(window, scene) else under_one_header
        return place_both(window, scene, measure, opponent)
    split = max(splits, key=lambda each: each.own_side + each.opponents_side)
    left = (window.width - split.page_width - split.opponents_side - MARGIN) / 2
    room = Box(max(left, 0), 0, split.page_width, window.height)
    layout = (header_beside if split.is_header_beside else header_above)(room, scene, measure)
    top = layout.header.view.y
    place = Box(room.right, top, split.opponents_side, layout.board.bottom - top)
    return place_opponent(layout, scene, measure, opponent, place)


def splits_of(window: Box, scene: Scene) -> list[Split]:
    """Return the splits that leave the text and the opponent's board large enough."""
    least_unit = min(size_above(window, scene)[0], LEAST_UNIT * scene.viewing.zoom)
    splits = []
    for is_beside, share in product((False, True), PAGE_SHARES):
        room = window._replace(width=share * window.width)
        unit, side = (size_beside if is_beside else size_above)(room, scene)
        width = side + (SIDE + 3 * MARGIN) * unit if is_beside else (BOARD + 2 * MARGIN) * unit
        opponents = min(side, window.width - width - MARGIN * unit)
        if unit >= least_unit and opponents >= max(LEAST_OPPONENT * side, LEAST_TITLE * unit):
            splits.append(Split(is_beside, width, side, opponents))
    return splits


def under_one_header(window: Box, scene: Scene, measure: Measure, opponent: OpponentSide) -> Layout:
    unit = size_above(window, scene)[0]
    style, page = style_of(scene, measure, unit), window.inset(MARGIN * unit, TOP * unit / 2)
    header = style.height_of(partial(add_header, header=scene.header), page.width)
    usual = usual_status(window, scene) * unit
    side = max(min(OWN_SHARE * page.width, page.height - header - usual), 1)
    top = page.band(max(page.height - header - side - usual, 0) / 2, header)
    words = style.height_of(partial(add_status, status=scene.status), page.width)
    status = top.band(header + side, min(max(words, usual), page.bottom - top.bottom - side))
    board = Box(page.x, top.bottom, side, side)
    place = Box(board.right + GAP * unit, board.y, page.width - side - GAP * unit, side)
    layout = page_of(style, scene, top, board, status)
    return place_opponent(layout, scene, measure, opponent, place)


def one_under_the_other(
    window: Box, scene: Scene, measure: Measure, opponent: OpponentSide
) -> Layout:
    """Put both boards beside the header, and the opponent's name beside its own."""
    layout = side_by_side(window, scene, measure)
    gap, room, style = GAP * layout.unit, layout.board, style_of(scene, measure, layout.unit)
    status = layout.status.view
    bottom = window.bottom - gap if status.right <= room.x else status.y
    side = min(room.width, OWN_HEIGHT * (bottom - room.y))
    layout.board = Box(room.centre[0] - side / 2, room.y, side, side)
    under = room.band(side + gap, max(bottom - layout.board.bottom - gap, 1))
    small = min(under.height, under.width / 2 - gap)
    layout.opponent = Box(under.x, under.y, small, small)
    title = Box(under.x + small + gap, under.y, under.width - small - gap, under.height)
    layout.panel = style.area("opponent", title, partial(add_title, opponent=opponent))
    return layout


def place_opponent(
    layout: Layout, scene: Scene, measure: Measure, opponent: OpponentSide, place: Box
) -> Layout:
    """Put the opponent's board under its name and score, and as level with the player's as fits."""
    style, fill = style_of(scene, measure, layout.unit), partial(add_title, opponent=opponent)
    widest = min(place.width, layout.board.width)
    side = max(min(widest, place.height - style.height_of(fill, widest)), 1)
    height = min(style.height_of(fill, side), place.height - side)
    layout.opponent = Box(place.x, max(layout.board.y, place.y + height), side, side)
    layout.panel = style.area("opponent", layout.opponent.band(-height, height), fill)
    return layout


def add_title(column: Column, opponent: OpponentSide) -> None:
    unit, theme = column.unit, column.theme
    colour = theme.text if opponent.is_stuck else theme.board
    ink = theme.page if opponent.is_stuck else theme.text_on(colour)
    with column.on_plate(colour, (5, 4)) as plate:
        plate.write(opponent.title, HEADING, ink, align=0.5)
        plate.draw(Digits(number(opponent.score), plate.take(26 * unit), 25 * unit, ink))
    column.skip(ROW_GAP)
