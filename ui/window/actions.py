"""Everything that a player can ask of the board window."""

from dataclasses import dataclass
from enum import Enum
from typing import NamedTuple

from game import Direction
from game.block import Cell
from game.board import SIZES
from game.words import Phrase

# Some layouts need AltGr for these keys, have them among the digits, or slide the tiles with them.
ON_EVERY_LAYOUT = {"+": "PgUp", "-": "PgDn", "[": "F2", "]": "F3", "Z": "F4"}


class Group(Enum):
    """A heading in the menu."""

    THIS_GAME = Phrase("This game")
    PLAY = Phrase("Play or watch")
    LEARN = Phrase("Learn")
    WINDOW = Phrase("More")
    KEYS = Phrase("Keys")
    # Translators: a heading in the menu, over more kinds of hint.
    HELP = Phrase("More help")
    BOARDS = Phrase("Copy and open")
    SIZES = Phrase("A new game")


@dataclass(frozen=True, eq=False)
class Action:
    label: Phrase | None = None  # its line in the menu, if it has one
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


class GoToLine(NamedTuple):
    """A click on a line of the analysis board."""

    number: int
    steps: int = -1  # along it. By default it is all of them


class TryMove(NamedTuple):
    """A drag of the tiles, where the arrow keys step through a game."""

    direction: Direction


class OpenFile(NamedTuple):
    """A file was dropped on the window."""

    path: str


class ScrollTo(NamedTuple):
    area: str
    distance: float  # from its top, in pixels


Pointing = CellClick | DragBox | GoTo | GoToLine | TryMove | ScrollTo
Command = Direction | Action | Press | Digit | OpenFile | Pointing


class Button(NamedTuple):
    label: str
    command: Command
    primary: bool = False
    key: str | None = None  # a line of the menu shows its key, which may be none
    enabled: bool = True  # it is greyed and not hidden, or the others would move
    quiet: bool = False  # in the cards' colour
    ticked: bool | None = None  # for a tick box
    other_labels: tuple[str, ...] = ()  # it has room for each, so that it stays in its place


# The actions that several modes share. A mode declares its own in its file.
NEW = Action(Phrase("New game"), "R", Group.KEYS)
HINT = Action(Phrase("Hint"), "N", Group.KEYS, is_help=True)
UNDO = Action(Phrase("Undo"), "U", Group.KEYS, is_help=True, repeats=True)
REDO = Action(Phrase("Redo"), "Ctrl+Y", repeats=True)
BACK = Action(Phrase("Back to where you were"), "B")
TO_GAME = Action(Phrase("Back to the game"))
RETURN = Action(Phrase("Return to the game you left"))
REVIEW = Action(Phrase("Review this game"), "V")
REPLAY = Action(Phrase("Replay this game"), "G")
AUTOPLAY = Action(Phrase("Let the AI play on"), "P")
PAUSE = Action(Phrase("Pause the AI"), "P")
SHOW_ME = Action(Phrase("Show me why"), "X")
ANSWER = Action(Phrase("Show the answer"), "N")
SHARE = Action(Phrase("Copy the result"), "C")
CHALLENGE = Action(Phrase("Copy a challenge"))
RACE = Action(Phrase("Race an AI or a friend"), group=Group.PLAY)
DAILY = Action(Phrase("Today's game"), group=Group.PLAY)
SIZE_MENU = Action(Phrase("Another board size…"), group=Group.PLAY)
EDIT_EMPTY = Action(Phrase("Set up your own board"), "Ctrl+E", Group.PLAY)
WATCH = Action(Phrase("Watch the AI play"), group=Group.PLAY)
HELP = Action(Phrase("How to play"), "F1", Group.LEARN)
LEARN = Action(Phrase("Lessons"), "I", Group.LEARN)
PUZZLES = Action(Phrase("Puzzles"), "Z", Group.LEARN)
DRILLS = Action(Phrase("Drills"), group=Group.LEARN)
HISTORY = Action(Phrase("History"), group=Group.WINDOW)
SETTINGS = Action(Phrase("Settings"), group=Group.WINDOW)
THEME = Action(Phrase("Light or dark"), "T", Group.WINDOW)
RARE_MENU = Action(Phrase("Everything else…"), group=Group.WINDOW)
EVERY_MOVE = Action(Phrase("Hint after every move"), group=Group.HELP)
STEP = Action(Phrase("One AI move"), ".", Group.HELP, is_help=True, repeats=True)
FOLLOW = Action(Phrase("Follow a game elsewhere"), "F", Group.HELP, is_help=True)
EDIT = Action(Phrase("Edit this board"), "E", Group.HELP)
COPY = Action(Phrase("Copy the position"), "Ctrl+C", Group.BOARDS)
COPY_CODE = Action(Phrase("Copy the board code"), "Ctrl+B", Group.BOARDS)
PASTE = Action(Phrase("Paste a board"), "Ctrl+V", Group.BOARDS)
OPEN = Action(Phrase("Open a picture or file"), "Ctrl+O", Group.BOARDS)
FULL_SCREEN = Action(Phrase("Full screen"), "F11", Group.KEYS)
NEW_OF_SIZE = {
    size: Action(Phrase("{size:d}×{size:d}", size=size), group=Group.SIZES) for size in SIZES
}

# The menu always has these lines, in this order. Any other comes after them all.
MENU_LINES = (
    *(REVIEW, REPLAY, AUTOPLAY, REDO, CHALLENGE, BACK),
    *(DAILY, SIZE_MENU, RACE, EDIT_EMPTY, WATCH),
    *(HELP, LEARN, PUZZLES, DRILLS),
    *(HISTORY, SETTINGS, THEME, RARE_MENU),
    *(EVERY_MOVE, STEP, FOLLOW, EDIT),
    *(COPY, COPY_CODE, PASTE, OPEN),
    *(NEW, HINT, UNDO, FULL_SCREEN),
    *NEW_OF_SIZE.values(),
)

HOME = Action()
NEVER_ASK = Action()  # the tick box in the question about help
SAVE_ELSEWHERE, CLOSE_ANYWAY = Action(), Action()  # in the question about unsaved moves
MENU = Action(key="M")
CONFIRM = Action(key="Enter")
NEXT = Action(key="Space")
CLOSE = Action(key="Esc")
YES = Action(key="Y")
MORE = Action(key="O")  # the next card, in a window too small for them
