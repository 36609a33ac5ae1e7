"""Where everything goes in a window of any size.

Lengths are in the original's pixels, where the board is 500 wide, times a `unit`. The layout is
given a function that measures text. A part is as high as its content, and scrolls if it must.
"""

from ui.window.view.geometry import Box, arrow_box
from ui.window.view.layout.dialog import place_dialog
from ui.window.view.layout.page import Layout, page_in
from ui.window.view.layout.panel import with_cards
from ui.window.view.layout.race import with_opponent
from ui.window.view.layout.sides import with_sides
from ui.window.view.scene import Scene
from ui.window.view.text import Measure


def arrange(width: int, height: int, scene: Scene, measure: Measure) -> Layout:
    window, advised = Box(0, 0, max(width, 1), max(height, 1)), scene.on_board.advised
    place = with_sides if scene.on_board.sides else with_cards if scene.panel.cards else page_in
    if scene.opponent:
        layout = with_opponent(window, scene, measure, scene.opponent)
    else:
        layout = place(window, scene, measure)
    if scene.status.card and advised and not layout.is_board_covered:  # it is a hint
        layout.arrows = [(arrow_box(layout.board, scene.board.size, advised), advised)]
    place_dialog(layout, window, scene, measure)
    return layout
