"""What kernels need and Numba does not offer, written as LLVM instructions."""

from collections.abc import Callable
from typing import Any

from llvmlite import ir
from numba import typeof, types
from numba.core import cgutils
from numba.extending import intrinsic


def typed(result: Any, arguments: tuple[Any, ...], emit: Callable[..., Any]) -> Any:
    """Return what Numba asks of an intrinsic: its signature, and a function that emits it."""
    return result(*arguments), lambda _context, builder, _signature, values: emit(builder, *values)


@intrinsic
def lowest_bit(_typing: Any, bits: Any) -> Any:
    return typed(bits, (bits,), lambda builder, value: builder.cttz(value, cgutils.true_bit))


@intrinsic
def count_bits(_typing: Any, bits: Any) -> Any:
    return typed(bits, (bits,), lambda builder, value: builder.ctpop(value))


@intrinsic
def new_values(_typing: Any) -> Any:
    """Make room on the stack for a number for each of the four moves."""
    kind = ir.DoubleType()
    return typed(types.CPointer(types.float64), (), lambda b: cgutils.alloca_once(b, kind, 4))


@intrinsic
def prefetch(_typing: Any, array: Any, index: Any) -> Any:
    """Start loading `array[index]`, so that many waits for memory overlap."""

    def emit(context: Any, builder: Any, signature: Any, values: Any) -> None:
        data = context.make_array(signature.args[0])(context, builder, values[0]).data
        address, int32 = builder.gep(data, [values[1]]), ir.IntType(32)
        address = builder.bitcast(address, cgutils.voidptr_t)
        kind = ir.FunctionType(ir.VoidType(), [address.type, int32, int32, int32])
        function = cgutils.get_or_insert_function(builder.module, kind, "llvm.prefetch.p0")
        builder.call(function, [address, int32(0), int32(3), int32(1)])

    return types.void(array, types.int64), emit


def class_constant(name: str) -> Callable[[Any], Any]:
    """Return a function for kernels that reads this class attribute of a named tuple.

    The class is part of the tuple's type, so the attribute is compiled in as a constant.
    """

    @intrinsic
    def read(_typing: Any, named_tuple: Any) -> Any:
        value = getattr(named_tuple.instance_class, name)
        kind = typeof(value)
        return kind(named_tuple), lambda c, builder, *_: c.get_constant_generic(
            builder, kind, value
        )

    return read  # type: ignore[no-any-return]
