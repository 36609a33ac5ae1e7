"""A board as the kernels take it: four bits a cell, with tiles that do not fit halved."""

from game import Board

LARGEST_SUM = 63 * 1024  # that training reaches


def view_of(board: Board) -> int:
    tiles = [tile for row in board.rows for tile in row]
    while sum(tiles) > LARGEST_SUM:
        tiles = downgraded(tiles)
    return as_bits(tiles)


def as_bits(tiles: list[int]) -> int:
    bits = sum(tile.bit_length() - 1 << 4 * cell for cell, tile in enumerate(tiles) if tile)
    return bits - (bits >> 63 << 64)  # kernels take signed words


def downgraded(tiles: list[int]) -> list[int]:
    """Halve the tiles above the largest missing one (Guei et al., arXiv 2111.11090)."""
    missing = largest = max(tiles)
    while missing in tiles:
        missing //= 2
    kept = missing if missing >= 2 else largest // 2  # with no gap, the largest alone gives way
    return [tile // 2 if tile > kept else tile for tile in tiles]
