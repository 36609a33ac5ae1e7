"""Turns a key into a command, on any keyboard layout."""

from typing import NamedTuple

from game import Direction
from ui.window.actions import ON_EVERY_LAYOUT, Command, Digit, Press

LEFT, RIGHT, UP, DOWN = Direction

BY_PLACE = {"a": LEFT, "d": RIGHT, "w": UP, "s": DOWN}
BY_NAME = {"h": LEFT, "l": RIGHT, "k": UP, "j": DOWN, **{move.value: move for move in Direction}}
BY_KEYPAD = {"4": LEFT, "6": RIGHT, "8": UP, "2": DOWN}
# The question mark is over these keys on US, French or Czech, German, Spanish and Swedish layouts.
SHIFTED = dict.fromkeys("/,ß'+", "?") | {";": ".", "tab": "shift+tab"}
SAME_AS = {"?": "F1", "=": "+", "Backspace": "Delete", "Ctrl+Z": "U", "Ctrl+F": "F11"}
SAME_AS |= {everywhere.title(): key for key, everywhere in ON_EVERY_LAYOUT.items()}


class Key(NamedTuple):
    name: str  # what the layout calls it: "r", "к", "left"
    place: str = ""  # the letter or digit that a US keyboard has there
    control: bool = False  # or Cmd
    alt: bool = False
    shift: bool = False
    keypad: bool = False


def command_for(key: Key) -> Command | None:
    name = key.name.lower()
    if key.place and not is_latin(name):
        name = key.place
    if key.alt or not name:
        return None
    if key.control:
        return press("Ctrl+Y" if name == "z" and key.shift else f"Ctrl+{name}")
    if key.place in BY_PLACE:
        return BY_PLACE[key.place]
    if key.place.isdigit():
        return Digit(key.place, BY_KEYPAD.get(key.place) if key.keypad else None)
    return BY_NAME.get(name) or press(SHIFTED.get(name, name) if key.shift else name)


def press(name: str) -> Press:
    return Press(SAME_AS.get(name.title(), name.title()))


def is_latin(name: str) -> bool:
    return name.isascii() and name != ""
