"""Places two boards side by side, or one of them where there is no room for both."""

from dataclasses import replace

from ui.window import actions
from ui.window.view.buttons import Button, packed_row
from ui.window.view.geometry import NOWHERE, Box
from ui.window.view.layout.page import BUTTON, GAP, MARGIN, STATUS, TOP, Layout, page_in
from ui.window.view.scene import Scene

CAPTION = 34
SMALLEST_SIDE = 190  # pixels, below which four digits cannot be read
OTHER = Button("Other", actions.MORE)


def with_sides(window: Box, scene: Scene) -> Layout:
    """Leave out the window's title, which gives the boards its room."""
    unit = page_in(window, replace(scene, sides=())).unit
    page, gap = window.inset(MARGIN * unit, TOP * unit), MARGIN * unit
    others = (BUTTON + GAP + CAPTION + STATUS - TOP) * unit
    side = min((page.width - gap) / 2, page.height - others)
    shown, tools = sorted(scene.sides, key=lambda side: side.is_better), scene.tools
    if side < SMALLEST_SIDE and page.height - others > side:
        side = min(page.width, page.height - others)
        shown, tools = [scene.sides[0]], [*tools, OTHER]
    top = (page.height - others - side) / 2
    buttons = packed_row(page.band(top, BUTTON * unit), tools, scene.buttons, unit)
    width = len(shown) * (side + gap) - gap
    row = page.inset((page.width - width) / 2, 0).band(top + (BUTTON + GAP) * unit, CAPTION * unit)
    titles = row.columns([1] * len(shown), gap)
    sides = [(title, title.band(title.height, side), each) for title, each in zip(titles, shown)]
    status = page.band(sides[0][1].bottom - page.y, (STATUS - TOP) * unit)
    return Layout(unit, sides[0][1], status, NOWHERE, NOWHERE, buttons, NOWHERE, sides=sides)
