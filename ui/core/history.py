"""Describes stored games: as rows of a table, and against the player's best and usual score."""

import time
from statistics import median
from typing import NamedTuple

from game import Game
from game.seeds import day_of_seed
from game.storage.store import Store
from game.storage.summaries import Summary
from ui.core.formatting import size_name
from ui.core.reviews import accuracy_of

RECENT_GAMES = 10  # the usual score is the median of this many finished real games
GAMES_SEARCHED = 200  # they are sought among this many of the latest real games
ABOUT_THE_SAME = 0.05
HISTORY_HEADINGS = [
    "Id",
    "Last played",
    "Size",
    "Score",
    "Tile",
    "Moves",
    "Kind",
    "State",
    "Accuracy",
]


class Outcome(NamedTuple):
    score: int
    best: int
    usual: int | None  # the median of the games before, if there are any
    is_practice: bool
    is_new_best: bool

    @property
    def sentence(self) -> str:
        if self.usual is None and self.is_practice:
            return "Practice does not count for your best."
        if self.usual is None:
            return "That is the score to beat." if self.score == self.best else ""
        change = self.score / max(self.usual, 1) - 1
        if abs(change) < ABOUT_THE_SAME:
            how = "about"
        elif change >= 1:
            how = f"{change + 1:,.1f} times"
        else:
            how = f"{abs(change):.0%} {'above' if change > 0 else 'below'}"
        return f"That is {how} your usual score{', in practice' if self.is_practice else ''}."


def outcome_of(game: Game, store: Store) -> Outcome:
    size, stored = game.board.size, store.summary_of(game)
    games = store.real_games(GAMES_SEARCHED, size)
    earlier = games[games.index(stored) + 1 :] if stored and stored in games else games
    scores = [other.score for other in earlier if other.is_over]
    best = max(store.best(size), game.score if game.counts_for_best else 0)
    is_new_best = game.counts_for_best and bool(scores) and game.score == best > max(scores)
    usual = round(median(scores[:RECENT_GAMES])) if scores else None
    return Outcome(game.score, best, usual, game.practice, is_new_best)


def history_row(game: Summary) -> list[str]:
    return [
        str(game.id),
        time.strftime("%Y-%m-%d %H:%M", time.localtime(game.played_at)),
        size_name(game.board.size),
        f"{game.score:,}",
        str(game.board.max_tile),
        f"{game.moves:,}",
        "practice" if game.practice else "daily" if day_of_seed(game.seed) else "real",
        "over" if game.is_over else "open",
        "" if (accuracy := accuracy_of(game)) is None else f"{accuracy:.0f}",
    ]
