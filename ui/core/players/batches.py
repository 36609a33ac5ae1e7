"""Plays the batch of the launcher's lab."""

from collections.abc import Iterator

from ai.lab.batch import play_all, seed_range
from ai.lab.runs import Result
from ai.registry import Description
from ui.core.players.choosing import named_players


def play_games(
    descriptions: list[Description], size: int, games: int
) -> Iterator[tuple[int, Result]]:
    """Yield each game's result with the index of its player. The lab runs this as a job."""
    players = [named_players(each.flags(), size)[0] for each in descriptions]
    yield from play_all(players, seed_range(None, games), size)
