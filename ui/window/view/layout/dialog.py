"""A dialog, in the middle of the window."""

from ui.window.view.buttons import centred_row
from ui.window.view.geometry import Box
from ui.window.view.layout.page import BUTTON, GAP, MARGIN, Layout
from ui.window.view.scene import Dialog

DIALOG, DIALOG_LINE, MENU_ROW = 470, 23, 34
LETTERS_A_LINE = 50


def place_dialog(layout: Layout, window: Box, dialog: Dialog) -> None:
    rows = menu_rows(dialog)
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


def menu_rows(dialog: Dialog) -> int:
    return (len(dialog.items) + 1) // 2


def dialog_line_height(line: str) -> float:
    return (len(line) // LETTERS_A_LINE + 1) * DIALOG_LINE + GAP
