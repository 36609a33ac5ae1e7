"""Setting up a position of one's own."""

from typing import TYPE_CHECKING, Self

from game import Board, Direction
from game.block import CELL_VALUES, Cell
from game.board import SIZES
from game.words import ContextPhrase, Phrase, gettext, paragraph
from ui.screenshot import Doubt, Doubts
from ui.window import actions
from ui.window.actions import Action, Button, CellClick, Command, Digit
from ui.window.context import Context
from ui.window.modes.base import Instead, Keys, Mode, Next
from ui.window.modes.follow import Follow
from ui.window.modes.play import Play
from ui.window.view.cards.card import Card, PictureCard
from ui.window.view.scene import Picture, Scene

if TYPE_CHECKING:
    from ui.screenshot.reading import Screenshot

LARGER = Action(Phrase("Larger board"), "]")
SMALLER = Action(Phrase("Smaller board"), "[")
CLEAR = Action(Phrase("Clear the board"), "C")
UNDO = Action(Phrase("Undo"), "U", repeats=True)
TAB = Action(key="Tab")
ERASE = Action(key="Delete")

VALUES = sorted(CELL_VALUES)
LONGEST_NUMBER = 12  # digits


class Edit(Mode):
    moves_repeat = types_numbers = True

    def __init__(
        self,
        context: Context,
        start: "Board | Screenshot | None" = None,
        is_following: bool = False,
    ) -> None:
        """By default it starts from the game's board. With `is_following`, it returns to Follow."""
        super().__init__(context)
        self.is_following = is_following
        self.picture: Picture | None = None
        self.doubtful: Doubts = {}
        start = start or self.session.game.board
        if not isinstance(start, Board):
            self.picture = Picture(start.picture.tobytes(), start.picture.size)
            self.doubtful, start = start.doubtful, start.board
            context.notices.dismiss_message()
        rows = ([min(tile, VALUES[-1]) for tile in row] for row in start.rows)
        self.board = Board.from_rows(rows, self.session.game.board.fours)
        self.cursor: Cell = next(iter(self.doubtful), (0, 0))
        self.earlier: list[tuple[Board, Doubts]] = []  # with its doubtful cells, for undo
        self.typed = ""
        self.error: Phrase | None = None

    @classmethod
    def empty(cls, context: Context) -> Self:
        return cls(context, Board.empty(context.session.game.board.size))

    def keys(self) -> Keys:
        then = actions.FOLLOW if self.is_following else actions.HINT
        return {
            actions.CONFIRM: lambda: self.finish(then),
            actions.FOLLOW: lambda: self.finish(actions.FOLLOW),
            actions.NEXT: self.next_cell,
            TAB: self.next_cell,
            UNDO: self.undo,
            ERASE: lambda: self.set_cell(self.cursor, 0),
            CLEAR: lambda: self.resize(self.board.size, keep=False),
            LARGER: lambda: self.resize(self.board.size + 1),
            SMALLER: lambda: self.resize(self.board.size - 1),
        }

    def move(self, direction: Direction) -> None:
        if self.take_typed():
            self.cursor = neighbour(self.cursor, direction, self.board.size)

    def handle_input(self, command: Command) -> None:
        if isinstance(command, CellClick) and self.take_typed():
            place = VALUES.index(self.board[command.cell]) + (1 if command.up else -1)
            self.set_cell(command.cell, VALUES[min(max(place, 0), len(VALUES) - 1)])
        elif isinstance(command, Digit):
            self.typed, self.error = (self.typed + command.text)[:LONGEST_NUMBER], None

    @property
    def typed_tile(self) -> int | None:
        return int(self.typed) if self.typed and int(self.typed) in CELL_VALUES else None

    def take_typed(self) -> bool:
        """Put the typed number in its cell. Return False if it is no tile."""
        if self.typed_tile is not None:
            self.set_cell(self.cursor, self.typed_tile)
        elif self.typed:
            self.error = Phrase("{typed} is not a tile. Type 2, 4, 8 and so on.", typed=self.typed)
            self.typed = ""
            return False
        self.error = None
        return True

    def set_cell(self, cell: Cell, value: int) -> None:
        self.change_to(self.board.with_value(cell, value), cell)
        self.doubtful = {each: why for each, why in self.doubtful.items() if each != cell}

    def change_to(self, board: Board, cursor: Cell = (0, 0)) -> None:
        self.earlier.append((self.board, self.doubtful))
        if board.size != self.board.size:  # choosing a size settles the doubt about it
            self.doubtful = {
                cell: why
                for cell, why in self.doubtful.items()
                if max(cell) < board.size and why is not Doubt.CUT_OFF
            }
        self.board, self.cursor, self.typed, self.error = board, cursor, "", None

    def undo(self) -> None:
        if self.earlier and not self.typed:
            self.board, self.doubtful = self.earlier.pop()
            self.cursor = self.cursor if max(self.cursor) < self.board.size else (0, 0)
        self.typed, self.error = "", None

    def next_cell(self) -> None:
        size, (row, column) = self.board.size, self.cursor
        if self.take_typed():
            self.cursor = divmod((row * size + column + 1) % size**2, size)

    def resize(self, size: int, keep: bool = True) -> None:
        if size in SIZES and self.take_typed():
            rows = [*self.board.rows, ()] if keep else [()] * size
            resized = ([*row, *[0] * size][:size] for row in rows[:size])
            self.change_to(Board.from_rows(resized, self.board.fours))

    def finish(self, then: Action) -> Next:
        if not self.take_typed():
            return None
        if not self.board.max_tile:
            self.error = Phrase("Place at least one tile first.")
            return None
        self.context.open_position(self.board)
        if self.is_following and then is actions.FOLLOW:
            return Instead(Follow(self.context), 2)
        self.context.next_action = then  # the window asks first, if this is a real game's board
        return Instead(Play(self.context))

    def status(self) -> str:
        if self.typed:
            return gettext("Typing {typed}. Space goes on to the next cell.", typed=self.typed)
        if self.doubtful:
            cell = self.cursor if self.cursor in self.doubtful else next(iter(self.doubtful))
            return paragraph(
                self.doubtful[cell].cause_at(cell), Phrase("Check before you press Enter.")
            )
        return gettext("Enter plays this board. Esc leaves it.")

    def show(self, scene: Scene) -> None:
        scene.board, scene.on_board.cursor = self.board, self.cursor
        if self.typed_tile is not None:
            scene.board = self.board.with_value(self.cursor, self.typed_tile)
        scene.header.tag, scene.status.text = (
            gettext("Editor"),
            paragraph(self.error or self.status()),
        )
        scene.status.is_notice, scene.on_board.marked = bool(self.error), tuple(self.doubtful)
        buttons = (
            Button(gettext("Clear"), CLEAR),
            Button(gettext("Smaller"), SMALLER),
            Button(gettext("Larger"), LARGER),
        )
        scene.on_board.tab_moves_cursor = True
        scene.header.tools = [
            Button(
                ContextPhrase("a button in the editor", "Play").translated(),
                actions.CONFIRM,
                primary=True,
            ),
            Button(gettext("Open…"), actions.OPEN),
            Button(gettext("Cancel"), actions.CLOSE),
        ]
        instructions = (
            gettext("Click or scroll up to raise a cell; right-click or scroll down to lower it."),
            gettext("Or type a number, then Space for the next cell."),
            "" if self.picture else gettext("Or paste or drop a screenshot."),
        )
        next_steps = (
            gettext("Play gives a hint on this board."),
            gettext("Follow keeps up with a game that you play elsewhere."),
        )
        scene.panel.cards = [
            Card(gettext("Your own board"), instructions, buttons),
            # Translators: the button follows a game that is played in another app.
            Card(gettext("And then"), next_steps, (Button(gettext("Follow"), actions.FOLLOW),)),
        ]
        if self.picture:
            rgb, size, _ = self.picture
            picture = PictureCard(gettext("Your picture"), rgb=rgb, size=size, growth=90)
            scene.panel.cards.insert(0, picture)


def neighbour(cell: Cell, direction: Direction, size: int) -> Cell:
    row, column = cell
    step = 1 if direction.is_backwards else -1
    return ((row + step) % size, column) if direction.is_vertical else (row, (column + step) % size)
