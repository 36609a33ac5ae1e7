"""What can be seen or counted on a board. Reasons and lessons are built from these."""

from collections.abc import Callable, Iterator
from itertools import pairwise
from typing import NamedTuple

from game import Board, Direction
from game.block import Cell, Shift
from game.board import DIRECTIONS


def corners(board: Board) -> list[Cell]:
    last = board.size - 1
    return [(last, 0), (last, last), (0, 0), (0, last)]


def corner_of(board: Board) -> Cell | None:
    """The corner that holds the largest tile, if one does."""
    largest = board.max_tile
    return next((cell for cell in corners(board) if board[cell] == largest), None)


def cells_of(board: Board, value: int) -> list[Cell]:
    cells = (divmod(index, board.size) for index in range(board.size**2))
    return [cell for cell in cells if board[cell] == value]


def neighbours(board: Board, cell: Cell) -> list[Cell]:
    row, column = cell
    around = [(row - 1, column), (row + 1, column), (row, column - 1), (row, column + 1)]
    return [each for each in around if min(each) >= 0 and max(each) < board.size]


def touching(board: Board, one: int, other: int) -> list[Cell]:
    """Two cells side by side with these tiles, or none."""
    for cell in cells_of(board, one):
        for beside in neighbours(board, cell):
            if board[beside] == other:
                return [cell, beside]
    return []


class Anchor(NamedTuple):
    """The line along a wall, from the corner, where the large tiles belong."""

    name: str
    cells: list[Cell]

    def tiles(self, board: Board) -> list[int]:
        return [board[cell] for cell in self.cells]

    def is_locked(self, board: Board) -> bool:
        """Full, with no pair to merge, so that no move along it can shift it."""
        tiles = self.tiles(board)
        return all(tiles) and all(one != other for one, other in pairwise(tiles))

    def is_falling(self, board: Board) -> bool:
        return all(one >= other for one, other in pairwise(filter(None, self.tiles(board))))


def anchor_of(board: Board, corner: Cell) -> Anchor:
    """Of the corner's row and column, the one that holds more."""
    (row, column), steps = corner, range(board.size)
    across = Anchor(f"{'bottom' if row else 'top'} row", [(row, abs(column - n)) for n in steps])
    upright = [(abs(row - n), column) for n in steps]
    along = Anchor(f"{'right' if column else 'left'}-hand column", upright)
    return max(across, along, key=lambda anchor: sum(anchor.tiles(board)))


def trapped(board: Board) -> list[Cell]:
    """The tiles whose neighbours are all four times as large, or more."""
    return [
        (row, column)
        for row, line in enumerate(board.rows)
        for column, tile in enumerate(line)
        if tile and all(board[each] >= 4 * tile for each in neighbours(board, (row, column)))
    ]


def merged(shift: Shift[Board]) -> dict[int, list[Cell]]:
    """The tiles that the move merges, each value with the cells of its first pair."""
    pairs: dict[int, list[Cell]] = {}
    for one, other in pairwise(shift.slides()):
        if one.target == other.target:
            pairs.setdefault(one.value, [one.source, other.source])
    return pairs


def sources(shift: Shift[Board], cells: list[Cell]) -> list[Cell]:
    """Where the tiles that end on these cells are before the move."""
    return [slide.source for slide in shift.slides() if slide.target in cells]


def free_cells(board: Board) -> int:
    return sum(row.count(0) for row in board.rows)


def has_no_merge(board: Board) -> bool:
    return not any(board.shift(move).points for move in (Direction.LEFT, Direction.UP))


def next_boards(board: Board) -> list[Board]:
    """After each legal move."""
    return [after for move in DIRECTIONS if (after := board.shift(move).board) != board]


def new_tiles(after: Board) -> Iterator[tuple[Board, float]]:
    """Each board that the new tile can make, with its odds."""
    empty = after.empty_cells()
    for cell in empty:
        yield after.with_value(cell, 2), 0.9 / len(empty)
        yield after.with_value(cell, 4), 0.1 / len(empty)


def odds_of(after: Board, holds: Callable[[Board], bool]) -> float:
    """That the new tile makes this true."""
    return sum(odds for board, odds in new_tiles(after) if holds(board))


def risk(after: Board, tiles: int) -> float:
    """The odds of losing to one of the next few new tiles, with the safest play."""
    if free_cells(after) > tiles or not tiles:
        return 0.0
    total = 0.0
    for board, odds in new_tiles(after):
        least = 1.0
        # The roomiest move is the likeliest to be safe, which ends the search.
        for then in sorted(next_boards(board), key=free_cells, reverse=True):
            least = least and min(least, risk(then, tiles - 1))
        total += odds * least
    return total


def has_way_to_corner(board: Board) -> bool:
    return any(map(corner_of, next_boards(board)))


def is_forced_out(board: Board) -> bool:
    """Whether there are moves, and each leaves the largest tile out of the corners."""
    boards = next_boards(board)
    return bool(boards) and not any(map(corner_of, boards))
