"""Going through a game again. The game itself stays as it is."""

from game import Direction, Game
from game.words import Phrase, gettext
from ui.window import actions
from ui.window.actions import Action, Button, Command, GoTo
from ui.window.context import Context
from ui.window.modes.base import Keys, Mode, Next
from ui.window.modes.play import Play
from ui.window.view.cards.card import Card, TimelineCard
from ui.window.view.scene import Scene

FIRST, LAST = Action(key="Home"), Action(key="End")
STRIDES = {Direction.LEFT: -1, Direction.RIGHT: 1, Direction.DOWN: -10, Direction.UP: 10}
SECONDS_A_MOVE = 0.3


def play_on_button() -> Button:
    return Button(gettext("Play on from here"), actions.CONFIRM)


def step_buttons() -> tuple[Button, Button]:
    return Button(gettext("Previous"), Direction.LEFT), Button(gettext("Next"), Direction.RIGHT)


class Replay(Mode):
    allows_replay = moves_repeat = True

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
        message = Phrase("Playing on from move {number}, as practice.", number=game.moves)
        self.context.session.open(game.branch(), message)
        return Play(self.context)

    def tick(self) -> Next:
        if self.running and self.context.clock() >= self.due:
            self.due = self.context.clock() + SECONDS_A_MOVE
            self.go_to(self.game.moves + 1)
            self.running = self.game.moves < self.length
        return None

    def show(self, scene: Scene) -> None:
        scene.header.tag, scene.header.score = gettext("Replay"), self.game.score
        scene.status.text = gettext(
            "Run the replay, or step through it with the buttons or the arrow keys."
        )
        scene.header.tools = [
            Button(gettext("Leave"), actions.CLOSE),
            Button(gettext("Review"), actions.REVIEW),
            Button(
                gettext("Pause") if self.running else gettext("Run"), actions.NEXT, primary=True
            ),
        ]
        title = gettext("Move {number} of {length}", number=self.game.moves, length=self.length)
        steps = Button(gettext("First"), FIRST), *step_buttons(), Button(gettext("Last"), LAST)
        lines = gettext("Drag the bar to any move."), gettext("Playing on starts a practice game.")
        scene.panel.cards = [
            TimelineCard(title, (), steps, self.game.moves, self.length),
            Card(gettext("Replay"), lines, (play_on_button(),)),
        ]
