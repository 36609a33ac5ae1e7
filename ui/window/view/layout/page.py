"""Places the header, the board, and the words under it or beside it."""

from dataclasses import dataclass, field

from ui.window.actions import Command
from ui.window.view.buttons import Placed, button_row, packed_row
from ui.window.view.cards.card import Card
from ui.window.view.geometry import NOWHERE, Box, Point
from ui.window.view.scene import Scene, Side

BOARD, MARGIN, TOP, GAP, NARROW_GAP = 500, 20, 14, 10, 8
TITLE, BUTTON, STATUS = 56, 36, 112
SIDE, SIDE_HEADER = 270, 2 * TITLE + 2 * BUTTON + 3 * NARROW_GAP  # the header beside the board
LOW_STATUS, LOW_WINDOW = 90, 420  # a window that is lower gives its board the room instead
TALL_STATUS = 230  # the least height of the status, where it stands beside the board
SMALLEST_UNIT = 0.6  # in a smaller window the board shrinks and the text does not
SMALLEST_CARD_UNIT = 0.75

PlacedCard = tuple[Box, Card]


@dataclass
class Layout:
    unit: float
    board: Box
    status: Box
    title: Box
    scores: Box
    buttons: Placed
    counters: Box
    cards: list[PlacedCard] = field(default_factory=list)
    card_unit: float = 1.0
    sides: list[tuple[Box, Box, Side]] = field(default_factory=list)  # each title, and its board
    arrows: list[tuple[Box, Command]] = field(default_factory=list)  # that make their move
    hides_cards: bool = False  # behind a button, for want of room
    dialog: Box = NOWHERE
    dialog_unit: float = 1.0
    dialog_buttons: Placed = field(default_factory=list)
    headings: list[tuple[Box, str]] = field(default_factory=list)  # of a menu

    def command_at(self, point: Point) -> Command | None:
        places = self.targets() + ([] if self.dialog.width else self.arrows)
        return next((command for box, command in places if box.contains(point)), None)

    def targets(self) -> list[tuple[Box, Command]]:
        """Return everything that can be clicked, and that Tab visits."""
        if self.dialog.width:
            return [(box, button.command) for box, button in self.dialog_buttons]
        on_cards = [each for box, card in self.cards for each in card.targets(box, self.card_unit)]
        return [(box, each.command) for box, each in self.buttons if each.enabled] + on_cards


def page_in(room: Box, scene: Scene) -> Layout:
    """Put the header above the board, or beside it if that makes the board clearly larger."""
    above, beside = header_above(room, scene), header_beside(room, scene, status_height(room), 0)
    with_status_beside = header_beside(room, scene, GAP, TALL_STATUS)
    if with_status_beside.unit >= 0.99 * beside.unit:
        beside = with_status_beside
    return beside if beside.board.width > 1.1 * above.board.width else above


def status_height(room: Box) -> float:
    return LOW_STATUS if room.height < LOW_WINDOW else STATUS


def least_unit(scene: Scene, usual: float) -> float:
    """Return how far the text may shrink. Where the player has enlarged it, the board gives way."""
    return scene.text_zoom if scene.text_zoom > 1 else usual


def gap_in(row: Box, buttons: Placed, scene: Scene) -> Box:
    """Return the free part of the row that starts with the mode's buttons."""
    left = max([row.x, *(box.right for box, button in buttons if button in scene.tools)])
    right = min([row.right, *(box.x for box, _ in buttons if box.y == row.y and box.x >= left)])
    return Box(left, row.y, right - left, row.height)


def header_above(room: Box, scene: Scene) -> Layout:
    header = TITLE + BUTTON + 2 * NARROW_GAP
    others = TOP + header + status_height(room)
    unit = min(room.width / (BOARD + 2 * MARGIN), room.height / (others + 100))
    unit = min(unit, max(room.height / (others + BOARD), least_unit(scene, SMALLEST_UNIT)))
    side = min(BOARD * unit, room.height - others * unit)
    top = (room.height - others * unit - side) / 2 + TOP * unit
    page = Box(room.centre[0] - BOARD * unit / 2, top, BOARD * unit, 0)
    title, scores = page.band(0, TITLE * unit).columns([1, 1])
    row = page.band((TITLE + NARROW_GAP) * unit, BUTTON * unit)
    square = Box(room.centre[0] - side / 2, top + header * unit, side, side)
    status = page.band(header * unit + side, status_height(room) * unit)
    buttons = packed_row(row, scene.tools, scene.buttons, unit)
    return Layout(unit, square, status, title, scores, buttons, gap_in(row, buttons, scene))


def header_beside(room: Box, scene: Scene, under_board: float, under_header: float) -> Layout:
    """Put the header beside the board, and leave these heights free under each.

    The status goes under the board if it has room there, and otherwise under the header.
    """
    across, down, column = (
        SIDE + 3 * MARGIN,
        GAP + under_board,
        SIDE_HEADER + under_header + 2 * GAP,
    )
    unit = min(room.width / (across + BOARD), room.height / (down + BOARD))
    unit = max(unit, least_unit(scene, SMALLEST_CARD_UNIT))
    unit = min(unit, room.height / column, room.width / (across + 150))
    side = min(room.width - across * unit, room.height - down * unit)
    used = max(side + down * unit, column * unit)
    left, top = (room.width - across * unit - side) / 2, (room.height - used) / 2
    page = Box(left + MARGIN * unit, top + GAP * unit, SIDE * unit, 0)
    title, scores = page.band(0, (TITLE - 6) * unit), page.band(TITLE * unit, TITLE * unit)
    first = page.band((2 * TITLE + NARROW_GAP) * unit, BUTTON * unit)
    second = first.band((BUTTON + NARROW_GAP) * unit, BUTTON * unit)
    buttons = button_row(first, scene.buttons, unit) + packed_row(second, scene.tools, [], unit)
    square = Box(page.right + MARGIN * unit, page.y, side, side)
    status = square.band(side, under_board * unit)
    if under_board < LOW_STATUS:
        status = page.band(SIDE_HEADER * unit, min(used / unit - column + under_header, 300) * unit)
    elif not under_header and SIDE_HEADER * unit < side < BOARD * unit:
        # A small board leaves its words the header's width too, where that is clear of the header.
        status = Box(page.x, status.y, square.right - page.x, status.height)
    return Layout(unit, square, status, title, scores, buttons, gap_in(second, buttons, scene))
