"""Vectors for Numba: one value in each of 64 lanes, handled by one instruction.

Numba does not find such code in loops, so we hand it LLVM's vector types. LLVM splits them
to fit the CPU at hand. A comparison gives a mask: all ones (-1) where it holds, else 0.
Where a mask is asked for, only its top bit counts.
"""

import operator
from collections.abc import Callable
from typing import Any

from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import intrinsic, models, overload, register_model

from ai.kernels.intrinsics import typed

LANES = 64

# These exist only inside kernels; to the type checker they can be anything.
Lanes = Any  # 64 bytes, with + - & | ^ << >> and unsigned == != <
Words = Any  # the same bits as eight 64-bit words
Square = Any  # Lanes by [row, column], on the stack; len() is known when compiling


class VectorType(types.Type):
    def __init__(self, bits: int) -> None:
        self.llvm = ir.VectorType(ir.IntType(bits), LANES * 8 // bits)
        super().__init__(f"Vector{bits}")


class SquareType(types.Type):
    def __init__(self, size: int) -> None:
        self.size = size
        super().__init__(f"Square{size}")


BYTES, WORDS = VectorType(8), VectorType(64)
INT32 = ir.IntType(32)
register_model(VectorType)(lambda dmm, kind: models.PrimitiveModel(dmm, kind, kind.llvm))
register_model(SquareType)(
    lambda dmm, kind: models.PrimitiveModel(dmm, kind, BYTES.llvm.as_pointer())
)


def _spread(builder: Any, value: Any, vector: Any) -> Any:
    """Return a vector with this number in every lane. A vector stays as it is."""
    if isinstance(value.type, ir.VectorType):
        return value
    first = builder.insert_element(vector(None), builder.trunc(value, vector.element), INT32(0))
    return builder.shuffle_vector(first, first, ir.VectorType(INT32, vector.count)(None))


def _is_set(builder: Any, mask: Any) -> Any:
    return builder.icmp_signed("<", mask, mask.type(None))


def _define(operators: list[Any], emit: Callable[..., Any]) -> None:
    """Give vectors an operator. Its right side may be a plain number."""

    @intrinsic
    def apply(_typing: Any, left: Any, right: Any) -> Any:
        return typed(left, (left, right), lambda b, x, y: emit(b, x, _spread(b, y, x.type)))

    def for_vectors(left, right):  # type: ignore[no-untyped-def]  # Numba compares annotations
        return (lambda left, right: apply(left, right)) if isinstance(left, VectorType) else None

    for each in operators:
        overload(each, jit_options={"forceinline": True})(for_vectors)


def _comparison(sign: str) -> Callable[..., Any]:
    return lambda builder, x, y: builder.sext(builder.icmp_unsigned(sign, x, y), x.type)


_define([operator.add, operator.iadd], ir.IRBuilder.add)
_define([operator.sub, operator.isub], ir.IRBuilder.sub)
_define([operator.and_, operator.iand], ir.IRBuilder.and_)
_define([operator.or_, operator.ior], ir.IRBuilder.or_)
_define([operator.xor, operator.ixor], ir.IRBuilder.xor)
_define([operator.lshift], ir.IRBuilder.shl)
_define([operator.rshift], ir.IRBuilder.lshr)
_define([operator.eq], _comparison("=="))
_define([operator.ne], _comparison("!="))
_define([operator.lt], _comparison("<"))


@intrinsic
def every_lane(_typing: Any, number: Any) -> Any:
    return typed(BYTES, (number,), lambda builder, value: _spread(builder, value, BYTES.llvm))


@intrinsic
def where(_typing: Any, mask: Any, chosen: Any, otherwise: Any) -> Any:
    def emit(builder: Any, mask: Any, *sides: Any) -> Any:
        vectors = [_spread(builder, side, BYTES.llvm) for side in sides]
        return builder.select(_is_set(builder, mask), *vectors)

    return typed(BYTES, (mask, chosen, otherwise), emit)


@intrinsic
def least(_typing: Any, first: Any, second: Any) -> Any:
    return typed(BYTES, (first, second), lambda b, x, y: b.select(b.icmp_unsigned("<", x, y), x, y))


@intrinsic
def lane_bits(_typing: Any, mask: Any) -> Any:
    """Return a mask as a number, with a bit for each lane."""
    return typed(types.int64, (mask,), lambda b, x: b.bitcast(_is_set(b, x), ir.IntType(LANES)))


@intrinsic
def lane_mask(_typing: Any, bits: Any) -> Any:
    """Return the mask of the lanes whose bits are set."""
    flags = ir.VectorType(ir.IntType(1), LANES)
    return typed(BYTES, (bits,), lambda b, x: b.sext(b.bitcast(x, flags), BYTES.llvm))


@intrinsic
def as_words(_typing: Any, lanes: Any) -> Any:
    return typed(WORDS, (lanes,), lambda builder, value: builder.bitcast(value, WORDS.llvm))


@intrinsic
def as_lanes(_typing: Any, words: Any) -> Any:
    return typed(BYTES, (words,), lambda builder, value: builder.bitcast(value, BYTES.llvm))


@intrinsic
def scale(_typing: Any, first: Any, second: Any, limit: Any, share: Any) -> Any:
    """Read two vectors as 64 fractions of 16 bits, and multiply each by its lane's limit.

    Return the whole parts, and a mask of the lanes where the rest is below `share` / 2^15.
    That has a bit fewer than the fractions, so that it can be all of them.
    """

    def emit(builder: Any, first: Any, second: Any, limit: Any, share: Any) -> Any:
        pairs, wide = (ir.VectorType(ir.IntType(bits), LANES // 2) for bits in (16, 32))
        limit, wholes, masks = builder.bitcast(limit, pairs), pairs(None), pairs(None)
        for fractions, byte in ((first, pairs(0)), (second, pairs(8))):
            fractions = builder.bitcast(fractions, pairs)
            factor = builder.shl(builder.lshr(limit, byte), pairs(8))
            product = builder.mul(builder.zext(fractions, wide), builder.zext(factor, wide))
            whole = builder.trunc(builder.lshr(product, wide(16)), pairs)
            whole = builder.lshr(whole, pairs(8))
            rest = builder.mul(fractions, builder.lshr(factor, pairs(8)))
            rest = builder.lshr(rest, pairs(1))
            is_below = builder.icmp_unsigned("<", rest, _spread(builder, share, pairs))
            mask = builder.select(is_below, pairs(255), pairs(0))
            wholes = builder.or_(wholes, builder.shl(whole, byte))
            masks = builder.or_(masks, builder.shl(mask, byte))
        parts = [builder.bitcast(each, BYTES.llvm) for each in (wholes, masks)]
        return cgutils.pack_array(builder, parts)

    return typed(types.UniTuple(BYTES, 2), (first, second, limit, share), emit)


@intrinsic
def new_square(_typing: Any, side: Any) -> Any:
    """Return a square of zeros, as wide as `side` is long: a tuple's length is part of its type."""

    def emit(builder: Any, _side: Any) -> Any:
        cells = cgutils.alloca_once(builder, BYTES.llvm, size=len(side) ** 2)
        cells.align = LANES
        cgutils.memset(builder, cells, ir.IntType(64)(len(side) ** 2 * LANES), 0)
        return cells

    return typed(SquareType(len(side)), (side,), emit)


@intrinsic
def copied(_typing: Any, square: Any) -> Any:
    def emit(builder: Any, cells: Any) -> Any:
        twin = cgutils.alloca_once(builder, BYTES.llvm, size=square.size**2)
        for cell in map(INT32, range(square.size**2)):
            builder.store(builder.load(builder.gep(cells, [cell])), builder.gep(twin, [cell]))
        return twin

    return typed(square, (square,), emit)


@intrinsic
def _address(_typing: Any, square: Any, place: Any) -> Any:
    """Return the address of a cell or, with a third index, of one lane's byte in it."""

    def emit(builder: Any, cells: Any, place: Any) -> Any:
        row, column, *lane = cgutils.unpack_tuple(builder, place)
        cell = builder.gep(cells, [builder.add(builder.mul(row, row.type(square.size)), column)])
        return builder.gep(builder.bitcast(cell, cgutils.voidptr_t), lane) if lane else cell

    return typed(types.CPointer(types.uint8 if len(place) == 3 else BYTES), (square, place), emit)


@overload(len, jit_options={"forceinline": True})
def _size(square):  # type: ignore[no-untyped-def]
    if isinstance(square, SquareType):
        size = square.size
        return lambda square: size
    return None


@overload(operator.getitem, jit_options={"forceinline": True})
def _load(square, place):  # type: ignore[no-untyped-def]
    def load(square, place):  # type: ignore[no-untyped-def]
        return _address(square, place)[0]

    return load if isinstance(square, SquareType) else None


@overload(operator.setitem, jit_options={"forceinline": True})
def _store(square, place, value):  # type: ignore[no-untyped-def]
    def store(square, place, value):  # type: ignore[no-untyped-def]
        _address(square, place)[0] = value

    return store if isinstance(square, SquareType) else None
