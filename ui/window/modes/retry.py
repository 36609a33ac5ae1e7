"""Try again: one position of a review, with the answer hidden."""

from collections.abc import Callable

from ai.coach.review.verdicts import Verdict
from ai.review import has_lines
from game import Direction
from ui.window import actions
from ui.window.modes.base import Keys, Mode, Right
from ui.window.modes.quiz import Quiz
from ui.window.modes.replay import PLAY_ON, Replay
from ui.window.view.buttons import Button
from ui.window.view.cards.card import Card
from ui.window.view.scene import Scene


class Retry(Mode):
    rights = Right.NONE

    def __init__(
        self, review: Replay, verdict: Verdict, title: str, onward: Callable[[], Mode] | None
    ) -> None:
        """`onward` opens the next moment, if there is one."""
        super().__init__(review.context, review.game.practice_copy())
        self.review, self.verdict, self.title, self.onward = review, verdict, title, onward
        worse = verdict.played if has_lines(verdict) else None
        self.quiz = Quiz(self.session, verdict.decision, worse)

    def keys(self) -> Keys:
        keys: Keys = {
            actions.CLOSE: lambda: self.review,
            actions.CONFIRM: lambda: self.review.play_on_from(self.session.game),
            actions.NEXT: self.onward or (lambda: self.review),
        }
        return keys | self.quiz.keys(self)

    def move(self, direction: Direction) -> Mode | None:
        if not self.quiz.is_solved:
            self.quiz.answer(direction)
            return None
        play = self.review.play_on_from(self.session.game)
        play.move(direction)
        return play

    def show(self, scene: Scene) -> None:
        verdict, is_told = self.verdict, self.quiz.is_told
        scene.tag = "Review"
        onward = Button("Next moment" if self.onward else "Done", actions.NEXT, primary=is_told)
        scene.tools = [Button("Back", actions.CLOSE), self.quiz.button(), onward]
        self.quiz.show(scene, f"In the game you slid {verdict.played.value}. Find a better move.")
        task = "Make your move on the board."
        if is_told:
            task = "Press Show me to see where each move leads." if self.quiz.worse else ""
        lines = f"This is your board at move {verdict.number:,}.", task
        scene.cards = [Card(self.title, lines, (PLAY_ON,), height=150)]
