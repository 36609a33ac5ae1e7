"""Moving a cursor over the board's cells."""

from game import Direction
from game.block import Cell


def neighbour(cell: Cell, direction: Direction, size: int) -> Cell:
    row, column = cell
    step = 1 if direction.is_backwards else -1
    return ((row + step) % size, column) if direction.is_vertical else (row, (column + step) % size)


def nearest(cells: list[Cell], cursor: Cell, direction: Direction, size: int) -> Cell:
    """Of these, the closest in the next row or column that way that has any."""
    axis, step = 0 if direction.is_vertical else 1, 1 if direction.is_backwards else -1

    def distance(cell: Cell) -> tuple[int, int]:
        lines = (cell[axis] - cursor[axis]) * step % size or size
        return lines, abs(cell[1 - axis] - cursor[1 - axis])

    return min(cells, key=distance)
