"""Following a game that is played elsewhere: the player places each new tile."""

from game import Board, Direction
from game.block import Cell, Shift
from game.board import Tile
from game.words import Phrase, gettext
from ui.window import actions
from ui.window.actions import Action, Button, CellClick, Command, Digit, Group
from ui.window.analyst import Analyst
from ui.window.context import Context
from ui.window.modes.base import GO_BACK, Keys, Mode
from ui.window.view.cards.card import Card
from ui.window.view.scene import Scene

STOP = Action(Phrase("Stop following"), "F", Group.HELP)


class Follow(Mode):
    is_stored = allows_help = allows_replay = True

    def __init__(self, context: Context) -> None:
        super().__init__(context)
        if self.session.game.kind.has_best_score:  # which it would lose, with its tiles placed
            self.session.open(self.session.game.branch())
        self.analyst = Analyst(context)
        self.shift: Shift[Board] | None = None  # made, and waiting for its tile
        self.cursor: Cell = (0, 0)

    def keys(self) -> Keys:
        keys: Keys = {STOP: lambda: GO_BACK}
        if self.shift:
            return keys | {actions.UNDO: self.drop_shift}
        keys[actions.HINT] = lambda: None  # it is always shown, once a real game's player agrees
        return keys | dict.fromkeys([actions.CONFIRM, actions.NEXT], self.take_advice)

    def take_advice(self) -> None:
        decision = self.analyst.decision(self.session.game.board, timeout=0.1)
        if decision and decision.move and self.analyst.may_advise:
            self.move(decision.move)

    def drop_shift(self) -> None:
        self.shift, self.allows_help, self.types_numbers = None, True, False

    def move(self, direction: Direction) -> None:
        board = self.session.game.board
        if self.shift:
            cells = self.shift.board.empty_cells()
            self.cursor = nearest(cells, self.cursor, direction, board.size)
        elif board.can_move(direction):
            self.shift, self.types_numbers = board.shift(direction), True
            self.allows_help = False  # half a turn is no position
            self.cursor = self.shift.board.empty_cells()[0]
            self.context.animator.start(self.shift.board, self.shift, ())

    def handle_input(self, command: Command) -> None:
        match command:
            case CellClick(cell, up):
                self.place(Tile(cell, 2 if up else 4))
            case Digit("2" | "4" as digit):
                self.place(Tile(self.cursor, int(digit)))

    def place(self, tile: Tile) -> None:
        if self.shift and not self.shift.board[tile.cell]:
            self.session.move(self.shift.direction, tile)
            self.context.animator.start(self.session.game.board, None, (tile.cell,))
            self.drop_shift()

    def tick(self) -> None:
        self.analyst.decision(self.session.game.board)

    def show(self, scene: Scene) -> None:
        board = self.session.game.board
        advice, stop = self.analyst.advice(board), Button(gettext("Stop"), actions.CLOSE)
        scene.status.text = gettext("Following a game that you play elsewhere.")
        if self.shift:
            scene.board, scene.on_board.cursor = self.shift.board, self.cursor
            scene.header.score = self.session.game.score + self.shift.points
            take_back = Button(gettext("Take back"), actions.UNDO)
            ways = (
                gettext("Click its cell for a 2."),
                gettext("Right-click for a 4."),
                gettext("Or use the arrows and type 2 or 4."),
            )
            card = Card(gettext("Where is the new tile?"), ways, (take_back, stop))
        elif advice and advice.move:
            task = gettext("Slide {move} in your other game, then here.", move=advice.move)
            lines = task, gettext("Any other move works too.")
            card = Card(
                gettext("Your move"),
                lines,
                (Button(gettext("Make the move"), actions.CONFIRM, True), stop),
            )
        elif board.is_over:
            review = Button(gettext("Review"), actions.REVIEW, enabled=self.session.game.moves > 0)
            card = Card(gettext("Game over"), (gettext("No moves are left."),), (review, stop))
        else:
            card = Card(
                gettext("Your move"), (gettext("Make it in your other game, then here."),), (stop,)
            )
        scene.panel.cards = [card]
        if not (self.shift or board.is_over):
            self.analyst.show_hint(scene, board)


def nearest(cells: list[Cell], cursor: Cell, direction: Direction, size: int) -> Cell:
    """Return the closest of the cells in the next row or column, that way, that has any."""
    axis, step = 0 if direction.is_vertical else 1, 1 if direction.is_backwards else -1

    def distance(cell: Cell) -> tuple[int, int]:
        lines = (cell[axis] - cursor[axis]) * step % size or size
        return lines, abs(cell[1 - axis] - cursor[1 - axis])

    return min(cells, key=distance)
