"""Places the header, the board, the words under it, and a dialog over them."""

from dataclasses import dataclass, field

from ui.window.actions import Command
from ui.window.view.buttons import Placed, button_row, centred_row, packed_row
from ui.window.view.cards.card import Card
from ui.window.view.geometry import NOWHERE, Box, Point
from ui.window.view.scene import Dialog, Scene

BOARD, MARGIN, TOP, GAP, NARROW_GAP = 500, 20, 14, 10, 8
TITLE, BUTTON, STATUS = 56, 36, 66
SIDE, SIDE_HEADER = 270, 2 * TITLE + 2 * BUTTON + 3 * NARROW_GAP  # the header beside the board
SMALLEST_UNIT = 0.6  # in a smaller window the board shrinks and the text does not
SMALLEST_CARD_UNIT = 0.75

PlacedCard = tuple[Box, Card]
DIALOG, DIALOG_LINE, MENU_ROW = 470, 23, 34
LETTERS_A_LINE = 50


@dataclass
class Layout:
    unit: float
    board: Box
    status: Box
    title: Box
    scores: Box
    buttons: Placed
    cards: list[PlacedCard] = field(default_factory=list)
    card_unit: float = 1.0
    hides_cards: bool = False  # behind a button, for want of room
    dialog: Box = NOWHERE
    dialog_unit: float = 1.0
    dialog_buttons: Placed = field(default_factory=list)

    def command_at(self, point: Point) -> Command | None:
        return next((command for box, command in self.targets() if box.contains(point)), None)

    def targets(self) -> list[tuple[Box, Command]]:
        """Return everything that can be clicked."""
        if self.dialog.width:
            return [(box, button.command) for box, button in self.dialog_buttons]
        on_cards = [each for box, card in self.cards for each in card.targets(box, self.card_unit)]
        return [(box, each.command) for box, each in self.buttons if each.enabled] + on_cards


def page_in(room: Box, scene: Scene) -> Layout:
    """Put the header above the board, or beside it if that makes the board clearly larger."""
    above, beside = header_above(room, scene), header_beside(room, scene)
    return beside if beside.board.width > 1.1 * above.board.width else above


def header_above(room: Box, scene: Scene) -> Layout:
    header = TITLE + BUTTON + 2 * NARROW_GAP
    others = TOP + header + STATUS
    unit = min(room.width / (BOARD + 2 * MARGIN), room.height / (others + 100))
    unit = min(unit, max(room.height / (others + BOARD), SMALLEST_UNIT))
    side = min(BOARD * unit, room.height - others * unit)
    top = (room.height - others * unit - side) / 2 + TOP * unit
    page = Box(room.centre[0] - BOARD * unit / 2, top, BOARD * unit, 0)
    title, scores = page.band(0, TITLE * unit).columns([1, 1])
    row = page.band((TITLE + NARROW_GAP) * unit, BUTTON * unit)
    square = Box(room.centre[0] - side / 2, top + header * unit, side, side)
    status = page.band(header * unit + side, STATUS * unit)
    buttons = packed_row(row, scene.tools, scene.buttons, unit)
    return Layout(unit, square, status, title, scores, buttons)


def header_beside(room: Box, scene: Scene, least_height: float = 0) -> Layout:
    """Put the header beside the board, with `least_height` left under it for cards."""
    across, down = SIDE + 3 * MARGIN, GAP + STATUS
    unit = max(min(room.width / (across + BOARD), room.height / (down + BOARD)), SMALLEST_CARD_UNIT)
    unit = min(
        unit, room.height / (SIDE_HEADER + least_height + 2 * TOP), room.width / (across + 150)
    )
    side = min(room.width - across * unit, room.height - down * unit)
    used = max(side + down * unit, (SIDE_HEADER + least_height + 2 * TOP) * unit)
    left, top = (room.width - across * unit - side) / 2, (room.height - used) / 2
    page = Box(left + MARGIN * unit, top + GAP * unit, SIDE * unit, 0)
    title, scores = page.band(0, (TITLE - 6) * unit), page.band(TITLE * unit, TITLE * unit)
    buttons = []
    for index, row in enumerate([scene.buttons, scene.tools]):
        down_to = 2 * TITLE + NARROW_GAP + index * (BUTTON + NARROW_GAP)
        buttons += button_row(page.band(down_to * unit, BUTTON * unit), row, unit)
    square = Box(page.right + MARGIN * unit, page.y, side, side)
    # A small board leaves its words the header's width too, where that is clear of the header.
    status = square.band(side, STATUS * unit)
    if not least_height and side > SIDE_HEADER * unit and side < BOARD * unit:
        status = Box(page.x, status.y, square.right - page.x, status.height)
    return Layout(unit, square, status, title, scores, buttons)


def place_dialog(layout: Layout, window: Box, dialog: Dialog) -> None:
    rows = menu_rows(dialog)
    text = sum(dialog_line_height(line) for line in dialog.lines)
    height = 2 * MARGIN + 44 + text + rows * MENU_ROW + (BUTTON + GAP if dialog.buttons else 0)
    fitting = min(window.width / (DIALOG + GAP), window.height / (height + GAP))
    unit = layout.dialog_unit = min(max(layout.unit, 1), fitting)
    spare = window.width - DIALOG * unit, window.height - height * unit
    layout.dialog = window.inset(spare[0] / 2, spare[1] / 2)
    inner = layout.dialog.inset(MARGIN * unit, MARGIN * unit)
    strip = inner.band(inner.height - BUTTON * unit, BUTTON * unit)
    layout.dialog_buttons = centred_row(strip, dialog.buttons, 120 * unit, GAP * unit)
    for index, item in enumerate(dialog.items):
        row = inner.band((44 + index % rows * MENU_ROW) * unit, (MENU_ROW - 4) * unit)
        layout.dialog_buttons.append((row.columns([1, 1], 6 * unit)[index // rows], item))


def menu_rows(dialog: Dialog) -> int:
    return (len(dialog.items) + 1) // 2


def dialog_line_height(line: str) -> float:
    return (len(line) // LETTERS_A_LINE + 1) * DIALOG_LINE + GAP
