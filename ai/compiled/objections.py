"""Judges each statement of a function by the list of what is compiled."""

from typing import Any

from numba import types
from numba.core import ir

from ai.compiled import known
from ai.compiled.dictionaries import new_dictionary
from ai.compiled.kernel import BOARD_FUNCTIONS
from ai.compiled.kinds import bare
from ai.compiled.known import MarkedType, contents
from ai.compiled.narrowing import not_none
from ai.compiled.operations import Operation, operation_of
from ai.compiled.outside import UnknownType

STATEMENTS = (
    *(ir.Assign, ir.SetItem, ir.StaticSetItem, ir.DelItem, ir.Del),
    *(ir.Jump, ir.Branch, ir.Return, ir.StaticRaise, ir.DynamicRaise),
)


class TypedFunction:
    """One function's statements, with the types of its variables."""

    def __init__(self, function_ir: Any, kinds: dict[str, Any]) -> None:
        self.kinds = kinds
        self.statements = [each for block in function_ir.blocks.values() for each in block.body]
        self.methods = {
            kinds[each.target.name]: each.value.attr
            for each in self.statements
            if isinstance(each, ir.Assign) and getattr(each.value, "op", None) == "getattr"
        }

    def operation_of(self, statement: Any) -> Operation | None:
        return operation_of(statement, self.kinds, self.methods)

    def kind_of(self, variable: Any) -> Any:
        """Return the variable's bare type or, for a method, that of its owner."""
        kind = self.kinds[variable.name]
        return bare(kind.this if isinstance(kind, types.BoundFunction) else kind)

    def objection_to(self, statement: Any) -> str:
        value: Any = getattr(statement, "value", None)
        for kind in (self.kinds[variable.name] for variable in statement.list_vars()):
            for each in contents(kind):
                if isinstance(each, UnknownType):
                    name = getattr(value, "attr", None) or getattr(value, "name", "this")
                    return f"{name} {'is' if each == kind else 'holds'} {each.advice}"
            if kind != types.unknown and (objection := known.objection_to_type(kind)):
                return objection
        if not isinstance(statement, STATEMENTS):
            is_print = isinstance(statement, ir.Print)
            return f"{'print' if is_print else 'this statement'} is not compiled"
        if getattr(value, "op", None) == "getattr":
            owner, kind = self.kinds[value.value.name], self.kinds[statement.target.name]
            return known.objection_to_attribute(owner, value.attr, kind)
        if not (operation := self.operation_of(statement)):
            return ""
        function, operands, keywords, _ = operation
        is_own = isinstance(function, MarkedType | types.NamedTupleClass | types.ExceptionClass)
        if is_own or function in (new_dictionary, not_none):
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
