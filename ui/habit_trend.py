"""The player's commonest habit now, against earlier."""

from collections import Counter
from collections.abc import Sequence

from ai.coach.habits import FEWEST, HABIT_FOR, Habit
from game.storage.summaries import Summary
from ui.formatting import counted
from ui.outcome import LATELY
from ui.reviews import current_review


def commonest_habit(games: Sequence[Summary]) -> Habit | None:
    """Oldest first. It goes by the move, since a better player's games are longer."""
    reviewed = [game for game in games if (kept := current_review(game)) and kept.habits]
    count = min(LATELY, (len(reviewed) + 1) // 2)
    now, earlier = reviewed[-count:], reviewed[-2 * count : -count]
    name, times = max(habits_in(now).items(), key=lambda each: each[1], default=("", 0))
    if times < FEWEST:
        return None

    def rate(some: Sequence[Summary]) -> str:
        return f"{1000 * habits_in(some)[name] / sum(game.moves for game in some):.0f}"

    lately = "game" if len(now) == 1 else f"{len(now)} games"
    text = HABIT_FOR[name].replace("{} times", f"{rate(now)} times per 1,000 moves")
    text = f"Your commonest habit, in your last {lately}: {text[0].lower()}{text[1:]}"
    if earlier:
        text += f" In the {counted(len(earlier), 'game')} before, it was {rate(earlier)}."
    return Habit(text, name)


def habits_in(games: Sequence[Summary]) -> Counter[str]:
    counts = sum((Counter(game.review.habits) for game in games if game.review), Counter[str]())
    return Counter({name: counts[name] for name in HABIT_FOR})
