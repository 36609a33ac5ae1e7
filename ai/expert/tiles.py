"""A board as the kernels take it: four bits a cell, with tiles that do not fit halved."""

from ai.kernels.games import LARGEST_SUM, as_bits
from game import Board


def view_of(board: Board) -> int:
    tiles = [tile for row in board.rows for tile in row]
    while sum(tiles) > LARGEST_SUM:
        tiles = downgraded(tiles)
    return as_bits(tiles)


def downgraded(tiles: list[int]) -> list[int]:
    """Halve the tiles above the largest missing one (Guei et al., arXiv 2111.11090)."""
    missing = largest = max(tiles)
    while missing in tiles:
        missing //= 2
    kept = missing if missing >= 2 else largest // 2  # with no gap, the largest alone gives way
    return [tile // 2 if tile > kept else tile for tile in tiles]
