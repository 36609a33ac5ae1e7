"""Places a dialog or a menu over the window."""

from collections.abc import Sequence

from ui.window.view.buttons import packed_row
from ui.window.view.geometry import Box
from ui.window.view.layout.page import BUTTON, GAP, MARGIN, Layout
from ui.window.view.scene import Dialog, MenuGroup

WIDTH, HEADER, LINE, MENU_ROW = 500, 44, 23, 34
LETTERS_A_LINE = 52


def place_dialog(layout: Layout, window: Box, dialog: Dialog) -> None:
    columns = menu_columns(dialog)
    body = sum(map(line_height, dialog.lines)) + MENU_ROW * max(map(rows_in, columns))
    height = 2 * MARGIN + HEADER + body + (0 if dialog.groups else BUTTON + GAP)
    fitting = min(window.width / (WIDTH + GAP), window.height / (height + GAP))
    unit = layout.dialog_unit = min(max(layout.unit, 1), fitting)
    spare = window.width - WIDTH * unit, window.height - height * unit
    layout.dialog = window.inset(spare[0] / 2, spare[1] / 2)
    inner = layout.dialog.inset(MARGIN * unit, MARGIN * unit)
    for box, groups in zip(inner.columns([1] * len(columns), GAP * unit), columns):
        row = box.band(HEADER * unit, (MENU_ROW - 3) * unit)
        for group in groups:
            layout.headings.append((row, group.heading))
            for item in group.items:
                layout.dialog_buttons.append((row := row.band(MENU_ROW * unit, row.height), item))
            row = row.band(MENU_ROW * unit, row.height)
    # A menu's one button stands beside its title. A tick box stands apart from the other buttons.
    strip = inner.band(0 if dialog.groups else inner.height - BUTTON * unit, BUTTON * unit)
    ticks = [button for button in dialog.buttons if button.ticked is not None]
    others = [button for button in dialog.buttons if button.ticked is None]
    layout.dialog_buttons += packed_row(strip, ticks, others, unit)


def menu_columns(dialog: Dialog) -> list[Sequence[MenuGroup]]:
    """Split two or more groups, in order, into two columns of the most even height."""
    groups = dialog.groups
    ways: list[list[Sequence[MenuGroup]]] = [
        [groups[:n], groups[n:]] for n in range(1, len(groups))
    ]
    return min(ways, key=lambda columns: max(map(rows_in, columns)), default=[groups])


def rows_in(groups: Sequence[MenuGroup]) -> int:
    return sum(1 + len(group.items) for group in groups)


def line_height(line: str) -> float:
    return (len(line) // LETTERS_A_LINE + 1) * LINE + GAP
