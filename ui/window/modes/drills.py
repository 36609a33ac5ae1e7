"""A drill: an attempt at a task of many moves, and then its review."""

from collections import Counter
from collections.abc import Callable
from functools import partial

from ai.coach.advice.grades import Grade
from ai.coach.practice.drills import DRILLS, MOST_MOVES, Drill
from game import Board, Direction, Game
from ui.core.kept.practice import count_attempt, record_in
from ui.core.wording.formatting import counted
from ui.window import actions
from ui.window.actions import Action
from ui.window.analyst import show_wait
from ui.window.context import Context
from ui.window.modes.base import Keys, Mode, Right
from ui.window.modes.graded_replay import Findings, GradedReplay
from ui.window.modes.play import Play
from ui.window.view.buttons import Button
from ui.window.view.cards.card import CHOICE_ROW, Card, Choice, ChoicesCard
from ui.window.view.dialogs import LEARN_HELP
from ui.window.view.scene import Scene

CHOOSE = {drill.name: Action() for drill in DRILLS}
AGAIN = Action("Another attempt", "R")
PAUSE = 0.8  # seconds for which the last move is seen, before the review
TO_PASS = "To pass, finish in time with one inaccuracy at most. A loss by bad luck passes too."


class Drills(Mode):
    rights = Right.NONE
    help = LEARN_HELP

    def __init__(self, context: Context, drill: Drill | None = None) -> None:
        """Start an attempt at the drill, or at the first that has not been passed."""
        super().__init__(context, Game(Board.empty(4)))
        self.records = {each.name: record_in(each, context.settings) for each in DRILLS}
        not_passed = (each for each in DRILLS if not self.records[each.name].passes)
        self.drill = drill or next(not_passed, DRILLS[0])
        self.is_ready = False
        self.ended_at: float | None = None

    def keys(self) -> Keys:
        keys: Keys = {CHOOSE[each.name]: partial(Drills, self.context, each) for each in DRILLS}
        return keys | {actions.CLOSE: lambda: Play(self.context)}

    def move(self, direction: Direction) -> None:
        is_open = self.is_ready and self.ended_at is None
        if is_open and self.session.move(direction) and self.drill.has_ended(self.session.game):
            self.ended_at = self.context.clock()

    def tick(self) -> Mode | None:
        if not self.is_ready:
            attempt = self.records[self.drill.name].attempts
            if game := self.context.worker.result(self, lambda: self.drill.start(attempt)):
                self.session.open(game, "")
                self.context.prepare_for(game.board)
                self.is_ready = True
        elif self.ended_at is not None and self.context.clock() >= self.ended_at + PAUSE:
            again = partial(Drills, self.context, self.drill)
            return DrillReview(self.context, self.session.game, self.drill, again)
        return None

    def show(self, scene: Scene) -> None:
        drill, left = self.drill, MOST_MOVES - self.session.game.moves
        scene.tag, scene.tools = "Drill", [Button("Leave", actions.CLOSE)]
        scene.status = f"{drill.task} You have {counted(left, 'move')} left."
        if not self.is_ready:
            show_wait(scene, "Setting up a board.")
        elif self.ended_at is not None:
            scene.status = outcome_text(drill, self.session.game)
        choices = tuple(
            Choice(
                each.title,
                CHOOSE[each.name],
                f"{passes} of {attempts}" if attempts else "",
                each is drill,
            )
            for each in DRILLS
            for attempts, passes in [self.records[each.name]]
        )
        height = 82 + CHOICE_ROW * len(choices)
        scene.cards = [
            Card(drill.title, (drill.task, "", TO_PASS), height=185),
            ChoicesCard(
                "Drills, and attempts passed",
                (),
                (Button("Lessons", actions.LEARN),),
                choices,
                height=height,
            ),
        ]


class DrillReview(GradedReplay):
    def __init__(
        self, context: Context, game: Game, drill: Drill, again: Callable[[], Mode]
    ) -> None:
        super().__init__(context, game)
        self.drill, self.again = drill, again
        self.result = ""

    def keys(self) -> Keys:
        return super().keys() | {AGAIN: self.again}

    def keep(self, findings: Findings) -> None:
        is_pass = self.drill.is_passed(self.reviewed, findings.verdicts)
        count_attempt(self.drill, is_pass, self.context.settings)
        grades = Counter(each.grade for each in findings.verdicts if each.is_fault)
        faults = [faults_text(grade, grades[grade]) for grade in reversed(Grade) if grades[grade]]
        self.result = (
            f"{'Passed' if is_pass else 'Not passed'}, with {', '.join(faults) or 'no fault'}."
        )

    def show_end(self, scene: Scene) -> None:
        super().show_end(scene)
        scene.status = f"{outcome_text(self.drill, self.reviewed)} {self.result}"
        if not self.unasked:
            scene.status_button = Button(AGAIN.label, AGAIN, primary=True)

    def cards(self) -> list[Card]:
        graph, _, moments = super().cards()
        lines = (f"{outcome_text(self.drill, self.reviewed)} {self.result}", TO_PASS)
        again = Button("Drill again", AGAIN)
        return [
            graph,
            moments,
            Card(self.drill.title, lines if self.result else (), (again,), height=185),
        ]


def outcome_text(drill: Drill, game: Game) -> str:
    if drill.is_done(game.board):
        return f"Done in {counted(game.moves, 'move')}!"
    return "No move is left." if game.board.is_over else "Your moves are used up."


def faults_text(grade: Grade, count: int) -> str:
    return counted(count, grade.value).replace("inaccuracys", "inaccuracies")
