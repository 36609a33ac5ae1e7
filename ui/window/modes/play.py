"""The game itself, with hints on request."""

from typing import Self

from game import Direction
from ui.window.analysis.analyst import Analyst
from ui.window.context import Context
from ui.window.input import actions
from ui.window.modes.base import Keys, Mode
from ui.window.view.buttons import Button
from ui.window.view.cards.card import Card
from ui.window.view.scene import Overlay, Scene


class Play(Mode):
    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self.analyst: Analyst | None = None
        self.wants_hint = False
        context.notices.win = None  # one from another mode is old news

    @classmethod
    def with_hint(cls, context: Context) -> Self:
        play = cls(context)
        play.hint()
        return play

    @property
    def is_celebrating(self) -> bool:
        return self.context.notices.win is not None

    def keys(self) -> Keys:
        if self.is_celebrating:
            return dict.fromkeys([actions.CONFIRM, actions.NEXT, actions.CLOSE], self.close_overlay)
        if self.session.game.board.is_over:
            return {actions.CLOSE: self.close_overlay}
        return {actions.HINT: self.hint, actions.CLOSE: self.close_panel}

    def move(self, direction: Direction) -> None:
        if not self.is_celebrating and self.session.move(direction):
            self.wants_hint = False
            self.context.worker.forget()

    def hint(self) -> None:
        self.analyst = self.analyst or Analyst(self.context)
        self.wants_hint = True

    def close_overlay(self) -> None:
        self.context.notices.win, self.context.notices.is_end_closed = None, True

    def close_panel(self) -> None:
        self.analyst = None
        self.context.worker.forget()

    def tick(self) -> None:
        if self.analyst and self.wants_hint:
            self.analyst.decision(self.session.game.board)

    def show(self, scene: Scene) -> None:
        game = self.session.game
        scene.status = f"Join the tiles, get to {game.goal}! F1 for help."
        scene.overlay = self._overlay()
        if game.practice:
            scene.status = "A practice game. It does not count for your best score."
            scene.buttons += [Button("Hint", actions.HINT)] * (not game.board.is_over)
            scene.buttons += [Button("Undo", actions.UNDO)] * game.can_undo
        if game.board.is_over:
            scene.status = "No moves are left. R starts a new game."
        if self.analyst:
            advice = self.analyst.advice(game.board) if self.wants_hint else None
            scene.advised = advice.move if advice else None
            verdict = (
                f"The best move is {scene.advised.value}." if scene.advised else "N for a hint."
            )
            buttons = (Button("AI plays on", actions.AUTOPLAY), Button("Close", actions.CLOSE))
            lines = (verdict, "A value is the further points that the AI expects after that move.")
            hint = Card("Hint", lines, () if game.board.is_over else buttons)
            scene.cards = [self.analyst.card(advice), hint]

    def _overlay(self) -> Overlay | None:
        game = self.session.game
        if game.board.is_over and not self.context.notices.is_end_closed:
            buttons = (Button("Try again", actions.NEW, primary=True),)
            review = (Button("Review", actions.REVIEW),) if game.moves else ()
            if self.is_celebrating:
                return Overlay(
                    "You win!", ("Game over: no moves are left",), buttons + review, True
                )
            return Overlay("Game over!", (), buttons + review)
        if self.is_celebrating:
            keep_going = Button("Keep going", actions.CONFIRM, primary=True)
            return Overlay("You win!", (), (keep_going, Button("Try again", actions.NEW)), True)
        return None
