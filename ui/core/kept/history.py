"""Describes stored games: as rows of a table, and against the player's best and usual score."""

from datetime import date, datetime
from statistics import median
from typing import NamedTuple

from game import Board, Game, GameKind
from game.seeds import day_of_seed
from game.storage.store import Store
from game.storage.summaries import GameSummary
from game.words import Phrase, gettext, number
from ui.core.kept.reviews import accuracy_of
from ui.core.wording.formatting import TimeOfDay, size_name

RECENT_GAMES = 10  # the usual score is the median of this many finished real games
FEWEST_GAMES = 5  # before there is a usual score
GAMES_SEARCHED = 200  # they are sought among this many of the latest real games
ABOUT_THE_SAME = 0.05
HISTORY_HEADINGS = [
    Phrase("Last played"),
    Phrase("Kind"),
    Phrase("Size"),
    Phrase("Score"),
    # Translators: the heading for each game's largest tile.
    Phrase("Tile"),
    Phrase("Moves"),
    # Translators: the heading for whether a game is over.
    Phrase("State"),
    Phrase("Accuracy"),
]
# Translators: the kind of game in which everyone has the same tiles that day.
DAILY = Phrase("Daily")
# Translators: these stand over the best score.
BEST_NAMES = {GameKind.REAL: Phrase("BEST"), GameKind.WITH_HELP: Phrase("BEST WITH HELP")}
KIND_NAMES = {
    # Translators: these four are kinds of game. Help is a hint or an undo.
    GameKind.REAL: Phrase("No help"),
    GameKind.WITH_HELP: Phrase("With help"),
    GameKind.PRACTICE: Phrase("Practice"),
    GameKind.AI: Phrase("AI"),
}


def is_daily(game: Game | GameSummary) -> bool:
    return game.kind is GameKind.REAL and bool(day_of_seed(game.seed))


def kind_name(game: Game | GameSummary) -> str:
    """Return the game's kind as the player reads it. A real game of the day has its own name."""
    return (DAILY if is_daily(game) else KIND_NAMES[game.kind]).translated()


def kind_in_history(game: GameSummary) -> str:
    kind = with_odds(kind_name(game), game.board)
    # Translators: {kind} is a kind of game, such as "No help".
    return gettext("{kind}, race", kind=kind) if game.opponent else kind


def with_odds(label: str, board: Board) -> str:
    """Return a game's label, with its odds of a 4 unless they are the usual ones."""
    if board.has_usual_odds:
        return label
    # Translators: a kind of game, and the share of its new tiles that are 4s.
    return gettext("{kind}, {share:percent} 4s", kind=label, share=board.fours)


class Outcome(NamedTuple):
    """How a finished game compares with the player's others."""

    usual: int | None  # the median of the real games before, if there are enough
    is_new_best: bool
    sentence: Phrase | None


def outcome_of(game: Game, store: Store) -> Outcome:
    size, stored = game.board.size, store.summary_of(game)
    games = store.real_games(GAMES_SEARCHED, size)
    earlier = games[games.index(stored) + 1 :] if stored and stored in games else games
    scores = [other.score for other in earlier if other.is_over]
    usual = round(median(scores[:RECENT_GAMES])) if len(scores) >= FEWEST_GAMES else None
    is_best = game.kind is GameKind.REAL and game.score >= store.best(size)
    sentence: Phrase | None
    if game.kind is GameKind.WITH_HELP and game.score >= store.best(size, game.kind):
        sentence = Phrase("That is your best with help.")
    elif usual is not None:
        sentence = comparison_of(game.score, usual)
    else:
        sentence = Phrase("That is the score to beat.") if is_best else None
    return Outcome(usual, is_best and bool(scores) and game.score > max(scores), sentence)


def comparison_of(score: int, usual: int) -> Phrase:
    change = score / max(usual, 1) - 1
    if abs(change) < ABOUT_THE_SAME:
        return Phrase("That is about your usual score.")
    if change >= 1:
        return Phrase("That is {times:.1f} times your usual score.", times=change + 1)
    if change > 0:
        return Phrase("That is {share:percent} above your usual score.", share=change)
    return Phrase("That is {share:percent} below your usual score.", share=min(-change, 0.99))


def when_played(game: GameSummary) -> str:
    """Return the day and time of the last move, with the last two days by name."""
    moment = datetime.fromtimestamp(game.played_at)
    day, time = moment.date(), TimeOfDay(moment)
    match (date.today() - day).days:
        case 0:
            return gettext("Today {time}", time=time)
        case 1:
            return gettext("Yesterday {time}", time=time)
    # Translators: after the colon comes a pattern for the date, or "short" for your usual one.
    return gettext("{day:y-MM-dd} {time}", day=day, time=time)


def history_row(game: GameSummary) -> list[str]:
    """Return the game's text for each of HISTORY_HEADINGS."""
    return [
        when_played(game),
        kind_in_history(game),
        size_name(game.board.size),
        number(game.score),
        str(game.board.max_tile),
        number(game.moves),
        # Translators: a game is over, or it is open and can be played on.
        gettext("over") if game.is_over else gettext("open"),
        "" if (accuracy := accuracy_of(game)) is None else number(accuracy, ".0f"),
    ]
