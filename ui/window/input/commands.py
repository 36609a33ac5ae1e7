"""All that a player can ask of the board window."""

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
    """`up` is the left button, or the wheel turned away."""

    cell: Cell
    up: bool


class GoTo(NamedTuple):
    moves: int


class OpenFile(NamedTuple):
    """Dropped on the window, or chosen."""

    path: str


Command = Direction | Action | Press | Digit | CellClick | GoTo | OpenFile
