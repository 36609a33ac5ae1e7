"""Going through a game again. The game itself stays as it is."""

from game import Direction, Game
from ui.window import actions
from ui.window.actions import Action, Command, GoTo
from ui.window.context import Context
from ui.window.modes.base import Keys, Mode, Right
from ui.window.modes.play import Play
from ui.window.view.buttons import Button
from ui.window.view.cards.card import Card, TimelineCard
from ui.window.view.scene import Scene

FIRST, LAST = Action(key="Home"), Action(key="End")
STRIDES = {Direction.LEFT: -1, Direction.RIGHT: 1, Direction.DOWN: -10, Direction.UP: 10}
SECONDS_A_MOVE = 0.3
STEPPING = (
    Button("First", FIRST),
    Button("Back", Direction.LEFT),
    Button("Next", Direction.RIGHT),
    Button("Last", LAST),
)
PLAY_ON = Button("Play on from here", actions.CONFIRM)


class Replay(Mode):
    rights = Right.REPLAY
    moves_repeat = True

    def __init__(self, context: Context, game: Game | None = None) -> None:
        """Go through this game, or else the open one."""
        super().__init__(context, game and game.practice_copy())
        self.game = self.session.game
        self.length = self.game.moves
        self.running = False
        self.due = 0.0
        self.go_to(0)

    def keys(self) -> Keys:
        return {
            FIRST: lambda: self.go_to(0),
            LAST: lambda: self.go_to(self.length),
            actions.NEXT: self.toggle,
            actions.CONFIRM: self.play_on,
            actions.CLOSE: lambda: Play(self.context),
        }

    def move(self, direction: Direction) -> None:
        self.running = False
        self.go_to(self.game.moves + STRIDES[direction])

    def handle_input(self, command: Command) -> None:
        if isinstance(command, GoTo):
            self.running = False
            self.go_to(command.moves)

    def go_to(self, moves: int) -> None:
        moves = min(moves, self.length)
        if moves == self.game.moves + 1:
            self.session.redo()
        elif moves != self.game.moves:
            self.session.seek(moves)

    def toggle(self) -> None:
        self.running = not self.running
        if self.running and self.game.moves == self.length:
            self.go_to(0)

    def play_on(self) -> Mode:
        self.running = False
        return self.play_on_from(self.game)

    def play_on_from(self, game: Game) -> Play:
        """Start a practice game from that game's position. Back then returns here."""
        message = f"Playing on from move {game.moves:,}, as practice."
        self.context.session.open_branch(game, message, self)
        return Play(self.context)

    def tick(self) -> Mode | None:
        if self.running and self.context.clock() >= self.due:
            self.due = self.context.clock() + SECONDS_A_MOVE
            self.go_to(self.game.moves + 1)
            self.running = self.game.moves < self.length
        return None

    def show(self, scene: Scene) -> None:
        scene.tag, scene.score = "Replay", self.game.score
        scene.status = "Run the replay, or step through it with the buttons or the arrow keys."
        run = Button("Pause" if self.running else "Run", actions.NEXT, primary=True)
        scene.tools = [Button("Leave", actions.CLOSE), Button("Review", actions.REVIEW), run]
        title = f"Move {self.game.moves:,} of {self.length:,}"
        timeline = TimelineCard(title, (), STEPPING, self.game.moves, self.length, height=116)
        lines = ("Drag the bar to any move.", "Playing on starts a practice game.")
        scene.cards = [timeline, Card("Replay", lines, (PLAY_ON,), height=130)]
