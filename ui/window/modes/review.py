"""A replay with every move graded, and what there is to learn from the game."""

from collections.abc import Iterator
from functools import partial
from typing import NamedTuple

from ai import Player
from ai.coach.lessons import lesson_named
from ai.coach.verdicts import Verdict
from ai.review import Summary, review, summary_of
from game import Direction, Game
from ui.core.coaching import LUCK_WORDS, accuracy_text, judge_text, verdict_text
from ui.core.formatting import sentence
from ui.core.players import judge_player
from ui.core.reviews import keep_review
from ui.window import actions
from ui.window.actions import Action, Group
from ui.window.analyst import show_wait
from ui.window.context import Context
from ui.window.modes.base import Keys, Mode, Right
from ui.window.modes.lesson import LessonMode
from ui.window.modes.quiz import SHOW_ME, Quiz
from ui.window.modes.replay import PLAY_ON, Replay
from ui.window.view.buttons import Button
from ui.window.view.cards.card import Card
from ui.window.view.cards.review import (
    HABIT_ROW,
    Graph,
    GraphCard,
    HabitsCard,
    MomentsCard,
    graph_of,
)
from ui.window.view.dialogs import REVIEW_HELP
from ui.window.view.scene import Scene

NEXT_FAULT = Action("Next fault", "Space")
PREVIOUS_FAULT = Action("Previous fault", "Delete")
NEXT_MOMENT = Action("Next worst moment", "V")
TRY_AGAIN = Action("Try this move again", "Y")
HABIT_LESSONS = [
    Action("First habit's lesson", "[", Group.HELP),
    Action("Second habit's lesson", "]", Group.HELP),
]
STEPPING = (Button("Back", Direction.LEFT), Button("Next", Direction.RIGHT), PLAY_ON)


class Findings(NamedTuple):
    judge: Player
    verdicts: list[Verdict]
    summary: Summary | None = None  # once all the verdicts are in
    graph: Graph | None = None


class Review(Replay):
    help = REVIEW_HELP

    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self.reviewed = context.session.game.practice_copy()  # the worker thread's own
        self.stored = context.store.summary_of(context.session.game)
        self.findings: Findings | None = None

    @property
    def summary(self) -> Summary | None:
        return self.findings.summary if self.findings else None

    @property
    def verdict(self) -> Verdict | None:
        """The verdict on the move that was made from the board on screen."""
        verdicts = self.findings.verdicts if self.findings else []
        return verdicts[self.game.moves] if self.game.moves < len(verdicts) else None

    def keys(self) -> Keys:
        keys = super().keys()
        del keys[actions.NEXT]
        keys[NEXT_MOMENT] = self.next_moment
        if self.findings and self.findings.graph and self.findings.graph.faults:
            faults = [position for position, _ in self.findings.graph.faults]
            later = next((place for place in faults if place > self.game.moves), faults[0])
            earlier = next((place for place in faults[::-1] if place < self.game.moves), faults[-1])
            keys[NEXT_FAULT] = partial(self.go_to, later)
            keys[PREVIOUS_FAULT] = partial(self.go_to, earlier)
        if (verdict := self.verdict) and verdict.is_fault:
            keys[TRY_AGAIN] = partial(Retry, self, verdict)
        for action, habit in zip(HABIT_LESSONS, self.summary.habits if self.summary else ()):
            keys[action] = partial(LessonMode, self.context, lesson_named(habit.lesson), self)
        return keys

    def next_moment(self) -> None:
        places = [moment.number - 1 for moment in (self.summary.moments if self.summary else ())]
        if places:
            here = places.index(self.game.moves) if self.game.moves in places else -1
            self.go_to(places[(here + 1) % len(places)])

    def tick(self) -> Mode | None:
        if self.summary:
            return None
        answer = self.context.worker.ask(self, lambda: findings_so_far(self.reviewed))
        if answer.error:
            self.context.notices.tell(sentence(answer.error))
            return Replay(self.context)
        self.findings = findings = answer.value
        if self.summary:
            keep_review(self.context.store, self.stored, findings.verdicts, findings.judge)
        if self.summary and self.summary.moments and self.game.moves == 0:
            self.go_to(self.summary.moments[0].number - 1)
        return None

    def show(self, scene: Scene) -> None:
        keys, verdict = self.keys(), self.verdict
        scene.tag, scene.cards = "Review", self._cards()
        scene.tools = [
            Button("Leave", actions.CLOSE),
            Button("Next fault", NEXT_FAULT, enabled=NEXT_FAULT in keys),
            Button("Try again", TRY_AGAIN, primary=True, enabled=TRY_AGAIN in keys),
        ]
        if not self.summary and (verdict is None or self.game.moves == 0):
            self._show_progress(scene)
        elif verdict is None:
            scene.status = f"The end, after move {self.length:,}."
        else:
            scene.status = verdict_text(verdict)
            scene.advised = verdict.best if verdict.is_fault else verdict.played
            scene.wrong_move = verdict.played if verdict.is_fault else None
            scene.marked = verdict.reason.cells if verdict.reason else ()

    def _show_progress(self, scene: Scene) -> None:
        done = len(self.findings.verdicts) if self.findings else 0
        words = f"Reviewing move {done + 1:,} of {self.length:,}."
        # Summing up, which measures the luck, counts as the last fifth.
        show_wait(scene, words if done < self.length else "Summing up.", 0.8 * done / self.length)

    def _cards(self) -> list[Card]:
        """Make the cards. Their heights are fixed, so nothing moves when the review comes in."""
        findings, summary, position = self.findings, self.summary, self.game.moves
        graph = partial(GraphCard, position=position, length=self.length, height=200, growth=90)
        habits = partial(HabitsCard, height=80 + 2 * HABIT_ROW)
        if not (findings and summary):
            later = ("These come when the review is done.",)
            return [
                graph("Reviewing", later, STEPPING),
                Card("Worst moments", later),
                habits("Habits", later),
            ]
        lessons = zip(summary.habits, HABIT_LESSONS)
        rows = tuple((habit.text, Button("Lesson", action)) for habit, action in lessons)
        accuracy = accuracy_text(summary.accuracy)
        if summary.luck:  # only the coach finds luck and habits
            title, note = "Habits", "No habit stands out in this game."
            luck = LUCK_WORDS[summary.luck]
        else:
            title, note, luck = "The judge", judge_text(findings.judge), ""
            accuracy += " (rough)"
        praise = () if summary.moments else ("No faults. Well played!",)
        return [
            graph(accuracy, (), STEPPING, graph=findings.graph),
            MomentsCard("Worst moments", praise, (), tuple(summary.moments), position),
            habits(title, () if rows else (note,), habits=rows, luck=luck),
        ]


def findings_so_far(game: Game) -> Iterator[Findings]:
    findings = Findings(judge_player(game.board.size), [])
    for verdict in review(game, findings.judge):
        findings.verdicts.append(verdict)
        yield findings
    summary = summary_of(game, findings.verdicts, findings.judge)
    yield findings._replace(summary=summary, graph=graph_of(game, findings.verdicts, summary))


class Retry(Mode):
    """Try again: one position of a review, with the answer hidden."""

    rights = Right.NONE

    def __init__(self, review: Replay, verdict: Verdict) -> None:
        super().__init__(review.context, review.game.practice_copy())
        self.review, self.verdict = review, verdict
        self.quiz = Quiz(self.session, verdict.decision)

    def keys(self) -> Keys:
        keys: Keys = {
            actions.CLOSE: lambda: self.review,
            actions.CONFIRM: lambda: self.review.play_on_from(self.session.game),
        }
        return keys if self.quiz.is_solved else keys | {SHOW_ME: self.quiz.reveal}

    def move(self, direction: Direction) -> Mode | None:
        if not self.quiz.is_solved:
            self.quiz.answer(direction)
            return None
        play = self.review.play_on_from(self.session.game)
        play.move(direction)
        return play

    def show(self, scene: Scene) -> None:
        is_solved, verdict = self.quiz.is_solved, self.verdict
        scene.tag = "Review"
        scene.tools = [
            Button("Back", actions.CLOSE),
            Button("Show me", SHOW_ME, enabled=not is_solved),
            Button("Play on", actions.CONFIRM, primary=is_solved),
        ]
        self.quiz.show(scene, f"In the game you slid {verdict.played.value}. Find a better move.")
        lines = (
            "You found a good move." if is_solved else "Make your move on the board.",
            "Choose Play on to continue as a practice game, or Back for the review.",
        )
        scene.cards = [Card(f"Move {verdict.number:,}, once more", lines, height=125)]
