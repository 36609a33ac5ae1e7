"""The numbers of a `float32` array, with NumPy's arithmetic.

NumPy rounds to 32 bits whatever such a number meets of Python's own, where Numba widens it to 64.
So after `best = -1e6` and `best = WEIGHTS[row]`, the last digits of `0.1 * best` depend on which
of the two it holds. In machine code such a variable is a float and a flag, which says so.
"""

# mypy: allow-subclassing-any, allow-untyped-decorators

import operator
from typing import Any

import numpy as np
from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.core.typeconv import Conversion
from numba.core.typing.templates import AbstractTemplate, infer_global
from numba.extending import (
    box,
    intrinsic,
    lower_cast,
    models,
    overload,
    register_model,
    typeof_impl,
)

from ai.compiled.arithmetic import INEXACT, LARGEST_EXACT, float_sum, looks_whole
from ai.compiled.board_type import last_argument
from ai.compiled.kinds import FLOAT, NUMBERS, TRUTH, bare, boxed

# Before its version 2, NumPy had other rules, and a `float32` array is then not compiled.
ROUNDS_PYTHONS_NUMBERS = type(np.float32(1) + 1.0) is np.float32
ARITHMETIC = {
    operator.add: operator.iadd,
    operator.sub: operator.isub,
    operator.mul: operator.imul,
    operator.truediv: operator.itruediv,
}
COMPARISONS = operator.eq, operator.ne, operator.lt, operator.le, operator.gt, operator.ge


class SingleLike(types.Type):
    def unify(self, _context: Any, other: Any) -> Any:
        return FLAGGED if is_number(other) else None

    def can_convert_from(self, _context: Any, other: Any) -> Any:
        if not is_number(other):
            return None
        return Conversion.safe if self == FLAGGED else Conversion.unsafe


class SingleType(SingleLike):
    """A number as it is in a `float32` array."""


class FlaggedType(SingleLike):
    """A `float32` or a number of Python's, with a flag that is set for the first."""


SINGLE, FLAGGED = SINGLES = SingleType("float32"), FlaggedType("float32 or float")


def is_number(kind: Any) -> bool:
    return types.unliteral(kind) in (*NUMBERS, *SINGLES)


def are_reckoned_here(*kinds: Any) -> bool:
    return all(map(is_number, kinds)) and any(kind in SINGLES for kind in kinds)


class SingleArray(np.ndarray):
    """Stands for a `float32` array, so that Numba does not give it numbers of its own type."""


typeof_impl.register(SingleArray)(
    lambda array, context: typeof_impl(array.view(np.ndarray), context).copy(dtype=SINGLE)
)
register_model(SingleType)(
    lambda manager, kind: models.PrimitiveModel(manager, kind, ir.FloatType())
)


@register_model(FlaggedType)
class FlaggedModel(models.StructModel):
    def __init__(self, manager: Any, kind: FlaggedType) -> None:
        super().__init__(manager, kind, [("number", FLOAT), ("is_single", TRUTH)])


def shown_to_numba(array: Any) -> Any:
    """Return a view of the array, which has the type that it is compiled with."""
    is_single = array.dtype == np.float32 and ROUNDS_PYTHONS_NUMBERS
    return array.view(SingleArray if is_single else np.ndarray)


def as_python(number: float, is_single: bool) -> Any:
    return np.float32(number) if is_single else number


@box(SingleType)
@box(FlaggedType)
def to_python(kind: Any, value: Any, call: Any) -> Any:
    both = call.context.cast(call.builder, value, kind, FLAGGED)
    return boxed(call, as_python, cgutils.unpack_tuple(call.builder, both, 2), [FLOAT, TRUTH])


@lower_cast(SingleType, FlaggedType)
def from_single(_context: Any, builder: Any, _old: Any, _new: Any, value: Any) -> Any:
    wide = builder.fpext(value, ir.DoubleType())
    return cgutils.make_anonymous_struct(builder, [wide, cgutils.true_bit])


@lower_cast(types.Number, FlaggedType)
@lower_cast(types.Boolean, FlaggedType)
def from_number(context: Any, builder: Any, old: Any, _new: Any, value: Any) -> Any:
    number = context.cast(builder, value, old, FLOAT)
    if isinstance(old, types.Integer):
        context.compile_internal(builder, check_exact, types.none(FLOAT), [number])
    return cgutils.make_anonymous_struct(builder, [number, cgutils.false_bit])


@lower_cast(types.Number, SingleType)
@lower_cast(types.Boolean, SingleType)
@lower_cast(FlaggedType, SingleType)
def to_single(context: Any, builder: Any, old: Any, _new: Any, value: Any) -> Any:
    """Round a number that is stored in an array. `checks` allows it nowhere else."""
    number = builder.extract_value(context.cast(builder, value, old, FLAGGED), 0)
    return builder.fptrunc(number, ir.FloatType())


def check_exact(number: float) -> None:
    if abs(number) >= LARGEST_EXACT:
        raise OverflowError(INEXACT)


@intrinsic
def flagged(_context: Any, _number: Any, _is_single: Any) -> Any:
    def emit(_context: Any, builder: Any, _signature: Any, both: Any) -> Any:
        return cgutils.make_anonymous_struct(builder, both)

    return FLAGGED(FLOAT, TRUTH), emit


@intrinsic
def parts_of(_context: Any, _number: Any) -> Any:
    """Return any number as a float, and whether it is a `float32`."""
    return types.Tuple([FLOAT, TRUTH])(FLAGGED), last_argument


def define_arithmetic(function: Any, in_place: Any) -> None:
    def reckon(one: Any, other: Any) -> Any:
        (first, is_single), (second, is_other_single) = parts_of(one), parts_of(other)
        if is_single or is_other_single:
            return flagged(function(np.float32(first), np.float32(second)), True)
        result = function(first, second)
        if abs(result) >= LARGEST_EXACT and looks_whole(first) and looks_whole(second):
            raise OverflowError(INEXACT)  # Python does not round two whole numbers
        return flagged(result, False)

    for each in (function, in_place):
        define(each, reckon)


def define_comparison(function: Any) -> None:
    def compare(one: Any, other: Any) -> Any:
        (first, is_single), (second, is_other_single) = parts_of(one), parts_of(other)
        if is_single or is_other_single:
            return function(np.float32(first), np.float32(second))
        return function(first, second)

    define(function, compare)


def define(function: Any, code: Any) -> None:
    """Have Numba compile this code for the function, wherever an operand may be a `float32`."""

    def typing(*kinds: Any) -> Any:
        return code if are_reckoned_here(*kinds) else None

    one_or_two = [lambda number: typing(number), lambda one, other: typing(one, other)]
    register = overload(function, strict=False, jit_options={"forceinline": True})
    register(one_or_two[code.__code__.co_argcount - 1])


for plain_operator, in_place_operator in ARITHMETIC.items():
    define_arithmetic(plain_operator, in_place_operator)
for comparison in COMPARISONS:
    define_comparison(comparison)
define(operator.neg, lambda number: flagged(-parts_of(number)[0], parts_of(number)[1]))
define(abs, lambda number: flagged(abs(parts_of(number)[0]), parts_of(number)[1]))
define(float, lambda number: parts_of(number)[0])


@infer_global(min)
@infer_global(max)
class Extreme(AbstractTemplate):
    """Gives the type of the least or largest of several numbers. `replacements` finds it."""

    def generic(self, kinds: Any, keywords: Any) -> Any:
        is_ours = len(kinds) > 1 and not keywords and are_reckoned_here(*map(bare, kinds))
        return FLAGGED(*kinds) if is_ours else None


def flagged_sum(numbers: Any, start: Any) -> Any:
    """Python adds its own numbers in its own way, until it meets the first that is not."""
    total, is_single = parts_of(start)
    first = 0
    while not is_single and first < len(numbers) and not parts_of(numbers[first])[1]:
        first += 1
    if first:
        total = float_sum([parts_of(numbers[place])[0] for place in range(first)], total, True)
    result = flagged(total, is_single)
    for place in range(first, len(numbers)):
        result += numbers[place]
    return result
