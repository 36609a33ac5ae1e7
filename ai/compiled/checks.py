"""Stops machine code where Numba would silently give another answer than Python does."""

# mypy: allow-subclassing-any

import math
import operator
from collections.abc import Callable
from ctypes import addressof
from typing import Any

import numpy as np
from numba import types
from numba.core import cgutils, ir
from numba.core.compiler import CompilerBase, DefaultPassBuilder
from numba.core.compiler_machinery import register_pass
from numba.core.errors import TypingError
from numba.core.lowering import Lower
from numba.core.typed_passes import NativeLowering, NopythonRewrites

from ai.compiled import arithmetic, known
from ai.compiled.arithmetic import INEXACT, LARGEST_EXACT
from ai.compiled.frame import WORD, array_in_frame
from ai.compiled.known import FLOAT, NUMBERS, TRUTH, WHOLE, contents, is_array
from ai.compiled.operations import Operation
from ai.compiled.survey import ARITHMETIC, Survey

WITH_OVERFLOW = operator.add, operator.sub, operator.mul
AS_IN_PYTHON: dict[object, Callable[..., float]] = {
    **{(power, WHOLE): arithmetic.whole_power for power in (operator.pow, pow)},
    **{(power, FLOAT): arithmetic.float_power for power in (operator.pow, pow)},
    (operator.lshift, WHOLE): arithmetic.shifted_left,
    (operator.rshift, WHOLE): arithmetic.shifted_right,
    (operator.neg, WHOLE): arithmetic.negated,
    (abs, WHOLE): arithmetic.magnitude,
}
OF_NUMBERS = *ARITHMETIC, operator.truediv, operator.lshift, operator.rshift, operator.neg, abs
BITWISE = operator.and_, operator.or_, operator.xor
ROUNDINGS = int, round, math.floor, math.ceil, math.trunc, np.int64
COMPARING = (
    *known.ORDERINGS,
    operator.contains,
    sorted,
    *known.named(list, "sort index count remove"),
)


def is_null(value: object) -> bool:
    return getattr(value, "op", None) in ("null", "undef")


class CheckedLower(Lower):
    """Turns a function into machine code as Numba does, and adds the checks."""

    context: Any

    def pre_lower(self) -> None:
        super().pre_lower()
        self.survey = Survey(self.func_ir, self.fndesc)
        self.findings = self.survey.findings
        # Numba converts values wherever two types meet, and every conversion passes through here.
        # Only the insides of its own functions are left alone.
        self.unchecked = self.context
        self.context = self.context.subtarget(
            cast=self.cast,
            make_constant_array=self.outside_array,
            get_function=self.unchecked.get_function,
        )
        # Where a variable has no value yet, Numba gives it "null", which is 0. Each gets a flag.
        self.has_value = {
            assignment.target.unversioned_name: cgutils.alloca_once(self.builder, cgutils.bool_t)
            for block in self.blocks.values()
            for assignment in block.find_insts(ir.Assign)
            if is_null(assignment.value)
        }

    def outside_array(self, builder: Any, kind: Any, array: Any) -> Any:
        number = self.findings.array_numbers[id(array)]
        return array_in_frame(self.unchecked, builder, kind, array, number)

    def cast(self, builder: Any, value: Any, old: Any, new: Any) -> Any:
        """Convert a value where Python would leave it as it is."""
        if old != new and old in NUMBERS and new in NUMBERS and not self.converts:
            if NUMBERS.index(new) < NUMBERS.index(old):
                cause = f"Numba would turn {old} into {new}; start with 0.0 where floats follow"
                raise TypingError(cause, loc=self.loc)
            if old == TRUTH:
                self.findings.truth_sums.append(self.loc)
            if new == FLOAT:
                for target in self.survey.targets_of(self.statement):
                    self.findings.mixing.flows([], target)
                self.stop_if(self.is_large(self.unchecked.cast(builder, value, old, new)), INEXACT)
        return type(self.context).cast(self.context, builder, value, old, new)

    def lower_inst(self, statement: Any) -> None:
        self.statement, self.operation = statement, self.survey.operation_of(statement)
        self.check_variables(statement)
        self.converts = False
        if self.operation:
            self.check_operands(self.operation)
            self.converts = self.converts_in_python(self.operation)
        super().lower_inst(statement)

    def converts_in_python(self, operation: Operation) -> bool:
        """Return whether Python, too, converts the operands to the types that they need."""
        if operation.function in (*known.MATH_FUNCTIONS, *known.NUMPY_FUNCTIONS, *BITWISE):
            return True
        is_operator = operation.function in known.OPERATORS
        return is_operator and any(map(is_array, self.kinds_of(operation)[:2]))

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
            self.stop_if(is_unset, f"{name} has no value", UnboundLocalError)
        if written in self.has_value:
            self.builder.store(cgutils.true_bit, self.has_value[written])

    def check_operands(self, operation: Operation) -> None:
        """Stop where Numba's own code for the operation would go wrong."""
        function, operands, kinds = operation.function, operation.operands, self.kinds_of(operation)
        if function in ROUNDINGS and kinds == [FLOAT]:
            self.check(arithmetic.check_whole, *operands)
        elif function in (operator.floordiv, operator.mod, divmod) and kinds == [WHOLE, WHOLE]:
            self.check(arithmetic.check_division, *operands)
        elif function is range and len(operands) > 1:
            bounds = [*self.loaded(operands, WHOLE), WORD(1)][:3]
            self.run(arithmetic.check_range, types.none(WHOLE, WHOLE, WHOLE), bounds)
        elif function is enumerate and (start := [*operands[1:], *operation.keywords.values()]):
            self.check(arithmetic.check_count, *start)
        elif function is operator.mul and any(map(known.is_sequence, kinds)):
            self.check(arithmetic.check_count, operands[kinds.index(WHOLE)])
        elif function is np.array and known.is_sequence(kinds[0]):  # NumPy makes floats of none
            self.check(arithmetic.check_not_empty, operands[0])
        elif function in COMPARING and any(map(known.is_sequence, kinds)):
            for operand, kind in zip(operands, kinds):
                if FLOAT in contents(kind):
                    self.check(arithmetic.check_ordered, operand)
        elif any(map(is_array, kinds)):
            self.check_arrays(operation)

    def check_arrays(self, operation: Operation) -> None:
        function, operands, kinds = operation.function, operation.operands, self.kinds_of(operation)
        if function in (operator.pow, operator.floordiv, operator.mod) and not known.has_floats(
            *kinds
        ):
            self.check(arithmetic.check_not_negative, operands[1])
        elif function is operator.pow:
            self.check(arithmetic.check_bases, operands[0])
        if operation.is_in_place and all(map(is_array, kinds)):
            self.check(arithmetic.check_update, *operands)
        if function is operator.setitem and is_array(kinds[0]):
            if (kinds[0].dtype, kinds[2]) == (WHOLE, FLOAT):
                self.check(arithmetic.check_whole, operands[2])
            # Numba checks the bounds when it reads a row, but not when it writes one.
            signature = self.signature_of(operator.getitem, kinds[:2])
            values = [*map(self.value_of, operands[:2])]
            self.decref(signature.return_type, self.apply(operator.getitem, signature, values))

    def lower_expr(self, result: Any, expression: Any) -> Any:
        own = self.operation and self.own_result(self.operation)
        if not own and self.converts and (signature := self.fndesc.calltypes.get(expression)):
            own = super().lower_expr(signature.return_type, expression), signature.return_type
        if not own:
            return super().lower_expr(result, expression)
        self.converts = False  # that was for the operands alone
        return self.context.cast(self.builder, *own, result)

    def own_result(self, operation: Operation) -> tuple[Any, Any] | None:
        """Return the operation's result and its type, or None if Numba's own code serves."""
        function, operands, kinds = operation.function, operation.operands, self.kinds_of(operation)
        if function is sum:
            return self.sum_of(*operands, *operation.keywords.values())
        if function in (min, max):
            return self.extreme_of(function, operands)
        if not known.numbers(*kinds):
            return None
        number = FLOAT if FLOAT in kinds else WHOLE
        if function in ROUNDINGS and number == WHOLE:  # Numba would go by way of a float
            return self.loaded(operands, WHOLE)[0], WHOLE
        if function in OF_NUMBERS or function in known.ORDERINGS:
            return self.reckoned(function, operands, number)
        if function in known.MATH_FUNCTIONS:
            signature = self.signature_of(function, [FLOAT] * len(operands))
            value = self.apply(function, signature, self.loaded(operands, FLOAT))
            if signature.return_type == FLOAT:
                self.run(arithmetic.check_finite, types.none(FLOAT), [value])
            return value, signature.return_type
        return None

    def reckoned(self, function: Any, operands: list[Any], number: Any) -> tuple[Any, Any]:
        values, kinds = self.loaded(operands, number), [number] * len(operands)
        signature = self.signature_of(function, kinds)
        if number == WHOLE and function in WITH_OVERFLOW:
            value = arithmetic.without_overflow(
                self.unchecked, self.builder, function.__name__, values
            )
        elif own := AS_IN_PYTHON.get((function, number)):
            value = self.run(own, signature, values)
        else:
            value = self.apply(function, signature, values)
        if number == FLOAT:
            wholes = [
                each for each, old in zip(values, operands) if self.survey.kind_of(old) != FLOAT
            ]
            if function in known.ORDERINGS:  # Python compares a whole number with a float exactly
                for each in wholes:
                    is_tie = self.builder.fcmp_ordered("==", *values)
                    self.stop_if(self.builder.and_(self.is_large(each), is_tie), INEXACT)
            elif function in ARITHMETIC:
                self.check_mixed(operands, wholes if function is divmod else [value, *wholes])
        return value, signature.return_type

    def check_mixed(self, operands: list[Any], values: list[Any]) -> None:
        """Stop if one of the values is rounded, where Python may have reckoned in whole numbers."""
        is_rounded = cgutils.false_bit
        for value in values:
            is_rounded = self.builder.or_(is_rounded, self.is_large(value))
        with self.builder.if_then(is_rounded, likely=False):
            is_wrong = cgutils.true_bit
            for operand in operands:
                if self.survey.kind_of(operand) == FLOAT:
                    looks = self.run(arithmetic.looks_whole, TRUTH(FLOAT), [self.value_of(operand)])
                    is_whole = self.builder.and_(looks, self.may_be_whole(operand))
                    is_wrong = self.builder.and_(is_wrong, is_whole)
            self.stop_if(is_wrong, INEXACT)

    def sum_of(self, values: Any, *start: Any) -> tuple[Any, Any]:
        row, kinds = self.survey.kind_of(values), [*map(self.survey.kind_of, start)]
        number = FLOAT if FLOAT in (row.dtype, *kinds) else WHOLE
        (total,) = self.loaded(start, number) or [self.context.get_constant(number, 0)]
        if kinds == [TRUTH]:
            self.findings.truth_sums.append(self.loc)
        if number == WHOLE:
            return self.run(
                arithmetic.whole_sum, WHOLE(row, WHOLE), [self.value_of(values), total]
            ), WHOLE
        may_be_whole = cgutils.true_bit
        for each in (values, *start):
            if FLOAT in contents(self.survey.kind_of(each)):
                may_be_whole = self.builder.and_(may_be_whole, self.may_be_whole(each))
        arguments = [self.value_of(values), total, may_be_whole]
        return self.run(arithmetic.float_sum, FLOAT(row, FLOAT, TRUTH), arguments), FLOAT

    def extreme_of(self, function: Any, operands: list[Any]) -> tuple[Any, Any]:
        kinds = [*map(self.survey.kind_of, operands)]
        if len(operands) == 1:
            self.check(arithmetic.check_not_empty, *operands)
            if known.is_sequence(kinds[0].dtype):
                self.check(arithmetic.check_ordered, *operands)
            own = arithmetic.largest if function is max else arithmetic.smallest
            return self.run(own, kinds[0].dtype(*kinds), [self.value_of(*operands)]), kinds[0].dtype
        number = max(kinds, key=NUMBERS.index)
        is_better = operator.gt if function is max else operator.lt
        best, *others = [self._cast_var(operand, number) for operand in operands]
        for other in others:
            wins = self.apply(is_better, TRUTH(number, number), [other, best])
            best = self.builder.select(wins, other, best)
        return best, number

    def may_be_whole(self, variable: Any) -> Any:
        answer = self.findings.mixing.may_be_whole(self.survey.place_of(variable))
        byte = self.builder.load(WORD(addressof(answer)).inttoptr(cgutils.voidptr_t))
        return cgutils.is_not_null(self.builder, byte)

    def is_large(self, number: Any) -> Any:
        size = self.apply(abs, FLOAT(FLOAT), [number])
        return self.builder.fcmp_ordered(">=", size, number.type(LARGEST_EXACT))

    def stop_if(self, condition: Any, cause: str, error: type = OverflowError) -> None:
        with self.builder.if_then(condition, likely=False):
            self.return_exception(error, (cause,))

    def kinds_of(self, operation: Operation) -> list[Any]:
        return list(map(self.survey.kind_of, operation.operands))

    def value_of(self, variable: Any) -> Any:
        return self.loaded([variable], self.survey.kind_of(variable))[0]

    def loaded(self, variables: Any, kind: Any) -> list[Any]:
        """Return the variables' values in this type, as Python converts them for arithmetic."""
        olds = [self.typeof(each.name) for each in variables]
        olds = [old.this if isinstance(old, types.BoundFunction) else old for old in olds]
        values = [self.loadvar(each.name) for each in variables]
        return [self.unchecked.cast(self.builder, *pair, kind) for pair in zip(values, olds)]

    def signature_of(self, function: Any, kinds: list[Any]) -> Any:
        typing = self.context.typing_context
        return typing.resolve_function_type(typing.resolve_value_type(function), kinds, {})

    def apply(self, function: Any, signature: Any, values: list[Any]) -> Any:
        """Write Numba's own machine code for the function."""
        kind = self.context.typing_context.resolve_value_type(function)
        signature = self.signature_of(function, list(signature.args))
        return self.unchecked.get_function(kind, signature)(self.builder, values)

    def run(self, function: Callable[..., object], signature: Any, values: list[Any]) -> Any:
        return self.unchecked.compile_internal(self.builder, function, signature, values)

    def check(self, function: Callable[..., None], *variables: Any) -> None:
        signature = types.none(*map(self.survey.kind_of, variables))
        self.run(function, signature, list(map(self.value_of, variables)))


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
            if step is not NopythonRewrites  # it would hide several operations in one
        ]
        steps.finalize()
        return [steps]
