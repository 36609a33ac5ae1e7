"""Where everything goes in a window of any size.

Lengths are in the original's pixels, where the board is 500 wide, times a `unit`.
"""

from dataclasses import dataclass, field

from ui.window.input.commands import Command
from ui.window.view.box import NOWHERE, Box, Point
from ui.window.view.buttons import Placed, button_row, button_width, centred_row
from ui.window.view.cards.card import Card
from ui.window.view.scene import Dialog, Scene

BOARD, MARGIN, GAP = 500, 20, 10
TITLE, BUTTON, STATUS, CARD, SIDE = 56, 36, 44, 160, 250
SMALLEST_UNIT = 0.6  # in a smaller window the board shrinks and the text does not
DIALOG, DIALOG_LINE, MENU_ROW = 470, 23, 34
LETTERS_A_LINE = 50

PlacedCard = tuple[Box, Card]


@dataclass
class Layout:
    unit: float
    board: Box
    status: Box
    title: Box
    scores: Box
    cards: list[PlacedCard]
    buttons: Placed
    overlay_buttons: Placed = field(default_factory=list)
    dialog: Box = NOWHERE
    dialog_unit: float = 1.0
    dialog_buttons: Placed = field(default_factory=list)

    def command_at(self, point: Point) -> Command | None:
        return next((command for box, command in self.targets() if box.holds(point)), None)

    def targets(self) -> list[tuple[Box, Command]]:
        """All that can be clicked."""
        if self.dialog.width:
            return [(box, button.command) for box, button in self.dialog_buttons]
        on_cards = [each for box, card in self.cards for each in card.targets(box, self.unit)]
        return [(box, each.command) for box, each in self.buttons + self.overlay_buttons] + on_cards


def arrange(width: int, height: int, scene: Scene) -> Layout:
    """The header goes beside the board only if that makes the board clearly larger."""
    above, beside = header_above(width, height, scene), header_beside(width, height, scene)
    layout = beside if beside.board.width > 1.1 * above.board.width else above
    if scene.status_button:
        layout.status, box = layout.status.columns([3, 1], GAP * layout.unit)
        layout.buttons.append((box.inset(0, 6 * layout.unit), scene.status_button))
    for box, card in layout.cards:
        layout.buttons += card.place_buttons(box, layout.unit)
    if scene.overlay:
        unit = max(layout.board.width / BOARD, min(layout.unit, layout.board.width / 300))
        strip = layout.board.band(layout.board.height * 0.742 - 22 * unit, 44 * unit)
        layout.overlay_buttons = centred_row(strip, scene.overlay.buttons, 135 * unit, GAP * unit)
    if scene.dialog:
        place_dialog(layout, Box(0, 0, width, height), scene.dialog)
    return layout


def header_above(width: int, height: int, scene: Scene) -> Layout:
    header = TITLE + GAP + BUTTON + GAP
    others = MARGIN + header + STATUS + (CARD + MARGIN if scene.cards else GAP)
    widest = width / (BOARD + 2 * MARGIN)
    # The board gives up some room for a panel before the text does.
    board = 0.68 * BOARD if scene.cards else BOARD
    unit = min(widest, max(height / (others + board), SMALLEST_UNIT), height / (others + 100))
    side = min(BOARD * unit, height - others * unit)
    top = (height - others * unit - side) / 2 + MARGIN * unit
    page = Box(width / 2 - BOARD * unit / 2, top, BOARD * unit, 0)
    title, scores = page.band(0, TITLE * unit).columns([1, 1])
    strip = page.band((TITLE + GAP) * unit, BUTTON * unit)
    used = min(strip.width, sum(button_width(button) + GAP for button in scene.buttons) * unit)
    buttons = button_row(Box(strip.right - used, strip.y, used, strip.height), scene.buttons, unit)
    status = page.band(header * unit + side, STATUS * unit)
    cards = status.band(status.height, CARD * unit).columns([1] * len(scene.cards), GAP * unit)
    square = Box(width / 2 - side / 2, top + header * unit, side, side)
    return Layout(unit, square, status, title, scores, list(zip(cards, scene.cards)), buttons)


def header_beside(width: int, height: int, scene: Scene) -> Layout:
    rows = [scene.buttons]
    if len(scene.buttons) > 3 or sum(map(button_width, scene.buttons)) > 1.1 * SIDE:
        rows = [scene.buttons[:-2], scene.buttons[-2:]]
    column = 2 * TITLE + len(rows) * (BUTTON + GAP) + len(scene.cards) * (CARD + GAP)
    across, down = SIDE + 3 * MARGIN, MARGIN + STATUS
    unit = max(min(width / (across + BOARD), height / (down + BOARD)), 1.2 * SMALLEST_UNIT)
    unit = min(unit, height / (column + 2 * MARGIN), width / (across + 150))
    side = min(width - across * unit, height - down * unit)
    left = (width - across * unit - side) / 2 + MARGIN * unit
    top = (height - max(side + down * unit, (column + 2 * MARGIN) * unit)) / 2 + MARGIN * unit
    page = Box(left, top, SIDE * unit, 0)
    title, scores = page.band(0, (TITLE - 6) * unit), page.band(TITLE * unit, TITLE * unit)
    buttons, cards, below = [], [], 2 * TITLE + GAP
    for row in rows:
        buttons += button_row(page.band(below * unit, BUTTON * unit), row, unit)
        below += BUTTON + GAP
    for _ in scene.cards:
        cards.append(page.band(below * unit, CARD * unit))
        below += CARD + GAP
    square = Box(page.right + MARGIN * unit, top, side, side)
    return Layout(
        unit,
        square,
        square.band(side, STATUS * unit),
        title,
        scores,
        list(zip(cards, scene.cards)),
        buttons,
    )


def place_dialog(layout: Layout, window: Box, dialog: Dialog) -> None:
    rows = (len(dialog.items) + 1) // 2
    text = sum(dialog_line_height(line) for line in dialog.lines)
    height = 2 * MARGIN + 44 + text + rows * MENU_ROW + (BUTTON + GAP) * bool(dialog.buttons)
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


def dialog_line_height(line: str) -> float:
    return (len(line) // LETTERS_A_LINE + 1) * DIALOG_LINE + GAP
