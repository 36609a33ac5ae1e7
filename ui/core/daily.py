"""Today's game in words, the same in both windows and in the terminal."""

from datetime import date

from game import Game
from game.seeds import day_of_seed
from game.storage.daily import SIZE, day_of, first_try, streak
from game.storage.store import Store
from ui.core.formatting import counted
from ui.core.reviews import accuracy_of


def streak_text(days: int) -> str:
    return f"{days:,} days in a row" if days > 1 else ""


def daily_text(game: Game, store: Store) -> str:
    """Describe a game of the day. For any other game, return nothing."""
    if not (day := day_of_seed(game.seed)) or game.board.size != SIZE:
        return ""
    name = "Today's game" if day == date.today() else f"The game of {day}"
    if not game.practice:
        return f"{name}, with the same tiles for everyone. This first try counts."
    first = first_try(store, day)
    if first and first.is_over:
        return f"{name}, as practice. Your first try scored {first.score:,}."
    return f"{name}, as practice. Only the first try counts."


def line_to_share(store: Store, game: Game) -> str:
    """Sum up a finished game of the day in one line, for the clipboard."""
    day, accuracy = day_of(game), accuracy_of(store.summary_of(game))
    facts = [
        counted(game.score, "point"),
        f"tile {game.board.max_tile}",
        counted(game.moves, "move"),
        "" if accuracy is None else f"accuracy {accuracy:.0f}",
        streak_text(streak(store, day)) if day else "",
    ]
    return f"mc2048 {day}: {', '.join(filter(None, facts))}"
