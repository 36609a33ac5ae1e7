"""The player whose points and chances the coach speaks of: good at the corner method, but human.

A judge that never slips sees no danger until the last moves of a game. This one does.
"""

from typing import Any

import numpy as np

from ai.coach.network import FEATURES, select
from ai.expert.features import Features, new_features
from ai.expert.network import Weights, total
from ai.kernels.bitboard import RowTable, empty_cells, is_cornered, largest_exponent, moves
from ai.kernels.bits import count_bits, lowest_bit, new_values
from ai.kernels.compiler import inline, kernel

CORNER_FROM = 4  # the exponent of the first tile that belongs in a corner
OFF_CORNER = 0.8  # it ranks a move that leaves no corner tile at this share of its value
# How often it plays its second choice, by its largest tile. Slips that fall as the tiles grow
# keep each next goal an open question.
SLIPS_BY_EXPONENT = (*[0.15] * 11, 0.05, 0.015, 0.002, 0.002, 0.002)
SLIPS_OFF_CORNER = 0.4
ONE: Any = np.int64(1)  # not a literal, for which Numba would compile a function anew
ROOMY = 9  # empty cells. A search looks one move further with fewer

Options = tuple[tuple[int, int], ...]
Values = tuple[float, float, float, float]  # of the four moves; below 0 for an illegal one


@inline
def has_its_corner(board: int) -> bool:
    return largest_exponent(board) < CORNER_FROM or is_cornered(board)


@inline
def choices(board: int, options: Options, values: Values) -> tuple[int, int, float]:
    """Its first and second move (-1 if none), and how likely it is to play the second."""
    first, second, first_rank, second_rank = -1, -1, -1.0, -1.0
    for move in range(4):
        if values[move] >= 0:
            rank = values[move] * (1.0 if has_its_corner(options[move][0]) else OFF_CORNER)
            if rank > first_rank:
                first, second, first_rank, second_rank = move, first, rank, first_rank
            elif rank > second_rank:
                second, second_rank = move, rank
    if second < 0 or (has_its_corner(options[first][0]) and not has_its_corner(options[second][0])):
        return first, first, 0.0  # it never slips out of the corner
    slips = SLIPS_BY_EXPONENT[largest_exponent(board)]
    return first, second, slips if has_its_corner(board) else SLIPS_OFF_CORNER


@inline
def mean_value(board: int, options: Options, values: Values) -> float:
    first, second, slips = choices(board, options, values)
    return 0.0 if first < 0 else (1 - slips) * values[first] + slips * values[second]


@inline
def guesses(weights: Weights, unit: float, board: int, options: Options, room: Features) -> Values:
    """The network's own value of each move. `unit` is the points in one step of a weight."""
    for move in range(4):
        if options[move][0] != board:
            select(weights, options[move][0], room, move * FEATURES)
    values = new_values()
    for move in range(4):
        after, points = options[move]
        values[move] = -1.0
        if after != board:
            values[move] = points + max(unit * total(weights, room, move * FEATURES, FEATURES), 0.0)
    return values[0], values[1], values[2], values[3]


@kernel
def move_values(table: RowTable, weights: Weights, unit: float, board: int, depth: int) -> Values:
    """The further points to expect from each move, looking `depth` moves ahead."""
    options = moves(table, board)
    if depth == 1:
        return guesses(weights, unit, board, options, new_features())
    values = new_values()
    for move in range(4):
        after, points = options[move]
        values[move] = -1.0 if after == board else points
        empty = 0 if after == board else empty_cells(after)
        cells = count_bits(empty)
        while empty:
            bit = lowest_bit(empty)
            empty &= empty - 1
            for exponent in range(1, 3):
                then = after | exponent << bit
                further = max(depth - exponent, 1)  # the rare 4 is followed less far
                replies = move_values(table, weights, unit, then, further)
                odds = (0.9 if exponent == 1 else 0.1) / cells
                values[move] += odds * mean_value(then, moves(table, then), replies)
    return values[0], values[1], values[2], values[3]


@kernel
def searched_values(table: RowTable, weights: Weights, unit: float, board: int) -> Values:
    depth = 2 if count_bits(empty_cells(board)) >= ROOMY else 3
    return move_values(table, weights, unit, board, depth)


@kernel
def survival(table: RowTable, after: int, tiles: int) -> float:
    """The odds of outliving the next few new tiles, with the safest play: `facts.risk`, quickly."""
    empty = empty_cells(after)
    cells, total = count_bits(empty), 0.0
    if cells > tiles or not tiles:
        return 1.0
    while empty:
        bit = lowest_bit(empty)
        empty &= empty - 1
        for exponent in range(1, 3):
            board, safest = after | exponent << bit, 0.0
            for then, _ in moves(table, board):
                if then != board and safest < 1:
                    safest = max(safest, survival(table, then, tiles - 1))
            total += (0.9 if exponent == 1 else 0.1) * safest
    return float(total / cells)


@kernel
def survivals(table: RowTable, board: int, tiles: int) -> Values:
    options, values = moves(table, board), new_values()
    for move in range(4):
        values[move] = (
            -1.0 if options[move][0] == board else survival(table, options[move][0], tiles)
        )
    return values[0], values[1], values[2], values[3]


@kernel
def tile_luck(
    table: RowTable, weights: Weights, unit: float, after: int, cell: int, exponent: int
) -> tuple[float, float]:
    """How much better this new tile is than the mean one, and the variance of that over all
    tiles. Both are in shares of the best tile's value."""
    cells, mean, square, top, own = count_bits(empty_cells(after)), 0.0, 0.0, 1.0, 0.0
    for place in range(16):
        for new in range(1, 3 if after >> 4 * place & 15 == 0 else 1):
            value = max(max(move_values(table, weights, unit, after | new << 4 * place, ONE)), 0.0)
            odds = (0.9 if new == 1 else 0.1) / cells
            mean, square, top = mean + odds * value, square + odds * value**2, max(top, value)
            own = value if (place, new) == (cell, exponent) else own
    return (own - mean) / top, (square - mean**2) / top**2
