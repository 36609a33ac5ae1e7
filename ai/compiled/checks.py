"""Stops machine code where Numba would silently give another answer than Python does."""

# mypy: allow-subclassing-any

import operator
from typing import Any

import numpy as np
from numba import types
from numba.core import cgutils, ir
from numba.core.compiler import CompilerBase, DefaultPassBuilder
from numba.core.compiler_machinery import register_pass
from numba.core.typed_passes import NativeLowering, NopythonRewrites
from numba.core.untyped_passes import IRProcessing, LiteralUnroll

from ai.compiled import arithmetic, known
from ai.compiled.arithmetic import INEXACT
from ai.compiled.dictionaries import OwnDictionaries
from ai.compiled.frame import WORD, array_in_frame
from ai.compiled.kinds import FLOAT, NUMBERS, TRUTH, WHOLE, bare
from ai.compiled.known import contents, is_array
from ai.compiled.narrowing import Narrowing
from ai.compiled.operations import Operation
from ai.compiled.replacements import ROUNDINGS, ReplacingLower
from ai.compiled.singles import FLAGGED, SINGLE
from ai.compiled.wording import SOMETHING, NotCompiledError, in_words

BITWISE = operator.and_, operator.or_, operator.xor
COMPARING = (
    *known.ORDERINGS,
    operator.contains,
    sorted,
    *known.named(list, "sort index count remove"),
)


def is_null(value: object) -> bool:
    return getattr(value, "op", None) == "null"


class CheckedLower(ReplacingLower):
    """Turns a function into machine code as Numba does, and adds the checks."""

    def pre_lower(self) -> None:
        super().pre_lower()
        # Numba converts values wherever two types meet, and every conversion passes through here.
        # Only the insides of its own functions are left alone.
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
        if new == SINGLE != bare(old) and not self.converts:
            cause = f"{in_words(old)} would become a float32; write float(x) for each float32"
            raise NotCompiledError(cause, self.loc)
        if new == FLAGGED and old in NUMBERS and not self.converts:
            self.survey.note_beside_single(self.statement)
            if old == TRUTH:
                self.findings.truth_sums.append(self.loc)
        if old != new and old in NUMBERS and new in NUMBERS and not self.converts:
            if NUMBERS.index(new) < NUMBERS.index(old):
                cause = f"{in_words(old)} would become {in_words(new)}"
                raise NotCompiledError(f"{cause}; start with 0.0 where floats follow", self.loc)
            if old == TRUTH:
                self.findings.truth_sums.append(self.loc)
            if new == FLOAT:
                for target in self.survey.targets_of(self.statement):
                    self.findings.whole_numbers.flows([], target)
                self.stop_if(self.is_large(self.unchecked.cast(builder, value, old, new)), INEXACT)
        return type(self.context).cast(self.context, builder, value, old, new)

    def lower_inst(self, statement: Any) -> None:
        self.statement, self.operation = statement, self.survey.operation_of(statement)
        self.check_variables(statement)
        self.converts = False
        try:
            if self.operation:
                self.check_operands(self.operation)
                self.converts = self.converts_in_python(self.operation)
            super().lower_inst(statement)
        except Exception as error:  # which may name a line of Numba's, or none
            is_call = self.operation and isinstance(self.operation.function, known.MarkedType)
            if is_call or isinstance(error, NotCompiledError):
                raise
            raise NotCompiledError(SOMETHING, statement.loc) from error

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
        if any(map(is_array, kinds)):
            self.check_arrays(operation)

    def check_arrays(self, operation: Operation) -> None:
        function, operands, kinds = operation.function, operation.operands, self.kinds_of(operation)
        has_floats = known.has_floats(*kinds)
        if function in (operator.pow, operator.floordiv, operator.mod) and not has_floats:
            self.check(arithmetic.check_not_negative, operands[1])
        if function is operator.pow and has_floats:
            self.check(arithmetic.check_bases, operands[0])
        elif function is operator.pow:
            self.check(arithmetic.check_whole_powers, *operands)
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


@register_pass(mutates_CFG=True, analysis_only=False)
class CheckedLowering(NativeLowering):
    _name = "checked_lowering"
    lowering_class = CheckedLower


def add_rewrites(steps: Any) -> None:
    """Add what is done to a function before its types are worked out."""
    steps.add_pass_after(OwnDictionaries, IRProcessing)
    steps.add_pass_after(Narrowing, LiteralUnroll)  # just before each assignment gets its own name


class CheckedCompiler(CompilerBase):
    def define_pipelines(self) -> list[Any]:
        steps = DefaultPassBuilder.define_nopython_pipeline(self.state)
        steps.passes = [
            (CheckedLowering if step is NativeLowering else step, description)
            for step, description in steps.passes
            if step is not NopythonRewrites  # it would hide several operations in one
        ]
        add_rewrites(steps)
        steps.finalize()
        return [steps]
