"""Which weights a board selects: one for each tuple of cells, in each of its eight symmetries.

Finding them is most of the expert's work, so all are found at once, by vector shuffles.
"""

from itertools import islice
from typing import Any

from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import intrinsic

from ai.kernels.bits import typed

LARGE = 7  # the exponent of 128

# Cells count from the top left. The tuples see the board in three ways.
# Ranked: the large tiles are renumbered 128, 256, 512..., with no gaps. What is learned beside
# four large tiles then holds beside any four. These are Yeh's tuples, as in arXiv 2111.11090.
RANKED = ((0, 1, 2, 3, 4, 5), (4, 5, 6, 7, 8, 9), (0, 1, 2, 4, 5, 6), (4, 5, 6, 8, 9, 10))
# Real: as it is, to tell how far a merge will run on.
REAL = ((0, 1, 2, 3, 4, 5), (0, 1, 2, 4, 5, 6))
# Coarse: all large tiles look alike, so that a table has room for eight cells of small ones.
COARSE = ((0, 1, 2, 3, 4, 5, 6, 7), (0, 1, 2, 4, 5, 6, 8, 9))

# Small tuples of the real board learn quickly, and give a fair guess where the others have none.
SMALL = ((0, 1, 2, 3), (4, 5, 6, 7), (0, 1, 4, 5), (1, 2, 5, 6))

SIZES = (16**6,) * len(RANKED + REAL) + (8**8,) * len(COARSE) + (16**4,) * len(SMALL)
FEATURES = 8 * len(SIZES)

Features = Any  # room on the stack for the weight indexes of four boards


def symmetries(cells: tuple[int, ...]) -> list[tuple[int, ...]]:
    found = []
    for _ in range(4):
        cells = tuple(4 * (cell % 4) + 3 - cell // 4 for cell in cells)  # a quarter turn
        found += [cells, tuple(cell ^ 3 for cell in cells)]
    return found


def placements(tuples: tuple[tuple[int, ...], ...], first_cell: int = 0) -> list[tuple[int, ...]]:
    return [tuple(first_cell + c for c in each) for cells in tuples for each in symmetries(cells)]


INT8, INT16, INT32 = ir.IntType(8), ir.IntType(16), ir.IntType(32)


@intrinsic
def new_features(_typing: Any) -> Any:
    room = 4 * FEATURES
    return typed(types.CPointer(types.uint32), (), lambda b: cgutils.alloca_once(b, INT32, room))


@intrinsic
def find_features(_typing: Any, board: Any, features: Any, first: Any) -> Any:
    """Write the board's weight indexes to `features[first:]`."""

    def emit(builder: Any, board: Any, features: Any, first: Any) -> Any:
        cells = emit_cells(builder, board)
        large = _each(cells, LARGE)
        is_large = builder.icmp_unsigned(">=", cells, large)
        ranked = builder.select(is_large, builder.add(large, _ranks(builder, cells)), cells)
        both = _pick(builder, ranked, cells, list(range(32)))
        coarse = builder.select(is_large, large, cells)
        groups = [
            sixes(builder, both, placements(RANKED) + placements(REAL, first_cell=16)),
            _side_by_side(builder, coarse, placements(COARSE), bits=3),
            _side_by_side(builder, cells, placements(SMALL), bits=4),
        ]
        return emit_store(builder, groups, SIZES, features, first)

    return typed(first, (board, features, first), emit)


def emit_cells(builder: Any, board: Any) -> Any:
    """The sixteen exponents, a byte each."""
    pairs = builder.bitcast(board, ir.VectorType(INT8, 8))
    even, odd = builder.and_(pairs, _each(pairs, 15)), builder.lshr(pairs, _each(pairs, 4))
    return _pick(builder, even, odd, [cell // 2 + cell % 2 * 8 for cell in range(16)])


def _ranks(builder: Any, cells: Any) -> Any:
    """For each cell, how many different large tiles on the board are smaller than its own."""
    words = builder.zext(cells, ir.VectorType(INT16, 16))
    present = own = builder.shl(_each(words, 1), words)
    for step in (8, 4, 2, 1):
        present = builder.or_(
            present, _pick(builder, present, present, [n ^ step for n in range(16)])
        )
    smaller = builder.and_(builder.sub(own, _each(words, 1)), _each(words, -(1 << LARGE)))
    kind = ir.FunctionType(words.type, [words.type])
    count_bits = cgutils.get_or_insert_function(builder.module, kind, "llvm.ctpop.v16i16")
    return builder.trunc(builder.call(count_bits, [builder.and_(present, smaller)]), cells.type)


def sixes(builder: Any, cells: Any, places: list[tuple[int, ...]]) -> Any:
    """Each placement's six exponents, in 24 bits."""
    raised, index = builder.shl(cells, _each(cells, 4)), ir.VectorType(INT32, len(places))(None)
    for byte in range(3):
        low = _pick(builder, cells, cells, [placement[2 * byte] for placement in places])
        high = _pick(builder, raised, raised, [placement[2 * byte + 1] for placement in places])
        widened = builder.zext(builder.or_(low, high), index.type)
        index = builder.or_(index, builder.shl(widened, _each(index, 8 * byte)))
    # Put every cell's low two bits lowest: boards that differ only in small tiles then share
    # cache lines and pages.
    swap = builder.xor(builder.lshr(index, _each(index, 10)), index)
    swap = builder.and_(swap, _each(index, 0xCCC))
    return builder.xor(index, builder.or_(swap, builder.shl(swap, _each(index, 10))))


def _side_by_side(builder: Any, cells: Any, places: list[tuple[int, ...]], bits: int) -> Any:
    index = ir.VectorType(INT32, len(places))(None)
    for place, column in enumerate(zip(*places)):
        widened = builder.zext(_pick(builder, cells, cells, list(column)), index.type)
        index = builder.or_(index, builder.shl(widened, _each(index, bits * place)))
    return index


def emit_store(
    builder: Any, groups: list[Any], sizes: tuple[int, ...], features: Any, first: Any
) -> Any:
    """Every eight of the groups' indexes belong to the next table."""
    starts = (sum(sizes[: feature // 8]) for feature in range(8 * len(sizes)))
    place = builder.gep(features, [first])
    for group in groups:
        indexes = builder.add(group, group.type(list(islice(starts, group.type.count))))
        builder.store(indexes, builder.bitcast(place, group.type.as_pointer()), align=4)
        place = builder.gep(place, [INT32(group.type.count)])
    return first


def _pick(builder: Any, first: Any, second: Any, places: list[int]) -> Any:
    return builder.shuffle_vector(first, second, ir.VectorType(INT32, len(places))(places))


def _each(like: Any, number: int) -> Any:
    return like.type([number] * like.type.count)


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
