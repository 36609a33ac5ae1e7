"""The player's commonest habit, over the reviews that are stored with their games."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from ai.coach.review.habits import FEWEST, HABIT_FOR
from game.storage.summaries import GameSummary
from game.words import Phrase, PluralPhrase, joined
from ui.core.kept.history import RECENT_GAMES
from ui.core.kept.reviews import current_review

MOVES = 1000  # a habit is counted per move, since a better player's games are longer


class HabitRate(NamedTuple):
    games: int
    times: int  # in every thousand moves of those games


class CommonestHabit(NamedTuple):
    lesson: str  # its name
    now: HabitRate
    earlier: HabitRate | None

    @property
    def naming(self) -> Phrase:
        # Translators: {habit} is a whole sentence, such as "You let the board get too crowded."
        return PluralPhrase(
            "Your commonest habit, in your last game with no help: {habit}",
            "Your commonest habit, in your last {count} games with no help: {habit}",
            self.now.games,
            habit=HABIT_FOR[self.lesson],
        )

    @property
    def phrase(self) -> Phrase:
        sentences = [
            self.naming,
            PluralPhrase(
                "That happened {count} time per {moves} moves.",
                "That happened {count} times per {moves} moves.",
                self.now.times,
                moves=MOVES,
            ),
            self.earlier
            and PluralPhrase(
                "In the game before that, it was {times} per {moves}.",
                "In the {count} games before that, it was {times} per {moves}.",
                self.earlier.games,
                times=self.earlier.times,
                moves=MOVES,
            ),
        ]
        return joined(sentences)


def commonest_habit(games: Sequence[GameSummary]) -> CommonestHabit | None:
    """Return the commonest habit in the latest of these games, which come oldest first."""
    reviewed = [game for game in games if (kept := current_review(game)) and kept.habits]
    count = min(RECENT_GAMES, (len(reviewed) + 1) // 2)
    now, earlier = reviewed[-count:], reviewed[-2 * count : -count]
    name, times = max(habits_in(now).items(), key=lambda each: each[1], default=("", 0))
    if times < FEWEST:
        return None
    return CommonestHabit(name, rate_of(name, now), rate_of(name, earlier) if earlier else None)


def rate_of(habit: str, games: Sequence[GameSummary]) -> HabitRate:
    moves = sum(game.moves for game in games)
    return HabitRate(len(games), round(MOVES * habits_in(games)[habit] / moves))


def habits_in(games: Sequence[GameSummary]) -> Counter[str]:
    counts = sum((Counter(game.review.habits) for game in games if game.review), Counter[str]())
    return Counter({name: counts[name] for name in HABIT_FOR})
