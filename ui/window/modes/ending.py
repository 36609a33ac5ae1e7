"""What the window shows when the player's game has ended."""

from contextlib import suppress

from game import Game
from game.words import Phrase, gettext, paragraph
from ui.core.desktop.jobs import Job, start_function
from ui.core.kept.history import outcome_of
from ui.core.kept.reviews import accuracy_of
from ui.core.open_game.daily import (
    MARKS,
    day_of,
    mark_text,
    marks_text,
    marks_to_beat,
    streak,
    streak_text,
)
from ui.window import actions
from ui.window.actions import Button
from ui.window.context import Context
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
        game, usual, accuracy = self.game, self.outcome.usual, self.accuracy
        figures = [*figures_of(game)]
        if usual is not None:
            figures.insert(0, gettext("Usual {score}", score=usual))
        if accuracy is not None:
            figures.append(gettext("Accuracy {accuracy:.0f}", accuracy=accuracy))
        elif self.is_awaited:
            figures.append(gettext("Accuracy …"))
        marks = tuple((mark_text(n, mark), game.score > mark) for n, mark in enumerate(self.marks))
        words = paragraph(Phrase("No moves are left."), self.outcome.sentence, self.streak)
        if len(marks) == len(MARKS):
            words = paragraph(marks_text(self.marks, game.score), self.streak)
        label = gettext("Review") if self.day else gettext("Review this game")
        buttons = [Button(label, actions.REVIEW, enabled=game.moves > 0)]
        if self.day:
            buttons.append(Button(gettext("Copy result"), actions.SHARE))
        return ResultCard("", (words,), tuple(buttons), tuple(figures), marks)


def figures_of(game: Game) -> tuple[str, str]:
    return (
        # Translators: a finished game's largest tile.
        gettext("Tile {tile:d}", tile=game.board.max_tile),
        gettext("Moves {moves}", moves=game.moves),
    )
