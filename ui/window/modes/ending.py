"""What the window says of a game that the player has ended."""

from game.storage.daily import day_of, streak
from ui.daily import streak_text
from ui.outcome import outcome_of
from ui.reviews import accuracy_of
from ui.window.context import Context
from ui.window.view.cards.result import ResultCard


class Ending:
    def __init__(self, context: Context) -> None:
        self.context, self.game = context, context.session.game
        self.outcome = outcome_of(self.game, context.store)
        self.day = day_of(self.game)
        self.streak = streak_text(streak(context.store, self.day)) if self.day else ""
        stored = context.store.summary_of(self.game)
        self.accuracy = accuracy_of(stored)
        context.reviewer.start([stored] if stored else [])
        self.is_awaited = context.reviewer.is_busy

    def tick(self) -> None:
        if self.is_awaited and not self.context.reviewer.is_busy:
            self.accuracy = accuracy_of(self.context.store.summary_of(self.game))
            self.is_awaited = False

    def card(self) -> ResultCard:
        usual, accuracy = self.outcome.usual, self.accuracy
        figures = {
            "Usual": None if usual is None else f"{usual:,}",
            "Tile": str(self.game.board.max_tile),
            "Moves": f"{self.game.moves:,}",
            "Accuracy": "..." * self.is_awaited if accuracy is None else f"{accuracy:.0f}",
        }
        lines = "No moves are left.", self.outcome.sentence, self.streak and f"{self.streak}!"
        return ResultCard("", lines, figures=tuple((n, f) for n, f in figures.items() if f))
