"""Setting up a position of one's own."""

from collections.abc import Callable

from game import Board, Direction
from game.block import CELL_VALUES, Cell
from game.board import SIZES
from ui.window.context import Context
from ui.window.input import actions
from ui.window.input.commands import Action, CellClick, Command, Digit
from ui.window.modes.base import Keys, Mode, Right
from ui.window.modes.cursor import neighbour
from ui.window.modes.follow import Follow
from ui.window.modes.play import Play
from ui.window.view.buttons import Button
from ui.window.view.cards.card import Card
from ui.window.view.scene import Scene

LARGER = Action("Larger board", "]")
SMALLER = Action("Smaller board", "[")
CLEAR = Action("Clear the board", "C")
ERASE = Action(key="Delete")

VALUES = sorted(CELL_VALUES)
INSTRUCTIONS = (
    "Click or scroll up to raise a cell; right-click or scroll down to lower it.",
    "Or type a number, then Space for the next cell.",
)


class Edit(Mode):
    rights = Right.NONE

    def __init__(self, context: Context) -> None:
        super().__init__(context)
        rows = self.session.game.board.rows
        self.board = Board.from_rows([min(tile, VALUES[-1]) for tile in row] for row in rows)
        self.cursor: Cell = (0, 0)
        self.typed = ""

    def keys(self) -> Keys:
        return {
            actions.CONFIRM: lambda: self.finish(Play.with_hint),
            actions.FOLLOW: lambda: self.finish(Follow),
            actions.CLOSE: lambda: Play(self.context),
            actions.NEXT: self.next_cell,
            ERASE: lambda: self.set_cell(self.cursor, 0),
            CLEAR: lambda: self.resize(self.board.size, keep=False),
            LARGER: lambda: self.resize(self.board.size + 1),
            SMALLER: lambda: self.resize(self.board.size - 1),
        }

    def move(self, direction: Direction) -> None:
        self.cursor, self.typed = neighbour(self.cursor, direction, self.board.size), ""

    def point(self, command: Command) -> None:
        if isinstance(command, CellClick):
            place = VALUES.index(self.board[command.cell]) + (1 if command.up else -1)
            self.set_cell(command.cell, VALUES[min(max(place, 0), len(VALUES) - 1)])
        elif isinstance(command, Digit):
            self.type_digit(command.text)

    def type_digit(self, digit: str) -> None:
        """The cell shows the smallest tile that starts with what was typed: 1 is 16, 10 is 1024."""
        for typed in (self.typed + digit, digit):
            matches = [value for value in VALUES if str(value).startswith(typed)]
            if matches:
                self.set_cell(self.cursor, matches[0])
                self.typed = typed
                return

    def set_cell(self, cell: Cell, value: int) -> None:
        self.board, self.cursor, self.typed = self.board.with_value(cell, value), cell, ""

    def next_cell(self) -> None:
        size, (row, column) = self.board.size, self.cursor
        self.cursor, self.typed = divmod((row * size + column + 1) % size**2, size), ""

    def resize(self, size: int, keep: bool = True) -> None:
        if size in SIZES:
            rows = [*self.board.rows, ()] if keep else [()] * size
            self.board = Board.from_rows([*row, *[0] * size][:size] for row in rows[:size])
            self.cursor, self.typed = (0, 0), ""

    def finish(self, then: Callable[[Context], Mode]) -> Mode | None:
        if not self.board.max_tile:
            self.context.notices.tell("Place at least one tile first.")
            return None
        self.context.open_position(self.board)
        return then(self.context)

    def show(self, scene: Scene) -> None:
        scene.board, scene.score, scene.cursor = self.board, 0, self.cursor
        scene.tag, scene.status = "Editor", "Enter plays this board. Esc leaves it."
        sizing = Button("Smaller", SMALLER), Button("Larger", LARGER)
        ways_on = (Button("Follow", actions.FOLLOW),)
        choices = (
            "Play gives a hint on this board.",
            "Follow keeps up with a game that you play elsewhere.",
        )
        scene.buttons = []
        scene.tools = [
            Button("Play", actions.CONFIRM, primary=True),
            Button("Cancel", actions.CLOSE),
        ]
        scene.cards = [
            Card("Your own board", INSTRUCTIONS, (Button("Clear", CLEAR), *sizing), height=165),
            Card("And then", choices, ways_on),
        ]
