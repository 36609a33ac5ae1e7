"""A board in machine code: one word, of a type that Numba cannot take for a number.

So a board that a function returns becomes a `Board` again.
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


@intrinsic
def word_of(_context: Any, _board: Any) -> Any:
    return types.int64(BOARD), last_argument


@intrinsic
def board_of(_context: Any, _word: Any) -> Any:
    return BOARD(types.int64), last_argument


@overload(operator.eq, strict=False)
def equal(one: Any, other: Any) -> Any:
    return (lambda one, other: word_of(one) == word_of(other)) if one == other == BOARD else None


@overload(operator.ne, strict=False)
def unequal(one: Any, other: Any) -> Any:
    return (lambda one, other: word_of(one) != word_of(other)) if one == other == BOARD else None
