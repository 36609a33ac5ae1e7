"""Today's game: which one to open, the days in a row, and the words for both."""

from datetime import date, timedelta

from ai.ladder import LADDER
from game import Game, GameKind
from game.seeds import day_of_seed
from game.state import DAILY_SIZE
from game.storage.store import Store
from game.storage.summaries import GameSummary
from game.words import Phrase, PluralPhrase, gettext, joined, ngettext
from ui.core.kept.reviews import accuracy_of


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
    if days < 2:
        return ""
    return ngettext(
        "You have played {count} day in a row.", "You have played {count} days in a row.", days
    )


def day_of(game: Game) -> date | None:
    """Return the day whose tiles the game has, whether it is the first try or a later one."""
    has_daily_rules = game.board.size == DAILY_SIZE and game.board.has_usual_odds
    return day_of_seed(game.seed) if has_daily_rules else None


def marks_of(scores: dict[str, int]) -> list[tuple[Phrase, int]]:
    """Return the opponents' names and scores, rising. In one game, a weaker may pass a stronger."""
    marks = [(each.name, scores[each.key]) for each in LADDER if each.key in scores]
    return sorted(marks, key=lambda mark: mark[1])


def mark_text(name: Phrase, score: int) -> str:
    # Translators: an AI on the ladder, and what it scored in today's game.
    return gettext("{name}: {score}", name=name, score=score)


def marks_text(marks: list[tuple[Phrase, int]], score: int) -> str:
    """Say where that score stands among the marks."""
    below = [name for name, mark in marks if score > mark]
    if not below:
        return gettext("With these tiles, you passed nobody on the ladder.")
    if len(below) == len(LADDER):
        return gettext("With these tiles, you passed the whole ladder.")
    if len(below) == len(marks):  # the others cannot play on this computer
        return gettext("With these tiles, you passed {below} on the ladder.", below=below[-1])
    return gettext(
        "With these tiles, you passed {below} on the ladder, but not {above}.",
        below=below[-1],
        above=marks[len(below)][0],
    )


def daily_phrase(game: Game, store: Store) -> Phrase | None:
    """Describe a game of the day. For any other game, return nothing."""
    if game.race or not (day := day_of(game)):
        return None
    if game.kind.has_best_score:
        todays = Phrase("Today's game, with the same tiles for everyone.")
        earlier = Phrase("The game of {day}, with the same tiles for everyone.", day=day)
    else:
        todays = Phrase("Today's game, as practice.")
        earlier = Phrase("The game of {day}, as practice.", day=day)
    return joined([todays if day == date.today() else earlier, about_first_try(game, store, day)])


def about_first_try(game: Game, store: Store, day: date) -> Phrase:
    if game.kind is GameKind.WITH_HELP:
        return Phrase("Your first try is with help.")
    if game.kind is GameKind.REAL:
        return Phrase("This first try counts.")
    first = first_try(store, day)
    if not (first and first.is_over):
        return Phrase("Only the first try counts.")
    if first.kind is GameKind.WITH_HELP:
        return Phrase("Your first try scored {score} with help.", score=first.score)
    return Phrase("Your first try scored {score}.", score=first.score)


def line_to_share(store: Store, game: Game) -> str:
    """Sum up a finished game of the day in one line, for the clipboard."""
    day, accuracy = game.day, accuracy_of(store.summary_of(game))
    # Translators: this and the next five are the items of a list that sums up a game.
    points = PluralPhrase("{count} point", "{count} points", game.score)
    if game.kind is GameKind.WITH_HELP:
        points = PluralPhrase("{count} point with help", "{count} points with help", game.score)
    facts = [
        points,
        Phrase("tile {tile:d}", tile=game.board.max_tile),
        PluralPhrase("{count} move", "{count} moves", game.moves),
    ]
    if accuracy is not None:
        facts.append(Phrase("accuracy {accuracy:.0f}", accuracy=accuracy))
    if day and (days := streak(store, day)) > 1:
        facts.append(PluralPhrase("{count} day in a row", "{count} days in a row", days))
    return gettext("mc2048 {day}: {facts:list}", day=str(day), facts=facts)
