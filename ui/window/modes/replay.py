"""Going through a game again. The game itself stays as it is."""

from game import Direction
from ui.window.input.commands import Action, Command, GoTo
from ui.window.modes.base import Handlers, Mode
from ui.window.session import Table
from ui.window.view.scene import Button, Card, Scene, TimelineCard

STRIDES = {Direction.LEFT: -1, Direction.RIGHT: 1, Direction.DOWN: -10, Direction.UP: 10}
SECONDS_A_MOVE = 0.3
STEPPING = (
    Button("Start", Action.FIRST),
    Button("Back", Direction.LEFT),
    Button("Next", Direction.RIGHT),
    Button("End", Action.LAST),
)


class Replay(Mode):
    def __init__(self, table: Table) -> None:
        super().__init__(table)
        self.length = table.game.moves
        self.game = table.game.practice_copy()
        self.running = False
        self.due = 0.0
        self.go_to(0)

    @property
    def shows_game(self) -> bool:
        return False

    def actions(self) -> Handlers:
        return {
            Action.FIRST: lambda: self.go_to(0),
            Action.LAST: lambda: self.go_to(self.length),
            Action.NEXT: self.toggle,
            Action.CONFIRM: self.play_on,
            Action.CLOSE: self.request(Action.PLAY),
        }

    def move(self, direction: Direction) -> None:
        self.running = False
        self.go_to(self.game.moves + STRIDES[direction])

    def point(self, command: Command) -> None:
        if isinstance(command, GoTo):
            self.running = False
            self.go_to(command.moves)

    def go_to(self, moves: int) -> None:
        moves = min(moves, self.length)
        if moves == self.game.moves + 1 and (turn := self.game.redo()):
            self.table.show_turn(turn)
        elif moves != self.game.moves:
            self.game.seek(moves)
            self.table.motion = None

    def toggle(self) -> None:
        self.running = not self.running
        if self.running and self.game.moves == self.length:
            self.go_to(0)

    def play_on(self) -> None:
        self.game.win_shown = self.game.won
        self.table.open(self.game, f"Playing on from move {self.game.moves:,}, as practice.")
        self.request(Action.PLAY)()

    def tick(self) -> None:
        if self.running and self.table.clock() >= self.due:
            self.due = self.table.clock() + SECONDS_A_MOVE
            self.go_to(self.game.moves + 1)
            self.running = self.game.moves < self.length

    def show(self, scene: Scene) -> None:
        scene.board, scene.score, scene.tag = self.game.board, self.game.score, "Replay"
        scene.status = "Left and right step, up and down leap. Esc leaves."
        scene.buttons = [Button("Play on from here", Action.CONFIRM, primary=True)]
        title = f"Move {self.game.moves:,} of {self.length:,}"
        timeline = TimelineCard(title, (), STEPPING, self.game.moves, self.length)
        run = Button("Pause" if self.running else "Run", Action.NEXT)
        buttons = run, Button("Review", Action.REVIEW), Button("Leave", Action.CLOSE)
        lines = ("Drag the bar to any move.", "Playing on starts a practice game.")
        scene.cards = [timeline, Card("Replay", lines, buttons)]
