"""What the window shows when the player's game has ended."""

from contextlib import suppress

from ui.core.desktop.jobs import Job, start_function
from ui.core.kept.history import outcome_of
from ui.core.kept.reviews import accuracy_of
from ui.core.open_game.daily import MARKS, day_of, marks_text, marks_to_beat, streak, streak_text
from ui.window import actions
from ui.window.context import Context
from ui.window.view.buttons import Button
from ui.window.view.cards.card import ResultCard


class Ending:
    def __init__(self, context: Context) -> None:
        self.context, self.game = context, context.session.game
        self.outcome = outcome_of(self.game, context.store)
        self.day = self.game.day
        self.streak = streak_text(streak(context.store, self.day)) if self.day else ""
        stored = context.store.summary_of(self.game)
        self.accuracy = accuracy_of(stored)
        context.reviewer.start([stored] if stored else [])
        self.is_awaited = context.reviewer.is_busy
        self.marks: list[int] = []
        self._marking: Job | None = None  # another process, so that this one need not load Numba
        if day_of(self.game):
            with suppress(OSError):  # the marks then stay unknown
                self._marking = start_function(marks_to_beat, self.game.seed)

    def tick(self) -> None:
        if self._marking:
            self.marks += self._marking.take_messages()
        if self.is_awaited and not self.context.reviewer.is_busy:
            self.accuracy = accuracy_of(self.context.store.summary_of(self.game))
            self.is_awaited = False

    def card(self) -> ResultCard:
        usual, accuracy = self.outcome.usual, self.accuracy
        unknown = "..." if self.is_awaited else None
        figures = {
            "Usual": None if usual is None else f"{usual:,}",
            "Tile": str(self.game.board.max_tile),
            "Moves": f"{self.game.moves:,}",
            "Accuracy": unknown if accuracy is None else f"{accuracy:.0f}",
        }
        lines = "No moves are left.", self.outcome.sentence, self.streak and f"{self.streak}!"
        marks = tuple(
            (f"AI, {name} tries: {mark:,}", self.game.score > mark)
            for name, mark in zip(MARKS, self.marks)
        )
        if len(marks) == len(MARKS):
            lines = "", marks_text(self.marks, self.game.score), lines[-1]
        buttons = [Button("Review this game", actions.REVIEW, enabled=self.game.moves > 0)]
        if self.day:
            buttons = [buttons[0]._replace(label="Review"), Button("Copy result", actions.SHARE)]
        shown = tuple((name, figure) for name, figure in figures.items() if figure)
        return ResultCard("", lines, tuple(buttons), shown, marks)
