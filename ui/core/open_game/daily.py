"""Today's game: which one to open, the days in a row, and the words for both."""

from collections.abc import Iterator
from datetime import date, timedelta

from ai import MonteCarlo
from ai.lab.batch import DEFAULT_MAX_MOVES, play
from game import Game, GameKind
from game.seeds import day_of_seed
from game.state import DAILY_SIZE
from game.storage.store import Store
from game.storage.summaries import GameSummary
from ui.core.kept.reviews import accuracy_of
from ui.core.wording.formatting import counted

MARKS = {"few": 4, "some": 20, "many": 200}  # Monte Carlo's simulations for each mark to beat


def first_try(store: Store, day: date) -> GameSummary | None:
    return store.summary(store.first_tries().get(day, 0))


def game_of_day(store: Store, day: date, restart: bool = False) -> Game:
    """Return the day's unfinished game, the first try before practice, or else a new one."""
    already_tried = day in store.first_tries()
    game = Game.of_day(day, already_tried=already_tried)
    if not already_tried:
        return game
    tries = [first_try(store, day), *store.practice_with_seed_of(game)[:1]]
    unfinished = next((each for each in tries if each and not each.is_over), None)
    return (store.load(unfinished.id) if unfinished and not restart else None) or game


def streak(store: Store, day: date) -> int:
    """Count the days played in a row up to `day`, or to the day before if it is still to play."""
    played = store.first_tries()
    last, days = day if day in played else day - timedelta(1), 0
    while last - timedelta(days) in played:
        days += 1
    return days


def streak_text(days: int) -> str:
    return f"{days:,} days in a row" if days > 1 else ""


def day_of(game: Game) -> date | None:
    """Return the day whose tiles the game has, whether it is the first try or a later one."""
    return day_of_seed(game.seed) if game.board.size == DAILY_SIZE else None


def marks_to_beat(seed: int) -> Iterator[int]:
    """Yield what Monte Carlo scores on that seed, for each of MARKS."""
    for simulations in MARKS.values():
        yield play(MonteCarlo(simulations), seed, DAILY_SIZE, DEFAULT_MAX_MOVES).score


def marks_text(marks: list[int], score: int) -> str:
    beaten = ["none", "one", "two", "all three"][sum(score > mark for mark in marks)]
    return f"You beat {beaten} of the AI's marks."


def help_mark(game: Game | GameSummary) -> str:
    return " with help" if game.kind is GameKind.WITH_HELP else ""


def daily_text(game: Game, store: Store) -> str:
    """Describe a game of the day. For any other game, return nothing."""
    if not (day := day_of(game)):
        return ""
    name = "Today's game" if day == date.today() else f"The game of {day}"
    if game.kind is GameKind.WITH_HELP:
        return f"{name}, with the same tiles for everyone. Your first try is with help."
    if game.kind is GameKind.REAL:
        return f"{name}, with the same tiles for everyone. This first try counts."
    first = first_try(store, day)
    if first and first.is_over:
        return f"{name}, as practice. Your first try scored {first.score:,}{help_mark(first)}."
    return f"{name}, as practice. Only the first try counts."


def line_to_share(store: Store, game: Game) -> str:
    """Sum up a finished game of the day in one line, for the clipboard."""
    day, accuracy = game.day, accuracy_of(store.summary_of(game))
    facts = [
        counted(game.score, "point") + help_mark(game),
        f"tile {game.board.max_tile}",
        counted(game.moves, "move"),
        "" if accuracy is None else f"accuracy {accuracy:.0f}",
        streak_text(streak(store, day)) if day else "",
    ]
    return f"mc2048 {day}: {', '.join(filter(None, facts))}"
