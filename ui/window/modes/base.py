"""What the controller asks of a mode."""

from collections.abc import Callable

from game import Direction
from ui.window.input.commands import Action, Command
from ui.window.session import Table
from ui.window.view.scene import Scene

Handlers = dict[Action, Callable[[], object]]


class Mode:
    def __init__(self, table: Table) -> None:
        self.table = table

    @property
    def shows_game(self) -> bool:
        """Whether the board on screen is the table's game, so that hints and undo apply."""
        return True

    def actions(self) -> Handlers:
        """What this mode can do just now. It comes before the controller's own."""
        return {}

    def move(self, direction: Direction) -> None:
        """A move key or a swipe."""

    def point(self, command: Command) -> None:
        """A digit, a click on a cell, or a place on the timeline."""

    def tick(self) -> None:
        """Called once a frame."""

    def show(self, scene: Scene) -> None:
        """Add this mode's part to the scene."""

    def request(self, *commands: Command) -> Callable[[], None]:
        """A handler that passes commands on to the controller."""
        return lambda: self.table.requests.extend(commands)
