"""Stops machine code where Numba would silently give another answer than Python does."""

# mypy: allow-subclassing-any

import math
import operator
from collections.abc import Callable
from typing import Any

from numba import types
from numba.core import cgutils, ir
from numba.core.compiler import CompilerBase, DefaultPassBuilder
from numba.core.compiler_machinery import register_pass
from numba.core.errors import TypingError
from numba.core.lowering import Lower
from numba.core.typed_passes import NativeLowering
from numba.core.unsafe import eh

from ai.compiled.board_type import BOARD

TOO_LARGE = "a whole number needs more than 64 bits; use a float, as in 2.0 ** n"
LARGEST = 2.0**63
PYTHON_NUMBERS = types.int64, types.float64, types.boolean
WITH_OVERFLOW = {
    operator.add: "sadd_with_overflow",
    operator.sub: "ssub_with_overflow",
    operator.mul: "smul_with_overflow",
}


def whole_power(base: int, exponent: int) -> int:
    if exponent < 0:
        raise OverflowError("a whole number has a negative power; use a float, as in 2.0 ** n")
    if abs(math.pow(base, exponent)) >= LARGEST:
        raise OverflowError(TOO_LARGE)
    return int(base**exponent)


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


def check_finite(result: float) -> None:
    if not math.isfinite(result):
        raise ValueError("a function of math has no finite result, as for log(0)")


def check_whole(number: float) -> None:
    if not abs(number) < LARGEST:
        raise OverflowError(TOO_LARGE)


AS_IN_PYTHON: dict[object, Callable[..., float]] = {
    (operator.pow, types.int64): whole_power,
    (operator.pow, types.float64): float_power,
    (operator.lshift, types.int64): shifted_left,
    (operator.rshift, types.int64): shifted_right,
}


def objection_to(kind: Any) -> str:
    """Return why a value of this type may behave otherwise than in Python, if it may."""
    number = kind.dtype if isinstance(kind, types.Array) else types.unliteral(kind)
    if isinstance(number, types.Number) and number not in PYTHON_NUMBERS:
        return f"Numba reckons with {number} in another way than NumPy; use int64 or float64"
    if isinstance(kind, types.SetIter):
        return "Numba goes through a set in another order"
    function = getattr(kind, "typing_key", None)
    if function is eh.mark_try_block:
        return "a try statement would also catch the errors that only machine code raises"
    if type(getattr(function, "__self__", None)).__name__ in ("Random", "RandomState"):
        return "Numba has random numbers of its own; pass an rng, and use random_below"
    return ""


def is_null(value: object) -> bool:
    return getattr(value, "op", None) == "null"


class CheckedLower(Lower):
    """Turns a function into machine code as Numba does, and adds the checks."""

    def pre_lower(self) -> None:
        super().pre_lower()
        # Where a variable has no value yet, Numba gives it "null", which is 0. Each gets a flag.
        self.has_value = {
            assignment.target.unversioned_name: cgutils.alloca_once(self.builder, cgutils.bool_t)
            for block in self.blocks.values()
            for assignment in block.find_insts(ir.Assign)
            if is_null(assignment.value)
        }

    def lower_inst(self, statement: Any) -> None:
        for variable in statement.list_vars():
            if objection := objection_to(self.fndesc.typemap.get(variable.name, types.none)):
                raise TypingError(objection, loc=statement.loc)
        self.check_variables(statement)
        super().lower_inst(statement)

    def check_variables(self, statement: Any) -> None:
        """Stop where a variable is read before it has a value."""
        read, written = statement.list_vars(), None
        if isinstance(statement, ir.Assign):
            value, written = statement.value, statement.target.unversioned_name
            if is_null(value) or (isinstance(value, ir.Var) and value.unversioned_name == written):
                return  # Numba adds these where two paths join
            read = [each for each in read if each is not statement.target]
        for name in sorted(self.has_value.keys() & {each.unversioned_name for each in read}):
            is_unset = self.builder.not_(self.builder.load(self.has_value[name]))
            with self.builder.if_then(is_unset, likely=False):
                self.return_exception(UnboundLocalError, (f"{name} has no value",))
        if written in self.has_value:
            self.builder.store(cgutils.true_bit, self.has_value[written])

    def lower_expr(self, result: Any, expression: Any) -> Any:
        if expression.op == "unary" and expression.fn is operator.invert and result == types.bool_:
            raise TypingError("for the opposite of a truth value, write not", loc=expression.loc)
        return super().lower_expr(result, expression)

    def lower_binop(self, result: Any, expression: Any, operation: Any) -> Any:
        operands = expression.lhs, expression.rhs
        kinds = [self.typeof(each.name) for each in operands]
        has_board = BOARD in [getattr(kind, "type", kind) for kind in kinds]
        if operation in (operator.is_, operator.is_not) and has_board and types.none not in kinds:
            raise TypingError("compare boards with == or !=", loc=expression.loc)
        number = self.fndesc.calltypes[expression].return_type
        if number == types.int64 and operation in WITH_OVERFLOW:
            pair = getattr(self.builder, WITH_OVERFLOW[operation])(*self.loaded(operands, number))
            with self.builder.if_then(self.builder.extract_value(pair, 1), likely=False):
                self.return_exception(OverflowError, (TOO_LARGE,))
            value = self.builder.extract_value(pair, 0)
        elif function := AS_IN_PYTHON.get((operation, number)):
            value = self.run(function, number(number, number), self.loaded(operands, number))
        else:
            return super().lower_binop(result, expression, operation)
        return self.context.cast(self.builder, value, number, result)

    def lower_call(self, result: Any, expression: Any) -> Any:
        function = getattr(self.typeof(expression.func.name), "typing_key", None)
        kinds = [self.typeof(each.name) for each in expression.args]
        is_math = getattr(function, "__module__", None) == "math"
        power = AS_IN_PYTHON.get((operator.pow, result))
        if function is pow and power and len(kinds) == 2:
            return self.run(power, result(result, result), self.loaded(expression.args, result))
        is_rounding = is_math or function in (int, round)
        if is_rounding and result == types.int64 and kinds == [types.float64]:
            number = self.loaded(expression.args, types.float64)
            self.run(check_whole, types.none(types.float64), number)
        value = super().lower_call(result, expression)
        if is_math and result == types.float64:
            self.run(check_finite, types.none(result), [value])
        return value

    def loaded(self, variables: Any, kind: Any) -> list[Any]:
        return [self._cast_var(variable, kind) for variable in variables]

    def run(self, function: Callable[..., object], signature: Any, values: list[Any]) -> Any:
        return self.context.compile_internal(self.builder, function, signature, values)


@register_pass(mutates_CFG=True, analysis_only=False)
class CheckedLowering(NativeLowering):
    _name = "checked_lowering"
    lowering_class = CheckedLower


class CheckedCompiler(CompilerBase):
    def define_pipelines(self) -> list[Any]:
        steps = DefaultPassBuilder.define_nopython_pipeline(self.state)
        steps.passes = [
            (CheckedLowering if step is NativeLowering else step, description)
            for step, description in steps.passes
        ]
        steps.finalize()
        return [steps]
