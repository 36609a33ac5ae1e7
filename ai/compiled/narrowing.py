"""Tells Numba that a variable is not None, in the branch that has just found that.

After `value = table.get(key)` and `if value is not None: return value`, it would otherwise take
the function for one that may return None, which could be neither summed nor unpacked.
"""

# mypy: allow-subclassing-any, allow-untyped-decorators

import operator
from collections import Counter
from typing import Any

from numba import types
from numba.core import ir
from numba.core.compiler_machinery import FunctionPass, register_pass
from numba.core.imputils import impl_ret_borrowed
from numba.core.ir_utils import build_definitions, get_definition, guard
from numba.extending import intrinsic


@intrinsic
def not_none(_context: Any, value: Any) -> Any:
    kind = value.type if isinstance(value, types.Optional) else value

    def emit(context: Any, builder: Any, _signature: Any, args: Any) -> Any:
        return impl_ret_borrowed(context, builder, kind, args[0])

    return kind(kind), emit


@register_pass(mutates_CFG=False, analysis_only=False)
class Narrowing(FunctionPass):
    """Starts each such branch with `value = not_none(value)`."""

    _name = "narrowing"

    def __init__(self) -> None:
        super().__init__()

    def run_pass(self, state: Any) -> bool:
        code = state.func_ir
        ends = [block.terminator for block in code.blocks.values()]
        ways_in = Counter(label for end in ends for label in end.get_targets())
        for end in ends:
            if not (test := comparison_with_none(end, code)):
                continue
            label = end.falsebr if test.fn is operator.is_ else end.truebr
            if ways_in[label] == 1:
                variable, loc = test.lhs, end.loc
                function = variable.scope.make_temp(loc)
                code.blocks[label].body[:0] = [
                    ir.Assign(ir.Global("not_none", not_none, loc), function, loc),
                    ir.Assign(ir.Expr.call(function, [variable], (), loc), variable, loc),
                ]
        code._definitions = build_definitions(code.blocks)
        return True


def comparison_with_none(end: Any, code: Any) -> Any:
    """Return the comparison of a named variable with None on which a block branches, if it does."""
    call: Any = isinstance(end, ir.Branch) and guard(get_definition, code, end.cond)
    if getattr(call, "op", None) != "call" or len(call.args) != 1:  # Numba tests bool(condition)
        return None
    test = guard(get_definition, code, call.args[0])
    is_identity = getattr(test, "op", None) == "binop" and test.fn in (
        operator.is_,
        operator.is_not,
    )
    if not is_identity or test.lhs.is_temp:
        return None
    other = guard(get_definition, code, test.rhs)
    return test if isinstance(other, ir.Const) and other.value is None else None
