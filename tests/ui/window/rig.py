"""The board window's controller with no screen, and a clock that moves when told."""

from functools import partial

import pygame

from tests.opponents import QuickJob
from tests.support import wait_for
from ui.window.actions import Press
from ui.window.context import Context
from ui.window.controller import Controller
from ui.window.input.focus import Focus
from ui.window.modes.play import Play
from ui.window.modes.watch import Watch
from ui.window.view.fonts import text_width
from ui.window.view.layout import arrange


def arranged(width, height, scene):
    pygame.font.init()  # which needs no screen
    return arrange(width, height, scene, text_width)


class Rig:
    WINDOW = (1200, 800)

    def __init__(self, store, game, autoplay=None, first=Play):
        self.now, self.clipboard, self.is_full = 0.0, "", False
        self.context = Context(store, game, autoplay, lambda: self.now)
        self.context.reviewer.start = lambda _: None  # it is a process of its own
        self.context.opponents.start = QuickJob
        self.places = []  # in the launcher, which is another
        self.context.way_home.go_to = self.places.append
        self.context.way_home.is_open = lambda: False
        first = partial(Watch, spectating=True) if autoplay else first
        self.controller, self.focus = Controller(self.context, self, first), Focus()

    def click(self, *labels):
        """Press the buttons with these labels, which must be in sight."""
        for label in labels:
            layout = arranged(*self.WINDOW, self.scene)
            placed = layout.buttons
            (box,) = [box for box, button in placed if button.label == label and button.enabled]
            self.controller.handle(layout.command_at(box.centre))
        return self.scene

    def read_clipboard(self):
        return self.clipboard.encode()

    def write_clipboard(self, text):
        self.clipboard = text

    def toggle_full_screen(self):
        self.is_full = not self.is_full

    @property
    def game(self):
        return self.context.session.game

    @property
    def scene(self):
        self.controller.tick()
        return self.controller.scene()

    def do(self, *commands):
        for command in commands:
            self.controller.handle(command)
        return self.scene

    def press(self, *keys):
        """By way of the focus. A key is its name, or a direction."""
        for key in keys:
            given, scene = Press(key) if isinstance(key, str) else key, self.scene
            if command := self.focus.handle(given, scene, arranged(*self.WINDOW, scene)):
                self.controller.handle(command)
        return self.scene

    def play(self, moves):
        """That many legal moves, by hand."""
        for _ in range(moves):
            legal = self.game.board.legal_moves()
            self.do(legal[self.game.moves % len(legal)])
        return self.scene

    def after(self, seconds):
        self.now += seconds
        return self.scene

    def until(self, condition):
        wait_for(lambda: condition(self.scene))
        return self.scene
