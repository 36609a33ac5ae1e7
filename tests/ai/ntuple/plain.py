"""Any network's value in plain Python, from its description, to check the kernels against."""

from functools import cache
from operator import attrgetter

placements_of = cache(attrgetter("placements"))


def plain_value(network, afterstate):
    exponents = [exponent for row in afterstate.exponents() for exponent in row]
    total = start = 0
    for group in network.tuples:
        seen = as_seen_by(group, exponents)
        for number, placement in enumerate(placements_of(group)):
            index = index_of([seen[cell] for cell in placement], group.largest + 1)
            total += int(network.weights[start + number // 8 * group.table_size + index])
        start += len(group.cells) * group.table_size
    return max(network.unit * total, 0)


def as_seen_by(group, exponents):
    if least := group.ranked_from:
        large = sorted({each for each in exponents if each >= least})
        exponents = [least + large.index(each) if each in large else each for each in exponents]
    return [min(each, group.largest) for each in exponents]


def index_of(digits, base):
    if (base, len(digits)) == (16, 6):
        shifts = [place % 3 * 4 + place // 3 * 2 for place in range(6)]
        return sum((e & 3) << shift | (e >> 2) << 12 + shift for e, shift in zip(digits, shifts))
    return sum(digit * base**place for place, digit in enumerate(digits))


def over_new_tiles(afterstate, value_of):
    """Return the mean value of the boards that the new tile can make."""
    return sum(odds * value_of(board) for board, odds in afterstate.outcomes())
