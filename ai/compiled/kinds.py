"""Numba's types of numbers, and what is left of a type without its value."""

from typing import Any

from numba import types

TRUTH, WHOLE, FLOAT = NUMBERS = types.boolean, types.int64, types.float64


def bare(kind: Any) -> Any:
    """Return the type without its value, and without the chance of being None."""
    return types.unliteral(kind.type if isinstance(kind, types.Optional) else kind)


def general(kind: Any) -> Any:
    """Return the type without its value, so that depths 1 and 2 share their machine code."""
    if isinstance(kind, types.BaseAnonymousTuple):
        return types.Tuple([general(each) for each in kind])
    return types.unliteral(kind)


def boxed(call: Any, convert: Any, values: list[Any], kinds: list[Any]) -> Any:
    """Write the machine code that gives Python what a function of its own makes of the values."""
    python = call.pyapi
    function = python.unserialize(python.serialize_object(convert))
    arguments = [call.box(kind, value) for kind, value in zip(kinds, values)]
    result = python.call_function_objargs(function, arguments)
    for each in (*arguments, function):
        python.decref(each)
    return result
