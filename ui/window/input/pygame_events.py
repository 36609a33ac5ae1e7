"""Turns pygame's events into commands."""

import string

import pygame

from ui.window.actions import Command, OpenFile
from ui.window.input.keys import Key, command_for
from ui.window.input.pointer import Pointer

PLACES = {
    **dict(enumerate(string.ascii_lowercase, pygame.KSCAN_A)),
    **dict(enumerate("1234567890", pygame.KSCAN_1)),
    **dict(enumerate("1234567890", pygame.KSCAN_KP_1)),
}
NAMED_KEYS = {
    pygame.K_LEFT: "left",
    pygame.K_RIGHT: "right",
    pygame.K_UP: "up",
    pygame.K_DOWN: "down",
    pygame.K_RETURN: "enter",
    pygame.K_KP_ENTER: "enter",
    pygame.K_SPACE: "space",
    pygame.K_TAB: "tab",
    pygame.K_ESCAPE: "esc",
    pygame.K_BACKSPACE: "backspace",
    pygame.K_DELETE: "delete",
    pygame.K_HOME: "home",
    pygame.K_END: "end",
    pygame.K_KP_PLUS: "+",
    pygame.K_KP_MINUS: "-",
    pygame.K_KP_PERIOD: ".",
    pygame.K_F1: "f1",
    pygame.K_F2: "f2",
    pygame.K_F3: "f3",
    pygame.K_F4: "f4",
    pygame.K_PAGEUP: "pgup",
    pygame.K_PAGEDOWN: "pgdn",
    pygame.K_F11: "f11",
}
FIRST_SECONDS, NEXT_SECONDS = 0.4, 0.05


def command_of(event: pygame.event.Event, pointer: Pointer, density: float) -> Command | None:
    """Return the event's command, if it has one. `density` is pixels per point of the window."""
    if event.type == pygame.KEYDOWN:
        return command_for(key_of(event))
    if event.type == pygame.DROPFILE:
        return OpenFile(event.file)
    if event.type == pygame.MOUSEWHEEL and event.y:
        return pointer.scroll(getattr(event, "precise_y", 0) or event.y)
    if event.type == pygame.WINDOWLEAVE:
        pointer.position = (-1, -1)
    if event.type not in (pygame.MOUSEMOTION, pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP):
        return None
    point = event.pos[0] * density, event.pos[1] * density
    if event.type == pygame.MOUSEMOTION:
        return pointer.move(point)
    is_down = event.type == pygame.MOUSEBUTTONDOWN
    if event.button == pygame.BUTTON_LEFT:
        return pointer.press(point) if is_down else pointer.release(point)
    if event.button == pygame.BUTTON_RIGHT and is_down:
        return pointer.click_cell(point, up=False)
    return None


def key_of(event: pygame.event.Event) -> Key:
    printable = chr(event.key) if 0x20 < event.key < 0xD800 else ""
    return Key(
        NAMED_KEYS.get(event.key, printable),
        PLACES.get(event.scancode, printable if printable.isdecimal() else ""),
        control=bool(event.mod & (pygame.KMOD_CTRL | pygame.KMOD_GUI)),
        alt=bool(event.mod & (pygame.KMOD_ALT | pygame.KMOD_MODE)),
        shift=bool(event.mod & pygame.KMOD_SHIFT),
        keypad=pygame.KSCAN_KP_1 <= event.scancode <= pygame.KSCAN_KP_0,
    )


class HeldKey:
    """Times a held key's repeats. pygame's own look like presses, and would make moves."""

    def __init__(self, key: int, command: Command, now: float) -> None:
        self.key, self.command, self._due = key, command, now + FIRST_SECONDS

    @property
    def is_down(self) -> bool:
        return bool(pygame.key.get_pressed()[self.key])

    def take_repeat(self, now: float) -> bool:
        is_due = now >= self._due
        self._due = now + NEXT_SECONDS if is_due else self._due
        return is_due
