"""Describes all that Numba builds into a function's machine code. A change needs new code."""

from collections.abc import Hashable, Iterator
from enum import Enum
from functools import lru_cache
from types import CodeType, ModuleType
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ai.compiled.marks import as_written, is_marked
from ai.kernels.progress import names_in


class Dependencies:
    """What some marked functions read from outside, as it is now."""

    def __init__(self, functions: tuple[Any, ...]) -> None:
        self.arrays: dict[int, NDArray[Any]] = {}  # by id. Only their shapes are built in
        self._seen: dict[object, int] = {}
        # This is the same for a copy of the functions, as a worker gets one.
        self.description = tuple(self._parts_of(functions, ()))

    def number_of(self, array: NDArray[Any]) -> int:
        return list(self.arrays).index(id(array))

    def _parts_of(self, value: Any, names: tuple[str, ...]) -> Iterator[Hashable]:
        if is_marked(value):
            yield from self._parts_of_function(as_written(value))
        elif isinstance(value, tuple):
            yield len(value), described(type(value))
            for each in value:
                yield from self._parts_of(each, names)
        elif isinstance(value, ModuleType):
            yield value.__name__
            if (value, names) not in self._seen:
                self._seen[value, names] = len(self._seen)
                for name in sorted(vars(value).keys() & names):
                    yield name
                    yield from self._parts_of(vars(value)[name], names)
        elif type(value) is np.ndarray:
            self.arrays[id(value)] = value
            yield self.number_of(value), value.dtype, value.shape, value.strides
        else:
            yield described(value)

    def _parts_of_function(self, function: Any) -> Iterator[Hashable]:
        is_new = function not in self._seen
        yield self._seen.setdefault(function, len(self._seen))
        if is_new:
            names = names_used(function.__code__)
            yield function.__code__
            for value in values_used(function):
                yield from self._parts_of(value, names)


@lru_cache(maxsize=1024)
def names_used(code: CodeType) -> tuple[str, ...]:
    return tuple(dict.fromkeys(names_in(code)))


def values_used(function: Any) -> Iterator[object]:
    for name in names_used(function.__code__):
        yield function.__globals__.get(name, ...)  # a name that is deleted is not None
    yield from (cell.cell_contents for cell in function.__closure__ or ())
    yield function.__defaults__
    yield tuple((function.__kwdefaults__ or {}).items())


def described(value: Any) -> Hashable:
    if value is None or value is ... or value is tuple:
        return value
    if isinstance(value, int | float | str | np.generic | Enum):
        return type(value).__name__, repr(value)
    if isinstance(value, type) and hasattr(value, "_fields"):
        methods = [getattr(each, "__code__", name) for name, each in vars(value).items()]
        return (
            value.__name__,
            repr(getattr(value, "_field_defaults", None)),
            frozenset(methods),
            value._fields,
        )
    # What is left is a function, a class, or something that cannot be compiled.
    details = "__module__", "__name__", "__code__"
    return type(value).__name__, *(getattr(value, detail, None) for detail in details)
