"""The list of what is compiled: types, operators, functions and attributes.

Numba accepts far more, and often gives it another meaning than Python does. So nothing is compiled
unless it is here. An entry either works as in Python, or `checks` adds what it lacks; the tests
compare each with plain Python. A rule is given the types of the operands.
"""

# mypy: allow-subclassing-any

import math
import operator
from collections.abc import Callable, Iterator
from typing import Any

import numpy as np
from numba import types

from ai.compiled import singles
from ai.compiled.board_type import BoardType
from ai.compiled.dictionaries import DictionaryType
from ai.compiled.direction_type import DIRECTION, DIRECTION_CLASS
from ai.compiled.generators import GENERATOR_TYPES
from ai.compiled.kernel import BOARD_FUNCTIONS
from ai.compiled.kinds import FLOAT, NUMBERS, TRUTH, WHOLE, bare
from ai.compiled.plain import exponents_in
from ai.compiled.singles import SINGLE, SINGLES, is_number

Rule = Callable[..., bool]

NO_TUPLES = *GENERATOR_TYPES.values(), DIRECTION_CLASS  # in Python, though they are here


class MarkedType(types.Callable, types.Dummy):
    """The type of a marked function, which is checked in its turn."""

    function: Any


# What these hold has a variable of its own, or is only named and not reckoned with.
OTHER_TYPES = (
    *(MarkedType, types.NoneType, types.UnicodeType, types.SliceType, types.UndefVar),
    *(types.RangeType, types.RangeIteratorType, types.EnumerateType, types.ZipType, types.Pair),
    *(types.ListIter, types.UniTupleIter, types.ArrayIterator),
    *(types.Module, types.Function, types.BoundFunction, types.NamedTupleClass),
    *(types.NumberClass, types.DType, types.ExceptionClass, types.ExceptionInstance),
    *(BoardType, DictionaryType, types.TypeRef),
)


def contents(kind: Any) -> Iterator[Any]:
    """Yield the type itself or, for a collection, the types of all that is in it."""
    kind = bare(kind)
    if isinstance(kind, types.BaseTuple) and kind not in NO_TUPLES:
        for each in kind:
            yield from contents(each)
    elif isinstance(kind, types.List | types.Array):
        yield from contents(kind.dtype)
    else:
        yield kind


def numbers(*kinds: Any) -> bool:
    return all(kind in NUMBERS for kind in kinds)


def whole(*kinds: Any) -> bool:
    return all(kind in (TRUTH, WHOLE) for kind in kinds)


def is_array(kind: Any) -> bool:
    return isinstance(kind, types.Array) and kind.ndim > 0


def is_sequence(kind: Any) -> bool:
    return isinstance(kind, types.List | types.BaseTuple)


def is_row(kind: Any) -> bool:
    """Return whether this is a list, a tuple or an array that directly holds numbers."""
    return numbers(getattr(kind, "dtype", None)) and getattr(kind, "ndim", 1) == 1


def elementwise(*kinds: Any) -> bool:
    return all(is_array(kind) or numbers(kind) for kind in kinds)


def numeric(*kinds: Any) -> bool:
    """Return False also for truth values alone, of which NumPy makes small kinds of numbers."""
    return elementwise(*kinds) and any(TRUTH not in contents(kind) for kind in kinds)


def alike(*kinds: Any) -> bool:
    """Return whether Numba can compare these without making one kind of number another."""
    nested = [kind for kind in kinds if is_sequence(kind)]
    return len({tuple(contents(kind)) for kind in kinds}) == 1 and not any(map(has_array, nested))


def has_array(kind: Any) -> bool:
    inner = [kind.dtype] if isinstance(kind, types.List) else kind if is_sequence(kind) else []
    return isinstance(kind, types.Array) or any(has_array(bare(each)) for each in inner)


def comparable(one: Any, other: Any) -> bool:
    if types.none in (one, other):
        return not (has_array(one) or has_array(other))
    return elementwise(one, other) or (is_sequence(one) == is_sequence(other) and alike(one, other))


def identifiable(one: Any, other: Any) -> bool:
    return types.none in (one, other) or one == other == DIRECTION


def holds(collection: Any, item: Any) -> bool:
    if isinstance(collection, types.RangeType):
        return bool(item == WHOLE)
    is_uniform = is_sequence(collection) and hasattr(collection, "dtype")
    return is_uniform and not has_array(collection) and alike(collection.dtype, item)


def joinable(one: Any, other: Any) -> bool:
    are_lists = all(isinstance(kind, types.List) for kind in (one, other))
    are_tuples = all(isinstance(kind, types.BaseTuple) for kind in (one, other))
    return are_tuples or (are_lists and one.dtype == other.dtype)


def multipliable(one: Any, other: Any) -> bool:
    is_repeat = WHOLE in (one, other) and any(isinstance(each, types.List) for each in (one, other))
    return is_repeat or elementwise(one, other)


def has_floats(*kinds: Any) -> bool:
    return any(FLOAT in contents(kind) for kind in kinds)


def reckonable(one: Any, other: Any) -> bool:
    return numbers(one, other) or numeric(one, other)


def has_power(base: Any, exponent: Any) -> bool:
    return numbers(base, exponent) or (numeric(base) and numeric(exponent))


def divisible(one: Any, other: Any) -> bool:
    return numbers(one, other) or (numeric(one, other) and not has_floats(one, other))


def convertible(values: Any, dtype: Any = None) -> bool:
    """Return False where floats would be cut to whole numbers, which NumPy checks."""
    return dtype is None or getattr(dtype, "dtype", None) == FLOAT or not has_floats(values)


def indexable(collection: Any, index: Any, *stored: Any) -> bool:
    if is_array(collection):
        places = map(bare, index) if isinstance(index, types.BaseTuple) else [index]
        is_simple = all(each == WHOLE or isinstance(each, types.SliceType) for each in places)
        return is_simple and all(fits_in(collection, each) for each in stored)
    if isinstance(index, types.SliceType):
        return is_sequence(collection) and not stored
    return isinstance(collection, types.List if stored else types.List | types.BaseTuple) and whole(
        index
    )


def fits_in(array: Any, value: Any) -> bool:
    if is_array(value):
        return bool(array.dtype == value.dtype)
    return is_number(value) if array.dtype == SINGLE else numbers(value)


def has_singles(*kinds: Any) -> bool:
    return any(each in SINGLES for kind in kinds for each in contents(kind))


def is_row_of_any_numbers(kind: Any) -> bool:
    return is_number(getattr(kind, "dtype", types.none)) and getattr(kind, "ndim", 1) == 1


def has_single_extreme(first: Any, *rest: Any) -> bool:
    return singles.are_reckoned_here(first, *rest) if rest else is_row_of_any_numbers(first)


def has_extreme(first: Any, *rest: Any) -> bool:
    if rest:
        return numbers(first, *rest)
    return is_row(first) or (isinstance(first, types.List) and not has_array(first))


def sortable(values: Any, *, reverse: Any = TRUTH) -> bool:
    return isinstance(values, types.List) and not has_array(values) and reverse == TRUTH


def has_truth(kind: Any) -> bool:
    return numbers(kind) or is_sequence(kind) or kind == types.none


def is_shape(shape: Any) -> bool:
    return set(contents(shape)) == {WHOLE}


def is_table(rows: Any) -> bool:
    """Return whether this is a list or a tuple of numbers, or of such lists."""
    return is_sequence(rows) and not has_array(rows) and numbers(*contents(rows))


def anything(*_: Any, **__: Any) -> bool:
    return True


def for_each(rule: Rule, *functions: object) -> dict[object, Rule]:
    return dict.fromkeys(functions, rule)


def named(owner: object, names: str) -> list[object]:
    return [getattr(owner, name) for name in names.split()]


ORDERINGS = named(operator, "eq ne lt le gt ge")
OPERATORS: dict[object, Rule] = {
    operator.add: lambda one, other: elementwise(one, other) or joinable(one, other),
    operator.mul: multipliable,
    **for_each(reckonable, operator.sub, operator.truediv),
    operator.pow: has_power,
    **for_each(divisible, operator.floordiv, operator.mod),
    **for_each(elementwise, *named(operator, "and_ or_ xor")),
    **for_each(whole, operator.lshift, operator.rshift),
    **for_each(comparable, *ORDERINGS),
    **for_each(identifiable, operator.is_, operator.is_not),
    **for_each(numeric, operator.neg, operator.pos),
    operator.invert: lambda kind: kind == WHOLE or is_array(kind),
    operator.not_: has_truth,
    operator.contains: holds,
    **for_each(indexable, operator.getitem, operator.setitem, operator.delitem),
}
PYTHON_FUNCTIONS: dict[object, Rule] = {
    **for_each(anything, *BOARD_FUNCTIONS, len, zip, slice),
    exponents_in: lambda number, size=WHOLE: whole(number, size),
    **for_each(lambda number, /: numbers(number), int, round),
    float: lambda number, /: numbers(number) or number == types.unicode_type,  # such as "-inf"
    **for_each(has_extreme, min, max),
    **for_each(numbers, pow, divmod),
    abs: lambda number, /: number in (WHOLE, FLOAT),
    bool: has_truth,
    range: whole,
    enumerate: lambda _values, start=WHOLE: whole(start),
    sum: lambda values, start=WHOLE: is_row(values) and numbers(start),
    list: lambda values, /: (
        isinstance(values, types.List | types.UniTuple | types.RangeType)
        or values == DIRECTION_CLASS
    ),
    tuple: lambda values, /: isinstance(values, types.BaseTuple),  # as Numba reads f(*values)
    **for_each(sortable, sorted, list.sort),
    **for_each(holds, list.index, list.count, list.remove),
    **for_each(anything, *named(list, "append insert pop reverse copy clear")),
    list.extend: joinable,
}
MATH_FUNCTIONS: dict[object, Rule] = {
    **for_each(numbers, *named(math, "sqrt exp log log2 log10 log1p pow fabs hypot sin cos tanh")),
    **for_each(numbers, *named(math, "floor ceil trunc isfinite isinf isnan")),
}
REDUCTIONS = "mean min max argmin argmax any all cumsum copy"
NUMPY_FUNCTIONS: dict[object, Rule] = {
    **for_each(lambda shape, dtype=None: is_shape(shape), np.zeros, np.ones, np.empty),
    np.zeros_like: is_array,
    np.full: lambda shape, value, /: is_shape(shape) and numbers(value),
    np.array: lambda rows, dtype=None: is_table(rows) and convertible(rows, dtype),
    np.arange: lambda stop, /: stop == WHOLE,
    **for_each(lambda number, /: numbers(number), np.int64, np.float64),
    **for_each(numeric, *named(np, "abs sqrt exp log log2 log1p tanh maximum minimum")),
    np.where: lambda condition, one, other, /: is_array(condition) and elementwise(one, other),
    **for_each(is_array, *named(np, REDUCTIONS), *named(np.ndarray, REDUCTIONS)),
    **for_each(is_array, np.count_nonzero, np.ndarray.flatten),
    **for_each(lambda array, /, axis=WHOLE: is_array(array), np.sum, np.ndarray.sum),
    **for_each(lambda array, /: is_array(array) and is_row(array), np.sort, np.diff),
    np.ndarray.reshape: lambda _array, *shape: all(map(is_shape, shape)),
    np.ndarray.fill: lambda array, value, /: (
        value == array.dtype or (array.dtype, value) == (FLOAT, WHOLE)
    ),
    np.ndarray.astype: convertible,
    **for_each(lambda *rows: all(is_row(row) and is_array(row) for row in rows), np.dot),
}
RULES = OPERATORS | PYTHON_FUNCTIONS | MATH_FUNCTIONS | NUMPY_FUNCTIONS
# Where an operand is or holds a number of a float32 array, only these are compiled.
RECKONING_WITH_SINGLES: dict[object, Rule] = {
    **for_each(singles.are_reckoned_here, *singles.ARITHMETIC, *ORDERINGS),
    **for_each(singles.are_reckoned_here, operator.neg, abs, float),
    **for_each(has_single_extreme, min, max),
    sum: lambda values, start=WHOLE, /: is_row_of_any_numbers(values) and is_number(start),
}
SINGLE_RULES = RECKONING_WITH_SINGLES | {
    function: RULES[function]
    for function in (
        *named(operator, "getitem setitem is_ is_not"),
        *(len, zip, enumerate, list, tuple),
        *named(list, "append insert pop reverse copy clear extend"),
    )
}
DIRECTION_CLASS_USES = len, list, zip, enumerate, operator.contains
DICTIONARY_USES = operator.contains, operator.getitem, operator.setitem, dict.get
ARRAY_ATTRIBUTES = "shape", "size", "ndim", "T"
