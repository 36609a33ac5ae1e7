"""The game itself, with hints on request."""

from typing import Self

from game import Board, Direction
from ui.window.analysis.analyst import Analyst, hint_player
from ui.window.context import Context
from ui.window.input import actions
from ui.window.input.commands import Action
from ui.window.modes.base import Keys, Mode
from ui.window.view.buttons import Button
from ui.window.view.scene import Overlay, Scene

HINTS_FROM = {name: Action(f"Hints from the {name}", "C") for name in ("coach", "expert")}


class Play(Mode):
    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self.analyst: Analyst | None = None
        self.hint_on: Board | None = None
        context.notices.win = None  # one from another mode is old news

    @classmethod
    def with_hint(cls, context: Context) -> Self:
        play = cls(context)
        play.hint()
        return play

    @property
    def is_celebrating(self) -> bool:
        return self.context.notices.win is not None

    @property
    def wants_hint(self) -> bool:
        return self.hint_on == self.session.game.board

    def keys(self) -> Keys:
        if self.is_celebrating:
            return dict.fromkeys([actions.CONFIRM, actions.NEXT, actions.CLOSE], self.close_overlay)
        if self.session.game.board.is_over:
            return {actions.CLOSE: self.close_overlay}
        keys: Keys = {actions.HINT: self.hint, actions.CLOSE: self.close_hint}
        if self.session.game.board.size == 4:
            other = "expert" if self.context.settings.hints == "coach" else "coach"
            keys[HINTS_FROM[other]] = lambda: self.switch_hints(other)
        return keys

    def move(self, direction: Direction) -> None:
        if not self.is_celebrating and self.session.move(direction):
            self.close_hint()

    def hint(self) -> None:
        self.analyst = self.analyst or Analyst(self.context, hint_player(self.context))
        self.hint_on = self.session.game.board
        self.context.notices.make_way()

    def switch_hints(self, name: str) -> None:
        self.context.settings.set("hints", name)
        self.analyst = None
        if self.wants_hint:
            self.hint()
        else:
            self.context.notices.tell(f"Hints now come from the {name}.")

    def close_overlay(self) -> None:
        self.context.notices.win, self.context.notices.is_end_closed = None, True

    def close_hint(self) -> None:
        self.hint_on = None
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
            scene.tools = [
                Button("Hint", actions.HINT, enabled=not game.board.is_over),
                Button("Undo", actions.UNDO, enabled=game.can_undo),
            ]
        if game.board.is_over:
            scene.status = "No moves are left. R starts a new game." + " V reviews this one." * (
                game.moves > 0
            )
        if self.analyst and self.wants_hint:
            self.analyst.show_hint(scene, game.board)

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
