"""From a key to a command, on any keyboard layout."""

from typing import NamedTuple

from game import Direction
from ui.window.input.commands import Command, Digit, Press

LEFT, RIGHT, UP, DOWN = Direction

BY_PLACE = {"a": LEFT, "d": RIGHT, "w": UP, "s": DOWN}
BY_NAME = {"h": LEFT, "l": RIGHT, "k": UP, "j": DOWN, **{move.value: move for move in Direction}}
SYMBOLS = ("?", "+", "=", "-", ".")  # these go by what is typed, since layouts move them about
SAME_AS = {"?": "F1", "=": "+", "Tab": "Space", "Backspace": "Delete", "Ctrl+Z": "U"}


class Key(NamedTuple):
    name: str  # what the layout calls it: "r", "к", "left"
    place: str = ""  # the letter that a US keyboard has there
    text: str = ""  # what it types
    control: bool = False  # or Cmd
    alt: bool = False
    shift: bool = False


def command_for(key: Key) -> Command | None:
    name = key.name.lower()
    if key.place and not is_latin(name):
        name = key.place
    if key.alt or not (name or key.text):
        return None
    if key.control:
        return press("Ctrl+Y" if name == "z" and key.shift else f"Ctrl+{name}")
    if key.place in BY_PLACE:
        return BY_PLACE[key.place]
    if key.text.isascii() and key.text.isdigit():
        return Digit(key.text)
    return press(key.text) if key.text in SYMBOLS else BY_NAME.get(name) or press(name)


def press(name: str) -> Press:
    return Press(SAME_AS.get(name.title(), name.title()))


def is_latin(name: str) -> bool:
    return name.isascii() and name != ""
