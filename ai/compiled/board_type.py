"""A board in machine code: one word, of a type that Numba cannot take for a number.

So a board that a function returns becomes a `Board` again. Its odds of a 4 are part of its type,
so that they cost nothing, and a function is compiled for each odds that it meets.
"""

# mypy: allow-subclassing-any, allow-untyped-decorators

import operator
from typing import Any

from llvmlite import ir
from numba import types
from numba.extending import NativeValue, box, intrinsic, models, overload, register_model, unbox

from ai.compiled.kinds import boxed
from ai.kernels.board_bits import as_board
from game.board import USUAL_FOURS

FLOAT = ir.DoubleType()


class BoardType(types.Type):
    def __init__(self, fours: float) -> None:
        self.fours = fours
        super().__init__("Board" if fours == USUAL_FOURS else f"Board(fours={fours})")


@register_model(BoardType)
class BoardModel(models.PrimitiveModel):
    def __init__(self, manager: Any, board_type: BoardType) -> None:
        super().__init__(manager, board_type, ir.IntType(64))


@unbox(BoardType)
def from_python(_type: BoardType, bits: Any, call: Any) -> Any:
    return NativeValue(call.unbox(types.int64, bits).value)


@box(BoardType)
def to_python(kind: BoardType, word: Any, call: Any) -> Any:
    return boxed(call, as_board, [word, FLOAT(kind.fours)], [types.int64, types.float64])


def last_argument(_context: Any, _builder: Any, _signature: Any, args: Any) -> Any:
    return args[-1]


@intrinsic
def word_of(_context: Any, board: Any) -> Any:
    return (types.int64(kind), last_argument) if (kind := board_type_in(board)) else None


@intrinsic
def with_word(_context: Any, board: Any, _word: Any) -> Any:
    """Return the board that has the tiles in this word, and the odds of the one that is given."""
    return (kind(kind, types.int64), last_argument) if (kind := board_type_in(board)) else None


@intrinsic
def fours_of(_context: Any, board: Any) -> Any:
    kind = board_type_in(board)
    return (types.float64(kind), lambda *_: FLOAT(kind.fours)) if kind else None


def board_type_in(kind: Any) -> BoardType | None:
    """Return the type of a board, also of one that may be None, and None for anything else."""
    kind = kind.type if isinstance(kind, types.Optional) else kind
    return kind if isinstance(kind, BoardType) else None


def are_alike(one: Any, other: Any) -> bool:
    return isinstance(one, BoardType) and one == other


@overload(operator.eq, strict=False)
def equal(one: Any, other: Any) -> Any:
    return (lambda one, other: word_of(one) == word_of(other)) if are_alike(one, other) else None


@overload(operator.ne, strict=False)
def unequal(one: Any, other: Any) -> Any:
    return (lambda one, other: word_of(one) != word_of(other)) if are_alike(one, other) else None
