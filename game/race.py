"""What makes a game a race: an opponent who plays from the same board, with the same seed."""

from enum import Enum, auto
from typing import NamedTuple

from game.block import Direction
from game.board import Board

FRIEND = "friend"  # the opponent in a challenge. Any other is named by its key on the ladder
LETTERS = {direction: direction.value[0] for direction in Direction}
BY_LETTER = {letter: direction for direction, letter in LETTERS.items()}


class OpponentGame(NamedTuple):
    """The opponent's whole game. Its end is kept too, so that skipping there needs no replay."""

    moves: str  # one of LETTERS for each
    board: Board
    score: int


class Race(NamedTuple):
    opponent: str
    opponent_game: OpponentGame | None = None  # None until an AI has played it


class RaceResult(Enum):
    WON = auto()
    TIED = auto()
    LOST = auto()
