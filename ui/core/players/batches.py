"""Plays the batch of the launcher's lab."""

from collections.abc import Iterator
from typing import Any

from ai.lab.batch import play_all, seed_range
from ai.lab.runs import Result
from ui.core.players.choosing import named_players


def play_games(
    identities: list[dict[str, Any]], size: int, games: int
) -> Iterator[tuple[int, Result]]:
    """Yield each game's result with the index of its player. The lab runs this as a job."""
    players = []
    for identity in identities:
        flags = {name: str(value) for name, value in identity.items() if value is not None}
        players += named_players(flags, size)
    yield from play_all(players, seed_range(None, games), size)
