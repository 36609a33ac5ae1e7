"""What the controller asks of a mode, and how a mode says what comes next."""

from collections.abc import Callable
from enum import Enum
from typing import NamedTuple, TypeAlias

from game import Direction, Game
from ui.window.actions import Action, Command
from ui.window.context import Context
from ui.window.view.scene import Dialog, Scene


class Mode:
    """A screen of the window, such as playing or a lesson. The open modes form a stack.

    A handler returns None to stay, a mode to open it over this one, `Instead(mode)` to put it in
    this one's place, or `GO_BACK` to return to the one below. Esc and B go back by themselves.
    """

    is_stored = False  # whether its moves are the player's. If not, it moves in a copy
    allows_help = False  # hints, the AI, undo and the editor apply to the board on screen
    allows_replay = False  # the player's game can be replayed or reviewed from here
    moves_repeat = False  # while a move key is held
    types_numbers = False  # then the keypad gives digits, and not moves
    menu: tuple[Action, ...] = ()  # its own lines that keep their place while they do not work

    def __init__(self, context: Context, game: Game | None = None) -> None:
        """A mode whose moves are not stored plays in `game`, or else in a copy of the open one."""
        self.context = context
        self.session = context.session
        if not self.is_stored:
            self.session = context.unstored_session(game or context.session.game.practice_copy())

    @property
    def games_helped(self) -> list[Game]:
        """The real games that would be marked by help that is asked for here."""
        return self.session.real_games_on_board

    def keys(self) -> "Keys":
        """Return the mode's actions just now. They take a key from any of the window's own."""
        return {}

    def move(self, direction: Direction) -> "Next":
        """Handle a move key or a swipe."""
        return None

    def handle_input(self, command: Command) -> "Next":
        """Handle a digit, a click on a cell, or a place on the timeline."""
        return None

    def tick(self) -> "Next":
        """Do what is due. This is called once a frame."""
        return None

    def show(self, scene: Scene) -> None:
        """Add this mode's part to the scene."""

    def help(self) -> Dialog | None:
        """Return what F1 shows in place of How to play."""
        return None


class Instead(NamedTuple):
    mode: Mode
    depth: int = 1  # how many modes it replaces


class Back(Enum):
    BACK = "back"


GO_BACK = Back.BACK

Next: TypeAlias = Mode | Instead | Back | None
Keys = dict[Action, Callable[[], Next]]
