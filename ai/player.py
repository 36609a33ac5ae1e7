"""What a player is."""

import copy
from dataclasses import dataclass, field
from typing import Any, Protocol

from game import Board, Direction
from game.block import no_direction
from game.errors import InputError, quoted


@dataclass(frozen=True)
class Decision:
    """The move, or None when the game is over, and why."""

    move: Direction | None
    values: dict[Direction, float] = field(default_factory=dict)  # expected further points
    errors: dict[Direction, float] = field(default_factory=dict)  # standard errors of the values
    playouts: int = 0  # for each legal move


class Player(Protocol):
    def choose(self, board: Board) -> Decision: ...


def check_player(player: object) -> None:
    if isinstance(player, type):
        raise InputError(f"a player is needed, not its class; write {player.__name__}()")
    if not callable(getattr(player, "choose", None)):
        raise InputError(
            f"{quoted(player)} is no player; give one object with a method choose(board), "
            "such as MonteCarlo()"
        )


def move_of(answer: Any) -> Direction | None:
    """The move in what a user's `choose` returned."""
    if not hasattr(answer, "move"):
        example = answer if isinstance(answer, Direction) else Direction.LEFT
        raise InputError(f"choose returned {quoted(answer)}; write return Decision({example})")
    if answer.move is None or isinstance(answer.move, Direction):
        return answer.move
    raise no_direction(answer.move)


def seeded_copy(player: Player, seed: int) -> Player:
    """A copy that shares nothing. If it has a `seed`, it gets this one."""
    twin: Any = copy.deepcopy(player)
    if hasattr(twin, "seed") and not callable(twin.seed):
        if isinstance(twin, tuple) and "seed" in getattr(twin, "_fields", ()):
            twin = twin._replace(seed=seed)  # type: ignore[attr-defined]
        else:
            try:
                object.__setattr__(twin, "seed", seed)  # also on a frozen dataclass
            except AttributeError:
                raise InputError(
                    "the player's seed cannot be set to the game's; make it a plain attribute"
                ) from None
    copied: Player = twin
    return copied
