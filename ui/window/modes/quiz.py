"""What Try again and the puzzles share: one position, with the answer hidden."""

from functools import partial

from ai import Decision
from ai.coach.advice.decision import Advice
from ai.coach.advice.grades import Grade
from ai.coach.review.verdicts import Verdict, verdict_on
from game import Direction
from game.words import Phrase, gettext, paragraph
from ui.core.open_game.session import Session
from ui.core.wording.coaching import attempt_text, cost_of, hint_text
from ui.window import actions
from ui.window.actions import Button
from ui.window.context import Context
from ui.window.modes.base import Keys
from ui.window.modes.show_me import ShowMe
from ui.window.view.scene import Scene


class Quiz:
    def __init__(
        self,
        session: Session,
        decision: Decision,
        worse: Direction | None,
        fault: Verdict | None = None,
    ) -> None:
        """Show me sets the answer against `worse`, or against the last wrong move that is tried.

        With the `fault` that was made here in a game, the answer is always set against that.
        """
        self.session, self.decision, self.worse, self.fault = session, decision, worse, fault
        self.board = session.game.board
        self.attempt: Verdict | None = None
        self.is_revealed = False
        self.is_told = False  # whether the answer has been found or shown

    @property
    def is_solved(self) -> bool:
        return self.attempt is not None and not self.attempt.is_fault

    def answer(self, direction: Direction) -> bool:
        """Make the move if it is a good one. Return whether it counts as an answer."""
        if self.is_solved or not self.board.can_move(direction):
            return False
        self.attempt, self.is_revealed = verdict_on(direction, self.board, self.decision), False
        if self.is_solved:
            self.session.move(direction)
            self.is_told = True
        elif self.worse and not self.fault:
            self.worse = direction
        return True

    def reveal(self) -> None:
        self.is_revealed = self.is_told = True

    def keys(self, context: Context) -> Keys:
        keys: Keys = {} if self.is_solved else {actions.ANSWER: self.reveal}
        if self.is_told and self.worse and self.decision.move:
            keys[actions.SHOW_ME] = partial(
                ShowMe, context, self.board, self.worse, self.decision.move
            )
        return keys

    def button(self) -> Button:
        if self.is_told and self.worse:
            return Button(gettext("Show me"), actions.SHOW_ME)
        # Translators: a button that shows the answer.
        return Button(gettext("Answer"), actions.ANSWER, enabled=not self.is_solved)

    def show(self, scene: Scene, question: str) -> None:
        scene.status.text = question
        if self.is_revealed and (fault := self.fault):
            scene.on_board.advised, scene.on_board.wrong_move = fault.best, fault.played
            scene.on_board.mark(fault.reason)
            answer = Phrase("Slide {move}.", move=fault.best)
            scene.status.text = paragraph(answer, *why_worse(fault, fault.best))
        elif self.is_revealed:
            scene.on_board.advised, scene.status.text = self.decision.move, hint_text(self.decision)
            scene.on_board.mark(self.decision.reason if isinstance(self.decision, Advice) else None)
        elif self.attempt and self.is_solved and self.fault:
            move = self.attempt.played
            grade = Phrase("Sliding {move} is a good move.", move=move)
            if self.attempt.grade is Grade.BEST:
                grade = Phrase("Sliding {move} is the best move.", move=move)
            scene.status.text = paragraph(Phrase("Yes!"), grade, *why_worse(self.fault, move))
        elif self.attempt:
            scene.status.text = attempt_text(self.attempt)
            if not self.is_solved:
                scene.on_board.wrong_move = self.attempt.played
                scene.on_board.mark(self.attempt.reason)


def why_worse(fault: Verdict, better: Direction) -> list[Phrase]:
    """Say what was wrong with the move that was made in the game."""
    if not fault.reason:
        return [Phrase("In the game you slid {move}.", move=fault.played), cost_of(fault).sentence]
    return [fault.reason.phrase if better is fault.best else fault.reason.fault]
