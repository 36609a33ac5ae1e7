"""Everything that a player can ask of the board window."""

from dataclasses import dataclass
from enum import Enum
from typing import NamedTuple

from game import Direction
from game.block import Cell

# Some layouts need AltGr for these keys, have them among the digits, or slide the tiles with them.
ON_EVERY_LAYOUT = {"+": "PgUp", "-": "PgDn", "[": "F2", "]": "F3", "Z": "F4"}


class Group(Enum):
    """A heading in the menu."""

    THIS_GAME = "This game"
    PLAY = "Play or watch"
    LEARN = "Learn"
    WINDOW = "More"
    KEYS = "Keys"
    HELP = "More help"
    BOARDS = "Copy and open"
    SIZES = "A new game"


@dataclass(frozen=True, eq=False)
class Action:
    label: str = ""  # its line in the menu, if it has one
    key: str = ""  # as the menu spells it
    group: Group = Group.THIS_GAME
    is_help: bool = False  # it makes a real game one with help, so the window asks first
    repeats: bool = False  # while its key is held


class Press(NamedTuple):
    """A key. It means whichever action has that key just now."""

    key: str


class Digit(NamedTuple):
    text: str
    arrow: Direction | None = None  # on the keypad, what it means where no number is being typed


class CellClick(NamedTuple):
    """A click or a turn of the wheel on a cell. `up` is the left button, or scrolling up."""

    cell: Cell
    up: bool


class DragBox(NamedTuple):
    """A drag over a picture. Its edges are in the picture's own pixels."""

    edges: tuple[int, int, int, int]  # left, top, right and bottom
    is_done: bool


class GoTo(NamedTuple):
    moves: int


class OpenFile(NamedTuple):
    """A file was dropped on the window."""

    path: str


Command = Direction | Action | Press | Digit | CellClick | DragBox | GoTo | OpenFile


# The actions that several modes share. A mode declares its own in its file.
NEW = Action("New game", "R", Group.KEYS)
HINT = Action("Hint", "N", Group.KEYS, is_help=True)
UNDO = Action("Undo", "U", Group.KEYS, is_help=True, repeats=True)
REDO = Action("Redo", "Ctrl+Y", repeats=True)
BACK = Action("Back to the game before", "B")
REVIEW = Action("Review this game", "V")
REPLAY = Action("Replay this game", "G")
AUTOPLAY = Action("Let the AI play on", "P")
SHOW_ME = Action("Show me why", "X")
ANSWER = Action("Show the answer", "N")
SHARE = Action("Copy the result", "C")
DAILY = Action("Today's game", group=Group.PLAY)
SIZE_MENU = Action("Another board size…", group=Group.PLAY)
EDIT_EMPTY = Action("Set up your own board", "Ctrl+E", Group.PLAY)
WATCH = Action("Watch the AI play", group=Group.PLAY)
HELP = Action("How to play", "F1", Group.LEARN)
LEARN = Action("Lessons", "I", Group.LEARN)
PUZZLES = Action("Puzzles", "Z", Group.LEARN)
DRILLS = Action("Drills", group=Group.LEARN)
HISTORY = Action("History", group=Group.WINDOW)
SETTINGS = Action("Settings", group=Group.WINDOW)
THEME = Action("Light or dark", "T", Group.WINDOW)
RARE_MENU = Action("Everything else…", group=Group.WINDOW)
EVERY_MOVE = Action("Hint after every move", group=Group.HELP)
STEP = Action("One AI move", ".", Group.HELP, is_help=True, repeats=True)
FOLLOW = Action("Follow a game elsewhere", "F", Group.HELP, is_help=True)
EDIT = Action("Edit this board", "E", Group.HELP)
COPY = Action("Copy the position", "Ctrl+C", Group.BOARDS)
COPY_CODE = Action("Copy the board code", "Ctrl+B", Group.BOARDS)
PASTE = Action("Paste a board", "Ctrl+V", Group.BOARDS)
OPEN = Action("Open a picture or file", "Ctrl+O", Group.BOARDS)
FULL_SCREEN = Action("Full screen", "F11", Group.KEYS)

HOME = Action()
NEVER_ASK = Action()  # the tick box in the question about help
SAVE_ELSEWHERE, CLOSE_ANYWAY = Action(), Action()  # in the question about unsaved moves
MENU = Action(key="M")
CONFIRM = Action(key="Enter")
NEXT = Action(key="Space")
CLOSE = Action(key="Esc")
YES = Action(key="Y")
MORE = Action(key="O")  # the next card, in a window too small for them
