"""What the decorator and the compiler both need to know of marked functions and their arguments."""

import warnings
from collections.abc import Iterable, Iterator
from types import FunctionType
from typing import Any

from ai.kernels.board_bits import LARGEST_SUM, tiles_of
from game import Board
from game.block import CELL_VALUES


class RunPlainError(Exception):
    """Says why machine code cannot give the answer that plain Python gives."""


def is_marked(value: object) -> bool:
    return isinstance(value, FunctionType) and hasattr(value, "is_compiled")


def as_written(function: Any) -> Any:
    """Return the function that stands under the mark. Other decorators stay in place."""
    while is_marked(function) and function.__code__.co_qualname == "compiled.<locals>.marked":
        function = function.__wrapped__
    return function


def warn_about(function: Any, message: str) -> None:
    """Warn with the place where the function is written, since its caller may be our own code."""
    code = getattr(as_written(function), "__code__", None)
    place = (code.co_filename, code.co_firstlineno) if code else (repr(function), 0)
    warnings.warn_explicit(message, RuntimeWarning, *place)


def flattened(values: Iterable[object]) -> Iterator[Any]:
    for value in values:
        if isinstance(value, tuple | list):
            yield from flattened(value)
        else:
            yield value


def fits_in_a_word(board: Board) -> bool:
    tiles = tiles_of(board)
    return board.size == 4 and sum(tiles) <= LARGEST_SUM and CELL_VALUES.issuperset(tiles)
