"""Lets the keyboard reach all that can be clicked: Tab moves, and Enter or Space presses."""

from game import Direction
from ui.window.actions import Command, Press
from ui.window.view.layout.dialog import menu_columns
from ui.window.view.layout.page import Layout
from ui.window.view.scene import Scene

TABS: dict[Command, int] = {Press("Tab"): 1, Press("Shift+Tab"): -1}
PAGES: dict[Command, int] = {Press("Ctrl+Down"): 1, Press("Ctrl+Up"): -1}
PRESSES = (Press("Enter"), Press("Space"))


class Focus:
    def __init__(self) -> None:
        self.command: Command | None = None  # the command of the button that has the focus

    def handle(self, command: Command, scene: Scene, layout: Layout) -> Command | None:
        """Move the focus, or return the command that the window is to carry out."""
        if command in PAGES:
            return scroll_a_page(layout, PAGES[command])
        targets = list(dict.fromkeys(each for _, each in layout.targets()))
        if step := steps_in(scene).get(command):
            if self.command in targets:
                self.command = targets[(targets.index(self.command) + step) % len(targets)]
            elif targets:
                self.command = targets[0 if step > 0 else -1]
            return layout.scroll_to_show(self.command)
        if command in PRESSES and self.command in targets:
            pressed, self.command = self.command, None if scene.dialog else self.command
            return pressed
        self.command = None  # or Enter at the win would press a button that was long forgotten
        return command


def scroll_a_page(layout: Layout, way: int) -> Command | None:
    """Scroll down or up. Where two areas scroll, one goes to its end before the other begins."""
    for area in layout.active_areas[::way]:
        if (moved := area.scroll_by(way * 0.8 * area.view.height)).distance != area.scrolled:
            return moved
    return None


def steps_in(scene: Scene) -> dict[Command, int]:
    """Return the keys that move the focus, and how far each moves it."""
    if scene.dialog and scene.dialog.groups:
        rows = sum(item.enabled for group in menu_columns(scene.dialog)[0] for item in group.items)
        left, right, up, down = Direction
        return TABS | {up: -1, down: 1, left: -rows, right: rows}
    if scene.on_board.tab_moves_cursor and not scene.dialog:
        return {Press("Shift+Tab"): -1}
    return TABS
