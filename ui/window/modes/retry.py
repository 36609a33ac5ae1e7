"""Try again: a moment of a review, with the answer hidden."""

from ai.coach.verdicts import Verdict
from game import Direction
from ui.window.input import actions
from ui.window.modes.base import Keys, Mode, Right
from ui.window.modes.quiz import SHOW_ME, Quiz
from ui.window.modes.replay import Replay
from ui.window.view.buttons import Button
from ui.window.view.cards.card import Card
from ui.window.view.scene import Scene


class Retry(Mode):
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
        scene.tag, scene.buttons = "Review", []
        scene.tools = [
            Button("Back", actions.CLOSE),
            Button("Show me", SHOW_ME, enabled=not is_solved),
            Button("Play on", actions.CONFIRM, primary=is_solved),
        ]
        self.quiz.show(scene, f"In the game you slid {verdict.played.value}. Find a better move.")
        lines = (
            "You found a good move." if is_solved else "Make your move on the board.",
            "Play on goes on from here in a practice game. Back returns to the review.",
        )
        scene.cards = [Card(f"Move {verdict.number:,}, once more", lines, height=125)]
