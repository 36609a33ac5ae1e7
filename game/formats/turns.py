"""From the turns that a format has found to a game."""

from collections.abc import Iterable

from game.errors import InputError
from game.state import Game, Step


def played_through(game: Game, steps: Iterable[Step], what: str) -> Game:
    """Tiles are checked against the rules, never the seed."""
    try:
        for direction, tile in steps:
            if game.move(direction, tile) is None:
                raise InputError(f"{direction.value} moves nothing")
    except InputError as error:
        raise InputError(f"turn {game.moves + 1} of the {what}: {error}") from None
    game.win_shown = game.won
    return game
