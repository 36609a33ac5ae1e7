"""Whole 4×4 games in a kernel: the side that needs no Numba."""

from collections.abc import Callable
from typing import Any, NamedTuple

from game import Board, Game

LARGEST_SUM = 63 * 1024  # of the tiles. Four bits a cell cannot hold 65536
BITS, SCORE, MOVES = range(3)  # a game, as a kernel keeps it


class Standing(NamedTuple):
    """How far a game has come."""

    board: Board
    score: int = 0
    moves: int = 0


def played_in_kernel(play_some: Callable[[Any], object], seed: int) -> Standing:
    """`play_some` returns after some milliseconds, so that Ctrl+C is heard."""
    import numpy as np

    game, moves = np.array([bits_of(Game.new(seed=seed).board), 0, 0], np.int64), -1
    while moves < (moves := int(game[MOVES])):
        play_some(game)
    return Standing(as_board(int(game[BITS])), int(game[SCORE]), moves)


def bits_of(board: Board) -> int:
    return as_bits([tile for row in board.rows for tile in row])


def as_bits(tiles: list[int]) -> int:
    bits = sum(tile.bit_length() - 1 << 4 * cell for cell, tile in enumerate(tiles) if tile)
    return bits - (bits >> 63 << 64)  # kernels take signed words


def as_board(bits: int) -> Board:
    tiles = [1 << (bits >> 4 * cell & 15) & ~1 for cell in range(16)]
    return Board(tuple(tuple(tiles[first : first + 4]) for first in range(0, 16, 4)))
