"""Where everything goes in a window of any size.

Lengths are in the original's pixels, where the board is 500 wide, times a `unit`.
"""

from ui.window.view.buttons import Button, button_width
from ui.window.view.geometry import Box, arrow_box
from ui.window.view.layout.dialog import place_dialog
from ui.window.view.layout.page import BUTTON, GAP, Layout, page_in
from ui.window.view.layout.panel import with_cards
from ui.window.view.layout.sides import with_sides
from ui.window.view.scene import Scene


def arrange(width: int, height: int, scene: Scene) -> Layout:
    window = Box(0, 0, width, height)
    layout = with_sides(window, scene) if scene.sides else page_in(window, scene)
    if scene.cards:
        layout = with_cards(window, scene, layout)
    if scene.strip and scene.advised:  # it is a hint
        layout.arrows = [(arrow_box(layout.board, scene.board.size, scene.advised), scene.advised)]
    if scene.strip:
        layout.buttons += scene.strip.place_buttons(layout.status, layout.unit)
    elif scene.status_button:
        place_status_button(layout, scene.status_button)
    for box, card in layout.cards:
        layout.buttons += card.place_buttons(box, layout.card_unit)
    if scene.dialog:
        place_dialog(layout, window, scene.dialog)
    return layout


def place_status_button(layout: Layout, button: Button) -> None:
    """Take the button's room from the status: at its right, or below it in a tall one."""
    status, unit = layout.status, layout.unit
    if status.is_tall:
        layout.status = status.band(0, 150 * unit)
        place = status.band(layout.status.height, BUTTON * unit)
    else:
        width = min(button_width(button) * unit, status.width / 2)
        layout.status, box = status.columns([status.width - width, width], GAP * unit)
        place = box.inset(0, (box.height - BUTTON * unit) / 2)
    layout.buttons.append((place, button))
