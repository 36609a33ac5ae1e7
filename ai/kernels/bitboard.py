"""A 4×4 board in one 64-bit word: four bits of exponent a cell, from the top left."""

from functools import cache

import numpy as np
from numpy.typing import NDArray

from ai.kernels.compiler import inline, kernel

TOP_EXPONENT = 15
ROW = 0xFFFF
EACH_CELL = 0x1111111111111111  # the lowest bit of each
LEFT, RIGHT, POINTS, TILE_SUM = range(4)  # what the table holds for each row

RowTable = NDArray[np.int32]
Moves = tuple[tuple[int, int], ...]  # for left, right, up and down: the afterstate and the points


@cache
def row_table() -> RowTable:
    """Return what every possible row becomes and scores, so that a move is four look-ups."""
    table = np.zeros(4 * (ROW + 1), np.int32)
    _fill(table)
    return table


@kernel
def _fill(table: RowTable) -> None:
    for row in range(ROW + 1):
        slid = place = unmerged = 0
        for bit in range(0, 16, 4):
            exponent = row >> bit & 15
            if exponent == 0:
                continue
            table[4 * row + TILE_SUM] += 1 << exponent
            if exponent == unmerged:
                table[4 * row + POINTS] += 2 << exponent
                slid += (exponent < TOP_EXPONENT) << place - 4
                unmerged = 0
            else:
                slid |= exponent << place
                place += 4
                unmerged = exponent
        table[4 * row + LEFT] = slid
        table[4 * mirrored(row) + RIGHT] = mirrored(slid)


@inline
def mirrored(row: int) -> int:
    return row >> 12 | row >> 4 & 0xF0 | row << 4 & 0xF00 | row << 12 & 0xF000


@inline
def transposed(board: int) -> int:
    swap = (board ^ board >> 12) & 0x0000F0F00000F0F0
    board ^= swap ^ swap << 12
    swap = (board ^ board >> 24) & 0x00000000FF00FF00
    return board ^ swap ^ swap << 24


@inline
def slid(table: RowTable, board: int, side: int) -> int:
    result = 0
    for bit in range(0, 64, 16):
        result |= table[4 * (board >> bit & ROW) + side] << bit
    return result


@inline
def row_sum(table: RowTable, board: int, what: int) -> int:
    total = 0
    for bit in range(0, 64, 16):
        total += table[4 * (board >> bit & ROW) + what]
    return total


@inline
def tile_sum(table: RowTable, board: int) -> int:
    return row_sum(table, board, TILE_SUM)


@inline
def moves_of(table: RowTable, board: int) -> Moves:
    """Return the result of each move. An illegal one leaves the board as it was."""
    turned = transposed(board)
    across, along = row_sum(table, board, POINTS), row_sum(table, turned, POINTS)
    return (
        (slid(table, board, LEFT), across),
        (slid(table, board, RIGHT), across),
        (transposed(slid(table, turned, LEFT)), along),
        (transposed(slid(table, turned, RIGHT)), along),
    )


@kernel
def afterstates_of(table: RowTable, board: int) -> tuple[int, ...]:
    (left, _), (right, _), (up, _), (down, _) = moves_of(table, board)
    return left, right, up, down


@inline
def empty_cells(board: int) -> int:
    """Return a word with the lowest bit of each empty cell set."""
    taken = board | board >> 1
    return ~(taken | taken >> 2) & EACH_CELL


@inline
def is_over(table: RowTable, board: int) -> bool:
    if empty_cells(board):
        return False
    return not (row_sum(table, board, POINTS) or row_sum(table, transposed(board), POINTS))


@inline
def is_doomed(table: RowTable, board: int, fours: float) -> bool:
    """Return whether every new tile would end the game."""
    empty = empty_cells(board)
    if empty & empty - 1:
        return False
    is_lost_to_a_two = fours == 1 or is_over(table, board | empty)
    return is_lost_to_a_two and (fours == 0 or is_over(table, board | empty << 1))


@inline
def largest_exponent(board: int) -> int:
    largest = 0
    for bit in range(0, 64, 4):
        largest = max(largest, board >> bit & 15)
    return largest


@inline
def is_cornered(board: int) -> bool:
    """Return whether a corner holds the largest tile."""
    corners = max(board & 15, board >> 12 & 15, board >> 48 & 15, board >> 60 & 15)
    return corners == largest_exponent(board)


@kernel
def tiles_from_64(board: int) -> int:
    """Return the board without its smaller tiles."""
    is_large = (board >> 3 | board >> 2 & board >> 1) & EACH_CELL
    return board & 15 * is_large
