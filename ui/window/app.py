"""The board window's loop: events in, one frame out if anything changed."""

import itertools
from collections.abc import Callable, Sequence
from dataclasses import replace

import pygame

from ui.core.players.preparing import prepare_in_background, usually_wanted
from ui.core.settings import PLAY_WINDOW, SOUND, STUDY_WINDOW, TEXT_SIZE, WATCH_WINDOW
from ui.window.actions import Command
from ui.window.context import Context
from ui.window.controller import Controller
from ui.window.input.focus import Focus
from ui.window.input.pointer import Pointer
from ui.window.input.pygame_events import HeldKey, command_of
from ui.window.modes.base import Mode
from ui.window.modes.play import Play
from ui.window.sound.speaker import Speaker
from ui.window.view.canvas import Canvas
from ui.window.view.drawing import draw
from ui.window.view.fonts import text_width
from ui.window.view.geometry import Box
from ui.window.view.layout import arrange
from ui.window.view.layout.page import BOARD, GAP, MARGIN, Layout, size_above
from ui.window.view.layout.panel import PANEL
from ui.window.view.scene import Scene
from ui.window.view.screen import Screen

FRAMES_A_SECOND = 60
# With no input, a still window looks for some less often, and skips most frames.
IDLE_AFTER_SECONDS, IDLE_LOOKS_A_SECOND, IDLE_STRIDE = 1.5, 40, 13
SMALLEST_WIDENED = 450  # a smaller window was made so on purpose
EXPOSURES = (pygame.WINDOWEXPOSED, pygame.WINDOWSIZECHANGED, pygame.WINDOWRESTORED)

Size = tuple[int, int]


class App:
    def __init__(self, context: Context, first: Callable[[Context], Mode] = Play) -> None:
        self.context = context
        self.size_settings = PLAY_WINDOW
        if first is not Play:
            self.size_settings = WATCH_WINDOW if context.autoplay.player else STUDY_WINDOW
        width, height = (context.settings[side] for side in self.size_settings)
        self.screen = Screen((width, height), context.settings[TEXT_SIZE] / 100)
        self._has_focus = True
        self.controller = Controller(context, self.screen, first)
        if not context.session.game.moves:
            context.animator.grow(context.session.game.board)
        scene = self.controller.scene()
        self._laid_out: tuple[object, Layout] | None = None  # the last layout, and what it is of
        self.pointer = Pointer(scene, self._arranged(scene))
        self.focus = Focus()
        self.speaker = Speaker()
        self._held: HeldKey | None = None
        self._columns = 0 if first is Play else min(columns_of(scene), 1)  # that it has room for
        self._widened: tuple[Size, Size] | None = None  # from and to
        self._drawn: object = None
        self._drawn_at = self.context.clock()

    def run(self) -> None:
        clock, context = pygame.time.Clock(), self.context
        context.prepare = prepare_in_background
        context.prepare(*usually_wanted(context.settings, context.session.game.board.size))
        try:
            for count in itertools.count():
                events = pygame.event.get()
                is_idle = not events and self.context.clock() - self._drawn_at > IDLE_AFTER_SECONDS
                if not (is_idle and count % IDLE_STRIDE) and not self.frame(events):
                    break
                clock.tick(IDLE_LOOKS_A_SECOND if is_idle else FRAMES_A_SECOND)
        finally:
            self.context.autosave.flush()
            self.context.store.keep_seconds(self.context.session.game)
            self.context.worker.forget()
            self.context.reviewer.stop()
            self.screen.close()
            self.speaker.close()

    def frame(self, events: Sequence[pygame.event.Event]) -> bool:
        """Handle the events, draw if anything changed, and return whether the window is open."""
        for event in events:
            if event.type in (pygame.QUIT, pygame.WINDOWCLOSE):
                self.controller.close()
            if self.controller.is_closed:
                break
            if event.type in (pygame.WINDOWFOCUSGAINED, pygame.WINDOWFOCUSLOST):
                self._has_focus = event.type == pygame.WINDOWFOCUSGAINED
            if event.type in EXPOSURES:
                self._drawn = None
            if command := command_of(event, self.pointer, self.screen.pixels_a_point):
                self._handle(command := self.controller.meaning_of(command))
                is_key = event.type == pygame.KEYDOWN
                self._held = HeldKey(event.key, command, self.context.clock()) if is_key else None
        if self.controller.is_closed:
            self._remember_size()
            return False
        self._repeat_held_key()
        self.controller.tick(self._has_focus)
        self.speaker.play(self.context.cues.take())
        self._draw()
        self.speaker.switch(self.context.settings[SOUND])  # the first frame does not wait for it
        return True

    def _handle(self, given: Command) -> None:
        if command := self.focus.handle(given, self.pointer.scene, self.pointer.layout):
            self.controller.handle(command)
            self._lay_out()  # the next click may be on what this command opened

    def _repeat_held_key(self) -> None:
        if not (self._held and self._held.is_down and self.controller.repeats(self._held.command)):
            self._held = None
        elif self._held.take_repeat(self.context.clock()):
            self._handle(self._held.command)

    def _lay_out(self) -> None:
        scene = self.pointer.scene = self.controller.scene()
        self.pointer.layout = self._arranged(scene)

    def _arranged(self, scene: Scene) -> Layout:
        """Return the layout, which is the last one again during an animation or after a command."""
        size, viewing = self.screen.surface.get_size(), scene.viewing
        viewing = replace(viewing, hovered=None, focused=None, density=self.screen.density)
        scene = replace(scene, viewing=viewing)
        if not self._laid_out or self._laid_out[0] != (scene, size):
            self._laid_out = (scene, size), arrange(*size, scene, text_width)
        return self._laid_out[1]

    def _draw(self) -> None:
        scene = self.controller.scene()
        self.screen.set_text_zoom(scene.viewing.text_zoom)
        scene.viewing.hovered, scene.viewing.focused = self.pointer.hovered, self.focus.command
        picture = scene, self.screen.surface.get_size()
        if columns_of(scene) != self._columns:
            self._make_room(scene)
        if picture != self._drawn or scene.is_moving:
            self.pointer.scene, self.pointer.layout = scene, self._arranged(scene)
            draw(Canvas(self.screen.surface), scene, self.pointer.layout, self.context.clock())
            self.screen.flip()
            self._drawn, self._drawn_at = picture, self.context.clock()

    def _make_room(self, scene: Scene) -> None:
        """Widen the window while cards, or a second board, have no room beside the board."""
        self._columns = columns_of(scene)
        size = own = self._own_size()
        if not self.screen.is_full and min(own) >= SMALLEST_WIDENED:
            unit = size_above(Box(0, 0, *own), Scene(scene.theme, scene.board))[0]
            needed = (BOARD + 2 * MARGIN + self._columns * (PANEL + 2 * GAP)) * unit
            size = max(own[0], round(needed) if self._columns else 0), own[1]
        size = self.screen.resize(size)
        self._widened = (own, size) if size != own else None

    def _own_size(self) -> Size:
        """Return the size that the player last gave the window."""
        size = self.screen.size
        return self._widened[0] if self._widened and self._widened[1] == size else size

    def _remember_size(self) -> None:
        # A size that the screen has forced on the window is not the player's choice.
        if not self.screen.is_full and self._own_size() != self.screen.given_size:
            for side, length in zip(self.size_settings, self._own_size()):
                self.context.settings[side] = length


def columns_of(scene: Scene) -> int:
    needs_room = scene.panel.cards or scene.on_board.sides or scene.opponent
    return scene.panel.columns if needs_room else 0
