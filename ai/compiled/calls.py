"""Runs a marked function that Python calls with a board. It is compiled once in each process."""

import inspect
import warnings
from collections import Counter
from collections.abc import Hashable
from random import Random
from threading import Lock
from typing import Any

import numba
import numpy as np
from numba import types

import ai.compiled.kernel  # noqa: F401  # it gives Numba the board functions
from ai.compiled.board_type import BOARD
from ai.compiled.compiler import Program, cause_of
from ai.compiled.dependencies import dependencies
from ai.compiled.marks import RunPlainError, as_written, fits_in_a_word, flattened, is_marked
from ai.compiled.twister import Twister, catch_up, twister_of
from ai.kernels.board_bits import as_bits, tiles_of
from game import Board

TWISTER = numba.typeof(twister_of(Random(0)))
TOO_OFTEN = 10  # times that one function is compiled, before a warning says why


class Version:
    """The machine code of a function for one kind of arguments, or the reason that it has none."""

    def __init__(self, function: Any, values: tuple[Any, ...]) -> None:
        self.program, self.trouble = Program(is_checked=True), ""
        self.lock = Lock()  # the program counts its recursive calls in one place
        try:
            self.code = self.program.build(function, tuple(map(self.type_of, values)))
            if not can_return(self.code.signature.return_type):
                self.trouble = f"it cannot return a {self.code.signature.return_type}"
        except Exception as error:  # Numba raises many kinds, and plain Python can always run
            self.trouble = cause_of(error) or repr(error)

    def type_of(self, value: Any) -> Any:
        if is_marked(value):
            return self.program.stand_in(value)
        if type(value) is tuple:
            return types.Tuple([self.type_of(each) for each in value])
        return type_of_simple(value)

    def __call__(self, *values: Any) -> Any:
        with self.lock:
            self.program.depth[0] = 0
            return self.code.entry_point(*values)


VERSIONS: dict[Hashable, Version] = {}
TIMES_COMPILED: Counter[Hashable] = Counter()


def run(function: Any, args: tuple[Any, ...], keywords: dict[str, Any]) -> Any:
    """Return the function's result, or raise RunPlainError with the arguments as they were."""
    try:
        arguments = inspect.signature(as_written(function), follow_wrapped=False).bind(
            *args, **keywords
        )
        arguments.apply_defaults()
        values = tuple(arguments.arguments.values())
        version = version_for(function, values)
    except (AttributeError, TypeError, ValueError) as error:
        raise RunPlainError(error) from None
    if version.trouble:
        raise RunPlainError(version.trouble)
    twisters = {each: twister_of(each) for each in flattened(values) if type(each) is Random}
    try:
        result = version(*for_machine_code(values, twisters))
    except Exception as error:
        if any(isinstance(each, np.ndarray) and each.flags.writeable for each in flattened(values)):
            error.add_note("It cannot start again as plain Python: it may have changed an array.")
            raise
        raise RunPlainError(f"{type(error).__name__}: {error}") from None
    for rng, twister in twisters.items():
        catch_up(rng, twister)
    return result


def version_for(function: Any, values: tuple[Any, ...]) -> Version:
    kinds = kind_of(values)
    if version := VERSIONS.get(key := (dependencies(function, sees_arrays=True), kinds)):
        return version
    TIMES_COMPILED[function.compiled_as, kinds] += 1
    if TIMES_COMPILED[function.compiled_as, kinds] == TOO_OFTEN:
        advice = "is compiled anew whenever a value that it uses changes; pass that as an argument"
        warnings.warn(f"{function.__name__} {advice}", RuntimeWarning, stacklevel=6)
    return VERSIONS.setdefault(key, Version(function, values))


def kind_of(value: Any) -> Hashable:
    """Return what the machine code depends on in an argument."""
    if is_marked(value):
        return dependencies(value, sees_arrays=True)
    return tuple(map(kind_of, value)) if type(value) is tuple else type_of_simple(value)


def type_of_simple(value: Any) -> Any:
    if type(value) is Board and fits_in_a_word(value):  # a default has not been checked yet
        return BOARD
    if type(value) is Random:
        return TWISTER
    if isinstance(value, int | float | str | np.generic | np.ndarray | None) or is_record(value):
        return numba.typeof(value)
    raise TypeError(
        f"it is given a {type(value).__name__}. It takes 4×4 boards, numbers, tuples, "
        "NumPy arrays, a Random and other @compiled functions"
    )


def can_return(kind: Any) -> bool:
    """Return whether a value of this type reaches Python as the plain function would give it."""
    if isinstance(kind, types.BaseTuple):
        return kind != TWISTER and all(map(can_return, kind))
    if isinstance(kind, types.Optional):
        return can_return(kind.type)
    if isinstance(kind, types.List):
        return can_return(kind.dtype)
    simple = types.Number, types.Boolean, types.NoneType, types.UnicodeType, types.Array
    return kind == BOARD or isinstance(kind, simple)


def is_record(value: Any) -> bool:
    return isinstance(value, tuple) and all(isinstance(each, int | float) for each in value)


def for_machine_code(value: Any, twisters: dict[Random, Twister]) -> Any:
    if type(value) is Board:
        return as_bits(tiles_of(value))
    if type(value) is tuple:
        return tuple(for_machine_code(each, twisters) for each in value)
    return twisters[value] if type(value) is Random else value
