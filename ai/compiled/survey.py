"""Goes through a function before it is compiled: refuses what is not known, and notes the rest."""

import operator
from ctypes import c_bool
from dataclasses import dataclass, field
from typing import Any

import numpy as np
from numba import types
from numba.core import ir
from numba.core.errors import TypingError

from ai.compiled import known
from ai.compiled.kernel import BOARD_FUNCTIONS
from ai.compiled.known import FLOAT, TRUTH, MarkedType, bare, contents
from ai.compiled.mixing import Mixing, Place
from ai.compiled.operations import Operation, operation_of

STATEMENTS = (
    *(ir.Assign, ir.SetItem, ir.StaticSetItem, ir.DelItem, ir.Del),
    *(ir.Jump, ir.Branch, ir.Return, ir.StaticRaise, ir.DynamicRaise),
)
ARITHMETIC = *known.named(operator, "add sub mul floordiv mod pow"), pow, divmod
ALWAYS_FLOAT = operator.truediv, float, np.float64, *known.MATH_FUNCTIONS
ADDS_TRUTHS = "NumPy reckons with truth values in another way than Python; write int(a > b)"
MIXED_ARRAY = "NumPy would make whole numbers of what Numba makes floats; write 0.0 for 0"


@dataclass
class SurveyFindings:
    """What can be judged only once all the functions of a program are compiled."""

    mixing: Mixing = field(default_factory=Mixing)
    array_numbers: dict[int, int] = field(default_factory=dict)  # in the frame, by the array's id
    uses_numpy: bool = False  # then a truth value may be NumPy's, for which True + True is True
    truth_sums: list[Any] = field(default_factory=list)  # their places in the source
    new_arrays: list[tuple[c_bool, Any]] = field(default_factory=list)  # if of whole numbers; where

    def settle(self) -> None:
        self.mixing.settle()
        if self.uses_numpy and self.truth_sums:
            raise TypingError(ADDS_TRUTHS, loc=self.truth_sums[0])
        for may_be_whole, line in self.new_arrays:
            if may_be_whole:
                raise TypingError(MIXED_ARRAY, loc=line)


class Survey:
    """One function, with the types of its variables."""

    def __init__(self, function_ir: Any, description: Any) -> None:
        function = function_ir.func_id.func
        self.findings: SurveyFindings = function.findings
        self.call = function, tuple(description.argtypes)
        self.kinds, self.signatures = description.typemap, description.calltypes
        statements = [each for block in function_ir.blocks.values() for each in block.body]
        self.methods = {
            self.kinds[each.target.name]: each.value.attr
            for each in statements
            if isinstance(each, ir.Assign) and getattr(each.value, "op", None) == "getattr"
        }
        for statement in statements:
            if objection := self.objection_to(statement):
                raise TypingError(objection, loc=statement.loc)
            self.note_flows(statement)
            operation = self.operation_of(statement)
            if operation and operation.function in known.RULES:
                self.note_numpy(statement, operation)

    def operation_of(self, statement: Any) -> Operation | None:
        return operation_of(statement, self.kinds, self.methods)

    def kind_of(self, variable: Any) -> Any:
        """Return the variable's bare type or, for a method, that of its owner."""
        kind = self.kinds[variable.name]
        return bare(kind.this if isinstance(kind, types.BoundFunction) else kind)

    def objection_to(self, statement: Any) -> str:
        for variable in statement.list_vars():
            if objection := known.objection_to_type(self.kinds[variable.name]):
                return objection
        if not isinstance(statement, STATEMENTS):
            return f"{type(statement).__name__.lower()} is not compiled"
        value: Any = getattr(statement, "value", None)
        if getattr(value, "op", None) == "getattr":
            owner, kind = self.kinds[value.value.name], self.kinds[statement.target.name]
            return known.objection_to_attribute(owner, value.attr, kind)
        if not (operation := self.operation_of(statement)):
            return ""
        function, operands, keywords, _ = operation
        if isinstance(function, MarkedType | types.NamedTupleClass | types.ExceptionClass):
            return ""
        if (
            getattr(value, "op", None) == "call"
            and value.vararg
            and function not in BOARD_FUNCTIONS
        ):
            return "only a function of your own or a board function is compiled with *arguments"
        kinds = list(map(self.kind_of, operands))
        keyword_kinds = {name: self.kind_of(each) for name, each in keywords.items()}
        return known.objection_to_use(function, kinds, keyword_kinds)

    def place_of(self, variable: Any) -> Place:
        """Lists can be changed under any of their names, so all of one type count as one place."""
        kind = self.kind_of(variable)
        return kind.dtype if isinstance(kind, types.List) else (self.call, variable.name)

    def targets_of(self, statement: Any) -> list[Place]:
        """Return the places to which the statement may give a float."""
        variables = [statement.target] if hasattr(statement, "target") else []
        operation = self.operation_of(statement)
        if operation and operation.function in (list.append, list.insert):
            variables.append(operation.operands[0])
        return [
            self.place_of(each)
            for each in variables
            if isinstance(each, ir.Var) and not self.holds_no_mixed(each)
        ]

    def holds_no_mixed(self, variable: Any) -> bool:
        kind = self.kind_of(variable)
        return isinstance(kind, types.Array) or set(contents(kind)) <= {TRUTH, known.WHOLE}

    def note_flows(self, statement: Any) -> None:
        mixing, value = self.findings.mixing, getattr(statement, "value", None)
        read = (value if isinstance(value, ir.Expr) else statement).list_vars()
        sources = [[self.place_of(each)] for each in read]  # any of these is enough
        targets = self.targets_of(statement)
        function, operands, *_ = self.operation_of(statement) or (None, [])
        kinds = list(map(self.kind_of, operands))
        if isinstance(statement, ir.Return):
            targets = [(self.call, "the result")]
        elif isinstance(value, ir.Arg):
            sources = [[(self.call, "the arguments")]]
        elif isinstance(function, MarkedType):
            callee = function.function, self.signatures[value].args
            for source in sources:
                mixing.flows(source, (callee, "the arguments"))
            sources = [[(callee, "the result")]]
        elif function in ALWAYS_FLOAT:
            sources = []
        elif function in ARITHMETIC and known.numbers(*kinds):
            floats = [self.place_of(each) for each in operands if self.kind_of(each) == FLOAT]
            sources = [floats] if floats else []
        for source in sources:
            for target in targets:
                mixing.flows(source, target)

    def note_numpy(self, statement: Any, operation: Operation) -> None:
        function, operands = operation.function, operation.operands
        findings, kinds = self.findings, list(map(self.kind_of, operands))
        findings.uses_numpy |= function in known.NUMPY_FUNCTIONS
        if kinds == [TRUTH, TRUTH] and function in (*ARITHMETIC, operator.lshift):
            findings.truth_sums.append(statement.loc)
        # An array takes its kind of numbers from the operands, unless it is told which.
        has_dtype = any(isinstance(kind, types.NumberClass | types.DType) for kind in kinds)
        is_told = has_dtype or operation.keywords or any(map(is_float_array, kinds))
        makes_floats = is_float_array(self.kind_of(statement.target))
        if makes_floats and not is_told and function is not operator.truediv:
            for operand in operands:
                may_be_whole = findings.mixing.may_be_whole(self.place_of(operand))
                findings.new_arrays.append((may_be_whole, statement.loc))


def is_float_array(kind: Any) -> bool:
    return known.is_array(kind) and kind.dtype == FLOAT
