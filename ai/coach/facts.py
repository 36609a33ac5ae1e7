"""What can be seen or counted on a board. Reasons and lessons are built from these."""

from collections.abc import Callable, Sequence
from enum import Enum
from itertools import pairwise, product
from typing import NamedTuple

from game import Board, Direction
from game.block import Cell, Shift
from game.words import Phrase

ENOUGH_ROOM = 2  # free cells after a move
SMALL_TILES = 48  # what the tiles in a line may add up to by chance

Move = Shift[Board]


def corners(board: Board) -> list[Cell]:
    last = board.size - 1
    return [(last, 0), (last, last), (0, 0), (0, last)]


def corner_of(board: Board) -> Cell | None:
    """Return the corner that holds the largest tile, if one does."""
    largest = board.max_tile
    return next((cell for cell in corners(board) if board[cell] == largest), None)


def cells_of(board: Board, value: int) -> list[Cell]:
    cells = (divmod(index, board.size) for index in range(board.size**2))
    return [cell for cell in cells if board[cell] == value]


def neighbours(board: Board, cell: Cell) -> list[Cell]:
    row, column = cell
    around = [(row - 1, column), (row + 1, column), (row, column - 1), (row, column + 1)]
    return [each for each in around if min(each) >= 0 and max(each) < board.size]


def tiles_around(board: Board, cell: Cell) -> list[int]:
    return [board[each] for each in neighbours(board, cell)]


def is_firm(line: Sequence[int]) -> bool:
    """Return whether a line is full and has no pair, so that no move along it can shift it."""
    return all(line) and all(one != other for one, other in pairwise(line))


def touching(board: Board, one: int, other: int) -> list[Cell]:
    """Return two cells side by side that hold these tiles, or an empty list."""
    for cell in cells_of(board, one):
        for beside in neighbours(board, cell):
            if board[beside] == other:
                return [cell, beside]
    return []


class AnchorName(Enum):
    """It may fill a gap only as the object of a verb, so that one form serves every sentence."""

    # Translators: this and the other rows and columns fill {line}, always as the object of a verb.
    BOTTOM_ROW = Phrase("the bottom row")
    TOP_ROW = Phrase("the top row")
    LEFT_COLUMN = Phrase("the left-hand column")
    RIGHT_COLUMN = Phrase("the right-hand column")
    # Translators: the second from the bottom.
    SECOND_ROW = Phrase("the second row")

    @property
    def phrase(self) -> Phrase:
        return self.value


class Anchor(NamedTuple):
    """The line along a wall, from the corner, where the large tiles belong."""

    name: AnchorName
    cells: list[Cell]
    third_move: Direction  # along it, away from the corner
    lifting_move: Direction  # the fourth direction, which lifts it off its wall

    @property
    def corner(self) -> Cell:
        return self.cells[0]

    def tiles(self, board: Board) -> list[int]:
        return [board[cell] for cell in self.cells]

    def is_locked(self, board: Board) -> bool:
        return is_firm(self.tiles(board))

    def is_falling(self, board: Board) -> bool:
        return all(one >= other for one, other in pairwise(filter(None, self.tiles(board))))


def lines_from(board: Board, corner: Cell) -> tuple[Anchor, Anchor]:
    """Return the corner's row and its column."""
    (row, column), steps = corner, range(board.size)
    sideways = Direction.LEFT if column else Direction.RIGHT
    upright = Direction.UP if row else Direction.DOWN
    cells = [(row, abs(column - step)) for step in steps]
    name = AnchorName.BOTTOM_ROW if row else AnchorName.TOP_ROW
    across = Anchor(name, cells, sideways, upright)
    cells = [(abs(row - step), column) for step in steps]
    name = AnchorName.RIGHT_COLUMN if column else AnchorName.LEFT_COLUMN
    return across, Anchor(name, cells, upright, sideways)


def anchor_of(board: Board, corner: Cell) -> Anchor:
    """Return the corner's row, or its column if the player has clearly built along that."""
    across, along = lines_from(board, corner)
    in_row, in_column = (sum(line.tiles(board)[1:]) for line in (across, along))
    return along if in_column > 2 * in_row + SMALL_TILES else across


def trapped(board: Board) -> list[Cell]:
    """Return the cells of the tiles whose neighbours are all four times as large, or more."""
    return [
        (row, column)
        for row, line in enumerate(board.rows)
        for column, tile in enumerate(line)
        if tile and min(tiles_around(board, (row, column))) >= 4 * tile
    ]


def merged(shift: Move) -> dict[int, list[Cell]]:
    """Return each value that the move merges, with the cells of its first such pair."""
    pairs: dict[int, list[Cell]] = {}
    for one, other in pairwise(shift.slides()):
        if one.target == other.target:
            pairs.setdefault(one.value, [one.source, other.source])
    return pairs


def merge_targets(shift: Move) -> list[Cell]:
    """Return the cells on which the move's merges end."""
    return [one.target for one, other in pairwise(shift.slides()) if one.target == other.target]


def sources(shift: Move, cells: list[Cell]) -> list[Cell]:
    """Return where the tiles that end on these cells stand before the move."""
    return [slide.source for slide in shift.slides() if slide.target in cells]


def free_cells(board: Board) -> int:
    return sum(row.count(0) for row in board.rows)


def has_room(board: Board) -> bool:
    return free_cells(board) >= ENOUGH_ROOM


def has_no_merge(board: Board) -> bool:
    return not any(board.shift(move).points for move in (Direction.LEFT, Direction.UP))


def next_boards(board: Board) -> list[Board]:
    return [shift.board for shift in board.legal_shifts()]


def odds_of(after: Board, holds: Callable[[Board], bool]) -> float:
    """Return the odds that the board passes this check, once it has its new tile."""
    return sum(odds for board, odds in after.outcomes() if holds(board))


def survival(after: Board, tiles: int) -> float:
    """Return the odds of outliving the next few new tiles, with the safest play."""
    free = free_cells(after)
    # A pair that stands ready to merge is as good as one more free cell.
    if not tiles or free > tiles or (free == tiles and has_pair(after)):
        return 1.0
    total = 0.0
    for cell, (value, odds) in product(after.empty_cells(), after.tile_odds()):
        shifts, safest = after.with_value(cell, value).legal_shifts(), 0.0
        for shift in sorted(shifts, key=lambda shift: not shift.points):  # merges are safest
            if safest < 1:
                safest = max(safest, survival(shift.board, tiles - 1))
        total += odds * safest
    return total / free


def corner_holding(after: Board, tiles: int) -> float:
    """Return the odds of a move that keeps the corner after each of the next few new tiles."""
    if not tiles:
        return 1.0
    total = 0.0
    for tile, odds in after.new_tiles():
        safest = 0.0
        for board in filter(corner_of, next_boards(after.with_tile(tile))):
            if safest < 1 - 1e-9:
                safest = max(safest, corner_holding(board, tiles - 1))
        total += odds * safest
    return total


def has_pair(board: Board) -> bool:
    """Return whether two equal tiles stand side by side."""
    lines = (*board.rows, *zip(*board.rows))
    return any(one == other != 0 for line in lines for one, other in pairwise(line))


def has_way_to_corner(board: Board) -> bool:
    return any(map(corner_of, next_boards(board)))


def is_forced_out(board: Board) -> bool:
    """Return whether there are moves, and each leaves the largest tile out of the corners."""
    boards = next_boards(board)
    return bool(boards) and not any(map(corner_of, boards))
