"""Which weights a board selects: one for each tuple of cells, in each of its eight symmetries.

Finding them is most of the expert's work, so all 64 are found at once, by vector shuffles.
"""

from typing import Any

from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import intrinsic

from ai.kernels.bits import typed

# Matsuzaki's eight 6-tuples, as used in arXiv 2111.11090. Cells count from the top left.
TUPLES = (
    (0, 1, 2, 4, 5, 6),
    (4, 5, 6, 7, 8, 9),
    (0, 1, 2, 3, 4, 5),
    (2, 3, 4, 5, 6, 9),
    (0, 1, 2, 5, 9, 10),
    (3, 4, 5, 6, 7, 8),
    (1, 3, 4, 5, 6, 7),
    (0, 1, 4, 8, 9, 10),
)
TUPLE_WEIGHTS = 16**6
NETWORK_WEIGHTS = len(TUPLES) * TUPLE_WEIGHTS

Features = Any  # room on the stack for the weight indexes of four boards


def symmetries(cells: tuple[int, ...]) -> list[tuple[int, ...]]:
    found = []
    for _ in range(4):
        cells = tuple(4 * (cell % 4) + 3 - cell // 4 for cell in cells)  # a quarter turn
        found += [cells, tuple(cell ^ 3 for cell in cells)]
    return found


PLACEMENTS = [placement for cells in TUPLES for placement in symmetries(cells)]
FEATURES = len(PLACEMENTS)

INT8, INT32 = ir.IntType(8), ir.IntType(32)
INDEXES = ir.VectorType(INT32, FEATURES)


@intrinsic
def new_features(_typing: Any) -> Any:
    room = 4 * FEATURES
    return typed(types.CPointer(types.uint32), (), lambda b: cgutils.alloca_once(b, INT32, room))


@intrinsic
def find_features(_typing: Any, board: Any, features: Any, first: Any) -> Any:
    """Write the board's weight indexes to `features[first:]`."""

    def emit(builder: Any, board: Any, features: Any, first: Any) -> Any:
        index = _packed_cells(builder, board)
        # Put every cell's low two bits lowest: boards that differ only in small tiles then
        # share cache lines and pages.
        swap = builder.xor(builder.lshr(index, _all(10)), index)
        swap = builder.and_(swap, _all(0xCCC))
        index = builder.xor(index, builder.or_(swap, builder.shl(swap, _all(10))))
        index = builder.or_(index, INDEXES([n // 8 * TUPLE_WEIGHTS for n in range(FEATURES)]))
        place = builder.bitcast(builder.gep(features, [first]), INDEXES.as_pointer())
        builder.store(index, place, align=4)
        return first

    return typed(first, (board, features, first), emit)


def _packed_cells(builder: Any, board: Any) -> Any:
    """Each placement's six exponents, side by side in 24 bits."""
    pairs = builder.bitcast(board, ir.VectorType(INT8, 8))
    even, odd = builder.and_(pairs, pairs.type([15] * 8)), builder.lshr(pairs, pairs.type([4] * 8))
    cells = _pick(builder, even, odd, [cell // 2 + cell % 2 * 8 for cell in range(16)])
    raised = builder.shl(cells, cells.type([4] * 16))
    index = INDEXES(None)
    for byte in range(3):
        low = _pick(builder, cells, cells, [placement[2 * byte] for placement in PLACEMENTS])
        high = _pick(builder, raised, raised, [placement[2 * byte + 1] for placement in PLACEMENTS])
        widened = builder.zext(builder.or_(low, high), INDEXES)
        index = builder.or_(index, builder.shl(widened, _all(8 * byte)))
    return index


def _pick(builder: Any, first: Any, second: Any, places: list[int]) -> Any:
    return builder.shuffle_vector(first, second, ir.VectorType(INT32, len(places))(places))


def _all(number: int) -> Any:
    return INDEXES([number] * FEATURES)


@intrinsic
def prefetch(_typing: Any, array: Any, index: Any) -> Any:
    """Start loading `array[index]`, so that many waits for memory overlap."""

    def emit(context: Any, builder: Any, signature: Any, values: Any) -> None:
        data = context.make_array(signature.args[0])(context, builder, values[0]).data
        address = builder.bitcast(builder.gep(data, [values[1]]), cgutils.voidptr_t)
        kind = ir.FunctionType(ir.VoidType(), [address.type, INT32, INT32, INT32])
        function = cgutils.get_or_insert_function(builder.module, kind, "llvm.prefetch.p0")
        builder.call(function, [address, INT32(0), INT32(3), INT32(1)])

    return types.void(array, types.int64), emit
