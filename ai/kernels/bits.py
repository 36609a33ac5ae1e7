"""Tricks on machine words that the kernels share."""

from collections.abc import Callable
from typing import Any

import numpy as np
from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import intrinsic

from ai.kernels.compiler import inline


def typed(result: Any, arguments: tuple[Any, ...], emit: Callable[..., Any]) -> Any:
    """What an intrinsic returns: its signature, and how to emit it from its arguments' values."""
    return result(*arguments), lambda _context, builder, _signature, values: emit(builder, *values)


@intrinsic
def lowest_bit(_typing: Any, bits: Any) -> Any:
    return typed(bits, (bits,), lambda builder, value: builder.cttz(value, cgutils.true_bit))


@intrinsic
def count_bits(_typing: Any, bits: Any) -> Any:
    return typed(bits, (bits,), lambda builder, value: builder.ctpop(value))


@intrinsic
def new_values(_typing: Any) -> Any:
    """Room on the stack for a number for each of the four moves."""
    kind = ir.DoubleType()
    return typed(types.CPointer(types.float64), (), lambda b: cgutils.alloca_once(b, kind, 4))


@inline
def mix(value: np.uint64) -> np.uint64:
    """`game.seeds.mix` in machine words."""
    value = (value + np.uint64(1)) * np.uint64(0x9E3779B97F4A7C15)
    value = (value ^ value >> np.uint64(30)) * np.uint64(0xBF58476D1CE4E5B9)
    value = (value ^ value >> np.uint64(27)) * np.uint64(0x94D049BB133111EB)
    return value ^ value >> np.uint64(31)


@inline
def new_tile(empty: int, chance: np.uint64) -> tuple[int, int]:
    """One of the set bits of `empty`, and an exponent: 1 nine times in ten, else 2."""
    low, high = int(np.int64(np.uint32(chance))), int(np.int64(chance >> np.uint64(32)))
    for _ in range(low * count_bits(empty) >> 32):
        empty &= empty - 1
    return lowest_bit(empty), 1 + (high * 10 >> 32 == 0)
