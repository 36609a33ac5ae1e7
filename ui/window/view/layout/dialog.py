"""Places a dialog or a menu over the window."""

import math
from collections.abc import Sequence
from functools import partial

from ui.window.view.buttons import (
    LARGE,
    SMALL,
    add_at_both_ends,
    add_button,
    add_buttons,
    row_width,
)
from ui.window.view.column import Column
from ui.window.view.geometry import Box
from ui.window.view.layout.page import GAP, MARGIN, Layout, least_unit, style_of
from ui.window.view.scene import Dialog, MenuGroup, Scene
from ui.window.view.text import ADVICE, HEADING, Measure

WIDTH, TITLE_SIZE, SMALLEST_UNIT = 500, 27, 0.8
MENU_WIDTH, MENU_HEIGHT = 600, 760  # with its longest last group


def place_dialog(layout: Layout, window: Box, scene: Scene, measure: Measure) -> None:
    if not (dialog := scene.dialog):
        return
    density = scene.viewing.density
    unit = max(layout.unit, min(window.width / (WIDTH + GAP), density), SMALLEST_UNIT * density)
    if dialog.groups:  # beside a large board, it would scroll
        unit = min(unit, max(window.height / MENU_HEIGHT, least_unit(scene, SMALLEST_UNIT)))
    style, margin = style_of(scene, measure, unit), min(MARGIN * unit, window.width / 30)
    wanted = (MENU_WIDTH if dialog.groups else WIDTH) * unit
    room = window.inset(GAP * density / 2, GAP * density / 2)
    width, fill = min(wanted, room.width), partial(add_dialog, dialog=dialog)
    height = min(style.height_of(fill, width - 2 * margin) + 2 * margin, room.height)
    # A menu grows downwards, so that its last group moves no other.
    usual = MENU_HEIGHT * unit if dialog.groups else height
    top = room.y + max(room.height - usual, 0) / 2
    height = min(height, room.bottom - top)
    layout.dialog = Box(room.centre[0] - width / 2, top, width, height)
    layout.dialog_area = style.area("dialog", layout.dialog.inset(margin, margin), fill)


def add_dialog(column: Column, dialog: Dialog) -> None:
    if dialog.groups:
        add_menu(column, dialog)
        return
    column.write(dialog.title, TITLE_SIZE)
    for line in dialog.lines:
        column.skip(GAP)
        column.write(line, HEADING)
    column.skip(1.5 * GAP)
    # A tick box stands apart from the other buttons.
    ticks = [button for button in dialog.buttons if button.ticked is not None]
    add_at_both_ends(column, ticks, [button for button in dialog.buttons if button not in ticks])


def add_menu(column: Column, dialog: Dialog) -> None:
    """Add the title with the menu's own buttons beside it, and then the groups."""
    with column.split(None, row_width(dialog.buttons, column.ruler, LARGE)) as (title, buttons):
        title.write(dialog.title, TITLE_SIZE)
        title.y = max(title.y, buttons.y + LARGE * column.unit)
    is_wide = column.width > 400 * column.unit
    stacks = menu_columns(dialog) if is_wide else [dialog.groups]
    with column.split(*[None] * len(stacks), gap=GAP) as places:
        for place, groups in zip(places, stacks):
            for group in groups:
                add_group(place, group, 1)
    if dialog.last_group.items:
        add_group(column, dialog.last_group, 2 if is_wide else 1)
    add_buttons(buttons, dialog.buttons, LARGE)  # last, so that the arrow keys come to it last


def add_group(column: Column, group: MenuGroup, across: int) -> None:
    """Add the heading, and under it the lines in that many columns."""
    column.skip(GAP)
    column.write(group.heading, ADVICE)
    rows = math.ceil(len(group.items) / across)
    with column.split(*[None] * across, gap=GAP) as places:
        for index, item in enumerate(group.items):
            places[index // rows].skip(3)
            add_button(places[index // rows], item, SMALL)


def menu_columns(dialog: Dialog) -> list[Sequence[MenuGroup]]:
    """Split two or more groups, in order, into two columns of the most even height."""
    groups = dialog.groups
    ways: list[list[Sequence[MenuGroup]]] = [
        [groups[:n], groups[n:]] for n in range(1, len(groups))
    ]
    return min(ways, key=lambda columns: max(map(rows_in, columns)), default=[groups])


def rows_in(groups: Sequence[MenuGroup]) -> int:
    return sum(1 + len(group.items) for group in groups)
