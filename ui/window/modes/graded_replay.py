"""A replay with every move graded, and the worst moments to try again."""

from collections.abc import Iterator
from functools import partial
from typing import NamedTuple

from ai import Coach, Player
from ai.coach.review.story import StoryEvent
from ai.coach.review.verdicts import Verdict
from ai.review import ReviewSummary, has_lines, review, summary_of
from game import Direction, Game
from ui.core.desktop.error_log import log_unless_refusal
from ui.core.players.choosing import judge_player
from ui.core.wording.coaching import accuracy_text, fault_text, verdict_text
from ui.core.wording.formatting import counted, sentence
from ui.window import actions
from ui.window.actions import Action, GoTo
from ui.window.analyst import show_wait
from ui.window.context import Context
from ui.window.modes.base import Keys, Mode
from ui.window.modes.replay import PLAY_ON, Replay
from ui.window.modes.retry import Retry
from ui.window.modes.show_me import ShowMe
from ui.window.view.buttons import Button
from ui.window.view.cards.card import CHOICE_ROW, Card, Choice, ChoicesCard
from ui.window.view.cards.review import (
    Graph,
    GraphCard,
    MomentsCard,
    graph_of,
)
from ui.window.view.dialogs import REVIEW_HELP
from ui.window.view.scene import Scene

NEXT_FAULT = Action("Next fault", "Space")
PREVIOUS_FAULT = Action("Previous fault", "Delete")
NEXT_MOMENT = Action("Next worst moment", "V")
LEARN = Action("Learn from your mistakes")
TRY_AGAIN = Action("Try this move again", "Y")
STEPPING = (Button("Back", Direction.LEFT), Button("Next", Direction.RIGHT), PLAY_ON)
STORY_HEIGHT = 40 + 3 * CHOICE_ROW


class Findings(NamedTuple):
    judge: Player
    verdicts: list[Verdict]
    summary: ReviewSummary | None = None  # once all the verdicts are in
    graph: Graph | None = None


class GradedReplay(Replay):
    help = REVIEW_HELP

    def __init__(self, context: Context, game: Game | None = None) -> None:
        super().__init__(context, game)
        self.reviewed = (game or context.session.game).practice_copy()  # the worker thread's own
        self.findings: Findings | None = None
        self.asked: set[int] = set()  # the turns that have been tried again

    @property
    def unasked(self) -> list[Verdict]:
        """The worst moments whose answers are still hidden, in the order of the game."""
        moments = self.summary.moments if self.summary else []
        return sorted((m for m in moments if m.number not in self.asked), key=lambda m: m.number)

    @property
    def summary(self) -> ReviewSummary | None:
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
            keys[TRY_AGAIN] = partial(self.try_again, verdict)
            if has_lines(verdict) and verdict not in self.unasked:
                show_me = partial(ShowMe, self, verdict.board, verdict.played, verdict.best)
                keys[actions.SHOW_ME] = show_me
        if self.summary and self.summary.moments:
            keys[LEARN] = self.learn
        return keys

    def learn(self) -> Mode:
        """Ask about the moments that are left, or else about all of them again."""
        if not self.unasked:
            self.asked.clear()
        return self.try_again(self.unasked[0])

    def try_again(self, verdict: Verdict) -> Mode:
        self.go_to(verdict.number - 1)
        self.asked.add(verdict.number)
        left = len(self.unasked)
        title = f"Try again: {left} more after this" if left else "Try again"
        return Retry(
            self, verdict, title, partial(self.try_again, self.unasked[0]) if left else None
        )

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
            log_unless_refusal(answer.error)
            self.context.notices.tell(sentence(answer.error))
            return Replay(self.context)
        self.findings = findings = answer.value
        if self.summary:
            self.keep(findings)
        if self.summary and self.game.moves == 0:
            self.go_to(self.length)
        return None

    def keep(self, findings: Findings) -> None:
        """Store what is worth keeping of the finished findings."""

    def show(self, scene: Scene) -> None:
        keys, verdict = self.keys(), self.verdict
        scene.tag, scene.cards = "Review", self.cards()
        scene.tools = [
            Button("Leave", actions.CLOSE),
            Button("Next fault", NEXT_FAULT, enabled=NEXT_FAULT in keys),
            Button("Try again", TRY_AGAIN, primary=True, enabled=TRY_AGAIN in keys),
        ]
        if actions.SHOW_ME in keys:
            scene.tools[-1] = Button("Show me", actions.SHOW_ME, primary=True)
        elif verdict and LEARN in keys and TRY_AGAIN not in keys:
            scene.tools[-1] = Button("Mistakes", LEARN, primary=True)
        if not self.summary and (verdict is None or self.game.moves == 0):
            self._show_progress(scene)
        elif verdict is None:
            self.show_end(scene)
        else:
            self._show_verdict(scene, verdict)

    def show_end(self, scene: Scene) -> None:
        scene.status = f"The board after all {counted(self.length, 'move')}."
        if LEARN in self.keys():
            scene.status_button = Button(LEARN.label, LEARN, primary=True)

    def _show_verdict(self, scene: Scene, verdict: Verdict) -> None:
        scene.wrong_move = verdict.played if verdict.is_fault else None
        if verdict in self.unasked:
            scene.status = (
                f"{fault_text(verdict)} You slid {verdict.played.value}. Can you do better?"
            )
            return
        words = verdict_text(verdict)
        if has_lines(verdict) and not verdict.reason:
            words += " Press Show me to see why."
        scene.advised = verdict.best if verdict.is_fault else verdict.played
        scene.mark(verdict.reason)
        story = self.summary.story if self.summary else []
        scene.status = " ".join([words, *(e.text for e in story if e.number == verdict.number)])

    def _show_progress(self, scene: Scene) -> None:
        done = len(self.findings.verdicts) if self.findings else 0
        words = f"Reviewing move {done + 1:,} of {self.length:,}."
        # Summing up, which measures the luck, counts as the last fifth.
        show_wait(scene, words if done < self.length else "Summing up.", 0.8 * done / self.length)

    def cards(self) -> list[Card]:
        """Make the cards. Their heights are fixed, so nothing moves when the review comes in."""
        findings, summary, position = self.findings, self.summary, self.game.moves
        graph = partial(GraphCard, position=position, length=self.length, height=180, growth=90)
        if not (findings and summary):
            return [
                graph("Reviewing", (), STEPPING),
                Card("The story", height=STORY_HEIGHT),
                Card("Worst moments"),
            ]
        accuracy = accuracy_text(summary.accuracy, findings.judge)
        if summary.accuracy is not None and not isinstance(findings.judge, Coach):
            accuracy += " (rough)"
        praise = "No clear faults." if summary.accuracy is None else "No faults. Well played!"
        moments = tuple(summary.moments)
        return [
            graph(accuracy, (), STEPPING, graph=findings.graph),
            story_card(summary.story, position),
            MomentsCard("Worst moments", () if moments else (praise,), (), moments, position),
        ]


def story_card(story: list[StoryEvent], position: int) -> Card:
    rows = tuple(
        Choice(event.title, GoTo(place), f"move {event.number:,}", place == position)
        for event in story
        for place in [event.number - 1]
    )
    lines = () if rows else ("This game has no turning point yet.",)
    return ChoicesCard("The story", lines, (), rows, height=STORY_HEIGHT)


def findings_so_far(game: Game) -> Iterator[Findings]:
    findings = Findings(judge_player(game.board.size), [])
    for verdict in review(game, findings.judge):
        findings.verdicts.append(verdict)
        yield findings
    summary = summary_of(game, findings.verdicts, findings.judge)
    yield findings._replace(summary=summary, graph=graph_of(game, findings.verdicts, summary))
