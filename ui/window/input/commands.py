"""All that a player can ask of the board window."""

from enum import Enum
from typing import NamedTuple

from game import Direction
from game.block import Cell


class Action(Enum):
    """Each with its line in the menu and its key. One with no line is not listed."""

    NEW = "New game", "R"
    BACK = "Back to the game before", "B"
    HINT = "Hint", "N"
    AUTOPLAY = "AI plays on, or pauses", "P"
    STEP = "One AI move", "."
    FASTER = "Faster", "+"
    SLOWER = "Slower", "-"
    UNDO = "Undo", "U"
    REDO = "Redo", "Ctrl+Y"
    EDIT = "Edit the board", "E"
    LARGER = "Larger board", "]"
    SMALLER = "Smaller board", "["
    CLEAR = "Clear the board", "C"
    FOLLOW = "Follow a game elsewhere", "F"
    COPY = "Copy the position", "Ctrl+C"
    PASTE = "Paste a position", "Ctrl+V"
    REPLAY = "Replay this game", "G"
    REVIEW = "Review this game", "V"
    THEME = "Light or dark", "T"
    FULL_SCREEN = "Full screen", "F11"
    HELP = "Help", "F1"

    MENU = "", "M"
    CONFIRM = "", "Enter"
    NEXT = "", "Space"
    CLOSE = "", "Esc"
    YES = "", "Y"
    ERASE = "", "Delete"
    FIRST = "", "Home"
    LAST = "", "End"
    AGAIN = "", "again"  # these two have no key
    PLAY = "", "play"

    def __init__(self, label: str, key: str) -> None:
        self.label, self.key = label, key


class Digit(NamedTuple):
    text: str


class Poke(NamedTuple):
    """A click or scroll on a cell. `up` is the left button, or the wheel turned away."""

    cell: Cell
    up: bool


class GoTo(NamedTuple):
    moves: int


Command = Direction | Action | Digit | Poke | GoTo
