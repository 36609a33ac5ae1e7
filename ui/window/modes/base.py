"""What the controller asks of a mode."""

from collections.abc import Callable
from enum import Flag, auto

from game import Direction, Game
from ui.window.actions import Action, Command
from ui.window.context import Context
from ui.window.view.dialogs import help_for
from ui.window.view.scene import Dialog, Scene

Keys = dict[Action, Callable[[], "Mode | None"]]


class Right(Flag):
    NONE = 0
    STORED = auto()  # its moves are the player's. Without this, it moves in a copy
    HELP = auto()  # hints, the AI, undo and the editor apply to the board on screen
    REPLAY = auto()  # the player's game can be replayed or reviewed from here
    ALL = STORED | HELP | REPLAY


class Mode:
    """Each of its handlers returns the next mode, or None to stay."""

    rights = Right.ALL
    moves_repeat = False  # while a move key is held

    def __init__(self, context: Context, game: Game | None = None) -> None:
        """A mode that is not stored may bring a `game` of its own."""
        self.context = context
        self.session = context.session
        if Right.STORED not in self.rights:
            self.session = context.unstored_session(game or context.session.game.practice_copy())

    def keys(self) -> Keys:
        """What this mode can do just now. It comes before the window's own."""
        return {}

    def move(self, direction: Direction) -> "Mode | None":
        """A move key or a swipe."""
        return None

    def point(self, command: Command) -> "Mode | None":
        """A digit, a click on a cell, or a place on the timeline."""
        return None

    def tick(self) -> "Mode | None":
        """Called once a frame."""
        return None

    def help(self) -> Dialog:
        return help_for(self.session.game.goal)

    def show(self, scene: Scene) -> None:
        """Add this mode's part to the scene."""
