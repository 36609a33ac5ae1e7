"""The one thing that the launcher suggests doing next, and why."""

from datetime import date
from typing import NamedTuple

from ai.ladder import LADDER, SIZE, Opponent
from game.storage.store import Store
from game.words import Phrase, gettext, ngettext, paragraph
from ui.core.kept.habits import commonest_habit
from ui.core.kept.history import RECENT_GAMES
from ui.core.kept.ladder import beaten, next_opponent
from ui.core.kept.practice import PuzzleQueue, due_phrase
from ui.core.settings import Settings
from ui.launcher.content.controls import Control

GAMES_SEARCHED = 4 * RECENT_GAMES  # for a habit. Some of them will be unfinished


class Suggestion(NamedTuple):
    why: str
    control: Control


def suggestion_for(store: Store, settings: Settings, today: date) -> Suggestion | None:
    """Return the first of these that applies. Each stops applying once it has been done."""
    return (
        due_puzzles(PuzzleQueue(store, settings), today)
        or first_lesson(store)
        or lesson_for_habit(store)
        or next_race(store)
    )


def due_puzzles(queue: PuzzleQueue, today: date) -> Suggestion | None:
    if not (count := len(queue.due(today))):
        return None
    why = due_phrase(count).translated()
    label = ngettext("Try it &again", "Try them &again", count)
    return Suggestion(why, Control(label, ("learn", "puzzles")))


def first_lesson(store: Store) -> Suggestion | None:
    if store.lessons_done() or store.last_played():
        return None
    why = gettext("New to 2048? The first lesson shows how tiles slide and merge.")
    return Suggestion(why, Control(gettext("T&ake the lesson"), ("learn",)))


def lesson_for_habit(store: Store) -> Suggestion | None:
    games = [game for game in reversed(store.real_games(GAMES_SEARCHED, SIZE)) if game.is_over]
    if not (habit := commonest_habit(games)) or habit.lesson in store.lessons_done():
        return None
    control = Control(gettext("T&ake the lesson"), ("learn", habit.lesson))
    return Suggestion(habit.naming.translated(), control)


def next_race(store: Store) -> Suggestion | None:
    if not (opponent := next_opponent(store)):
        return None
    last = store.last_played(SIZE)
    if last and last.opponent == opponent.key and not last.is_over:
        why = gettext("Your race against {name} is not finished.", name=opponent.name)
        return Suggestion(why, Control(gettext("Finish the r&ace"), ("play", "--game", last.id)))
    best = store.best(SIZE)
    why = paragraph(
        place_on_ladder(opponent, beaten(store)),
        Phrase("Your best is {score}.", score=best) if best else None,
    )
    label = gettext("R&ace {name}", name=opponent.name)
    return Suggestion(why, Control(label, ("play", "--race", opponent.key)))


def place_on_ladder(opponent: Opponent, keys_beaten: set[str]) -> Phrase:
    values = {"name": opponent.name, "score": opponent.usual_score}
    if names := [each.name for each in LADDER if each.key in keys_beaten]:
        return Phrase(
            "You have beaten {beaten}. Next is {name}, an AI that usually scores {score}.",
            beaten=names[-1],
            **values,
        )
    return Phrase("Your first opponent is {name}, an AI that usually scores {score}.", **values)
