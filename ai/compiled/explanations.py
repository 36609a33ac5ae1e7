"""Finds why Numba could not work out a program's types, and says so in our own words.

One mistake leaves everything that follows from it without a type, also in the callers. So this
looks for a statement whose operands have types, and takes the surest kind of cause first.
"""

import re
from collections import defaultdict
from collections.abc import Iterator
from itertools import chain
from typing import Any

from numba import types
from numba.core import ir

from ai.compiled.dictionaries import DictionaryType
from ai.compiled.known import MarkedType
from ai.compiled.objections import TypedFunction
from ai.compiled.wording import SOMETHING, NotCompiledError, in_words, not_compiled_for

NO_RESULT = "it is not clear what {} returns; check the arguments, and that a recursion ends"
OWN_NAME = r"(?!closure_)([A-Za-z_]\w*)"  # of a variable, and not one that Numba has added
FOR_ITERATING = {
    "getiter": "a loop over {} is not compiled",
    "exhaust_iter": "{} cannot be unpacked into these names",
}
FOR_NUMBAS_WORDS = {
    rf"Cannot unify .* for '{OWN_NAME}": "{} holds values of two kinds; give each its own name",
    r"Cannot unify": "a variable or a list would hold values of two kinds",
    r"name '(\w+)' is not defined": "{} is not defined",
    r"Int value is too large": "a whole number needs more than 64 bits",
    r"Untyped global name '(\w+)'": "{} is not among the functions and values that are compiled",
    r"yield in a closure": "a loop in round brackets is not compiled; write sum([x for ...])",
    r"STORE_GLOBAL": "a global name cannot be changed; return the value, or pass an array",
    r"IMPORT_NAME": "import is not compiled; put it at the top of the file",
    rf"Cannot infer the type of variable '{OWN_NAME}": "it is not clear what {} holds",
}


def explained(error: Exception, attempts: list[Any]) -> NotCompiledError:
    """Return the cause of the error. An attempt is a partly typed function, or another error."""
    if isinstance(error, NotCompiledError):
        return error
    states = [each for each in attempts if not isinstance(each, Exception)]
    raised = [each for each in attempts if isinstance(each, Exception)]
    noted = [each for state in states for each in state.typing_errors or ()]
    functions = [
        TypedFunction(state.func_ir, defaultdict(lambda: types.unknown, state.typemap))
        for state in states
    ]
    causes = chain(
        (translated(each) or in_general(each) for each in raised),
        *map(lost_values, functions),
        *map(objections_to, functions),
        filter(None, map(translated, [*noted, error])),
        *map(failed_operations, functions),
        *map(missing_results, functions),
    )
    return next(causes, None) or in_general(error)


def translated(error: Exception) -> NotCompiledError | None:
    if isinstance(error, NotCompiledError):
        return error
    for pattern, cause in FOR_NUMBAS_WORDS.items():
        if match := re.search(pattern, str(error)):
            return NotCompiledError(cause.format(*match.groups()), place_in(error))
    return None


def in_general(error: Exception) -> NotCompiledError:
    return NotCompiledError(SOMETHING, place_in(error))


def place_in(error: Exception) -> Any:
    if match := re.search(r"Raised from (.+) \((\d+)", str(error)):
        return ir.Loc(match[1], int(match[2]))
    return getattr(error, "loc", None)


def with_typed_operands(function: TypedFunction) -> Iterator[Any]:
    for statement in function.statements:
        target = statement.target if isinstance(statement, ir.Assign) else None
        kinds = {each.name: function.kinds[each.name] for each in statement.list_vars()}
        if target and kinds[target.name] == types.unknown:
            del kinds[target.name]
        if all(kind != types.unknown and kind.is_precise() for kind in kinds.values()):
            yield statement


def without_result(function: TypedFunction) -> Iterator[Any]:
    for statement in with_typed_operands(function):
        if isinstance(statement, ir.Assign) and function.kind_of(statement.target) == types.unknown:
            yield statement


def objections_to(function: TypedFunction) -> Iterator[NotCompiledError]:
    for statement in with_typed_operands(function):
        if objection := function.objection_to(statement):
            yield NotCompiledError(objection, statement.loc)


def lost_values(function: TypedFunction) -> Iterator[NotCompiledError]:
    """Numba sometimes drops the value of `name := ...`, and then reads what was never assigned."""
    assigned = {each.target.name for each in function.statements if isinstance(each, ir.Assign)}
    for statement in function.statements:
        if any(each.is_temp and each.name not in assigned for each in statement.list_vars()):
            yield NotCompiledError(":= is not compiled here; assign on a line above", statement.loc)


def failed_operations(function: TypedFunction) -> Iterator[NotCompiledError]:
    for statement in without_result(function):
        operation, value = function.operation_of(statement), statement.value
        if cause := FOR_ITERATING.get(getattr(value, "op", "")):
            name = in_words(function.kind_of(value.value))
            yield NotCompiledError(cause.format(name), statement.loc)
        elif operation and not isinstance(operation.function, MarkedType):
            kinds = list(map(function.kind_of, operation.operands))
            if not any(isinstance(kind, DictionaryType) for kind in kinds[:1]):
                yield NotCompiledError(not_compiled_for(operation.function, kinds), statement.loc)


def missing_results(function: TypedFunction) -> Iterator[NotCompiledError]:
    """These have no cause elsewhere, if nothing else was found."""
    for statement in without_result(function):
        if operation := function.operation_of(statement):
            is_call = isinstance(operation.function, MarkedType)
            cause = NO_RESULT if is_call else "it is not clear what the dictionary holds"
            yield NotCompiledError(cause.format(operation.function), statement.loc)
