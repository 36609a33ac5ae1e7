"""What the controller asks of a mode."""

from collections.abc import Callable
from enum import Flag, auto

from game import Direction, Game
from ui.window.actions import Action, Command
from ui.window.context import Context
from ui.window.view.scene import Dialog, Scene

Keys = dict[Action, Callable[[], "Mode | None"]]


class Right(Flag):
    NONE = 0
    STORED = auto()  # its moves are the player's. Without this, it moves in a copy
    HELP = auto()  # hints, the AI, undo and the editor apply to the board on screen
    REPLAY = auto()  # the player's game can be replayed or reviewed from here
    ALL = STORED | HELP | REPLAY


class Mode:
    """A state of the window, such as playing. Each handler returns the next mode, or None."""

    rights = Right.ALL
    moves_repeat = False  # while a move key is held
    types_numbers = False  # then the keypad gives digits, and not moves
    help: Dialog | None = None  # what F1 shows in place of How to play

    def __init__(self, context: Context, game: Game | None = None) -> None:
        """A mode whose moves are not stored plays in `game`, or else in a copy of the open one."""
        self.context = context
        self.session = context.session
        if Right.STORED not in self.rights:
            self.session = context.unstored_session(game or context.session.game.practice_copy())

    def keys(self) -> Keys:
        """Return the mode's actions just now. They take a key from any of the window's own."""
        return {}

    def move(self, direction: Direction) -> "Mode | None":
        """Handle a move key or a swipe."""
        return None

    def handle_input(self, command: Command) -> "Mode | None":
        """Handle a digit, a click on a cell, or a place on the timeline."""
        return None

    def tick(self) -> "Mode | None":
        """Do what is due. This is called once a frame."""
        return None

    def show(self, scene: Scene) -> None:
        """Add this mode's part to the scene."""
