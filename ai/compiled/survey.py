"""Goes through a function before it is compiled: refuses what is not known, and notes the rest."""

import operator
from ctypes import c_bool
from dataclasses import dataclass, field
from typing import Any

import numpy as np
from numba import types
from numba.core import ir

from ai.compiled import known
from ai.compiled.dictionaries import DictionaryType
from ai.compiled.kernel import BOARD_FUNCTIONS
from ai.compiled.kinds import FLOAT, TRUTH, WHOLE
from ai.compiled.known import MarkedType, contents
from ai.compiled.mixing import Mixing, Place
from ai.compiled.objections import TypedFunction
from ai.compiled.operations import Operation
from ai.compiled.singles import SINGLE, SINGLES
from ai.compiled.wording import NotCompiledError

ARITHMETIC = *known.named(operator, "add sub mul floordiv mod pow"), pow, divmod
ALWAYS_FLOAT = operator.truediv, float, np.float64, *known.MATH_FUNCTIONS
NEVER_NUMPYS = *BOARD_FUNCTIONS, *known.MATH_FUNCTIONS, len, range, int, round, float, bool
ADDS_TRUTHS = "NumPy reckons with truth values in another way than Python; write int(a > b)"
MIXED_ARRAY = "NumPy would make whole numbers of what Numba makes floats; write 0.0 for 0"
MIXED_SINGLE = "a float32 may meet another kind of NumPy's numbers; write float(x) for one of them"


@dataclass
class SurveyFindings:
    """What can be judged only once all the functions of a program are compiled."""

    whole_numbers: Mixing = field(default_factory=Mixing)  # where Numba has floats
    numpy_numbers: Mixing = field(default_factory=Mixing)  # other than a float32
    dictionaries: dict[object, DictionaryType] = field(default_factory=dict)  # by where they start
    array_numbers: dict[int, int] = field(default_factory=dict)  # in the frame, by the array's id
    uses_numpy: bool = False  # then a truth value may be NumPy's, for which True + True is True
    truth_sums: list[Any] = field(default_factory=list)  # their places in the source
    has_numpy_number: bool = False  # from outside, where it is not followed
    new_arrays: list[tuple[c_bool, Any]] = field(default_factory=list)  # if of whole numbers; where
    beside_singles: list[tuple[c_bool, Any]] = field(default_factory=list)  # if NumPy's; where

    def note_outside(self, value: object) -> None:
        self.uses_numpy |= isinstance(value, np.ndarray | np.generic)
        self.has_numpy_number |= isinstance(value, np.generic)

    def settle(self) -> None:
        self.whole_numbers.settle()
        self.numpy_numbers.settle()
        if self.uses_numpy and self.truth_sums:
            raise NotCompiledError(ADDS_TRUTHS, self.truth_sums[0])
        for may_be_whole, line in self.new_arrays:
            if may_be_whole:
                raise NotCompiledError(MIXED_ARRAY, line)
        for may_be_numpys, line in self.beside_singles:
            if may_be_numpys or self.has_numpy_number:
                raise NotCompiledError(MIXED_SINGLE, line)


class Survey(TypedFunction):
    """One function that is about to be compiled."""

    def __init__(self, function_ir: Any, description: Any) -> None:
        super().__init__(function_ir, description.typemap)
        function = function_ir.func_id.func
        self.findings: SurveyFindings = function.findings
        self.call, self.signatures = (function, tuple(description.argtypes)), description.calltypes
        for statement in self.statements:
            if objection := self.objection_to(statement):
                raise NotCompiledError(objection, statement.loc)
            self.note_whole_numbers(statement)
            self.note_numpy_numbers(statement)
            operation = self.operation_of(statement)
            if operation and operation.function in known.RULES:
                self.note_numpy(statement, operation)

    def place_of(self, variable: Any) -> Place:
        """Lists can be changed under any of their names, so all of one type count as one place."""
        kind = self.kind_of(variable)
        if isinstance(kind, DictionaryType):  # so can these, but each has a type of its own
            return kind
        return kind.dtype if isinstance(kind, types.List) else (self.call, variable.name)

    def written_by(self, statement: Any) -> list[Any]:
        variables = [statement.target] if hasattr(statement, "target") else []
        operation = self.operation_of(statement)
        if operation and operation.function in (list.append, list.insert):
            variables.append(operation.operands[0])
        return [each for each in variables if isinstance(each, ir.Var)]

    def targets_of(self, statement: Any) -> list[Place]:
        """Return the places to which the statement may give a float."""
        written = self.written_by(statement)
        return [self.place_of(each) for each in written if not self.holds_no_mixed(each)]

    def holds_no_mixed(self, variable: Any) -> bool:
        kind = self.kind_of(variable)
        return isinstance(kind, types.Array) or set(contents(kind)) <= {TRUTH, WHOLE}

    def note_whole_numbers(self, statement: Any) -> None:
        sources = [[self.place_of(each)] for each in read_by(statement)]
        function, operands, *_ = self.operation_of(statement) or (None, [])
        if function in ALWAYS_FLOAT:
            sources = []
        elif function in ARITHMETIC and known.numbers(*map(self.kind_of, operands)):
            floats = [self.place_of(each) for each in operands if self.kind_of(each) == FLOAT]
            sources = [floats] if floats else []
        self.note_flows(self.findings.whole_numbers, statement, sources, self.targets_of(statement))

    def note_numpy_numbers(self, statement: Any) -> None:
        """An array needs no following, since its numbers are NumPy's wherever they are read."""
        function, operands, *_ = self.operation_of(statement) or (None, [])
        read = read_by(statement)
        if function in NEVER_NUMPYS:
            read = []
        elif function in (operator.getitem, operator.setitem, dict.get):
            read = [operands[0], *operands[2:]]  # all but the index
        sources = [[self.place_of(each)] for each in read]
        is_attribute = getattr(getattr(statement, "value", None), "op", None) == "getattr"
        reads_numbers = not (is_attribute or isinstance(function, MarkedType))
        arrays = [kind for kind in map(self.kind_of, read) if isinstance(kind, types.Array)]
        if function in known.NUMPY_FUNCTIONS or (
            reads_numbers and any(array.dtype != SINGLE for array in arrays)
        ):
            sources = [[]]
        targets = [
            self.place_of(each)
            for each in self.written_by(statement)
            if not (isinstance(self.kind_of(each), types.Array) or self.kind_of(each) in SINGLES)
        ]
        mixing = self.findings.numpy_numbers
        self.note_flows(mixing, statement, sources, [*targets, (self.call, id(statement))])
        has_singles = known.has_singles(*map(self.kind_of, operands))
        if has_singles and function in known.RECKONING_WITH_SINGLES:
            self.note_beside_single(statement)
            if function in known.ORDERINGS:  # the result is a truth value of NumPy's
                mixing.flows([], *targets)

    def note_beside_single(self, statement: Any) -> None:
        """Note that the statement is right only if its other numbers are Python's own."""
        answer = self.findings.numpy_numbers.may_reach((self.call, id(statement)))
        self.findings.beside_singles.append((answer, statement.loc))

    def note_flows(
        self, mixing: Mixing, statement: Any, sources: list[list[Place]], targets: list[Place]
    ) -> None:
        """Note that any one group of sources reaches the targets, also by way of calls."""
        value, operation = getattr(statement, "value", None), self.operation_of(statement)
        if isinstance(statement, ir.Return):
            targets = [*targets, (self.call, "the result")]
        elif isinstance(value, ir.Arg):
            sources = [[(self.call, "the arguments")]]
        elif operation and isinstance(operation.function, MarkedType):
            callee = operation.function.function, self.signatures[value].args
            for source in sources:
                mixing.flows(source, (callee, "the arguments"))
            sources = [[(callee, "the result")]]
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
                may_be_whole = findings.whole_numbers.may_reach(self.place_of(operand))
                findings.new_arrays.append((may_be_whole, statement.loc))


def read_by(statement: Any) -> list[Any]:
    value = getattr(statement, "value", None)
    if not isinstance(statement, ir.Assign):
        return list(statement.list_vars())
    if isinstance(value, ir.Expr):
        return list(value.list_vars())
    return [value] if isinstance(value, ir.Var) else []


def is_float_array(kind: Any) -> bool:
    return known.is_array(kind) and kind.dtype == FLOAT
