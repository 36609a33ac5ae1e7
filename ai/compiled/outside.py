"""Which values from Python may enter machine code, as an argument or under a global name."""

# mypy: allow-untyped-decorators

from types import BuiltinFunctionType, FunctionType
from typing import Any, NamedTuple

import numpy as np
from numba.extending import typeof_impl

# A subclass of one of these may have arithmetic of its own, which Numba would pass over.
SIMPLE = bool, int, float, str, type(None), np.bool_, np.int64, np.float64, np.ndarray
ADVICE = "use numbers, tuples, NumPy arrays and other @compiled functions"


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


class Unknown:
    """Stands for a value that cannot be compiled. It does no harm unless a function reads it."""

    def __init__(self, value: object) -> None:
        is_function = isinstance(value, FunctionType)
        self.cause = "it needs the mark" if is_function else f"it is a {type(value).__name__}"


@typeof_impl.register(Unknown)
def refuse(value: Unknown, _context: Any) -> None:
    raise ValueError(f"{value.cause}; {ADVICE}")
