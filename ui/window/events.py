"""What a session tells its listeners."""

from collections.abc import Callable
from typing import NamedTuple

from game import Game
from game.state import Turn


class Moved(NamedTuple):
    game: Game
    turn: Turn
    by_hand: bool
    pace: float  # the share of the usual time that there is to show it


class Rewound(NamedTuple):
    """Another count of turns is in force."""

    game: Game


class Won(NamedTuple):
    """Once a game."""

    game: Game
    move: int
    by_hand: bool


class Ended(NamedTuple):
    game: Game


class Opened(NamedTuple):
    game: Game
    news: str
    is_resumed: bool  # the player has gone back to it, to play on


Event = Moved | Rewound | Won | Ended | Opened
Listener = Callable[[Event], None]
