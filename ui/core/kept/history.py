"""Describes stored games: as rows of a table, and against the player's best and usual score."""

from datetime import date, datetime
from statistics import median
from typing import NamedTuple

from game import Game, GameKind
from game.seeds import day_of_seed
from game.storage.store import Store
from game.storage.summaries import GameSummary
from ui.core.kept.reviews import accuracy_of
from ui.core.wording.formatting import size_name

RECENT_GAMES = 10  # the usual score is the median of this many finished real games
FEWEST_GAMES = 5  # before there is a usual score
GAMES_SEARCHED = 200  # they are sought among this many of the latest real games
ABOUT_THE_SAME = 0.05
HISTORY_HEADINGS = ["Last played", "Kind", "Size", "Score", "Tile", "Moves", "State", "Accuracy"]
DAILY = "Daily"
BEST_NAMES = {GameKind.REAL: "BEST", GameKind.WITH_HELP: "BEST WITH HELP"}
KIND_NAMES = {
    GameKind.REAL: "No help",
    GameKind.WITH_HELP: "With help",
    GameKind.PRACTICE: "Practice",
    GameKind.AI: "AI",
}


def kind_name(game: Game | GameSummary) -> str:
    """Return the game's kind as the player reads it. A real game of the day has its own name."""
    is_daily = game.kind is GameKind.REAL and day_of_seed(game.seed)
    return DAILY if is_daily else KIND_NAMES[game.kind]


class Outcome(NamedTuple):
    """How a finished game compares with the player's others."""

    usual: int | None  # the median of the real games before, if there are enough
    is_new_best: bool
    sentence: str


def outcome_of(game: Game, store: Store) -> Outcome:
    size, stored = game.board.size, store.summary_of(game)
    games = store.real_games(GAMES_SEARCHED, size)
    earlier = games[games.index(stored) + 1 :] if stored and stored in games else games
    scores = [other.score for other in earlier if other.is_over]
    usual = round(median(scores[:RECENT_GAMES])) if len(scores) >= FEWEST_GAMES else None
    is_best = game.kind is GameKind.REAL and game.score >= store.best(size)
    if game.kind is GameKind.WITH_HELP and game.score >= store.best(size, game.kind):
        sentence = "That is your best with help."
    elif usual is not None:
        sentence = f"That is {compared(game.score, usual)} your usual score."
    else:
        sentence = "That is the score to beat." if is_best else ""
    return Outcome(usual, is_best and bool(scores) and game.score > max(scores), sentence)


def compared(score: int, usual: int) -> str:
    change = score / max(usual, 1) - 1
    if abs(change) < ABOUT_THE_SAME:
        return "about"
    if change >= 1:
        return f"{change + 1:,.1f} times"
    return f"{abs(change):.0%} above" if change > 0 else f"{min(-change, 0.99):.0%} below"


def when_played(game: GameSummary) -> str:
    """Return the day and time of the last move, with the last two days by name."""
    moment = datetime.fromtimestamp(game.played_at)
    names = {0: "Today", 1: "Yesterday"}
    return f"{names.get((date.today() - moment.date()).days, moment.date())} {moment:%H:%M}"


def history_row(game: GameSummary) -> list[str]:
    """Return the game's text for each of HISTORY_HEADINGS."""
    return [
        when_played(game),
        kind_name(game),
        size_name(game.board.size),
        f"{game.score:,}",
        str(game.board.max_tile),
        f"{game.moves:,}",
        "over" if game.is_over else "open",
        "" if (accuracy := accuracy_of(game)) is None else f"{accuracy:.0f}",
    ]
