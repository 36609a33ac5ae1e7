"""The player's place on the ladder of opponents."""

from ai.ladder import LADDER, Opponent
from game.storage.store import Store


def beaten(store: Store) -> set[str]:
    """Return the keys of the opponents that the player has beaten with no help."""
    return store.beaten() & {opponent.key for opponent in LADDER}


def next_opponent(store: Store) -> Opponent | None:
    """Return the weakest opponent above all the beaten ones that can play on this computer."""
    keys = beaten(store)
    levels = [level for level, opponent in enumerate(LADDER, 1) if opponent.key in keys]
    return next((each for each in LADDER[max(levels, default=0) :] if each.can_play), None)
