"""Runs a marked function that Python calls with a board. It is compiled once in each process."""

import inspect
from collections import Counter
from collections.abc import Hashable
from threading import Lock
from typing import Any

import numba
import numpy as np
from numba import types
from numba.core.errors import NumbaError

from ai.compiled.board_type import BoardType
from ai.compiled.compiler import Program
from ai.compiled.dependencies import Dependencies, described
from ai.compiled.direction_type import DIRECTION
from ai.compiled.frame import call_in_frame
from ai.compiled.generators import GENERATOR_TYPES, catch_up, machine_generator
from ai.compiled.known import NO_TUPLES
from ai.compiled.marks import (
    RunPlainError,
    as_written,
    fits_in_a_word,
    flattened,
    is_marked,
    warn_about,
)
from ai.compiled.outside import LONGEST_TUPLE, SIMPLE, advice_on, is_plain_tuple
from ai.compiled.singles import SINGLE, SINGLES, shown_to_numba
from ai.compiled.wording import SOMETHING, NotCompiledError, in_words
from ai.kernels.board_bits import as_bits, tiles_of
from game import Board, Direction
from game.board import DIRECTIONS

TOO_OFTEN = 10  # times that one function is compiled, before a warning says why
NONE_IS_USED = "a value that is None is compared or reckoned with; test it with is None first"
RECOMPILED = (
    "is compiled anew whenever a value that it uses changes; "
    "pass that as an argument, or keep it in an array"
)


class Version:
    """The machine code of a function for one kind of arguments, or the reason that it has none."""

    def __init__(self, function: Any, values: tuple[Any, ...], dependencies: Dependencies) -> None:
        # Arrays are first given to be read only, since those that it writes to must be copied.
        self.writes = False
        self.trouble = self.compile(function, values, dependencies)
        if self.trouble and arrays_among(values):
            self.writes = True
            self.trouble = self.compile(function, values, dependencies)

    def compile(self, function: Any, values: tuple[Any, ...], dependencies: Dependencies) -> str:
        self.program = Program(dependencies)  # the machine code needs it for as long as it lives
        try:
            self.code = self.program.build(function, tuple(map(self.type_of, values)))
        except NotCompiledError as error:
            return error.explanation
        except Exception:  # whatever else goes wrong, plain Python can run it
            return SOMETHING
        result = self.code.signature.return_type
        return "" if can_return(result) else f"it cannot return {in_words(result)} to plain Python"

    def type_of(self, value: Any) -> Any:
        self.program.findings.note_outside(value)
        if is_marked(value):
            return self.program.stand_in(value)
        if is_plain_tuple(type(value)):
            return types.BaseTuple.from_types(list(map(self.type_of, value)), type(value))
        kind = type_of_simple(value)
        is_read_only = isinstance(kind, types.Array) and not self.writes
        return kind.copy(readonly=True) if is_read_only else kind


VERSIONS: dict[Hashable, Version] = {}
TIMES_COMPILED: Counter[Hashable] = Counter()
COMPILER = Lock()


class Runner:
    """Calls the machine code for such arguments, and for what the function reads at this moment.

    Where that cannot give Python's answer, it raises RunPlainError with the arguments as they were.
    """

    def __init__(self, function: Any, values: tuple[Any, ...]) -> None:
        try:
            dependencies = Dependencies((function, *filter(is_marked, flattened(values))))
            self.version = version_for(function, values, dependencies)
        except (AttributeError, TypeError, ValueError) as error:
            raise RunPlainError(error) from None
        if self.version.trouble:
            raise RunPlainError(self.version.trouble)
        self.arrays = dependencies.arrays  # which must outlast their addresses
        self.addresses = [array.ctypes.data for array in self.arrays.values()]

    def __call__(self, *values: Any) -> Any:
        rngs = [each for each in flattened(values) if type(each) in GENERATOR_TYPES]
        generators = {rng: machine_generator(rng) for rng in rngs}
        copies = [(each, each.copy()) for each in arrays_among(values) if self.version.writes]
        try:
            result = self.run(*for_machine_code(values, generators))
        except RunPlainError:
            for array, copy in copies:
                array[...] = copy
            raise
        for rng, generator in generators.items():
            catch_up(rng, generator)
        return result

    def run(self, *arguments: Any) -> Any:
        """Call the machine code with arguments that are already in its own form."""
        try:
            return call_in_frame(self.version.code.entry_point, arguments, self.addresses)
        except Exception as error:
            cause = NONE_IS_USED if str(error).endswith("got None") else error
            raise RunPlainError(f"{type(error).__name__}: {cause}") from None


def arguments_of(function: Any, args: tuple[Any, ...], keywords: dict[str, Any]) -> tuple[Any, ...]:
    """Return a value for each of the function's parameters, in their order."""
    try:
        signature = inspect.signature(as_written(function), follow_wrapped=False)
        arguments = signature.bind(*args, **keywords)
    except (TypeError, ValueError) as error:
        raise RunPlainError(error) from None
    arguments.apply_defaults()
    return tuple(arguments.arguments.values())


def version_for(function: Any, values: tuple[Any, ...], dependencies: Dependencies) -> Version:
    kinds = kind_of(values)
    if version := VERSIONS.get(key := (dependencies.description, kinds)):
        return version
    with COMPILER:
        if key not in VERSIONS:
            VERSIONS[key] = Version(function, values, dependencies)
            # The function that counts is the last, since a playout is the argument of our loop.
            *_, own = function, *filter(is_marked, flattened(values))
            TIMES_COMPILED[counted := (as_written(own).__code__, kinds)] += 1
            if TIMES_COMPILED[counted] == TOO_OFTEN:
                warn_about(own, f"{own.__name__} {RECOMPILED}")
    return VERSIONS[key]


def kind_of(value: Any) -> Hashable:
    """Return what the machine code depends on in an argument, besides its dependencies."""
    if is_marked(value):
        return "marked"
    if is_plain_tuple(type(value)) and len(value) <= LONGEST_TUPLE:
        return described(type(value)), *map(kind_of, value)
    return type(value).__name__, type_of_simple(value)


def type_of_simple(value: Any) -> Any:
    if type(value) is Board and fits_in_a_word(value):  # a default has not been checked yet
        return BoardType(value.fours)
    if type(value) in GENERATOR_TYPES:
        return GENERATOR_TYPES[type(value)]
    if isinstance(value, Direction):
        return DIRECTION
    if type(value) not in SIMPLE:
        raise TypeError(f"an argument is {advice_on(value)}")
    try:
        return numba.typeof(shown_to_numba(value) if type(value) is np.ndarray else value)
    except (ValueError, NumbaError):
        raise TypeError(
            "an argument needs more than 64 bits, or is an array of no numbers"
        ) from None


def can_return(kind: Any) -> bool:
    """Return whether a value of this type reaches Python as the plain function would give it."""
    if isinstance(kind, types.BaseTuple):
        return kind not in NO_TUPLES and all(map(can_return, kind))
    if isinstance(kind, types.Optional):
        return can_return(kind.type)
    if isinstance(kind, types.List):
        return can_return(kind.dtype)
    if isinstance(kind, types.Array):
        return bool(kind.mutable and kind.dtype != SINGLE)  # the others are only borrowed
    simple = BoardType, types.Number, types.Boolean, types.NoneType, types.UnicodeType
    return isinstance(kind, simple) or kind in (DIRECTION, *SINGLES)


def arrays_among(values: tuple[Any, ...]) -> list[Any]:
    """Return the arguments that are arrays, and that a function could write to."""
    return [each for each in flattened(values) if type(each) is np.ndarray and each.flags.writeable]


def for_machine_code(value: Any, generators: dict[Any, Any]) -> Any:
    if type(value) is Board:
        return as_bits(tiles_of(value))
    if isinstance(value, Direction):
        return DIRECTIONS.index(value)
    if isinstance(value, tuple):
        return tuple(for_machine_code(each, generators) for each in value)
    return generators[value] if type(value) in GENERATOR_TYPES else value
