"""What one call of machine code keeps for itself, so that threads can share the code.

A frame holds the depth of the call's recursion, and the address of each array that its functions
read from outside. They read such an array where it is, and so see every change to it.
"""

from collections.abc import Sequence
from ctypes import PYFUNCTYPE, addressof, c_int, c_int64, c_void_p, cast, pythonapi
from typing import Any

from llvmlite import binding, ir
from numba import types
from numba.core import cgutils
from numpy.typing import NDArray

DEPTH, FIRST_ARRAY = range(2)
WORD = ir.IntType(64)

# Python's storage for a pointer in each thread, which machine code may read without the GIL.
KEY = PYFUNCTYPE(c_void_p)(("PyThread_tss_alloc", pythonapi))()
PYFUNCTYPE(c_int, c_void_p)(("PyThread_tss_create", pythonapi))(KEY)
set_pointer = PYFUNCTYPE(c_int, c_void_p, c_void_p)(("PyThread_tss_set", pythonapi))
binding.add_symbol("PyThread_tss_get", cast(pythonapi.PyThread_tss_get, c_void_p).value)


def call_in_frame(code: Any, values: Sequence[object], addresses: Sequence[int]) -> Any:
    frame = (c_int64 * (FIRST_ARRAY + len(addresses)))(0, *addresses)
    set_pointer(KEY, addressof(frame))
    return code(*values)


def place_in_frame(builder: Any, place: int) -> Any:
    """Write the machine code that finds this word of the running call's frame."""
    kind = ir.FunctionType(WORD.as_pointer(), [cgutils.voidptr_t])
    get_pointer = cgutils.get_or_insert_function(builder.module, kind, "PyThread_tss_get")
    frame = builder.call(get_pointer, [WORD(KEY).inttoptr(cgutils.voidptr_t)])
    return builder.gep(frame, [WORD(place)])


def array_in_frame(context: Any, builder: Any, kind: Any, like: NDArray[Any], number: int) -> Any:
    """Write the machine code that finds the frame's array of this number, which has this shape."""
    with builder.goto_entry_block():  # so that no loop looks for it again
        address = builder.load(place_in_frame(builder, FIRST_ARRAY + number))
    array = context.make_array(kind)(context, builder)
    context.populate_array(
        array,
        data=builder.inttoptr(address, array.data.type),
        shape=[WORD(length) for length in like.shape],
        strides=[WORD(stride) for stride in like.strides],
        itemsize=context.get_constant(types.intp, like.itemsize),
        meminfo=None,
    )
    return array._getvalue()
