"""The player's place on the ladder of opponents."""

from ai.ladder import LADDER, Opponent
from game.storage.store import Store
from game.storage.summaries import GameSummary

GAMES_SEARCHED = 20  # of the latest, for an unfinished race


def beaten(store: Store) -> set[str]:
    """Return the keys of the opponents that the player has beaten with no help."""
    return store.beaten() & {opponent.key for opponent in LADDER}


def next_opponent(store: Store) -> Opponent | None:
    """Return the weakest opponent above all the beaten ones that can play on this computer."""
    keys = beaten(store)
    levels = [level for level, opponent in enumerate(LADDER, 1) if opponent.key in keys]
    return next((each for each in LADDER[max(levels, default=0) :] if each.can_play), None)


def unfinished_race(store: Store) -> GameSummary | None:
    """Return the player's latest race, if it is recent and has moves left."""
    latest = next((game for game in store.played_by_hand(GAMES_SEARCHED) if game.opponent), None)
    return latest if latest and not latest.is_over else None
