"""Describes all that Numba builds into a function's machine code. A change needs new code."""

from collections.abc import Hashable, Iterator
from enum import Enum
from functools import lru_cache
from types import CodeType, ModuleType
from typing import Any

import numpy as np

from ai.compiled.marks import as_written, is_marked
from ai.kernels.progress import names_in

Dependencies = tuple[Hashable, ...]


def dependencies(function: Any, *, sees_arrays: bool) -> Dependencies:
    """Return a description that is the same for a copy of the function, as a worker gets one."""
    seen: dict[object, int] = {}

    def parts_of(value: Any, names: tuple[str, ...]) -> Iterator[Hashable]:
        if is_marked(value):
            yield from parts_of_function(as_written(value))
        elif isinstance(value, tuple):
            yield len(value), getattr(value, "_fields", ())
            for each in value:
                yield from parts_of(each, names)
        elif isinstance(value, ModuleType):
            yield value.__name__
            if (value, names) not in seen:
                seen[value, names] = len(seen)
                for name in names:
                    yield from parts_of(vars(value).get(name), names)
        elif isinstance(value, np.ndarray):
            yield (value.dtype, value.shape, hash(value.tobytes())) if sees_arrays else "array"
        else:
            yield described(value)

    def parts_of_function(function: Any) -> Iterator[Hashable]:
        is_new = function not in seen
        yield seen.setdefault(function, len(seen))
        if is_new:
            names = names_used(function.__code__)
            yield function.__code__
            for value in values_used(function):
                yield from parts_of(value, names)

    return tuple(parts_of_function(as_written(function)))


@lru_cache(maxsize=1024)
def names_used(code: CodeType) -> tuple[str, ...]:
    return tuple(dict.fromkeys(names_in(code)))


def values_used(function: Any) -> Iterator[object]:
    yield from map(function.__globals__.get, names_used(function.__code__))
    yield from (cell.cell_contents for cell in function.__closure__ or ())
    yield function.__defaults__
    yield tuple((function.__kwdefaults__ or {}).items())


def described(value: Any) -> Hashable:
    if isinstance(value, int | float | complex | str | bytes | range | Enum | np.generic):
        return type(value).__name__, repr(value)
    if isinstance(value, type) and issubclass(value, Enum):
        return repr(list(value))
    # What is left is a function, a class, or something that cannot be compiled.
    details = "__module__", "__name__", "__code__", "_fields"
    return type(value).__name__, *(getattr(value, detail, None) for detail in details)
