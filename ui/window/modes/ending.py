"""What the window shows when the player's game has ended."""

from game import Game
from game.words import Phrase, gettext, paragraph
from ui.core.kept.history import outcome_of
from ui.core.kept.reviews import accuracy_of
from ui.core.open_game.daily import (
    day_of,
    mark_text,
    marks_of,
    marks_text,
    streak,
    streak_text,
)
from ui.core.open_game.race import may_give_challenge
from ui.window import actions
from ui.window.actions import Button
from ui.window.context import Context
from ui.window.view.cards.card import ResultCard


class Ending:
    def __init__(self, context: Context) -> None:
        self.context, self.game = context, context.session.game
        self.outcome = outcome_of(self.game, context.store)
        self.day = self.game.day
        self.streak = streak(context.store, self.day) if self.day else 0
        stored = context.store.summary_of(self.game)
        self.accuracy = accuracy_of(stored)
        context.reviewer.start([stored] if stored else [])
        self.is_awaited = context.reviewer.is_busy
        self.ladder_day = None if self.game.race else day_of(self.game)
        self.gives_challenge = may_give_challenge(self.game)

    def tick(self) -> None:
        if self.is_awaited and not self.context.reviewer.is_busy:
            self.accuracy = accuracy_of(self.context.store.summary_of(self.game))
            self.is_awaited = False

    def card(self, race_words: Phrase | None = None, next_race: Button | None = None) -> ResultCard:
        game, usual, accuracy = self.game, self.outcome.usual, self.accuracy
        figures = [*figures_of(game)]
        if usual is not None:
            # Translators: the player's usual score.
            figures.insert(0, gettext("Usual {score}", score=usual))
        if accuracy is not None:
            figures.append(gettext("Accuracy {accuracy:.0f}", accuracy=accuracy))
        elif self.is_awaited:
            figures.append(gettext("Accuracy …"))
        in_a_row = streak_text(self.streak)
        words = paragraph(Phrase("No moves are left."), self.outcome.sentence, in_a_row)
        marks = []
        if race_words:
            words = paragraph(
                race_words, Phrase("A new best!") if self.outcome.is_new_best else None
            )
        elif self.ladder_day:
            marks = marks_of(self.context.opponents.scores_on(self.ladder_day))
            if self.context.opponents.is_playing_on(self.ladder_day):
                words = paragraph(Phrase("The ladder's AIs are playing these tiles…"), in_a_row)
            elif marks:
                words = paragraph(marks_text(marks, game.score), in_a_row)
        ticked = tuple((mark_text(name, mark), game.score > mark) for name, mark in marks)
        return ResultCard("", (words,), self._buttons(next_race), tuple(figures), ticked)

    def _buttons(self, next_race: Button | None) -> tuple[Button, ...]:
        label = gettext("Review") if self.day or next_race else gettext("Review this game")
        buttons = [next_race, Button(label, actions.REVIEW, enabled=self.game.moves > 0)]
        if self.day:
            buttons.append(Button(gettext("Copy result"), actions.SHARE))
        if self.gives_challenge:
            buttons.append(Button(gettext("Copy a challenge"), actions.CHALLENGE))
        return tuple(filter(None, buttons))


def figures_of(game: Game) -> tuple[str, str]:
    return (
        # Translators: a finished game's largest tile.
        gettext("Tile {tile:d}", tile=game.board.max_tile),
        gettext("Moves {moves}", moves=game.moves),
    )
