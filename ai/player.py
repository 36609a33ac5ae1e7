"""What a player is, and the simplest one."""

import copy
import zlib
from dataclasses import dataclass, field
from functools import cache
from typing import Any, ClassVar, Protocol

from game import Board, Direction
from game.seeds import chance


@dataclass(frozen=True)
class Decision:
    """The move, or None when the game is over, and why."""

    move: Direction | None
    values: dict[Direction, float] = field(default_factory=dict)  # expected further points
    errors: dict[Direction, float] = field(default_factory=dict)  # standard errors of the values
    playouts: int = 0  # for each legal move


class Player(Protocol):
    def choose(self, board: Board) -> Decision: ...


@dataclass
class RandomPlayer:
    """The control. It values nothing."""

    name: ClassVar[str] = "random"
    seed: int = 0

    def choose(self, board: Board) -> Decision:
        moves = board.legal_moves()
        luck = chance(self.seed, zlib.crc32(repr(board.rows).encode()))
        return Decision(moves[luck % len(moves)] if moves else None)


def copy_of(player: Player, **settings: object) -> Player:
    """A copy that shares nothing, with those of the settings that the player has."""
    twin = copy.deepcopy(player)
    for name, value in settings.items():
        if hasattr(twin, name):
            object.__setattr__(twin, name, value)  # also on a frozen dataclass
    return twin


def prepare(player: Player, size: int) -> None:
    """Let a player compile and load now. Raises InputError if it cannot play this size."""
    if hasattr(player, "prepare"):
        player.prepare(size)


def identity(player: Player) -> dict[str, Any]:
    """How results name a player."""
    weights = getattr(player, "weights", None)
    return {
        "ai": getattr(player, "name", type(player).__name__),
        "simulations": getattr(player, "simulations", None),
        "depth": getattr(player, "depth", None),
        "weights": weights if isinstance(weights, str) else None,
    }


@cache
def has_numba() -> bool:
    """It has no wheel for some machines."""
    try:
        import numba  # noqa: F401
    except ImportError:
        return False
    return True
