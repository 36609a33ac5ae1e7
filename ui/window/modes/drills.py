"""A drill: an attempt at a task of many moves, and then its review."""

from functools import partial

from ai.coach.practice.drills import DRILLS, MOST_MOVES, Drill
from ai.coach.review.story import StoryEvent
from game import Board, Direction, Game
from game.words import Phrase, gettext, ngettext, paragraph
from ui.core.kept.practice import count_attempt, record_in
from ui.core.wording.coaching import faults_text
from ui.window import actions
from ui.window.actions import Action, Button
from ui.window.analyst import show_wait
from ui.window.context import Context
from ui.window.modes.base import Instead, Keys, Mode, Next
from ui.window.modes.graded_replay import Findings, GradedReplay
from ui.window.view.cards.card import Card, Choice, ChoicesCard
from ui.window.view.dialogs import learn_help
from ui.window.view.scene import Dialog, Scene

CHOOSE = {drill.name: Action() for drill in DRILLS}
AGAIN = Action(Phrase("Another attempt"), "R")
PAUSE = 0.8  # seconds for which the last move is seen, before the review
TO_PASS = Phrase(
    "To pass, finish in time with one inaccuracy at most. A loss by bad luck passes too."
)


class Drills(Mode):
    def __init__(self, context: Context, drill: Drill | None = None) -> None:
        """Start an attempt at the drill, or at the first that has not been passed."""
        super().__init__(context, Game(Board.empty(4)))
        self.records = {each.name: record_in(each, context.settings) for each in DRILLS}
        not_passed = (each for each in DRILLS if not self.records[each.name].passes)
        self.drill = drill or next(not_passed, DRILLS[0])
        self.is_ready = False
        self.ended_at: float | None = None

    def help(self) -> Dialog:
        return learn_help()

    def keys(self) -> Keys:
        return {CHOOSE[each.name]: partial(attempt_at, each, self.context) for each in DRILLS}

    def move(self, direction: Direction) -> None:
        is_open = self.is_ready and self.ended_at is None
        if is_open and self.session.move(direction) and self.drill.has_ended(self.session.game):
            self.ended_at = self.context.clock()

    def tick(self) -> Next:
        if not self.is_ready:
            attempt = self.records[self.drill.name].attempts
            if game := self.context.worker.result(self, lambda: self.drill.start(attempt)):
                self.session.open(game)
                self.context.prepare_for(game.board)
                self.is_ready = True
        elif self.ended_at is not None and self.context.clock() >= self.ended_at + PAUSE:
            return Instead(DrillReview(self.context, self.session.game, self.drill))
        return None

    def show(self, scene: Scene) -> None:
        drill, left = self.drill, MOST_MOVES - self.session.game.moves
        scene.header.tag = gettext("Drill")
        scene.header.tools = [Button(gettext("Leave"), actions.CLOSE)]
        moves_left = ngettext("You have {count} move left.", "You have {count} moves left.", left)
        scene.status.text = paragraph(drill.task, moves_left)
        if not self.is_ready:
            show_wait(scene, gettext("Setting up a board."))
        elif self.ended_at is not None:
            scene.status.text = outcome_text(drill, self.session.game)
        lessons = Button(gettext("Lessons"), actions.LEARN)
        choices = tuple(map(self._choice, DRILLS))
        scene.panel.cards = [
            Card(drill.title.translated(), (drill.task.translated(), TO_PASS.translated())),
            ChoicesCard(gettext("Drills, and attempts passed"), (), (lessons,), choices),
        ]

    def _choice(self, drill: Drill) -> Choice:
        attempts, passes = self.records[drill.name]
        state = gettext("{passes} of {attempts}", passes=passes, attempts=attempts)
        title = drill.title.translated()
        return Choice(title, CHOOSE[drill.name], state if attempts else "", drill is self.drill)


class DrillReview(GradedReplay):
    allows_replay = False  # G and V would open the player's game, and not this drill

    def __init__(self, context: Context, game: Game, drill: Drill) -> None:
        super().__init__(context, game)
        self.drill = drill
        self.is_pass: bool | None = None  # once it has been judged

    def keys(self) -> Keys:
        return super().keys() | {AGAIN: partial(attempt_at, self.drill, self.context)}

    def keep(self, findings: Findings) -> None:
        self.is_pass = self.drill.is_passed(self.reviewed, findings.verdicts)
        count_attempt(self.drill, self.is_pass, self.context.settings)

    def result(self) -> str:
        outcome = outcome_text(self.drill, self.reviewed)
        if self.is_pass is None or not self.findings:
            return outcome
        verdict = Phrase("Passed.") if self.is_pass else Phrase("Not passed.")
        return paragraph(outcome, verdict, faults_text(self.findings.verdicts))

    def show_end(self, scene: Scene) -> None:
        super().show_end(scene)
        scene.status.text = self.result()
        if not self.unasked:
            scene.status.button = Button(gettext("Another attempt"), AGAIN, primary=True)

    def cards(self) -> list[Card]:
        lines, again = (self.result(), TO_PASS.translated()), Button(gettext("Drill again"), AGAIN)
        return [*super().cards(), Card(self.drill.title.translated(), lines, (again,))]

    def story(self) -> list[StoryEvent]:
        return []  # a drill is too short to have one


def attempt_at(drill: Drill, context: Context) -> Instead:
    return Instead(Drills(context, drill))


def outcome_text(drill: Drill, game: Game) -> str:
    if drill.is_done(game.board):
        return ngettext("Done in {count} move!", "Done in {count} moves!", game.moves)
    return gettext("No move is left.") if game.board.is_over else gettext("Your moves are used up.")
