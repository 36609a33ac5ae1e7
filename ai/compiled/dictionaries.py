"""A dictionary that a marked function makes, such as a search's table of the boards that it knows.

Numba's own takes its types from the function that makes it, and rounds later keys and values to
fit. This one takes them from all its uses, in any function, which is one more thing that the
compiler's rounds work out. It never leaves machine code, so a call can always start again.
"""

# mypy: allow-subclassing-any, allow-untyped-decorators

import operator
from collections.abc import Iterator
from typing import Any

from numba import types
from numba.core import cgutils, ir
from numba.core.compiler_machinery import FunctionPass, register_pass
from numba.core.errors import TypingError
from numba.core.ir_utils import build_definitions, get_definition, guard
from numba.core.registry import cpu_target
from numba.core.typing.templates import (
    AbstractTemplate,
    AttributeTemplate,
    bound_function,
    infer_getattr,
    infer_global,
)
from numba.cpython.listobj import ListInstance
from numba.extending import intrinsic, lower_builtin, models, register_model

from ai.compiled import hash_table
from ai.compiled.board_type import BoardType
from ai.compiled.direction_type import DIRECTION
from ai.compiled.frame import WORD
from ai.compiled.kinds import TRUTH, WHOLE, bare, general

WORDS = types.List(WHOLE)


class DictionaryType(types.Type):
    """The type of the dictionaries that one function makes under one name."""

    mutable = True

    def __init__(self) -> None:
        super().__init__("dictionary")
        self.keys: Any = None  # their type, as far as it is known
        self.values: Any = None

    @property
    def key(self) -> int:
        return id(self)

    def note_key(self, kind: Any) -> Any:
        """Return the type that a key has in a signature. `known` refuses any that differ."""
        kind = general(bare(kind))
        self.keys = joined(self.keys, kind) or self.keys
        return kind

    def note_value(self, kind: Any) -> Any:
        """Return the type of the values, now that they include one of this type."""
        if not (values := joined(self.values, general(kind))):
            raise TypingError("the values have no type in common")
        self.values = values
        return values

    def can_hold(self, kind: Any) -> bool:
        return bool(joined(self.values, general(kind)))


def joined(so_far: Any, kind: Any) -> Any:
    return cpu_target.typing_context.unify_pairs(so_far, kind) if so_far else kind


def is_key(kind: Any) -> bool:
    """Return whether two keys of this type are equal just when their words are."""
    if isinstance(kind, types.BaseTuple):
        return len(kind) > 0 and all(map(is_key, kind))
    return kind in (WHOLE, TRUTH, DIRECTION) or isinstance(kind, BoardType)


@register_model(DictionaryType)
class DictionaryModel(models.StructModel):
    def __init__(self, manager: Any, kind: DictionaryType) -> None:
        super().__init__(manager, kind, [("words", WORDS)])


@register_pass(mutates_CFG=False, analysis_only=False)
class OwnDictionaries(FunctionPass):
    """Rewrites `{}` and `dict()`, so that they make a dictionary of ours."""

    _name = "own_dictionaries"

    def __init__(self) -> None:
        super().__init__()

    def run_pass(self, state: Any) -> bool:
        code = state.func_ir
        for block in code.blocks.values():
            block.body = [new for old in block.body for new in rewritten(old, code)]
        code._definitions = build_definitions(code.blocks)
        return True


def rewritten(statement: Any, code: Any) -> Iterator[Any]:
    items = items_given(statement, code)
    if items is None:
        yield statement
        return
    function, target, loc = code.func_id.func, statement.target, statement.loc
    kind = function.findings.dictionaries.setdefault((function, target.name), DictionaryType())
    maker, argument, made = (target.scope.make_temp(loc) for _ in range(3))
    yield ir.Assign(ir.Global("dict", new_dictionary, loc), maker, loc)
    yield ir.Assign(ir.Global("dictionary", kind, loc), argument, loc)
    yield ir.Assign(ir.Expr.call(maker, [argument], (), loc), made, loc)
    yield from (ir.SetItem(made, key, value, loc) for key, value in items)
    yield ir.Assign(made, target, loc)


def items_given(statement: Any, code: Any) -> Any:
    """Return the items of the dictionary that the statement makes, or None if it makes none."""
    value: Any = getattr(statement, "value", None)
    match getattr(value, "op", None):
        case "build_map":
            return value.items
        case "call" if not (value.args or value.kws or value.vararg):
            callee = guard(get_definition, code, value.func)
            return [] if isinstance(callee, ir.Global) and callee.value is dict else None
    return None


@infer_global(len)
class EntryCount(AbstractTemplate):
    def generic(self, kinds: Any, _keywords: Any) -> Any:
        return WHOLE(*kinds) if len(kinds) == 1 and isinstance(kinds[0], DictionaryType) else None


@infer_global(operator.contains)
class KeyTest(AbstractTemplate):
    def generic(self, kinds: Any, _keywords: Any) -> Any:
        if isinstance(kind := kinds[0], DictionaryType):
            return TRUTH(kind, kind.note_key(kinds[1]))
        return None


@infer_global(operator.getitem)
class EntryReading(AbstractTemplate):
    def generic(self, kinds: Any, _keywords: Any) -> Any:
        if isinstance(kind := kinds[0], DictionaryType) and kind.values:
            return kind.values(kind, kind.note_key(kinds[1]))
        return None


@infer_global(operator.setitem)
class EntryStoring(AbstractTemplate):
    def generic(self, kinds: Any, _keywords: Any) -> Any:
        if isinstance(kind := kinds[0], DictionaryType):
            key = kind.note_key(kinds[1])
            return types.none(kind, key, kind.note_value(kinds[2]))
        return None


@infer_getattr
class DictionaryMethods(AttributeTemplate):
    key = DictionaryType

    @bound_function("dictionary.get")
    def resolve_get(self, kind: DictionaryType, kinds: Any, keywords: Any) -> Any:
        if keywords or len(kinds) not in (1, 2):
            return None
        key, default = kind.note_key(kinds[0]), (*kinds, types.none)[1]
        if default != types.none:  # as one of the values, it gets the checks that they get
            kind.note_value(bare(default))
        result = kind.values and joined(kind.values, general(default))
        return result(key, *[result] * len(kinds[1:])) if result else None


def width_of(context: Any, kind: DictionaryType) -> Any:
    """Return the words in a slot. A dictionary that is never used has no types."""
    size = context.get_abi_sizeof(context.get_data_type(kind.values or WHOLE))
    return WORD(1 + count_of_words(kind.keys) + (size + 7) // 8)


def count_of_words(key: Any) -> int:
    return sum(map(count_of_words, key)) if isinstance(key, types.BaseTuple) else 1


def words_of(builder: Any, kind: Any, key: Any) -> list[Any]:
    if not isinstance(kind, types.BaseTuple):
        return [builder.zext(key, WORD)]
    parts = zip(kind, cgutils.unpack_tuple(builder, key))
    return [word for part in parts for word in words_of(builder, *part)]


def look_up(function: Any, context: Any, builder: Any, signature: Any, args: Any) -> Any:
    """Write the machine code that gives whether the key has a value, and where that is."""
    kind, words = signature.args[0], builder.extract_value(args[0], 0)
    key = words_of(builder, signature.args[1], args[1])
    place = context.compile_internal(
        builder,
        function,
        WHOLE(WORDS, WHOLE, types.UniTuple(WHOLE, len(key))),
        [words, width_of(context, kind), cgutils.pack_array(builder, key)],
    )
    address = builder.gep(ListInstance(context, builder, WORDS, words).data, [place])
    pointer = context.get_data_type(kind.values or WHOLE).as_pointer()
    return cgutils.is_not_null(builder, place), builder.bitcast(address, pointer)


@intrinsic
def new_dictionary(_context: Any, named: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, _args: Any) -> Any:
        kind = signature.return_type
        made, width = cgutils.create_struct_proxy(kind)(context, builder), width_of(context, kind)
        made.words = context.compile_internal(builder, hash_table.empty, WORDS(WHOLE), [width])
        return made._getvalue()

    return named.instance_type(named), emit


@lower_builtin(len, DictionaryType)
def length(context: Any, builder: Any, _signature: Any, args: Any) -> Any:
    words = builder.extract_value(args[0], 0)
    return context.compile_internal(builder, hash_table.count_of, WHOLE(WORDS), [words])


@lower_builtin(operator.contains, DictionaryType, types.Any)
def contains(context: Any, builder: Any, signature: Any, args: Any) -> Any:
    return look_up(hash_table.found, context, builder, signature, args)[0]


@lower_builtin(operator.getitem, DictionaryType, types.Any)
def read(context: Any, builder: Any, signature: Any, args: Any) -> Any:
    is_there, address = look_up(hash_table.found, context, builder, signature, args)
    with builder.if_then(builder.not_(is_there), likely=False):
        context.call_conv.return_user_exc(builder, KeyError, ("a dictionary lacks the key",))
    return context.unpack_value(builder, signature.return_type, address)


@lower_builtin(operator.setitem, DictionaryType, types.Any, types.Any)
def store(context: Any, builder: Any, signature: Any, args: Any) -> Any:
    _, address = look_up(hash_table.claimed, context, builder, signature, args)
    context.pack_value(builder, signature.args[2], args[2], address)
    return context.get_dummy_value()


@lower_builtin("dictionary.get", DictionaryType, types.VarArg(types.Any))
def get(context: Any, builder: Any, signature: Any, args: Any) -> Any:
    values, kind = signature.args[0].values, signature.return_type
    none = context.get_dummy_value()
    default = args[2] if args[2:] else context.cast(builder, none, types.none, kind)
    result = cgutils.alloca_once_value(builder, default)
    is_there, address = look_up(hash_table.found, context, builder, signature, args)
    with builder.if_then(is_there):
        value = context.unpack_value(builder, values, address)
        builder.store(context.cast(builder, value, values, kind), result)
    return builder.load(result)
