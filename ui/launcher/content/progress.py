"""The player's progress: their finished games, their commonest habit, and their puzzles."""

from collections.abc import Sequence
from datetime import date
from typing import NamedTuple

from ai.coach.practice.lessons import lesson_named
from ai.coach.practice.levels import LEVELS
from ai.coach.practice.puzzles import THEMES
from game import GameKind
from game.storage.summaries import GameSummary
from game.words import Phrase, PluralPhrase, gettext, paragraph
from ui.charts import PastGame
from ui.core.kept.habits import commonest_habit
from ui.core.kept.practice import PuzzleQueue, due_phrase, record_in
from ui.core.kept.reviews import accuracy_of
from ui.core.wording.formatting import size_name
from ui.launcher.content.controls import Control


class ProgressContent(NamedTuple):
    heading: str
    games: list[PastGame]
    habit: str
    lesson: Control  # it is hidden unless it is enabled


def progress_content(games: Sequence[GameSummary], size: int) -> ProgressContent:
    """Sum up these games, which come oldest first and are all of that size."""
    past = [
        PastGame(game.score, accuracy_of(game), game.board.max_tile, game.kind is not GameKind.REAL)
        for game in games
    ]
    habit = commonest_habit([game for game in games if game.kind is GameKind.REAL])
    return ProgressContent(
        heading_for(past, size),
        past,
        habit.phrase.translated() if habit else "",
        Control(gettext("&Lesson"), habit and ("learn", habit.lesson), habit is not None),
    )


def heading_for(games: Sequence[PastGame], size: int) -> str:
    if not games:
        return gettext("You have no finished {size} game yet.", size=size_name(size))
    count = PluralPhrase(
        "Your {count} finished {size} game.",
        "Your {count} finished {size} games, oldest first.",
        len(games),
        size=size_name(size),
    )
    rings = Phrase("A ring is a game with help, which counts for no mean.")
    return paragraph(count, rings if any(game.had_help for game in games) else None)


class PracticeContent(NamedTuple):
    words: str
    themes: list[tuple[str, str]]  # the title of each that was tried, and how it has gone
    puzzles: Control


def practice_content(queue: PuzzleQueue, today: date) -> PracticeContent:
    records = {lesson_named(theme).title: record_in(theme, queue.settings) for theme in THEMES}
    themes = [(title.translated(), each.text) for title, each in records.items() if each.attempts]
    puzzles = Control(gettext("Pu&zzles"), ("learn", "puzzles"))
    stored = queue.store.puzzles()
    if not (tries := sum(puzzle.tries for puzzle in stored)):
        return PracticeContent(gettext("You have tried no puzzle yet."), [], puzzles)
    standing = PluralPhrase(
        "Puzzles: you are at level {level} of {levels}, and have solved {solved} in {count} try.",
        "Puzzles: you are at level {level} of {levels}, and have solved {solved} in {count} tries.",
        tries,
        level=queue.level,
        levels=LEVELS[-1],
        solved=tries - sum(puzzle.misses for puzzle in stored),
    )
    return PracticeContent(paragraph(standing, next_returns(queue, today)), themes, puzzles)


def next_returns(queue: PuzzleQueue, today: date) -> Phrase | None:
    if due := len(queue.due(today)):
        return due_phrase(due)
    if not (missed := queue.missed()):
        return None
    # One that is due, but past today's limit, waits until tomorrow.
    if (days := min(queue.wait_of(puzzle).days_left(today) for puzzle in missed)) <= 1:
        return Phrase("The next one that you missed comes back tomorrow.")
    return PluralPhrase(
        "The next one that you missed comes back in {count} day.",
        "The next one that you missed comes back in {count} days.",
        days,
    )
