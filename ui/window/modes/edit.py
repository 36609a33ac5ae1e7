"""Setting up a position of one's own."""

from game import Board, Direction
from game.block import LARGEST_GIVEN_TILE, Cell
from game.board import SIZES
from ui.window.input.commands import Action, Command, Digit, Poke
from ui.window.modes.base import Handlers, Mode
from ui.window.session import Table
from ui.window.view.scene import Button, Card, Scene

VALUES = [0, *(1 << exponent for exponent in range(1, LARGEST_GIVEN_TILE.bit_length()))]
INSTRUCTIONS = (
    "Click or scroll up to raise a cell; right-click or scroll down to lower it.",
    "Or type a number, then Space for the next cell.",
)


class Edit(Mode):
    def __init__(self, table: Table) -> None:
        super().__init__(table)
        rows = table.game.board.rows
        self.board = Board.from_rows([min(tile, VALUES[-1]) for tile in row] for row in rows)
        self.cursor: Cell = (0, 0)
        self.typed = ""

    @property
    def shows_game(self) -> bool:
        return False

    def actions(self) -> Handlers:
        return {
            Action.CONFIRM: lambda: self.finish(Action.PLAY, Action.HINT),
            Action.FOLLOW: lambda: self.finish(Action.PLAY, Action.FOLLOW),
            Action.CLOSE: self.request(Action.PLAY),
            Action.NEXT: self.next_cell,
            Action.ERASE: lambda: self.set_cell(self.cursor, 0),
            Action.CLEAR: lambda: self.resize(self.board.size, keep=False),
            Action.LARGER: lambda: self.resize(self.board.size + 1),
            Action.SMALLER: lambda: self.resize(self.board.size - 1),
        }

    def move(self, direction: Direction) -> None:
        self.cursor, self.typed = neighbour(self.cursor, direction, self.board.size), ""

    def point(self, command: Command) -> None:
        if isinstance(command, Poke):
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

    def finish(self, *then: Action) -> None:
        if not self.board.max_tile:
            self.table.notify("Place at least one tile first.")
            return
        self.table.open_position(self.board)
        self.request(*then)()

    def show(self, scene: Scene) -> None:
        scene.board, scene.score, scene.cursor, scene.motion = self.board, 0, self.cursor, None
        scene.tag, scene.status = "Editor", "Enter plays this board. Esc leaves it."
        sizing = Button("Smaller", Action.SMALLER), Button("Larger", Action.LARGER)
        ways_on = (
            Button("Play", Action.CONFIRM, primary=True),
            Button("Follow", Action.FOLLOW),
            Button("Cancel", Action.CLOSE),
        )
        choices = ("Play it here, with a hint.", "Or follow a game that you are playing elsewhere.")
        scene.cards = [
            Card("Your own board", INSTRUCTIONS, (Button("Clear", Action.CLEAR), *sizing)),
            Card("And then", choices, ways_on),
        ]


def neighbour(cell: Cell, direction: Direction, size: int) -> Cell:
    row, column = cell
    step = 1 if direction.is_backwards else -1
    return ((row + step) % size, column) if direction.is_vertical else (row, (column + step) % size)
