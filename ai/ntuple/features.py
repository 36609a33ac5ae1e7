"""Finds a board's features: the index of the weight that each tuple selects, in each symmetry.

That is most of a network's work, so all are found at once, by LLVM's vector shuffles.
"""

from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import intrinsic

from ai.kernels.intrinsics import typed
from game.errors import InputError, check_range, quoted

Cells = tuple[int, ...]  # counted from 0 at the top left, row by row
Features = Any  # room on the stack for the features of four boards, from `new_features`

# Four tuples of six cells, by Yeh et al. (see arXiv 2111.11090).
SIX_CELLS = ((0, 1, 2, 3, 4, 5), (4, 5, 6, 7, 8, 9), (0, 1, 2, 4, 5, 6), (4, 5, 6, 8, 9, 10))
FOUR_CELLS = ((0, 1, 2, 3), (4, 5, 6, 7), (0, 1, 4, 5), (1, 2, 5, 6))

EXPONENTS = range(1, 16)
MOST_WEIGHTS = 2**30  # An index has 32 bits, and training keeps two sums for each weight.

INT8, INT16, INT32 = ir.IntType(8), ir.IntType(16), ir.IntType(32)


class Tuples(NamedTuple):
    """Some tuples of one length, and the way in which they see the board.

    A tuple's exponents are the digits of its index in its table, the first cell's lowest.
    """

    cells: tuple[Cells, ...]
    largest: int = 15  # any larger exponent looks like this one
    ranked_from: int | None = None  # the exponents from this one up are renumbered with no gaps

    @property
    def table_size(self) -> int:
        return int((self.largest + 1) ** len(self.cells[0]))

    @property
    def placements(self) -> list[Cells]:
        """Return each tuple in its eight symmetries, which share its table."""
        found = []
        for cells in self.cells:
            for _ in range(4):
                cells = tuple(4 * (cell % 4) + 3 - cell // 4 for cell in cells)  # a quarter turn
                found += [cells, tuple(cell ^ 3 for cell in cells)]  # and its mirror image
        return found


def checked_tuples(groups: Iterable[Sequence[Any]]) -> tuple[Tuples, ...]:
    """Return the groups, which may be JSON's lists. Refuse any that a kernel could not use."""
    checked = []
    for cells, largest, ranked_from in groups:
        if not all(isinstance(each, Sequence) and each for each in cells):
            raise InputError(f"Tuples takes tuples of cells, as in ((0, 1),), not {quoted(cells)}")
        if len(set(map(len, cells))) != 1:
            raise InputError(f"the tuples in one Tuples must have one length: {quoted(cells)}")
        checked.append(
            Tuples(
                tuple(tuple(check_range("a cell", n, range(16)) for n in each) for each in cells),
                check_range("largest", largest, EXPONENTS),
                None if ranked_from is None else check_range("ranked_from", ranked_from, EXPONENTS),
            )
        )
    if not 0 < sum(len(group.cells) * group.table_size for group in checked) <= MOST_WEIGHTS:
        raise InputError(f"a network's tuples must have from 1 to {MOST_WEIGHTS:,} weights in all")
    return tuple(checked)


@intrinsic
def new_features(_typing: Any, network: Any) -> Any:
    room = 4 * network.instance_class.feature_count
    pointer = types.CPointer(types.uint32)
    return typed(pointer, (network,), lambda builder, _: cgutils.alloca_once(builder, INT32, room))


@intrinsic
def find_features(_typing: Any, network: Any, board: Any, features: Any, first: Any) -> Any:
    """Write the board's features to `features[first:]`."""
    groups = network.instance_class.tuples

    def emit(builder: Any, _network: Any, board: Any, features: Any, first: Any) -> Any:
        exponents, place, start = emit_exponents(builder, board), builder.gep(features, [first]), 0
        for group in groups:
            indexes = emit_indexes(builder, emit_view(builder, exponents, group), group)
            starts = [start + lane // 8 * group.table_size for lane in range(indexes.type.count)]
            indexes = builder.add(indexes, indexes.type(starts))
            builder.store(indexes, builder.bitcast(place, indexes.type.as_pointer()), align=4)
            place = builder.gep(place, [INT32(indexes.type.count)])
            start += len(group.cells) * group.table_size
        return first

    return typed(first, (network, board, features, first), emit)


def emit_exponents(builder: Any, board: Any) -> Any:
    """Return the board's sixteen exponents, as a vector of bytes."""
    pairs = builder.bitcast(board, ir.VectorType(INT8, 8))
    even, odd = builder.and_(pairs, each(pairs, 15)), builder.lshr(pairs, each(pairs, 4))
    lanes = [cell // 2 + cell % 2 * 8 for cell in range(16)]
    return builder.shuffle_vector(even, odd, ir.VectorType(INT32, 16)(lanes))


def emit_view(builder: Any, exponents: Any, group: Tuples) -> Any:
    """Return the exponents as these tuples see them."""
    if group.ranked_from is not None:
        least = each(exponents, group.ranked_from)
        ranked = builder.add(least, emit_ranks(builder, exponents, group.ranked_from))
        exponents = builder.select(builder.icmp_unsigned(">=", exponents, least), ranked, exponents)
    if group.largest < 15:
        most = each(exponents, group.largest)
        exponents = builder.select(builder.icmp_unsigned(">", exponents, most), most, exponents)
    return exponents


def emit_ranks(builder: Any, exponents: Any, least: int) -> Any:
    """Return, for each cell, how many different exponents from `least` up lie below its own."""
    words = builder.zext(exponents, ir.VectorType(INT16, 16))
    present = own = builder.shl(each(words, 1), words)
    for step in (8, 4, 2, 1):
        present = builder.or_(present, pick(builder, present, [n ^ step for n in range(16)]))
    smaller = builder.and_(builder.sub(own, each(words, 1)), each(words, -(1 << least)))
    kind = ir.FunctionType(words.type, [words.type])
    count_bits = cgutils.get_or_insert_function(builder.module, kind, "llvm.ctpop.v16i16")
    return builder.trunc(builder.call(count_bits, [builder.and_(present, smaller)]), exponents.type)


def emit_indexes(builder: Any, exponents: Any, group: Tuples) -> Any:
    """Return each placement's index in its table."""
    base, digits = group.largest + 1, list(zip(*group.placements))
    raised = builder.mul(exponents, each(exponents, base))
    index = ir.VectorType(INT32, len(group.placements))(None)
    for place in range(0, len(digits), 2):  # two digits fit a byte, which is quicker to work on
        pair = pick(builder, exponents, digits[place])
        if place + 1 < len(digits):
            pair = builder.add(pair, pick(builder, raised, digits[place + 1]))
        pair = builder.zext(pair, index.type)
        index = builder.add(index, builder.mul(pair, each(index, base**place)))
    if (base, len(digits)) == (16, 6):
        # Every cell's low two bits go lowest. In these large tables, boards that differ only in
        # their small tiles then share cache lines and pages.
        swap = builder.xor(builder.lshr(index, each(index, 10)), index)
        swap = builder.and_(swap, each(index, 0xCCC))
        index = builder.xor(index, builder.or_(swap, builder.shl(swap, each(index, 10))))
    return index


def pick(builder: Any, vector: Any, lanes: Any) -> Any:
    """Return a vector of those lanes of this one."""
    return builder.shuffle_vector(vector, vector, ir.VectorType(INT32, len(lanes))(list(lanes)))


def each(like: Any, number: int) -> Any:
    """Return a vector of the same type, with this number in each lane."""
    return like.type([number] * like.type.count)
