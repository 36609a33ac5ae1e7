"""Reads a statement of Numba's as a function and its operands, whichever way it was written."""

import operator
from typing import Any, NamedTuple

import numpy as np
from numba import types
from numba.core import ir

from ai.compiled.dictionaries import DictionaryType
from ai.compiled.kinds import bare

OWNERS = {types.List: list, types.Array: np.ndarray, DictionaryType: dict}


class Operation(NamedTuple):
    function: Any  # such as `operator.add`, `max` or `list.append`; or else the type of the callee
    operands: list[Any]  # variables. A method's first is the method, which holds its owner
    keywords: dict[str, Any] = {}  # noqa: RUF012
    is_in_place: bool = False


def operation_of(
    statement: Any, kinds: dict[str, Any], methods: dict[Any, str]
) -> Operation | None:
    """Return what the statement does, or None if it only moves values about."""
    match statement:
        case ir.SetItem():
            return Operation(operator.setitem, [statement.target, statement.index, statement.value])
        case ir.StaticSetItem():
            operands = [statement.target, statement.index_var, statement.value]
            return Operation(operator.setitem, operands)
        case ir.DelItem():
            return Operation(operator.delitem, [statement.target, statement.index])
    value: Any = getattr(statement, "value", None)
    match getattr(value, "op", None):
        case "binop":
            return Operation(value.fn, [value.lhs, value.rhs])
        case "inplace_binop":
            is_mutable = isinstance(bare(kinds[value.lhs.name]), types.List | types.Array)
            return Operation(value.immutable_fn, [value.lhs, value.rhs], is_in_place=is_mutable)
        case "unary":
            return Operation(value.fn, [value.value])
        case "getitem":
            return Operation(operator.getitem, [value.value, value.index])
        case "static_getitem" if value.index_var:  # without one, it unpacks a tuple
            return Operation(operator.getitem, [value.value, value.index_var])
        case "call":
            callee, operands = kinds[value.func.name], list(value.args)
            if isinstance(callee, types.BoundFunction):
                owner = OWNERS.get(type(callee.this))
                callee, operands = getattr(owner, methods[callee], callee), [value.func, *operands]
            elif isinstance(callee, types.NumberClass):
                callee = getattr(np, str(callee.instance_type), callee)
            elif isinstance(callee, types.Function):
                callee = callee.typing_key
            return Operation(callee, operands, dict(value.kws))
    return None
