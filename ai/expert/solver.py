"""Solves a tight board: every line of play, with every new tile, until a large tile changes.

With few cells for the small tiles, there are few positions, and one wrong move in thirty is fatal.
The network is asked only where a large tile moves, merges or is made.
"""

import numpy as np
from numpy.typing import NDArray

from ai.expert.features import new_features
from ai.expert.network import Network, find, further, worth
from ai.expert.view import View
from ai.kernels.bitboard import RowTable, empty_cells, moves, row_table
from ai.kernels.bits import count_bits, lowest_bit, mix
from ai.kernels.compiler import kernel
from game import Direction

HELD_FROM = 64
MOST_FREE_CELLS = 7  # that hold no such tile
MOST_POSITIONS = 200_000
SLOTS = 1 << 19
EACH_CELL = 0x1111111111111111

Boards = NDArray[np.int64]  # an open hash table; the last entry counts its positions


def solve(view: View) -> dict[Direction, float] | None:
    """Each move's value, or None if the board has too many positions."""
    if sum(tile < HELD_FROM for tile in view.tiles) > MOST_FREE_CELLS:
        return None
    boards, values, held = np.zeros(SLOTS + 1, np.int64), np.zeros(SLOTS), held_tiles(view.bits)
    ahead = {
        move: solved(row_table(), view.network, boards, values, held, view.after[move])
        for move in view.points
    }
    if boards[-1] > MOST_POSITIONS:
        return None
    return {move: view.in_points(move, value) for move, value in ahead.items()}


@kernel
def held_tiles(board: int) -> int:
    """The board with only its tiles from 64 up."""
    is_large = (board >> 3 | board >> 2 & board >> 1) & EACH_CELL
    return board & 15 * is_large


@kernel
def solved(
    table: RowTable,
    network: Network,
    boards: Boards,
    values: NDArray[np.float64],
    held: int,
    board: int,
) -> float:
    """The value of a board that awaits its new tile. It is void past MOST_POSITIONS."""
    slot = np.int64(mix(np.uint64(board)) & np.uint64(SLOTS - 1))
    while boards[slot] and boards[slot] != board:
        slot = (slot + 1) % SLOTS
    if boards[slot] or boards[-1] > MOST_POSITIONS:
        return float(values[slot])
    boards[slot], value = board, 0.0
    boards[-1] += 1
    if held_tiles(board) != held:
        features = new_features()
        find(network, board, features, 0)
        value = further(network, features, 0)
    else:
        empty = empty_cells(board)
        cells = count_bits(empty)
        while empty:
            bit = lowest_bit(empty)
            empty &= empty - 1
            for exponent in range(1, 3):
                then, best = board | exponent << bit, 0.0
                for after, points in moves(table, then):
                    if after != then:
                        ahead = solved(table, network, boards, values, held, after)
                        best = max(best, worth(network, points, ahead))
                value += (0.9 if exponent == 1 else 0.1) / cells * best
    values[slot] = value
    return value
