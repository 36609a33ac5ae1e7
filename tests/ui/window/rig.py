"""The board window's controller with no screen, and a clock that moves when told."""

from tests.support import wait_for
from ui.window.controller import Controller
from ui.window.session import Table


class Rig:
    def __init__(self, store, game, pilot=None):
        self.now, self.clipboard, self.is_full = 0.0, "", False
        self.table = Table(store, game, lambda: self.now)
        self.controller = Controller(self.table, self, pilot)

    def read_clipboard(self):
        return self.clipboard

    def write_clipboard(self, text):
        self.clipboard = text

    def toggle_full_screen(self):
        self.is_full = not self.is_full

    @property
    def game(self):
        return self.table.game

    @property
    def scene(self):
        self.controller.tick()
        return self.controller.scene()

    def do(self, *commands):
        for command in commands:
            self.controller.handle(command)
        return self.scene

    def until(self, condition):
        wait_for(lambda: condition(self.scene), 120)
        return self.scene
