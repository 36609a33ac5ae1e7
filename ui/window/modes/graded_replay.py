"""A replay with every move graded, and the worst moments to try again."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import NamedTuple

from ai import Player
from ai.coach.review.story import StoryEvent
from ai.coach.review.verdicts import Verdict
from ai.registry import describe
from ai.review import ReviewSummary, has_lines, review, summary_of
from game import Board, Game
from game.errors import phrase_of
from game.words import Phrase, PluralPhrase, gettext, ngettext, paragraph
from ui.core.desktop.error_log import log_unless_refusal
from ui.core.players.choosing import judge_player
from ui.core.wording.coaching import accuracy_text, fault_text, verdict_text
from ui.window import actions
from ui.window.actions import Action, Button, GoTo
from ui.window.analyst import show_wait
from ui.window.context import Context
from ui.window.modes.analysis import ANALYSE, analyse_button
from ui.window.modes.base import Instead, Keys, Mode, Next
from ui.window.modes.replay import Replay, step_buttons
from ui.window.modes.retry import Retry
from ui.window.modes.show_me import ShowMe
from ui.window.view.cards.card import Card, Choice, ChoicesCard
from ui.window.view.cards.review import (
    Graph,
    GraphCard,
    MomentsCard,
    graph_of,
)
from ui.window.view.dialogs import review_help
from ui.window.view.scene import Dialog, Scene

NEXT_FAULT = Action(Phrase("Next fault"), "Space")
PREVIOUS_FAULT = Action(Phrase("Previous fault"), "Delete")
NEXT_MOMENT = Action(Phrase("Next worst moment"), "V")
LEARN = Action(Phrase("Learn from your mistakes"))
TRY_AGAIN = Action(Phrase("Try this move again"), "Y")


class Findings(NamedTuple):
    judge: Player
    verdicts: list[Verdict]
    summary: ReviewSummary | None = None  # once all the verdicts are in
    graph: Graph | None = None


class GradedReplay(Replay):
    columns = 2
    menu: tuple[Action, ...] = (
        ANALYSE,
        NEXT_MOMENT,
        NEXT_FAULT,
        PREVIOUS_FAULT,
        TRY_AGAIN,
        actions.SHOW_ME,
        LEARN,
    )
    way_back = Phrase("Back to the review")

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

    def help(self) -> Dialog:
        return review_help()

    def keys(self) -> Keys:
        keys = super().keys()
        del keys[actions.NEXT]
        keys[NEXT_MOMENT] = self.next_moment
        if not self.allows_replay:
            keys[actions.REPLAY] = partial(
                Replay, self.context, self.reviewed, is_over_its_review=True
            )
        if self.findings and self.findings.graph and self.findings.graph.faults:
            faults = [position for position, _ in self.findings.graph.faults]
            later = next((place for place in faults if place > self.game.moves), faults[0])
            earlier = next((place for place in faults[::-1] if place < self.game.moves), faults[-1])
            keys[NEXT_FAULT] = partial(self.go_to, later)
            keys[PREVIOUS_FAULT] = partial(self.go_to, earlier)
        if (verdict := self.verdict) and verdict.is_fault:
            keys[TRY_AGAIN] = partial(self.try_again, verdict)
            if has_lines(verdict) and verdict not in self.unasked:
                show_me = partial(ShowMe, self.context, verdict.board, verdict.played, verdict.best)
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
        title = Phrase("Try again")
        if left:
            title = PluralPhrase(
                "Try again: {count} more after this", "Try again: {count} more after this", left
            )
        return Retry(
            self, verdict, title, partial(self.try_again, self.unasked[0]) if left else None
        )

    def next_moment(self) -> None:
        places = [moment.number - 1 for moment in (self.summary.moments if self.summary else ())]
        if places:
            here = places.index(self.game.moves) if self.game.moves in places else -1
            self.go_to(places[(here + 1) % len(places)])

    def tick(self) -> Next:
        if self.summary:
            return None
        step = self.work_on()
        if self.summary and self.game.moves == 0:
            self.go_to(self.length)
        return step

    def work_on(self) -> Next:
        if self.summary:
            return None
        answer = self.context.worker.ask(
            self, lambda: findings_so_far(self.reviewed, self.is_in_play)
        )
        if answer.error:
            log_unless_refusal(answer.error)
            self.context.notices.tell(phrase_of(answer.error))
            return Instead(Replay(self.context, None if self.allows_replay else self.reviewed))
        self.findings = findings = answer.value
        if self.summary:
            self.keep(findings)
        return None

    def is_in_play(self, board: Board) -> bool:
        """Tell whether a real game stands at this board, so that a grade there would be a hint."""
        return bool(self.context.session.real_games_on(board))

    def keep(self, findings: Findings) -> None:
        """Store what is worth keeping of the finished findings."""

    def show(self, scene: Scene) -> None:
        keys, verdict = self.keys(), self.verdict
        scene.header.tag, scene.panel.cards = gettext("Review"), self.cards()
        self.show_controls(scene)
        scene.header.tools = [
            Button(gettext("Leave"), actions.CLOSE),
            Button(gettext("Next fault"), NEXT_FAULT, enabled=NEXT_FAULT in keys),
            Button(gettext("Try again"), TRY_AGAIN, primary=True, enabled=TRY_AGAIN in keys),
        ]
        if actions.SHOW_ME in keys:
            scene.header.tools[-1] = Button(gettext("Show me"), actions.SHOW_ME, primary=True)
        elif verdict and LEARN in keys and TRY_AGAIN not in keys:
            # Translators: a button, short for "Learn from your mistakes".
            scene.header.tools[-1] = Button(gettext("Mistakes"), LEARN, primary=True)
        if not self.summary and (verdict is None or self.game.moves == 0):
            self._show_progress(scene)
        elif verdict is None:
            self.show_end(scene)
        elif self.is_in_play(verdict.board):
            scene.status.text = gettext(
                "Your own game stands at this board, so the move from here is not graded."
            )
        else:
            self._show_verdict(scene, verdict)

    def show_end(self, scene: Scene) -> None:
        scene.status.text = ngettext(
            "The board after the {count} move.", "The board after all {count} moves.", self.length
        )
        if LEARN in self.keys():
            scene.status.button = Button(gettext("Learn from your mistakes"), LEARN, primary=True)

    def _show_verdict(self, scene: Scene, verdict: Verdict) -> None:
        scene.on_board.wrong_move = verdict.played if verdict.is_fault else None
        if verdict in self.unasked:
            scene.status.text = paragraph(
                fault_text(verdict),
                Phrase("You slid {move}. Can you do better?", move=verdict.played),
            )
            return
        has_no_reason = has_lines(verdict) and not verdict.reason
        pointer = Phrase("Press Show me to play both moves on.") if has_no_reason else None
        scene.on_board.advised = verdict.best if verdict.is_fault else verdict.played
        scene.on_board.mark(verdict.reason)
        events = [event.phrase for event in self.story() if event.number == verdict.number]
        scene.status.text = paragraph(verdict_text(verdict), pointer, *events)

    def _show_progress(self, scene: Scene) -> None:
        done = len(self.findings.verdicts) if self.findings else 0
        words = gettext("Reviewing move {number} of {length}.", number=done + 1, length=self.length)
        # Summing up, which measures the luck, counts as the last fifth.
        show_wait(
            scene, words if done < self.length else gettext("Summing up."), 0.8 * done / self.length
        )

    def story(self) -> list[StoryEvent]:
        return self.summary.story if self.summary else []

    def cards(self) -> list[Card]:
        """Make the cards. There is none for what the review has nothing to say about."""
        findings, summary, position = self.findings, self.summary, self.game.moves
        buttons = *step_buttons(), analyse_button()
        graph = partial(
            GraphCard, buttons=buttons, position=position, length=self.length, growth=320
        )
        if not (findings and summary):
            return [graph(gettext("Reviewing"))]
        title = accuracy_text(summary.accuracy, findings.judge)
        if summary.accuracy is not None and describe(findings.judge).is_rough:
            title = gettext("Accuracy {accuracy:.0f} of 100 (rough)", accuracy=summary.accuracy)
        cards: list[Card] = [graph(title, graph=findings.graph)]
        if story := self.story():
            cards.append(story_card(story, position))
        praise = gettext("No faults. Well played!")
        lines = (
            ()
            if summary.moments
            else (gettext("No clear faults.") if summary.accuracy is None else praise,)
        )
        moments = MomentsCard(gettext("Worst moments"), lines, (), tuple(summary.moments), position)
        return [*cards, moments]


def story_card(story: list[StoryEvent], position: int) -> Card:
    rows = tuple(
        Choice(
            event.title.translated(),
            GoTo(event.number - 1),
            gettext("move {number}", number=event.number),
            event.number - 1 == position,
        )
        for event in story
    )
    return ChoicesCard(gettext("The story"), choices=rows)


def findings_so_far(game: Game, is_in_play: Callable[[Board], bool]) -> Iterator[Findings]:
    findings = Findings(judge_player(game.board), [])
    for verdict in review(game, findings.judge):
        # As a forced move, it is no fault to list, mark or try again.
        findings.verdicts.append(
            verdict._replace(forced=True) if is_in_play(verdict.board) else verdict
        )
        yield findings
    summary = summary_of(game, findings.verdicts, findings.judge)
    yield findings._replace(summary=summary, graph=graph_of(game, findings.verdicts, summary))
