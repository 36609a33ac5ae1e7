"""From a key to a command, on any keyboard layout."""

from typing import NamedTuple

from game import Direction
from ui.window.input.commands import Action, Command, Digit

LEFT, RIGHT, UP, DOWN = Direction

BY_PLACE = {"a": LEFT, "d": RIGHT, "w": UP, "s": DOWN}
BY_NAME: dict[str, Command] = {
    **{direction.value: direction for direction in Direction},
    **{"h": LEFT, "l": RIGHT, "k": UP, "j": DOWN},
    **{action.key.lower(): action for action in Action if len(action.key) == 1},
    "f1": Action.HELP,
    "f11": Action.FULL_SCREEN,
    "return": Action.CONFIRM,
    "space": Action.NEXT,
    "tab": Action.NEXT,
    "escape": Action.CLOSE,
    "backspace": Action.ERASE,
    "delete": Action.ERASE,
    "home": Action.FIRST,
    "end": Action.LAST,
}
BY_TEXT = {
    "?": Action.HELP,
    "+": Action.FASTER,
    "=": Action.FASTER,
    "-": Action.SLOWER,
    ".": Action.STEP,
}
WITH_CONTROL = {"z": Action.UNDO, "y": Action.REDO, "c": Action.COPY, "v": Action.PASTE}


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
    if key.alt:
        return None
    if key.control:
        return Action.REDO if name == "z" and key.shift else WITH_CONTROL.get(name)
    if key.place in BY_PLACE:
        return BY_PLACE[key.place]
    if key.text.isascii() and key.text.isdigit():
        return Digit(key.text)
    return BY_TEXT.get(key.text) or BY_NAME.get(name)


def is_latin(name: str) -> bool:
    return name.isascii() and name != ""
