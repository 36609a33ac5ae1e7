"""Finds a day's game, and the days that were played, among the stored games."""

from datetime import date, timedelta

from game.state import DAILY_SIZE, Game
from game.storage.store import Store
from game.storage.summaries import Summary

SIZE = DAILY_SIZE


def day_of(game: Game) -> date | None:
    return game.day


def first_try(store: Store, day: date) -> Summary | None:
    return store.summary(store.first_tries().get(day, 0))


def game_of_day(store: Store, day: date, afresh: bool = False) -> Game:
    """Return the day's unfinished game, the first try before practice, or else a new one."""
    already_tried = day in store.first_tries()
    game = Game.of_day(day, already_tried=already_tried)
    if not already_tried:
        return game
    tries = [first_try(store, day), *store.practice_like(game)[:1]]
    unfinished = next((each for each in tries if each and not each.is_over), None)
    return (store.load(unfinished.id) if unfinished and not afresh else None) or game


def streak(store: Store, day: date) -> int:
    """Count the days played in a row up to `day`, or to the day before if it is still to play."""
    played = store.first_tries()
    last, days = day if day in played else day - timedelta(1), 0
    while last - timedelta(days) in played:
        days += 1
    return days
