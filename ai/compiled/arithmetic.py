"""Python's arithmetic in machine code. Each function gives Python's answer, or raises an error."""

# mypy: allow-untyped-decorators

import math
import sys
from collections.abc import Iterable
from typing import Any

import numpy as np
from numba import types
from numba.core import cgutils
from numba.extending import intrinsic, register_jitable
from numba.np.arrayobj import extents_may_overlap, get_array_memory_extents

TOO_LARGE = (
    "a whole number needs more than 64 bits; use a float, as in 2.0 ** n, or a tuple as a key"
)
INEXACT = "a whole number of over 53 bits is mixed with floats; make it a float, as in 0.0 for 0"
LARGEST, LARGEST_EXACT = 2.0**63, 2.0**53
LEAST = -(2**63)
IS_SUM_COMPENSATED = sys.version_info >= (3, 12)


def without_overflow(context: Any, builder: Any, operation: str, operands: Any) -> Any:
    """Write the machine code of "add", "sub" or "mul" for whole numbers."""
    pair = getattr(builder, f"s{operation}_with_overflow")(*operands)
    with builder.if_then(builder.extract_value(pair, 1), likely=False):
        context.call_conv.return_user_exc(builder, OverflowError, (TOO_LARGE,))
    return builder.extract_value(pair, 0)


@intrinsic
def added(_context: Any, _one: Any, _other: Any) -> Any:
    signature = types.int64(types.int64, types.int64)
    return signature, lambda context, builder, _, pair: without_overflow(
        context, builder, "add", pair
    )


def negated(number: int) -> int:
    if number == LEAST:
        raise OverflowError(TOO_LARGE)
    return -number


def magnitude(number: int) -> int:
    if number == LEAST:
        raise OverflowError(TOO_LARGE)
    return abs(number)


def whole_power(base: int, exponent: int) -> int:
    if exponent < 0:
        raise OverflowError("a whole number has a negative power; use a float, as in 2.0 ** n")
    if abs(math.pow(base, exponent)) >= LARGEST:
        raise OverflowError(TOO_LARGE)
    return int(base ** min(exponent, 64 + exponent % 2))  # beyond that, the base is -1, 0 or 1


def float_power(base: float, exponent: float) -> float:
    """Numba multiplies out a whole exponent, which changes the last digit. Python never does."""
    power = math.pow(base, exponent)
    if math.isfinite(base) and not math.isfinite(power):
        raise ValueError("a power is not a finite number")
    return power


def shifted_left(number: int, places: int) -> int:
    if not 0 <= places < 64 or number << places >> places != number:
        raise OverflowError(TOO_LARGE)
    return number << places


def shifted_right(number: int, places: int) -> int:
    if places < 0:
        raise ValueError("negative shift count")
    return number >> min(places, 63)


@register_jitable
def looks_whole(number: float) -> bool:
    """Return whether the float could stand for a whole number of Python's."""
    return abs(number) < LARGEST_EXACT and number == math.floor(number)


def whole_sum(numbers: Iterable[int], total: int) -> int:
    for number in numbers:
        total = added(total, number)
    return total


@register_jitable
def float_sum(numbers: Iterable[float], total: float, may_be_whole: bool) -> float:
    lost = 0.0  # by rounding. From 3.12 on, Python adds it at the end (Neumaier's method)
    for number in numbers:
        new = total + number
        if may_be_whole:
            may_be_whole = not isinstance(number, float) or looks_whole(number)
            if may_be_whole and max(abs(total), abs(float(number)), abs(new)) >= LARGEST_EXACT:
                raise OverflowError(INEXACT)
        if IS_SUM_COMPENSATED:
            lost += total - new + number if abs(total) >= abs(number) else number - new + total
        total = new
    return total + lost if lost and math.isfinite(lost) else total


def largest(values: Any) -> Any:
    best = values[0]
    for value in values:
        if value > best:
            best = value
    return best


def smallest(values: Any) -> Any:
    best = values[0]
    for value in values:
        if value < best:
            best = value
    return best


def check_finite(result: float) -> None:
    if not math.isfinite(result):
        raise ValueError("a function of math has no finite result, as for log(0)")


def check_whole(number: float) -> None:
    if not abs(number) < LARGEST:
        raise OverflowError(TOO_LARGE)


def check_range(start: int, stop: int, step: int) -> None:
    if abs(float(stop) - float(start)) + abs(float(step)) >= LARGEST / 2:
        raise OverflowError(TOO_LARGE)


def check_count(count: int) -> None:
    if count >= 2**31:
        raise OverflowError("a count is too large")


def check_division(dividend: int, divisor: int) -> None:
    if dividend == LEAST and divisor == -1:
        raise OverflowError(TOO_LARGE)


def check_ordered(value: Any) -> None:
    """Python finds a nan equal to itself inside a list, and sorts it in a way of its own."""
    if value != value:
        raise ValueError("a list or a tuple is compared or sorted, and there is a nan")


def check_not_negative(numbers: Any) -> None:
    for number in np.asarray(numbers).flat:
        if number < 0:
            raise ValueError("an array of whole numbers has a negative power or divisor")


def check_whole_powers(bases: Any, exponents: Any) -> None:
    """Numba works these out as floats."""
    base = exponent = 0.0
    for each in np.asarray(bases).flat:
        base = max(base, abs(float(each)))
    for each in np.asarray(exponents).flat:
        exponent = max(exponent, float(each))
    if max(math.pow(base, exponent), exponent) >= LARGEST_EXACT:
        raise OverflowError("a power in an array needs over 53 bits; use a float, as in 2.0 ** n")


def check_bases(bases: Any) -> None:
    for base in np.asarray(bases).flat:
        if base == -math.inf:
            raise ValueError("a power of -inf is taken")


def check_not_empty(values: Any) -> None:
    if not len(values):
        raise ValueError("a list or an array is empty")


def check_update(updated: Any, other: Any) -> None:
    """Numba neither compares the shapes, nor reads all of the other array before it writes."""
    if updated.shape != other.shape or may_overlap(updated, other):
        raise ValueError("an array is updated from a part of itself, or from one of another shape")


@intrinsic
def may_overlap(_context: Any, one: Any, other: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        ends = []
        for kind, value in zip(signature.args, values):
            array = context.make_array(kind)(context, builder, value)
            layout = [cgutils.unpack_tuple(builder, each) for each in (array.shape, array.strides)]
            ends += get_array_memory_extents(context, builder, kind, array, *layout, array.data)
        return extents_may_overlap(context, builder, *ends)

    return types.boolean(one, other), emit
