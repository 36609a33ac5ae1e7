"""Everything that a player can ask of the board window."""

from dataclasses import dataclass
from typing import NamedTuple

from game import Direction
from game.block import Cell


@dataclass(frozen=True, eq=False)
class Action:
    label: str = ""  # its line in the menu, if it has one
    key: str = ""  # as the menu spells it
    is_help: bool = False  # so a real game asks first
    repeats: bool = False  # while its key is held


class Press(NamedTuple):
    """A key. It means whichever action has that key just now."""

    key: str


class Digit(NamedTuple):
    text: str


class CellClick(NamedTuple):
    """A click or a turn of the wheel on a cell. `up` is the left button, or scrolling up."""

    cell: Cell
    up: bool


class GoTo(NamedTuple):
    moves: int


class OpenFile(NamedTuple):
    """A file was dropped on the window."""

    path: str


Command = Direction | Action | Press | Digit | CellClick | GoTo | OpenFile


# The actions that several modes share. A mode declares its own in its file.
NEW = Action("New game", "R")
BACK = Action("Back to the game before", "B")
HINT = Action("Hint", "N", is_help=True)
AUTOPLAY = Action("AI plays on, or pauses", "P", is_help=True)
STEP = Action("One AI move", ".", is_help=True, repeats=True)
UNDO = Action("Undo", "U", is_help=True, repeats=True)
REDO = Action("Redo", "Ctrl+Y", repeats=True)
EDIT = Action("Edit the board", "E")
EDIT_EMPTY = Action("Set up an empty board", "Ctrl+E")
FOLLOW = Action("Follow a game elsewhere", "F", is_help=True)
COPY = Action("Copy the position", "Ctrl+C")
COPY_CODE = Action("Copy the board code", "Ctrl+B")
SHARE = Action("Copy the result", "C")
PASTE = Action("Paste a board", "Ctrl+V")
OPEN = Action("Open a picture or file", "Ctrl+O")
REPLAY = Action("Replay this game", "G")
REVIEW = Action("Review this game", "V")
LEARN = Action("Lessons", "I")
PUZZLES = Action("Puzzles", "Z")
THEME = Action("Light or dark", "T")
FULL_SCREEN = Action("Full screen", "F11")
HELP = Action("Help", "F1")

MENU = Action(key="M")
CONFIRM = Action(key="Enter")
NEXT = Action(key="Space")
CLOSE = Action(key="Esc")
YES = Action(key="Y")
MORE = Action(key="O")  # the next card, in a window too small for them
