"""Going through a game again. The game itself stays as it is."""

from game import Direction, Game
from game.words import Phrase, gettext
from ui.window import actions
from ui.window.actions import Action, Button, Command, GoTo, TryMove
from ui.window.context import Context
from ui.window.modes.analysis import ANALYSE, Analysis, analyse_button
from ui.window.modes.base import GO_BACK, Keys, Mode, Next
from ui.window.variations import Variations
from ui.window.view.cards.card import Card, TimelineCard
from ui.window.view.scene import Scene

FIRST, LAST = Action(key="Home"), Action(key="End")
STRIDES = {Direction.LEFT: -1, Direction.RIGHT: 1, Direction.DOWN: -10, Direction.UP: 10}
SECONDS_A_MOVE = 0.3


def step_buttons() -> tuple[Button, Button]:
    # Translators: these two buttons step by one move.
    return Button(gettext("Previous"), Direction.LEFT), Button(gettext("Next"), Direction.RIGHT)


class Replay(Mode):
    moves_repeat = True
    columns = 1  # of cards
    way_back = Phrase("Back to the replay")

    def __init__(
        self, context: Context, game: Game | None = None, is_over_its_review: bool = False
    ) -> None:
        """Go through this game, or else the open one."""
        super().__init__(context, game and game.practice_copy())
        self.game = self.session.game
        self.length = self.game.moves
        self.variations = Variations(self.game)
        self.allows_replay = game is None  # the window's own G and V are for the open game
        self.is_over_its_review = is_over_its_review
        self.running = False
        self.due = 0.0
        self.go_to(0)

    def keys(self) -> Keys:
        keys: Keys = {
            FIRST: lambda: self.go_to(0),
            LAST: lambda: self.go_to(self.length),
            actions.NEXT: self.toggle,
            ANALYSE: self.analyse,
        }
        if self.is_over_its_review:
            keys[actions.REVIEW] = lambda: GO_BACK
        return keys

    def move(self, direction: Direction) -> None:
        self.running = False
        self.go_to(self.game.moves + STRIDES[direction])

    def handle_input(self, command: Command) -> Next:
        if isinstance(command, TryMove) and self.game.board.can_move(command.direction):
            return self.analyse(command.direction)
        if isinstance(command, GoTo):
            self.running = False
            self.go_to(command.moves)
        return None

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

    def analyse(self, first_move: Direction | None = None) -> Analysis:
        self.running = False
        return Analysis(self, first_move)

    def work_on(self) -> Next:
        """Go on with any work that the cards are waiting for."""
        return None

    def tick(self) -> Next:
        if self.running and self.context.clock() >= self.due:
            self.due = self.context.clock() + SECONDS_A_MOVE
            self.go_to(self.game.moves + 1)
            self.running = self.game.moves < self.length
        return None

    def show(self, scene: Scene) -> None:
        self.show_controls(scene)
        scene.header.tag, scene.header.score = gettext("Replay"), self.game.score
        scene.status.text = gettext(
            "Run the replay, or step through it with the buttons or the arrow keys."
        )
        can_review = self.allows_replay or self.is_over_its_review
        scene.header.tools = [
            Button(gettext("Leave"), actions.CLOSE),
            Button(gettext("Review"), actions.REVIEW, enabled=can_review),
            Button(
                gettext("Pause") if self.running else gettext("Run"), actions.NEXT, primary=True
            ),
        ]
        lines = gettext("Drag the bar to any move."), gettext("Drag the tiles to try another.")
        scene.panel.cards = [*self.cards(), Card(gettext("Replay"), lines, (analyse_button(),))]

    def show_controls(self, scene: Scene) -> None:
        """Let the keys and the wheel step through the game, and a drag try a move."""
        # Translators: a sentence. The keys step through the game's moves.
        scene.header.arrow_keys = gettext("Arrow keys step")
        scene.on_board.wheel = Direction.LEFT, Direction.RIGHT
        scene.on_board.drags_try_moves = True
        scene.panel.columns = self.columns

    def cards(self) -> list[Card]:
        """Make the cards that stay on the analysis board, the timeline first."""
        title = gettext("Move {number} of {length}", number=self.game.moves, length=self.length)
        # Translators: these two buttons go to the game's first and last move.
        steps = Button(gettext("First"), FIRST), *step_buttons(), Button(gettext("Last"), LAST)
        return [TimelineCard(title, (), steps, self.game.moves, self.length)]
