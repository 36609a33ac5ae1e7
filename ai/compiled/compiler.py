"""Compiles a marked function, together with the marked functions that it calls.

Numba alone takes the type of a recursive call from the first `return` that it understands, which
may be wrong or missing. So this first works out what each function returns, and then compiles.
Nothing is kept on disk, where it could outlast a change to what the function calls.
"""

# mypy: allow-subclassing-any, allow-untyped-decorators

import inspect
from collections.abc import Iterator
from contextlib import contextmanager
from types import CellType, FunctionType, ModuleType
from typing import Any, NamedTuple

import numba
import numpy as np
from numba import types
from numba.core import compiler, inline_closurecall, ir
from numba.core.compiler_lock import global_compiler_lock
from numba.core.errors import TypingError
from numba.core.typed_passes import PartialTypeInference
from numba.core.typing import fold_arguments
from numba.extending import NativeValue, lower_builtin, models, register_model, typeof_impl, unbox

from ai.compiled.checks import CheckedCompiler, add_rewrites
from ai.compiled.dependencies import Dependencies, names_used
from ai.compiled.direction_type import MEMBERS
from ai.compiled.explanations import explained
from ai.compiled.frame import DEPTH, place_in_frame
from ai.compiled.kinds import general
from ai.compiled.known import MarkedType
from ai.compiled.marks import as_written, is_marked
from ai.compiled.outside import (
    LONGEST_TUPLE,
    SIMPLE,
    UnknownType,
    advice_on,
    is_from_library,
    is_plain_tuple,
)
from ai.compiled.singles import shown_to_numba
from ai.compiled.survey import SurveyFindings
from ai.compiled.wording import NotCompiledError, listed
from game import Direction

MOST_ROUNDS = 20  # of working out the return types. Two or three are usual
DEEPEST = 1000  # recursive calls, which is about where Python stops too


class Marked(MarkedType):
    """Stands for a marked function in the code that calls it. It is its own Numba type."""

    def __init__(self, program: "Program", function: Any) -> None:
        super().__init__(function.__name__)
        self.program, self.function = program, function

    @property
    def key(self) -> int:
        return id(self)

    def get_call_type(self, _context: Any, args: Any, keywords: Any) -> Any:
        parameters = parameters_of(self.function)
        kinds = fold_arguments(
            parameters,
            args,
            keywords,
            lambda _index, _parameter, kind: general(kind),
            lambda _index, _parameter, default: numba.typeof(default),
            lambda _index, _parameter, rest: types.StarArgTuple(tuple(map(general, rest))),
        )
        if (result := self.program.result_of(Call(self, kinds))) is None:
            raise TypingError("its result is not known yet")
        return result(*kinds).replace(recvr=self, pysig=parameters)

    def get_call_signatures(self) -> tuple[list[Any], bool]:
        return [], True

    def get_impl_key(self, _signature: Any) -> type:
        return Marked


typeof_impl.register(Marked)(lambda marked, _context: marked)
register_model(Marked)(models.OpaqueModel)
unbox(Marked)(lambda _type, _value, call: NativeValue(call.context.get_dummy_value()))


class Call(NamedTuple):
    """A function, with the types of its arguments. Each such pair has its own machine code."""

    marked: Marked
    kinds: tuple[Any, ...]


class Program:
    """One marked function and all that it calls."""

    def __init__(self, dependencies: Dependencies) -> None:
        self.dependencies, self.findings = dependencies, SurveyFindings()
        self.modules: dict[object, ModuleType] = {}
        self.stand_ins: dict[object, Marked] = {}
        self.results: dict[Call, Any] = {}
        self.attempts: dict[Call, Any] = {}  # of this round: each call's types, or an error
        self.is_recursive = False
        self.code: dict[Call, Any] = {}
        self.addresses: dict[Call, Any] = {}  # where a recursive call finds its machine code

    def build(self, function: Any, kinds: tuple[Any, ...]) -> Any:
        """Return Numba's result of compiling the function for arguments of these types."""
        call = Call(self.stand_in(function), kinds)
        with global_compiler_lock, arrays_from_lists():
            try:
                self.settle_types(call)
                code = self.code_of(call)
            except Exception as error:  # Numba raises many kinds
                raise explained(error, [*filter(None, self.attempts.values())]) from error
        self.findings.settle()
        self.attempts.clear()
        return code

    def settle_types(self, call: Call) -> None:
        for _ in range(MOST_ROUNDS):
            before, self.attempts = self.types_so_far(), {}
            self.result_of(call)
            needs_rounds = self.is_recursive or self.findings.dictionaries
            if self.types_so_far() == before or not needs_rounds:
                return
        raise NotCompiledError("the kind of value that it returns or keeps changes with the depth")

    def types_so_far(self) -> object:
        dictionaries = self.findings.dictionaries.values()
        return dict(self.results), [(each.keys, each.values) for each in dictionaries]

    def stand_in(self, function: Any) -> Marked:
        """Return what stands for the function. It holds a copy, which calls other stand-ins."""
        function = as_written(function)
        if function not in self.stand_ins:
            scope, names = dict(function.__globals__), names_used(function.__code__)
            cells = tuple(CellType(cell.cell_contents) for cell in function.__closure__ or ())
            copy = FunctionType(function.__code__, scope, None, None, cells)
            vars(copy)["findings"] = self.findings
            self.stand_ins[function] = Marked(self, copy)
            for name in scope.keys() & names:
                scope[name] = self.constant(scope[name], names)
            for cell in cells:
                cell.cell_contents = self.constant(cell.cell_contents, names)
            copy.__defaults__ = self.constant(function.__defaults__, names)
            defaults = (function.__kwdefaults__ or {}).items()
            copy.__kwdefaults__ = {name: self.constant(each, names) for name, each in defaults}
        return self.stand_ins[function]

    def constant(self, value: Any, names: tuple[str, ...]) -> Any:
        """Return what Numba is shown in place of a value, for a function that uses these names."""
        self.findings.note_outside(value)
        if is_marked(value):
            return self.stand_in(value)
        if isinstance(value, Direction):
            return getattr(MEMBERS, value.name)
        if value is Direction:
            return MEMBERS
        if is_plain_tuple(type(value)) and len(value) <= LONGEST_TUPLE:
            return tuple.__new__(type(value), [self.constant(each, names) for each in value])
        if isinstance(value, ModuleType):
            return self.module(value, names)
        if type(value) is np.ndarray:
            view = shown_to_numba(value)
            view.flags.writeable = False  # or a call could not start again as plain Python
            self.findings.array_numbers[id(view)] = self.dependencies.number_of(value)
            return view
        is_known = type(value) in SIMPLE or is_plain_tuple(value) or is_from_library(value)
        return value if is_known else UnknownType(advice_on(value))

    def module(self, module: ModuleType, names: tuple[str, ...]) -> ModuleType:
        if (module, names) not in self.modules:
            copy = self.modules[module, names] = ModuleType(module.__name__)
            for name in vars(module).keys() & names:
                setattr(copy, name, self.constant(vars(module)[name], names))
        return self.modules[module, names]

    def result_of(self, call: Call) -> Any:
        """Return the type that the call returns, as far as it is known in this round."""
        if call not in self.attempts:
            self.attempts[call] = None
            try:
                state = self.attempts[call] = typed(self.dispatcher(call), call.kinds)
            except Exception as error:  # the caller's round goes on, and would lose it
                self.attempts[call] = error
                raise
            if kinds := returned_types(state):
                self.results[call] = state.typingctx.unify_types(*kinds)
                if self.results[call] is None:
                    cause = f"{call.marked} returns both {listed(list(dict.fromkeys(kinds)))}"
                    self.attempts[call] = NotCompiledError(cause, state.func_ir.loc)
        self.is_recursive |= call not in self.results
        return self.results.get(call)

    def dispatcher(self, call: Call) -> Any:
        jit = numba.jit(boundscheck=True, nogil=True, pipeline_class=CheckedCompiler)
        return jit(call.marked.function)

    def code_of(self, call: Call) -> Any:
        """Return the call's machine code, or None while that is being made."""
        if call not in self.addresses:
            self.addresses[call] = np.zeros(1, np.uintp)
            dispatcher, result = self.dispatcher(call), self.results.get(call)
            dispatcher.compile(result(*call.kinds) if result else call.kinds)
            code = self.code[call] = dispatcher.overloads[call.kinds]
            name = code.fndesc.llvm_func_name
            self.addresses[call][0] = code.library.get_pointer_to_function(name)
        return self.code.get(call)


@lower_builtin(Marked, Marked, types.VarArg(types.Any))
def lower_call(context: Any, builder: Any, signature: Any, args: Any) -> Any:
    """Write the machine code that calls a marked function."""
    call, result = Call(signature.args[0], signature.args[1:]), signature.return_type
    program = call.marked.program
    if code := program.code_of(call):
        context.add_linking_libs([code.library])
        return context.call_internal(builder, code.fndesc, code.signature, args[1:])
    counter = place_in_frame(builder, DEPTH)  # an endless recursion would end the whole process
    depth = builder.load(counter)
    with builder.if_then(builder.icmp_signed(">", depth, depth.type(DEEPEST)), likely=False):
        context.call_conv.return_user_exc(builder, RecursionError, ("it recurses too deep",))
    builder.store(builder.add(depth, depth.type(1)), counter)
    kind = context.call_conv.get_function_type(result, call.kinds).as_pointer()
    address = context.get_constant(types.uintp, program.addresses[call].ctypes.data)
    function = builder.load(address.inttoptr(kind.as_pointer()))
    status, value = context.call_conv.call_function(builder, function, result, call.kinds, args[1:])
    builder.store(depth, counter)
    with builder.if_then(status.is_error, likely=False):
        context.call_conv.return_status_propagate(builder, status)
    return value


@contextmanager
def arrays_from_lists() -> Iterator[None]:
    """Keep Numba from rewriting `np.array([... for ...])` into code that the checks do not know."""
    before = inline_closurecall.enable_inline_arraycall
    inline_closurecall.enable_inline_arraycall = False
    try:
        yield
    finally:
        inline_closurecall.enable_inline_arraycall = before


class TypesOnly(compiler.CompilerBase):
    """Works out as many of a function's types as it can, and makes no machine code."""

    def define_pipelines(self) -> list[Any]:
        steps = compiler.DefaultPassBuilder.define_untyped_pipeline(self.state)
        add_rewrites(steps)
        steps.add_pass(PartialTypeInference)
        steps.finalize()
        self.state.cr = self.state  # which Numba returns as the result
        return [steps]


def typed(dispatcher: Any, kinds: tuple[Any, ...]) -> Any:
    # With the same flags as later, Numba compiles each board function only once.
    flags = dispatcher.targetdescr.options.parse_as_flags(
        compiler.Flags(), dispatcher.targetoptions
    )
    contexts = dispatcher.typingctx, dispatcher.targetctx
    return TypesOnly(*contexts, None, kinds, None, flags, {}).compile_extra(dispatcher.py_func)


def returned_types(state: Any) -> list[Any]:
    ends = [block.terminator for block in state.func_ir.blocks.values()]
    kinds = [state.typemap[end.value.name] for end in ends if isinstance(end, ir.Return)]
    return [general(kind) for kind in kinds if kind != types.unknown and kind.is_precise()]


def parameters_of(function: Any) -> inspect.Signature:
    """Return the parameters with none keyword-only, since Numba binds those by their place."""
    parameters = [
        each.replace(kind=each.POSITIONAL_OR_KEYWORD) if each.kind is each.KEYWORD_ONLY else each
        for each in inspect.signature(function).parameters.values()
    ]
    return inspect.Signature(parameters, __validate_parameters__=False)
