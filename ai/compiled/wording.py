"""Names types and operations as Python's users know them, for the warning that refuses one."""

# mypy: allow-subclassing-any

import linecache
import operator
from pathlib import Path
from typing import Any

from numba import types
from numba.core.errors import TypingError
from numba.core.utils import OPERATORS_TO_BUILTINS

from ai.compiled.direction_type import DIRECTION_CLASS
from ai.compiled.generators import GENERATOR_TYPES
from ai.compiled.kinds import FLOAT, TRUTH, WHOLE, bare

SOMETHING = 'something is not compiled; "What is compiled" in docs/python.md lists what is'
NAMES_OF_TYPES = {
    types.code_type: "a lambda or an inner function",
    DIRECTION_CLASS: "the class Direction",
    **{TRUTH: "a truth value", WHOLE: "a whole number", FLOAT: "a float"},
    **{types.none: "None", types.unicode_type: "a text"},
    **dict.fromkeys(GENERATOR_TYPES.values(), "a Random"),
}
NAMES_OF_CLASSES = {
    types.BaseTuple: "a tuple",
    types.List: "a list",
    types.Set: "a set",
    types.SliceType: "a slice",
    types.RangeType: "a range",
    types.Callable: "a function",
    types.Generator: "a generator",
    types.IteratorType: "an iterator",
    types.Module: "a module",
}
NAMES_OF_OPERATORS = {
    **OPERATORS_TO_BUILTINS,
    operator.getitem: "reading at an index",
    operator.setitem: "writing at an index",
    operator.delitem: "del",
    bool: "a test of truth",
}


class NotCompiledError(TypingError):
    """Says in our own words why a function is not compiled. Numba adds its own to `str(error)`."""

    def __init__(self, cause: str, loc: Any = None) -> None:
        super().__init__(cause)
        self.explanation = cause
        if loc and loc.line:
            self.explanation += f". See line {loc.line} of {Path(loc.filename).name}"
            if source := linecache.getline(loc.filename, loc.line).strip():
                self.explanation += f": {source}"


def in_words(kind: Any) -> str:
    kind = bare(kind)
    if isinstance(kind, types.Array):
        return f"an array of {kind.dtype}"
    if isinstance(kind, types.Tuple) and len(set(map(bare, kind))) > 1:
        return f"a mixed tuple ({', '.join(dict.fromkeys(map(in_words, kind)))})"
    if isinstance(kind, types.List) and isinstance(kind.dtype, types.Optional):
        return "a list that may hold None"
    names = (name for group, name in NAMES_OF_CLASSES.items() if isinstance(kind, group))
    if name := NAMES_OF_TYPES.get(kind) or next(names, None):
        return name
    is_ours = type(kind).__module__.startswith("ai.")
    return f"a {kind}" if is_ours or isinstance(kind, types.Number) else "such a value"


def listed(kinds: list[Any]) -> str:
    return " and ".join(map(in_words, kinds)) or "no arguments"


def name_of(function: Any) -> str:
    if isinstance(function, types.Type):
        return f"calling {in_words(function)}"
    return NAMES_OF_OPERATORS.get(function) or str(getattr(function, "__name__", function))


def not_compiled_for(function: Any, kinds: list[Any]) -> str:
    return f"{name_of(function)} is not compiled for {listed(kinds)}"
