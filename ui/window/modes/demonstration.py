"""Show me how: the coach does a drill's task, and says what each move is for."""

from ai import Coach
from ai.coach.advice.decision import Advice
from ai.coach.practice.drills import Drill, coachs_move
from game import Direction, Game
from game.words import Phrase, PluralPhrase, gettext, paragraph
from ui.core.wording.coaching import hint_text
from ui.window import actions
from ui.window.actions import Action, Button, Command, GoTo
from ui.window.analyst import show_wait
from ui.window.context import Context
from ui.window.modes.base import Keys, Mode
from ui.window.view.cards.card import Card, TimelineCard
from ui.window.view.dialogs import learn_help
from ui.window.view.scene import Dialog, Scene

PREVIOUS, FOLLOWING = Action(), Action()
SECONDS_A_MOVE = 2.0  # so that its sentence can be read


class Demonstration(Mode):
    def __init__(self, context: Context, drill: Drill, attempt: Game) -> None:
        super().__init__(context, attempt.practice_copy())
        self.drill, self.attempt = drill, attempt.practice_copy()  # the worker thread's own
        self.advice: list[Advice] = []  # for each of the coach's moves
        self.first = 0  # how many of the game's moves are the player's
        self.due: float | None = None  # when the next move is made, while it runs

    @property
    def position(self) -> int:
        return self.session.game.moves - self.first if self.advice else 0

    def help(self) -> Dialog:
        return learn_help()

    def keys(self) -> Keys:
        return {
            actions.NEXT: self.run_or_pause,
            PREVIOUS: lambda: self.handle_input(GoTo(self.position - 1)),
            FOLLOWING: lambda: self.handle_input(GoTo(self.position + 1)),
        }

    def move(self, direction: Direction) -> None:
        """Let the player make the coach's move, and no other."""
        if self.position < len(self.advice) and direction is self.advice[self.position].move:
            self.handle_input(GoTo(self.position + 1))

    def handle_input(self, command: Command) -> None:
        if isinstance(command, GoTo) and self.advice:
            self.due = None
            self.go_to(command.moves)

    def go_to(self, position: int) -> None:
        position = max(0, min(position, len(self.advice)))
        if position == self.position + 1:
            self.session.redo()
        elif position != self.position:
            self.session.seek(self.first + position)

    def run_or_pause(self) -> None:
        if self.due is None and self.position == len(self.advice):
            self.go_to(0)
        self.due = self.context.clock() + SECONDS_A_MOVE if self.due is None else None

    def tick(self) -> None:
        now = self.context.clock()
        if not self.advice:
            if found := self.context.worker.result(self, self._work_out):
                game, self.advice = found
                self.first, self.due = game.moves - len(self.advice), now + SECONDS_A_MOVE
                game.seek(self.first)
                self.session.open(game)
        elif self.due is not None and now >= self.due:
            self.go_to(self.position + 1)
            self.due = now + SECONDS_A_MOVE if self.position < len(self.advice) else None

    def _work_out(self) -> tuple[Game, list[Advice]]:
        """Play on from the player's board, or else from the start, where it is sure to work."""
        drill, start = self.drill, self.attempt
        game = drill.played(coachs_move, start)
        if not drill.is_done(game.board):
            game = drill.played(coachs_move, start := Game(start.start, start.seed))
        turns = list(game.turns())[start.moves :]
        return game, [Coach().choose(turn.shift.before) for turn in turns]

    def show(self, scene: Scene) -> None:
        position, length = self.position, len(self.advice)
        # Translators: these two buttons play moves back, as a film.
        run = gettext("Again") if length and position == length else gettext("Run")
        scene.header.tag = gettext("The coach")
        scene.header.tools = [
            Button(gettext("Your turn"), actions.CLOSE, primary=True),
            Button(run if self.due is None else gettext("Pause"), actions.NEXT),
        ]
        scene.panel.cards = [Card(self.drill.title.translated(), self._about())]
        if not length:
            show_wait(scene, gettext("The coach is working it out."))
            return
        if position < length:
            advice = self.advice[position]
            scene.on_board.advised, scene.status.text = advice.move, hint_text(advice)
            scene.on_board.mark(advice.reason)
        else:
            done = PluralPhrase("Done in {count} move!", "Done in {count} moves!", length)
            scene.status.text = paragraph(done, Phrase("Press Your turn to try it yourself."))
        steps = (
            Button(gettext("Previous"), PREVIOUS, enabled=position > 0),
            Button(gettext("Next"), FOLLOWING, enabled=position < length),
        )
        title = gettext("Move {number} of {length}", number=position, length=length)
        scene.panel.cards.append(TimelineCard(title, (), steps, position, length))

    def _about(self) -> tuple[str, str]:
        whence = gettext("The coach plays on from your board. Its moves bring you the same tiles.")
        if self.advice and self.first < self.attempt.moves:
            whence = gettext(
                "From your board even the coach does not finish, so it plays from the start. "
                "To follow it, press Your turn and then Start again."
            )
        return self.drill.task.translated(), whence
