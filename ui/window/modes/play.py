"""The game itself, with hints on request."""

from game import Direction
from ui.window.analysis.hints import Adviser
from ui.window.input.commands import Action
from ui.window.modes.base import Handlers, Mode
from ui.window.session import Table
from ui.window.view.scene import Button, Card, Overlay, Scene


class Play(Mode):
    def __init__(self, table: Table) -> None:
        super().__init__(table)
        self.celebrating = False
        self.end_seen_at: int | None = None  # the player closed "Game over" after this move
        self.adviser: Adviser | None = None
        self.wants_hint = False

    def actions(self) -> Handlers:
        if self.celebrating:
            return dict.fromkeys([Action.CONFIRM, Action.NEXT, Action.CLOSE], self.close_overlay)
        if self.table.game.board.is_over:
            return {Action.CLOSE: self.close_overlay}
        if not self.table.game.practice:
            return {}  # the controller asks before it gives help
        return {Action.HINT: self.hint, Action.CLOSE: self.close_panel}

    def move(self, direction: Direction) -> None:
        if not self.celebrating and self.table.move(direction):
            self.wants_hint = False
            self.table.thinker.forget()
            game = self.table.game
            if game.won and not game.win_shown:
                self.celebrating = game.win_shown = True
                self.table.save()

    def hint(self) -> None:
        self.adviser = self.adviser or Adviser(self.table)
        self.wants_hint = True

    def close_overlay(self) -> None:
        self.celebrating = False
        self.end_seen_at = self.table.game.moves if self.table.game.board.is_over else None

    def close_panel(self) -> None:
        self.adviser = None
        self.table.thinker.forget()

    def tick(self) -> None:
        game = self.table.game
        self.celebrating = self.celebrating and game.won  # an undo can take the win back
        if self.end_seen_at != game.moves:
            self.end_seen_at = None
        if self.adviser and self.wants_hint:
            self.adviser.decision(game.board)

    def show(self, scene: Scene) -> None:
        game = self.table.game
        scene.status = f"Join the tiles, get to {game.goal}! F1 for help."
        scene.overlay = self._overlay()
        if game.practice:
            scene.status = "A practice game. It does not count for your best score."
            scene.buttons += [Button("Hint", Action.HINT)] * (not game.board.is_over)
            scene.buttons += [Button("Undo", Action.UNDO)] * game.can_undo
        if game.board.is_over:
            scene.status = "No moves are left. R starts a new game."
        if self.adviser:
            advice = self.adviser.advice(game.board) if self.wants_hint else None
            scene.advised = advice.move if advice else None
            verdict = (
                f"The best move is {scene.advised.value}." if scene.advised else "N for a hint."
            )
            buttons = (Button("AI plays on", Action.AUTOPLAY), Button("Close", Action.CLOSE))
            lines = (verdict, "A value is the further points that the AI expects after that move.")
            hint = Card("Hint", lines, () if game.board.is_over else buttons)
            scene.cards = [self.adviser.card(advice), hint]

    def _overlay(self) -> Overlay | None:
        game = self.table.game
        if game.board.is_over and self.end_seen_at is None:
            buttons = (Button("Try again", Action.NEW, primary=True),)
            review = (Button("Review", Action.REVIEW),) if game.moves else ()
            if self.celebrating:
                return Overlay(
                    "You win!", ("Game over: no moves are left",), buttons + review, True
                )
            return Overlay("Game over!", (), buttons + review)
        if self.celebrating:
            keep_going = Button("Keep going", Action.CONFIRM, primary=True)
            return Overlay("You win!", (), (keep_going, Button("Try again", Action.NEW)), True)
        return None
