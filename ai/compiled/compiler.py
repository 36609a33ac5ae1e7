"""Compiles a marked playout, once in each process.

Nothing is kept on disk, where it could outlast a change to what the playout calls.
"""

import re
from collections.abc import Iterator
from textwrap import dedent
from threading import Lock
from types import CellType, FunctionType
from typing import Any

import numba
import numpy as np
from numpy.typing import NDArray

from ai.kernels.chance import Counter
from ai.kernels.progress import names_in

KERNELS: dict[object, Any] = {}
COMPILER = Lock()
CANNOT_COMPILE = (
    "this cannot be compiled. It must return a number, and may use only numbers, "
    "the names in ai.compiled and other @compiled functions."
)


def kernel_of(playout: Any) -> Any:
    """Return a kernel that fills an array with the results of this playout from one start."""
    key = playout.compiled_as, *dependencies(playout, set())
    with COMPILER:
        if key not in KERNELS:
            one_playout = jitted(playout, {})

            def play(start: int, rng: Counter, points: NDArray[np.float64]) -> None:
                for index in range(len(points)):
                    points[index] = one_playout(start, rng)

            try:
                KERNELS[key] = numba.jit("void(int64, uint64[::1], float64[::1])", nogil=True)(play)
            except numba.core.errors.NumbaError as error:
                raise TypeError(f"{CANNOT_COMPILE}\n{cause_of(error)}") from None
        return KERNELS[key]


def is_marked(value: object) -> bool:
    return isinstance(value, FunctionType) and hasattr(value, "compiled_as")


def dependencies(function: Any, seen: set[object]) -> Iterator[object]:
    """Yield the code and numbers that Numba builds in. A change to one needs a new kernel."""
    seen.add(function)
    yield function.__code__
    cells = [cell.cell_contents for cell in function.__closure__ or ()]
    for value in [*map(function.__globals__.get, names_in(function.__code__)), *cells]:
        if isinstance(value, int | float | tuple | np.number):
            yield repr(value)
        elif is_marked(value) and value not in seen:
            yield from dependencies(value, seen)


def jitted(function: Any, done: dict[object, Any]) -> Any:
    """Return a copy for Numba, which calls such copies of the other marked functions."""
    if function not in done:
        scope = dict(function.__globals__)
        cells = tuple(CellType(cell.cell_contents) for cell in function.__closure__ or ())
        copy = FunctionType(function.__code__, scope, None, function.__defaults__, cells)
        done[function] = numba.jit(boundscheck=True)(copy)
        for name in names_in(function.__code__):
            if is_marked(scope.get(name)):
                scope[name] = jitted(scope[name], done)
        for cell in cells:
            if is_marked(cell.cell_contents):
                cell.cell_contents = jitted(cell.cell_contents, done)
    return done[function]


def cause_of(error: Exception) -> str:
    """Return the cause of an error, without Numba's account of each call that led to it."""
    innermost = re.split(r"Failed in nopython mode pipeline.*\n", str(error))[-1]
    cause = dedent(innermost.split("During:")[0]).strip()
    return cause.partition("There are ")[0].strip()  # and then it lists all that it tried
