"""Moving a cursor over the board's cells."""

from game import Direction
from game.block import Cell


def neighbour(cell: Cell, direction: Direction, size: int) -> Cell:
    row, column = cell
    step = 1 if direction.is_backwards else -1
    return ((row + step) % size, column) if direction.is_vertical else (row, (column + step) % size)
