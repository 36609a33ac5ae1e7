"""Which values from Python may enter machine code, as an argument or under a global name."""

# mypy: allow-subclassing-any, allow-untyped-decorators

from random import Random
from types import BuiltinFunctionType, FunctionType
from typing import NamedTuple

import numpy as np
from numba import types
from numba.extending import models, register_model, typeof_impl

from game import Board

# A subclass of one of these may have arithmetic of its own, which Numba would pass over.
SIMPLE = bool, int, float, str, type(None), np.bool_, np.int64, np.float64, np.ndarray
LONGEST_TUPLE = 1000  # that Numba compiles
ADVICE = {
    list: "a list from plain Python; make it an array with np.array(...), or a tuple",
    dict: (
        "a dictionary from plain Python; write table = {} in a marked function, and pass it down. "
        "For fixed values, use a tuple or an array"
    ),
    set | frozenset: "a set; use a tuple, or a dictionary that a marked function makes",
    tuple: "a tuple that is very long, or has methods of its own; use an array or a plain tuple",
    range: "a range from plain Python; write range(...) in the function, or use a tuple",
    FunctionType: "a function without the mark; write @compiled above it",
    Board | Random: "only compiled as an argument, and a board only if it is 4x4",
    np.generic: "one of NumPy's small kinds of numbers; convert it with float(...) or int(...)",
}


class Plain(NamedTuple):
    """A named tuple with no methods of its own."""


def is_plain_tuple(kind: object) -> bool:
    """Return whether this is `tuple`, or a named tuple that overrides nothing in it."""
    if not (isinstance(kind, type) and kind.__bases__ == (tuple,) and hasattr(kind, "_fields")):
        return kind is tuple
    own = {name for name, value in vars(kind).items() if isinstance(value, FunctionType)}
    return not any(name.startswith("__") for name in own - vars(Plain).keys())


def is_from_library(value: object) -> bool:
    """Return whether this is a function or a class that `known` may have on its list."""
    if isinstance(value, BuiltinFunctionType | np.ufunc | np.dtype):
        return True
    package = str(getattr(value, "__module__", "")).partition(".")[0]
    return callable(value) and package in ("builtins", "numpy", "random", "ai")


def advice_on(value: object) -> str:
    """Return what a value is that cannot enter machine code, and what to use instead."""
    for kind, advice in ADVICE.items():
        if isinstance(value, kind):
            return advice
    what = "a class" if isinstance(value, type) else f"of the class {type(value).__name__}"
    return f"{what}; use numbers, tuples, NumPy arrays and other @compiled functions"


class UnknownType(types.Dummy):
    """Stands for a value that cannot be compiled. It does no harm unless a function reads it."""

    def __init__(self, advice: str) -> None:
        super().__init__(advice)
        self.advice = advice


typeof_impl.register(UnknownType)(lambda unknown, _context: unknown)
register_model(UnknownType)(models.OpaqueModel)
