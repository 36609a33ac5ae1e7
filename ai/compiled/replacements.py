"""Writes the machine code of arithmetic, `sum`, `min` and `max`, in place of Numba's own."""

# mypy: allow-subclassing-any

import math
import operator
from collections.abc import Callable
from ctypes import addressof
from typing import Any

import numpy as np
from numba import types
from numba.core import cgutils
from numba.core.lowering import Lower

from ai.compiled import arithmetic, known
from ai.compiled.arithmetic import INEXACT, LARGEST_EXACT, without_overflow
from ai.compiled.direction_type import DIRECTION
from ai.compiled.frame import WORD
from ai.compiled.kinds import FLOAT, NUMBERS, TRUTH, WHOLE
from ai.compiled.known import contents
from ai.compiled.operations import Operation
from ai.compiled.singles import FLAGGED, flagged_sum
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
ROUNDINGS = int, round, math.floor, math.ceil, math.trunc, np.int64


class ReplacingLower(Lower):
    """A value here is one of LLVM's, and an operand is a variable of Numba's."""

    context: Any

    def pre_lower(self) -> None:
        super().pre_lower()
        self.survey = Survey(self.func_ir, self.fndesc)
        self.findings = self.survey.findings
        self.unchecked = self.context  # which converts values as Numba does

    def own_result(self, operation: Operation) -> tuple[Any, Any] | None:
        """Return the operation's result and its type, or None if Numba's own code serves."""
        function, operands, kinds = operation.function, operation.operands, self.kinds_of(operation)
        if function is sum:
            return self.sum_of(*operands, *operation.keywords.values())
        if function in (min, max):
            return self.extreme_of(function, operands)
        if function in (operator.is_, operator.is_not) and kinds == [DIRECTION, DIRECTION]:
            sign = "==" if function is operator.is_ else "!="
            return self.builder.icmp_signed(sign, *self.loaded(operands, DIRECTION)), TRUTH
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
        values = self.loaded(operands, number)
        signature = self.signature_of(function, [number] * len(operands))
        if number == WHOLE and function in WITH_OVERFLOW:
            value = without_overflow(self.unchecked, self.builder, function.__name__, values)
        elif own := AS_IN_PYTHON.get((function, number)):
            value = self.run(own, signature, values)
        else:
            value = self.apply(function, signature, values)
        if number == FLOAT:
            kinds = [*map(self.survey.kind_of, operands)]
            wholes = [each for each, kind in zip(values, kinds) if kind != FLOAT]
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
        if known.has_singles(row, *kinds):
            arguments = [self.value_of(values), *([*map(self.value_of, start)] or [WORD(0)])]
            return self.run(flagged_sum, FLAGGED(row, *kinds or [WHOLE]), arguments), FLAGGED
        number = FLOAT if FLOAT in (row.dtype, *kinds) else WHOLE
        (total,) = self.loaded(start, number) or [self.context.get_constant(number, 0)]
        arguments = [self.value_of(values), total]
        if kinds == [TRUTH]:
            self.findings.truth_sums.append(self.loc)
        if number == WHOLE:
            return self.run(arithmetic.whole_sum, WHOLE(row, WHOLE), arguments), WHOLE
        may_be_whole = cgutils.true_bit
        for each in (values, *start):
            if FLOAT in contents(self.survey.kind_of(each)):
                may_be_whole = self.builder.and_(may_be_whole, self.may_be_whole(each))
        arguments.append(may_be_whole)
        return self.run(arithmetic.float_sum, FLOAT(row, FLOAT, TRUTH), arguments), FLOAT

    def extreme_of(self, function: Any, operands: list[Any]) -> tuple[Any, Any]:
        kinds = [*map(self.survey.kind_of, operands)]
        if len(operands) == 1:
            self.check(arithmetic.check_not_empty, *operands)
            if known.is_sequence(kinds[0].dtype):
                self.check(arithmetic.check_ordered, *operands)
            own = arithmetic.largest if function is max else arithmetic.smallest
            return self.run(own, kinds[0].dtype(*kinds), [self.value_of(*operands)]), kinds[0].dtype
        number = FLAGGED if known.has_singles(*kinds) else max(kinds, key=NUMBERS.index)
        is_better = operator.gt if function is max else operator.lt
        best, *others = [self._cast_var(operand, number) for operand in operands]
        for other in others:
            wins = self.apply(is_better, self.signature_of(is_better, [number] * 2), [other, best])
            best = self.builder.select(wins, other, best)
        return best, number

    def may_be_whole(self, variable: Any) -> Any:
        answer = self.findings.whole_numbers.may_reach(self.survey.place_of(variable))
        byte = self.builder.load(WORD(addressof(answer)).inttoptr(cgutils.voidptr_t))
        return cgutils.is_not_null(self.builder, byte)

    def is_large(self, number: Any) -> Any:
        size = self.apply(abs, self.signature_of(abs, [FLOAT]), [number])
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
        """Write Numba's own machine code for the function. Only `signature_of` makes that ready."""
        kind = self.context.typing_context.resolve_value_type(function)
        return self.unchecked.get_function(kind, signature)(self.builder, values)

    def run(self, function: Callable[..., object], signature: Any, values: list[Any]) -> Any:
        return self.unchecked.compile_internal(self.builder, function, signature, values)

    def check(self, function: Callable[..., None], *variables: Any) -> None:
        signature = types.none(*map(self.survey.kind_of, variables))
        self.run(function, signature, list(map(self.value_of, variables)))
