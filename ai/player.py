"""What a player is, and how the answers of a user's own player are checked."""

import copy
import inspect
import math
import zlib
from dataclasses import dataclass, field
from numbers import Real
from typing import Any, Protocol, cast

from game import Board, Direction
from game.block import direction_error
from game.errors import InputError, quoted
from game.seeds import chance
from game.words import Phrase


@dataclass(frozen=True)
class Decision:
    """A player's answer: its move, which is None when the game is over, and its figures."""

    move: Direction | None
    values: dict[Direction, float] = field(default_factory=dict)  # expected further points
    errors: dict[Direction, float] = field(default_factory=dict)  # standard errors of the values
    playouts: int = 0  # for each legal move


@dataclass(frozen=True)
class OwnDecision(Decision):
    """The answer of a user's own player, whose values may count anything."""


class Player(Protocol):
    def choose(self, board: Board) -> Decision: ...


@dataclass
class RandomPlayer:
    """The simplest player. It makes any legal move, and serves to compare others with."""

    seed: int = 0

    def choose(self, board: Board) -> Decision:
        moves = board.legal_moves()
        luck = chance(self.seed, zlib.crc32(repr(board.rows).encode()))
        return Decision(moves[luck % len(moves)] if moves else None)


class PlayerError(Exception):
    """An error in code that the user named. It is text, so it can pass between processes."""

    def __init__(self, who: str, traceback: str) -> None:
        super().__init__(who, traceback)
        self.who, self.traceback = who, traceback.rstrip()

    def __str__(self) -> str:
        return "\n".join([f"{self.who} failed.", *getattr(self, "__notes__", ()), self.traceback])


def check_player(player: object) -> None:
    if isinstance(player, type):
        raise InputError(f"a player is needed, not its class; write {player.__name__}()")
    if not callable(getattr(player, "choose", None)):
        raise InputError(
            f"{quoted(player)} is no player; give one object with a method choose(board), "
            "such as MonteCarlo()"
        )


def note_where(error: BaseException, board: Board, seed: int) -> None:
    """Add the seed and the board to the error, so that the user can make it happen again."""
    error.add_note(f"The seed was {seed}, and the board:\n{board}")


def seed_and_board(board: Board, seed: int) -> str:
    """Return the seed and the board, written to fit in a message of one line."""
    from game.formats.typed_grid import write_position  # its patterns would slow every start

    return f"(seed {seed}, board {write_position(board)})"


def legal_move_in(answer: Any, who: Phrase, board: Board, seed: int) -> Direction | None:
    """Return the move in what a user's `choose` returned, or say what is wrong with it."""
    if not hasattr(answer, "move"):
        example = answer if isinstance(answer, Direction) else Direction.LEFT
        raise InputError(f"choose returned {quoted(answer)}; write return Decision({example})")
    if not ((move := answer.move) is None or isinstance(move, Direction)):
        raise direction_error(move)
    if not (board.can_move(move) if move else board.is_over):
        raise InputError(
            f"{who} chose {move}, which is no legal move {seed_and_board(board, seed)}"
        )
    return move


def checked_decision(answer: Any, who: Phrase, board: Board, seed: int) -> Decision:
    """Return a user's answer as a Decision, with values only for legal moves, and none nan."""
    move, given = legal_move_in(answer, who, board, seed), getattr(answer, "values", {})
    try:
        values = {Direction(each): float(value) for each, value in given.items()}
    except (AttributeError, TypeError, ValueError):
        cause = f"values give each Direction a number, unlike {quoted(given)}"
        raise InputError(f"{cause} {seed_and_board(board, seed)}") from None
    legal = [each for each in values if board.can_move(each) and not math.isnan(values[each])]
    return OwnDecision(move, {each: values[each] for each in legal})


def plain_attributes(player: object) -> dict[str, Any]:
    """Return the player's public numbers and texts, and lists of them, by which it can be told."""
    names = {*getattr(player, "__dict__", ()), *getattr(player, "_fields", ())}
    names |= {name for kind in type(player).__mro__ for name in vars(kind)}
    found = {name: inspect.getattr_static(player, name, None) for name in sorted(names)}
    found |= player._asdict() if hasattr(player, "_asdict") else {}
    return {name: value for name, value in found.items() if name[0] != "_" and is_plain(value)}


def is_plain(value: object) -> bool:
    is_short = isinstance(value, tuple | list) and len(value) <= 16
    return isinstance(value, Real | str) or (is_short and all(map(is_plain, cast(Any, value))))


def seeded_copy(player: Player, seed: int) -> Player:
    """Return a copy that shares nothing with the player. If it has a `seed`, it gets this one."""
    return seeded(copy.deepcopy(player), seed)


def seeded(player: Any, seed: int) -> Player:
    if hasattr(player, "seed") and not callable(player.seed):
        if isinstance(player, tuple) and "seed" in getattr(player, "_fields", ()):
            player = player._replace(seed=seed)  # type: ignore[attr-defined]
        else:
            try:
                object.__setattr__(player, "seed", seed)  # also on a frozen dataclass
            except AttributeError:
                raise InputError(
                    "the player's seed cannot be set to the game's; make it a plain attribute"
                ) from None
    return cast(Player, player)
