"""A board in machine code: one word, of a type that Numba cannot take for a number.

So a board that a function returns becomes a `Board` again. Monte Carlo wants only a number from a
playout, and gives it the bare word. The board functions take either.
"""

# mypy: allow-subclassing-any, allow-untyped-decorators

import operator
from typing import Any

from llvmlite import ir
from numba import types
from numba.extending import NativeValue, box, intrinsic, models, overload, register_model, unbox

from ai.kernels.board_bits import as_board


class BoardType(types.Type):
    def __init__(self) -> None:
        super().__init__("Board")


BOARD = BoardType()


@register_model(BoardType)
class BoardModel(models.PrimitiveModel):
    def __init__(self, manager: Any, board_type: BoardType) -> None:
        super().__init__(manager, board_type, ir.IntType(64))


@unbox(BoardType)
def from_python(_type: BoardType, bits: Any, call: Any) -> Any:
    return NativeValue(call.unbox(types.int64, bits).value)


@box(BoardType)
def to_python(_type: BoardType, word: Any, call: Any) -> Any:
    python = call.pyapi
    convert = python.unserialize(python.serialize_object(as_board))
    bits = python.long_from_longlong(word)
    board = python.call_function_objargs(convert, [bits])
    python.decref(bits)
    python.decref(convert)
    return board


def last_argument(_context: Any, _builder: Any, _signature: Any, args: Any) -> Any:
    return args[-1]


def form_of(board: Any) -> Any:
    """Return the type of a board that may also be None, or is a bare word of any width."""
    board = board.type if isinstance(board, types.Optional) else board
    return types.int64 if isinstance(board, types.Integer) else BOARD


@intrinsic
def word_of(_context: Any, board: Any) -> Any:
    return types.int64(form_of(board)), last_argument


@intrinsic
def board_like(_context: Any, board: Any, _word: Any) -> Any:
    """Return the word as a board of the same type as this one."""
    return form_of(board)(form_of(board), types.int64), last_argument


@intrinsic
def is_from_python(_context: Any, board: Any) -> Any:
    answer = form_of(board) == BOARD
    return types.boolean(board), lambda context, *_: context.get_constant(types.boolean, answer)


@overload(operator.eq, strict=False)
def equal(one: Any, other: Any) -> Any:
    return (lambda one, other: word_of(one) == word_of(other)) if one == other == BOARD else None


@overload(operator.ne, strict=False)
def unequal(one: Any, other: Any) -> Any:
    return (lambda one, other: word_of(one) != word_of(other)) if one == other == BOARD else None
