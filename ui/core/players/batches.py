"""Plays the batch of the launcher's lab."""

from collections.abc import Iterator
from typing import NamedTuple

from ai.lab.batch import play_all, seed_range
from ai.lab.games import GameSetup, Result
from ai.registry import Description
from game import Board
from game.board import USUAL_FOURS
from ui.core.players.choosing import named_players


class GameOptions(NamedTuple):
    """What games the launcher has an AI play. Each field is also a flag of `watch`."""

    size: int
    fours: float = USUAL_FOURS

    @property
    def board(self) -> Board:
        return Board.empty(self.size, self.fours)

    def arguments(self) -> list[str]:
        return [f"--{name}={value}" for name, value in self._asdict().items()]


def play_games(
    descriptions: list[Description], options: GameOptions, games: int
) -> Iterator[tuple[int, Result]]:
    """Yield each game's result with the index of its player. The lab runs this as a job."""
    players = [named_players(each.flags(), options.board)[0] for each in descriptions]
    yield from play_all(players, seed_range(None, games), GameSetup(options.board))
