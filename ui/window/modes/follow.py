"""Following a game that is played elsewhere: the player places each new tile."""

from game import Board, Direction
from game.block import Cell, Shift
from game.board import Tile
from ui.window.analysis.hints import Adviser
from ui.window.input.commands import Action, Command, Digit, Poke
from ui.window.modes.base import Handlers, Mode
from ui.window.modes.edit import neighbour
from ui.window.session import Table
from ui.window.view.scene import Button, Card, Scene

PLACING = ("Click its cell for a 2.", "Right-click for a 4.", "Or use the arrows and type 2 or 4.")


class Follow(Mode):
    def __init__(self, table: Table) -> None:
        super().__init__(table)
        self.adviser = Adviser(table)
        self.shift: Shift[Board] | None = None  # made, and waiting for its tile
        self.cursor: Cell = (0, 0)

    @property
    def shows_game(self) -> bool:
        return self.shift is None

    def actions(self) -> Handlers:
        handlers: Handlers = dict.fromkeys([Action.CLOSE, Action.FOLLOW], self.request(Action.PLAY))
        if self.shift:
            return handlers | {Action.UNDO: self.take_back}
        return handlers | dict.fromkeys([Action.CONFIRM, Action.NEXT], self.take_advice)

    def take_advice(self) -> None:
        decision = self.adviser.decision(self.table.game.board, patience=0.1)
        if decision and decision.move:
            self.move(decision.move)

    def take_back(self) -> None:
        self.shift = self.table.motion = None

    def move(self, direction: Direction) -> None:
        board = self.table.game.board
        if self.shift:
            self.cursor = neighbour(self.cursor, direction, board.size)
        elif board.can_move(direction):
            self.shift = board.shift(direction)
            self.cursor = self.shift.board.empty_cells()[0]
            self.table.animate(self.shift, ())

    def point(self, command: Command) -> None:
        match command:
            case Poke(cell, up):
                self.place(Tile(cell, 2 if up else 4))
            case Digit("2" | "4" as digit):
                self.place(Tile(self.cursor, int(digit)))

    def place(self, tile: Tile) -> None:
        if self.shift and not self.shift.board[tile.cell]:
            game = self.table.game
            game.win_shown = game.win_shown or self.shift.board.max_tile >= game.goal
            self.table.move(self.shift.direction, tile)
            self.table.animate(None, (tile.cell,))
            self.shift = None

    def tick(self) -> None:
        self.adviser.decision(self.table.game.board)

    def show(self, scene: Scene) -> None:
        board = self.table.game.board
        advice, stop = self.adviser.advice(board), Button("Stop", Action.CLOSE)
        scene.status = "Following a game that you play elsewhere."
        if self.shift:
            scene.board, scene.cursor = self.shift.board, self.cursor
            scene.score += self.shift.points
            card = Card("Where is the new tile?", PLACING, (Button("Take back", Action.UNDO), stop))
        elif advice and advice.move:
            scene.advised = advice.move
            lines = (f"Play {advice.move.value} there, then here.", "Any other move works too.")
            card = Card("Your move", lines, (Button("Make the move", Action.CONFIRM, True), stop))
        else:
            card = Card("Game over" if board.is_over else "Thinking", (), (stop,))
        scene.cards = [self.adviser.card(advice), card]
