"""Where everything goes in a window of any size.

Lengths are in the original's pixels, where the board is 500 wide, times a `unit`.
"""

from ui.window.view.geometry import Box
from ui.window.view.layout.page import GAP, Layout, page_in, place_dialog
from ui.window.view.layout.panel import with_cards
from ui.window.view.scene import Scene


def arrange(width: int, height: int, scene: Scene) -> Layout:
    window = Box(0, 0, width, height)
    layout = page_in(window, scene)
    if scene.cards:
        layout = with_cards(window, scene, layout)
    if scene.status_button and not scene.strip:
        layout.status, box = layout.status.columns([3, 1], GAP * layout.unit)
        place = box.inset(0, (box.height - 32 * layout.unit) / 2)
        layout.buttons.append((place, scene.status_button))
    for box, card in layout.cards:
        layout.buttons += card.place_buttons(box, layout.card_unit)
    if scene.dialog:
        place_dialog(layout, window, scene.dialog)
    return layout
