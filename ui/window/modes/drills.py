"""A drill: an attempt at a task of many moves, and then its review."""

from functools import partial

from ai import Coach
from ai.coach.advice.decision import Advice
from ai.coach.practice.drills import DRILLS, MOST_MOVES, Drill
from ai.coach.review.story import StoryEvent
from game import Board, Direction, Game
from game.words import Phrase, gettext, ngettext, paragraph
from ui.core.kept.practice import count_attempt, count_pass, record_in
from ui.core.wording.coaching import faults_text, hint_text
from ui.window import actions
from ui.window.actions import Action, Button, Command, TryMove
from ui.window.analyst import show_wait
from ui.window.context import Context
from ui.window.modes.base import Instead, Keys, Mode, Next
from ui.window.modes.demonstration import Demonstration
from ui.window.modes.graded_replay import Findings, GradedReplay
from ui.window.view.cards.card import Card, Choice, ChoicesCard
from ui.window.view.dialogs import learn_help
from ui.window.view.scene import Dialog, Scene

CHOOSE = {drill.name: Action() for drill in DRILLS}
ANOTHER = Action(Phrase("Another board"), "R")
START_AGAIN = Action(Phrase("Start this board again"))
SHOW_HOW = Action(Phrase("Show me how"), "X")
PAUSE = 0.8  # seconds for which the last move is seen, before the review
TO_PASS = Phrase(
    "To pass, finish in time with one inaccuracy at most. A loss by bad luck passes too. "
    "With Hint, Start again or Show me how, it is no pass."
)
HELPED = Phrase("You have had help with this board, so it gives no pass. Another board can.")
PAUSE = 1.0  # seconds with no drag, after which one opens the analysis board


class Drills(Mode):
    menu = (SHOW_HOW, ANOTHER, START_AGAIN)

    def __init__(
        self, context: Context, drill: Drill | None = None, again: Game | None = None
    ) -> None:
        """Start an attempt at the drill, or at the first that has not been passed.

        To start an attempt `again` is help, as an undo is: the same moves bring the same tiles.
        """
        super().__init__(context, Game(again.start, again.seed) if again else Game(Board.empty(4)))
        not_passed = (each for each in DRILLS if not record_in(each, context.settings).passes)
        self.drill = drill or next(not_passed, DRILLS[0])
        self.is_ready = self.is_counted = self.is_helped = again is not None
        self.wants_hint = False
        self.hint: Advice | None = None
        self.ended_at: float | None = None

    @property
    def is_open(self) -> bool:
        return self.is_ready and self.ended_at is None

    def help(self) -> Dialog:
        return learn_help()

    def keys(self) -> Keys:
        context, game = self.context, self.session.game
        keys: Keys = {CHOOSE[each.name]: partial(attempt_at, each, context) for each in DRILLS}
        if self.is_open:
            keys |= {actions.HINT: self.ask_for_hint, SHOW_HOW: self.show_how, ANOTHER: self.skip}
        if self.is_open and game.moves:
            keys[START_AGAIN] = partial(attempt_at, self.drill, context, game)
        return keys

    def count(self) -> None:
        """Count the attempt as soon as it is touched, so that its board is never set again."""
        if not self.is_counted:
            count_attempt(self.drill, self.context.settings)
            self.is_counted = True

    def ask_for_hint(self) -> None:
        self.count()
        self.is_helped = self.wants_hint = True

    def show_how(self) -> Mode:
        self.count()
        self.is_helped = True
        return Demonstration(self.context, self.drill, self.session.game)

    def skip(self) -> Instead:
        self.count()
        return attempt_at(self.drill, self.context)

    def move(self, direction: Direction) -> None:
        if self.is_open and self.session.move(direction):
            self.count()
            self.wants_hint, self.hint = False, None
            if self.drill.has_ended(self.session.game):
                self.ended_at = self.context.clock()

    def tick(self) -> Next:
        worker, board = self.context.worker, self.session.game.board
        if not self.is_ready:
            attempt = record_in(self.drill, self.context.settings).attempts
            if game := worker.result(self, lambda: self.drill.start(attempt)):
                self.session.open(game)
                self.context.prepare_for(game.board)
                self.is_ready = True
        elif self.wants_hint and not self.hint:
            self.hint = worker.result((self, board), lambda: Coach().choose(board))
        elif self.ended_at is not None and self.context.clock() >= self.ended_at + PAUSE:
            return Instead(DrillReview(self.context, self.session.game, self.drill, self.is_helped))
        return None

    def show(self, scene: Scene) -> None:
        drill, keys = self.drill, self.keys()
        scene.header.tag = gettext("Drill, with help") if self.is_helped else gettext("Drill")
        scene.header.tools = [
            Button(gettext("Leave"), actions.CLOSE),
            Button(gettext("Hint"), actions.HINT, enabled=self.is_open),
            Button(gettext("Start again"), START_AGAIN, enabled=START_AGAIN in keys),
        ]
        self._show_status(scene)
        rule = HELPED if self.is_helped else TO_PASS
        another = Button(gettext("Another board"), ANOTHER, enabled=self.is_open)
        lessons = Button(gettext("Lessons"), actions.LEARN)
        choices = tuple(map(self._choice, DRILLS))
        scene.panel.cards = [
            Card(
                drill.title.translated(), (drill.task.translated(), rule.translated()), (another,)
            ),
            ChoicesCard(gettext("Drills, and attempts passed"), (), (lessons,), choices),
        ]

    def _show_status(self, scene: Scene) -> None:
        left = MOST_MOVES - self.session.game.moves
        moves_left = ngettext("You have {count} move left.", "You have {count} moves left.", left)
        if not self.is_ready:
            show_wait(scene, gettext("Setting up a board."))
        elif not self.is_open:
            scene.status.text = outcome_text(self.drill, self.session.game)
        elif self.hint:
            scene.on_board.advised, scene.status.text = self.hint.move, hint_text(self.hint)
            scene.on_board.mark(self.hint.reason)
        else:
            scene.status.text = paragraph(self.drill.task, moves_left)
        if self.is_open:
            scene.status.button = Button(gettext("Show me how"), SHOW_HOW)

    def _choice(self, drill: Drill) -> Choice:
        state = record_in(drill, self.context.settings).text
        return Choice(drill.title.translated(), CHOOSE[drill.name], state, drill is self.drill)


class DrillReview(GradedReplay):
    allows_replay = False  # G and V would open the player's game, and not this drill
    menu = (*GradedReplay.menu, ANOTHER, START_AGAIN)

    def __init__(self, context: Context, game: Game, drill: Drill, is_helped: bool = False) -> None:
        super().__init__(context, game)
        self.drill, self.is_helped = drill, is_helped
        self.is_good_enough: bool | None = None  # once it has been judged
        self._dragged_at = context.clock()

    def handle_input(self, command: Command) -> Next:
        """Pass over the drags of a player who has not yet seen that the drill is over."""
        if isinstance(command, TryMove) and self.context.clock() - self._dragged_at < PAUSE:
            self._dragged_at = self.context.clock()
            return None
        return super().handle_input(command)

    def keys(self) -> Keys:
        another = partial(attempt_at, self.drill, self.context)
        return super().keys() | {ANOTHER: another, START_AGAIN: partial(another, self.reviewed)}

    def keep(self, findings: Findings) -> None:
        self.is_good_enough = self.drill.is_passed(self.reviewed, findings.verdicts)
        if self.is_good_enough and not self.is_helped:
            count_pass(self.drill, self.context.settings)

    def result(self) -> str:
        outcome = outcome_text(self.drill, self.reviewed)
        if self.is_good_enough is None or not self.findings:
            return outcome
        verdict = Phrase("Passed.") if self.is_good_enough else Phrase("Not passed.")
        if self.is_good_enough and self.is_helped:
            verdict = Phrase("Without help, that would have passed.")
        return paragraph(outcome, verdict, faults_text(self.findings.verdicts))

    def show_end(self, scene: Scene) -> None:
        super().show_end(scene)
        scene.status.text = self.result()
        if not self.unasked:
            scene.status.button = Button(gettext("Another board"), ANOTHER, primary=True)

    def cards(self) -> list[Card]:
        lines = self.result(), (HELPED if self.is_helped else TO_PASS).translated()
        buttons = (
            Button(gettext("Start again"), START_AGAIN),
            Button(gettext("Drill again"), ANOTHER),
        )
        graph, *others = super().cards()
        return [graph, Card(self.drill.title.translated(), lines, buttons), *others]

    def story(self) -> list[StoryEvent]:
        return []  # a drill is too short to have one


def attempt_at(drill: Drill, context: Context, again: Game | None = None) -> Instead:
    return Instead(Drills(context, drill, again))


def outcome_text(drill: Drill, game: Game) -> str:
    if drill.is_done(game.board):
        return ngettext("Done in {count} move!", "Done in {count} moves!", game.moves)
    return gettext("No move is left.") if game.board.is_over else gettext("Your moves are used up.")
