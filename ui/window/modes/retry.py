"""Try again: one position of a review, with the answer hidden."""

from collections.abc import Callable

from ai.coach.review.verdicts import Verdict
from ai.review import has_lines
from game import Direction
from game.words import Phrase, gettext
from ui.window import actions
from ui.window.actions import Button
from ui.window.modes.analysis import ANALYSE, analyse_button
from ui.window.modes.base import GO_BACK, Instead, Keys, Mode
from ui.window.modes.quiz import Quiz
from ui.window.modes.replay import Replay
from ui.window.view.cards.card import Card
from ui.window.view.scene import Scene


class Retry(Mode):
    menu = (actions.ANSWER, actions.SHOW_ME, ANALYSE)

    def __init__(
        self, review: Replay, verdict: Verdict, title: Phrase, onward: Callable[[], Mode] | None
    ) -> None:
        """`onward` opens the next moment, if there is one."""
        super().__init__(review.context, review.game.practice_copy())
        self.review, self.verdict, self.title, self.onward = review, verdict, title, onward
        worse = verdict.played if has_lines(verdict) else None
        self.quiz = Quiz(self.session, verdict.decision, worse, verdict)

    def keys(self) -> Keys:
        keys: Keys = {actions.NEXT: lambda: Instead(self.onward()) if self.onward else GO_BACK}
        if self.quiz.is_told:  # before that, its figures would give the answer away
            keys[ANALYSE] = self.analyse
        return keys | self.quiz.keys(self.context)

    def analyse(self) -> Mode:
        """Open the analysis board at this moment, with the answer made if it was found."""
        self.review.go_to(self.verdict.number - 1)
        attempt = self.quiz.attempt
        analysis = self.review.analyse(attempt.played if attempt and self.quiz.is_solved else None)
        analysis.way_back = Phrase("Back to the moment")
        return analysis

    def move(self, direction: Direction) -> None:
        self.quiz.answer(direction)

    def show(self, scene: Scene) -> None:
        verdict, is_told = self.verdict, self.quiz.is_told
        scene.header.tag = gettext("Review")
        scene.header.arrow_keys = "" if self.quiz.is_solved else gettext("Arrow keys slide")
        onward = gettext("Next moment") if self.onward else gettext("Done")
        scene.header.tools = [
            Button(gettext("Back"), actions.CLOSE),
            self.quiz.button(),
            Button(onward, actions.NEXT, primary=is_told),
        ]
        question = gettext("In the game you slid {move}. Find a better move.", move=verdict.played)
        self.quiz.show(scene, question)
        task = gettext("Make your move on the board.")
        if is_told:
            task = gettext("Press Show me to see where each move leads.") if self.quiz.worse else ""
        lines = gettext("This is your board at move {number}.", number=verdict.number), task
        scene.panel.cards = [Card(self.title.translated(), lines, (analyse_button(is_told),))]
        scene.panel.columns = self.review.columns  # so that the window keeps its width
