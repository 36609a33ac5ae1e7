"""What Try again and the puzzles share: one position, with the answer hidden."""

from ai import Decision
from ai.coach.advice import Advice
from ai.coach.verdicts import Verdict, verdict_on
from game import Direction
from ui.core.coaching import attempt_text, hint_text
from ui.core.session import Session
from ui.window.actions import Action
from ui.window.view.scene import Scene

SHOW_ME = Action("Show the answer", "N")


class Quiz:
    def __init__(self, session: Session, decision: Decision) -> None:
        self.session, self.decision = session, decision
        self.board = session.game.board
        self.attempt: Verdict | None = None
        self.is_revealed = False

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
        return True

    def reveal(self) -> None:
        self.is_revealed = True

    def show(self, scene: Scene, question: str) -> None:
        scene.status = question
        if self.is_revealed:
            scene.advised, scene.status = self.decision.move, hint_text(self.decision)
            scene.marked = self.decision.reason.cells if isinstance(self.decision, Advice) else ()
        elif self.attempt:
            scene.status = attempt_text(self.attempt)
            if not self.is_solved:
                scene.wrong_move = self.attempt.played
                scene.marked = self.attempt.reason.cells if self.attempt.reason else ()
