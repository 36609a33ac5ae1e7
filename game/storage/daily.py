"""Today's game: the same tiles for everyone on one date. Only the first try is real."""

from datetime import date, timedelta

from game.seeds import day_of_seed, seed_of_day
from game.state import Game
from game.storage.store import Store
from game.storage.summaries import Summary

SIZE = 4


def day_of(game: Game) -> date | None:
    """If it is a day's game that counts."""
    return None if game.practice else day_of_seed(game.seed)


def first_tries(store: Store) -> dict[str, int]:
    """Their ids, by day. A game that was deleted has still used up its day."""
    return {day: game_id for day, game_id in store.rows("first_tries") if isinstance(game_id, int)}


def first_try(store: Store, day: date) -> Summary | None:
    return store.summary(first_tries(store).get(str(day), 0))


def game_of_day(store: Store, day: date, afresh: bool = False) -> Game:
    """The first try until it ends, and then practice."""
    game = Game.new(SIZE, seed_of_day(day))
    if str(day) not in first_tries(store):
        game.practice = False
        return game
    tries = [first_try(store, day), *store.practice_like(game)[:1]]
    unfinished = next((each for each in tries if each and not each.is_over), None)
    return (store.load(unfinished.id) if unfinished and not afresh else None) or game


def streak(store: Store, day: date) -> int:
    """The days in a row that were played, up to this one. It lasts while this one is to play."""
    played = first_tries(store)
    last, days = day if str(day) in played else day - timedelta(1), 0
    while str(last - timedelta(days)) in played:
        days += 1
    return days
