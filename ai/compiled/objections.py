"""Judges each statement of a function by the list of what is compiled."""

import inspect
import operator
from typing import Any

from numba import types
from numba.core import ir
from numba.core.unsafe import eh

from ai.compiled import known
from ai.compiled.board_type import BoardType
from ai.compiled.dictionaries import DictionaryType, is_key, new_dictionary
from ai.compiled.direction_type import DIRECTION, DIRECTION_CLASS
from ai.compiled.generators import GENERATOR_TYPES
from ai.compiled.kernel import BOARD_FUNCTIONS
from ai.compiled.kinds import NUMBERS, bare, general
from ai.compiled.known import MarkedType, Rule, contents
from ai.compiled.narrowing import not_none
from ai.compiled.operations import Operation, operation_of
from ai.compiled.outside import UnknownType
from ai.compiled.singles import SINGLES, is_number
from ai.compiled.wording import in_words, listed, name_of, not_compiled_for

STATEMENTS = (
    *(ir.Assign, ir.SetItem, ir.StaticSetItem, ir.DelItem, ir.Del),
    *(ir.Jump, ir.Branch, ir.Return, ir.StaticRaise, ir.DynamicRaise),
)
ONLY_THESE_USES = "a dictionary is compiled with in, get, len and [key], and nothing else"
ADVICE: dict[object, str] = {
    operator.invert: "for the opposite of a truth value, write not",
    **dict.fromkeys([operator.is_, operator.is_not], "compare with == or !="),
}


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
            if kind != types.unknown and (objection := objection_to_type(kind)):
                return objection
        if not isinstance(statement, STATEMENTS):
            is_print = isinstance(statement, ir.Print)
            return f"{'print' if is_print else 'this statement'} is not compiled"
        if getattr(value, "op", None) == "getattr":
            owner, kind = self.kinds[value.value.name], self.kinds[statement.target.name]
            return objection_to_attribute(owner, value.attr, kind)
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
        return objection_to_use(function, kinds, keyword_kinds)


def objection_to_type(kind: Any) -> str:
    """Return why a value of this type may behave otherwise than in Python, if it may."""
    function = getattr(kind, "typing_key", None)
    if function is eh.mark_try_block:
        return "a try statement would also catch the errors that only machine code raises"
    if type(getattr(function, "__self__", None)).__name__ in ("Random", "RandomState"):
        return "Numba has random numbers of its own; pass an rng, and use random_below"
    simple = *NUMBERS, *SINGLES, *known.NO_TUPLES, DIRECTION
    for each in contents(kind):
        if each == types.float32:
            return "a float32 array is compiled only if plain Python has made it, with NumPy 2"
        if isinstance(each, types.Number) and each not in NUMBERS:
            return f"Numba reckons with {each} in another way than NumPy; use int64 or float64"
        if isinstance(each, types.DictType):
            return "a dictionary is compiled only where it is made by itself, as in table = {}"
        if not (each in simple or isinstance(each, known.OTHER_TYPES)):
            return f"{in_words(each)} is not compiled; use numbers, tuples, lists and NumPy arrays"
    return ""


def objection_to_use(function: Any, kinds: list[Any], keywords: dict[str, Any]) -> str:
    """Return why this operator or function may not be compiled for these types, if it may not."""
    kinds, keywords = list(map(bare, kinds)), {key: bare(kind) for key, kind in keywords.items()}
    first = kinds[0] if kinds else None
    if isinstance(first, DictionaryType) and function not in (len, operator.is_, operator.is_not):
        return (
            objection_to_entry(*kinds[:3]) if function in known.DICTIONARY_USES else ONLY_THESE_USES
        )
    if function not in known.RULES:
        return f"{name_of(function)} is not among the functions that are compiled"
    if DIRECTION_CLASS in kinds and function not in known.DIRECTION_CLASS_USES:
        return f"{name_of(function)} is not compiled for Direction; write list(Direction)"
    if function is operator.setitem and known.is_array(first) and not kinds[0].mutable:
        return "an array under a global name is only read; pass it as an argument to change it"
    if function is operator.getitem and isinstance(first, BoardType):
        return "a board has no indexes in a marked function; write tile_at(board, row, column)"
    is_stored_in_list = function is operator.setitem and isinstance(first, types.List)
    if is_stored_in_list and known.has_singles(kinds[2]) and not known.has_singles(first):
        return "a list of Python's numbers cannot take a float32; write float(x)"
    if known.has_singles(*kinds, *keywords.values()):
        if function in known.SINGLE_RULES and allows(known.SINGLE_RULES[function], kinds, keywords):
            return ""
        return f"{not_compiled_for(function, kinds)}; write float(x), or use an array of float64"
    if allows(known.RULES[function], kinds, keywords):
        return ""
    if keywords:
        return f"{name_of(function)} is not compiled here with {' and '.join(keywords)}="
    return ADVICE.get(function) or not_compiled_for(function, kinds)


def allows(rule: Rule, kinds: list[Any], keywords: dict[str, Any]) -> bool:
    try:
        inspect.signature(rule).bind(*kinds, **keywords)
    except TypeError:
        return False
    return rule(*kinds, **keywords)


def objection_to_entry(dictionary: Any, key: Any = types.none, value: Any = types.none) -> str:
    """Python finds the key 1 under 1.0 and under True, so all keys must be of one type."""
    if not is_key(key):
        return f"a key must be a whole number, a board or a tuple of them, not {in_words(key)}"
    if general(key) != (dictionary.keys or general(key)):
        return "the keys of a dictionary must all be of one kind"
    if not is_storable(value):
        return f"a dictionary holds numbers, boards and tuples of them, not {in_words(value)}"
    if not dictionary.can_hold(value):
        return f"a dictionary cannot hold both {listed([dictionary.values, value])}"
    return ""


def is_storable(kind: Any) -> bool:
    kind = bare(kind)
    if isinstance(kind, types.BaseTuple):
        return all(map(is_storable, kind))
    return is_number(kind) or is_key(kind) or kind == types.none


def objection_to_attribute(owner: Any, name: str, kind: Any) -> str:
    owner = bare(owner)
    if isinstance(owner, BoardType):
        return f"a board's {name!r} is not compiled; use the functions of ai.compiled"
    if owner in GENERATOR_TYPES.values():
        return f"rng.{name} is not compiled; write random_below(rng, limit)"
    if isinstance(owner, DictionaryType):
        return "" if name == "get" else ONLY_THESE_USES
    if isinstance(owner, types.Module) and kind == types.unknown:
        return f"{owner.pymod.__name__}.{name} is not among the functions that are compiled"
    if isinstance(kind, types.BoundFunction):  # the method is judged where it is called
        is_known = isinstance(owner, types.List | types.Array)
    elif isinstance(owner, types.Array):
        is_known = name in known.ARRAY_ATTRIBUTES
    else:
        is_known = isinstance(owner, types.Module | types.BaseNamedTuple) and kind != types.unknown
    return "" if is_known else f"the attribute {name} of {in_words(owner)} is not compiled"
