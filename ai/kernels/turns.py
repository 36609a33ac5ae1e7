"""A turn of a game in a kernel, with the very tile that `Game` would add."""

import numpy as np
from numpy.typing import NDArray

from ai.kernels.bitboard import TILE_SUM, RowTable, empty_cells, row_sum
from ai.kernels.bits import count_bits, lowest_bit, mix
from ai.kernels.compiler import inline
from ai.kernels.games import BITS, LARGEST_SUM, MOVES, SCORE
from game.state import STARTING_TILES

GameWords = NDArray[np.int64]  # by BITS, SCORE and MOVES


@inline
def may_go_on(table: RowTable, game: GameWords, max_moves: int) -> bool:
    return bool(game[MOVES] < max_moves and row_sum(table, game[BITS], TILE_SUM) <= LARGEST_SUM)


@inline
def take_turn(game: GameWords, seed: np.uint64, after: int, points: int) -> None:
    game[BITS] = with_seeded_tile(after, chance(seed, STARTING_TILES + game[MOVES]))
    game[SCORE] += points
    game[MOVES] += 1


@inline
def chance(seed: np.uint64, number: int) -> np.uint64:
    """`game.seeds.chance` in machine words."""
    return mix(mix(seed) + np.uint64(number))


@inline
def with_seeded_tile(board: int, bits: np.uint64) -> int:
    """As `Board.new_tile` places it."""
    empty, place, tenth = empty_cells(board), bits // np.uint64(10), bits % np.uint64(10)
    for _ in range(place % np.uint64(count_bits(empty))):
        empty &= empty - 1
    return board | (1 if tenth else 2) << int(lowest_bit(empty))
