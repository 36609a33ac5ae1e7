"""Turns a 4×4 board into the 64-bit word that kernels take, and back. This needs no Numba."""

from game import Board
from game.board import USUAL_FOURS

LARGEST_SUM = 63 * 1024  # of the tiles. Four bits a cell cannot hold 65536


def tiles_of(board: Board) -> list[int]:
    return [tile for row in board.rows for tile in row]


def as_bits(tiles: list[int]) -> int:
    bits = sum(tile.bit_length() - 1 << 4 * cell for cell, tile in enumerate(tiles) if tile)
    return bits - (bits >> 63 << 64)  # kernels take signed words


def as_board(bits: int, fours: float = USUAL_FOURS) -> Board:
    tiles = [1 << (bits >> 4 * cell & 15) & ~1 for cell in range(16)]
    return Board(tuple(tuple(tiles[first : first + 4]) for first in range(0, 16, 4)), fours=fours)


def with_large_tiles_halved(tiles: list[int]) -> list[int]:
    """Halve the tiles above the largest missing one (Guei et al., arXiv 2111.11090).

    The board then plays much the same, with tiles that a network knows.
    """
    missing = largest = max(tiles)
    while missing in tiles:
        missing //= 2
    kept = missing if missing >= 2 else largest // 2  # with no gap, the largest alone gives way
    return [tile // 2 if tile > kept else tile for tile in tiles]
