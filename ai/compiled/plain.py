"""The board functions as plain Python. `kernel` has the same ones as machine code."""

import operator
from collections.abc import Iterable
from random import Random

from ai.kernels.board_bits import as_bits, tiles_of
from game import Board, Direction
from game.board import DIRECTIONS

LEFT, RIGHT, UP, DOWN = range(4)
MOVE_LIMIT = 200  # for a playout on any size but 4×4: random games on large boards barely end
NO_LIMIT = 10**9
LARGEST_DIGIT = 15  # in the number of a row
NO_MOVE = "a move is a Direction, or LEFT, RIGHT, UP or DOWN, which are 0 to 3"


def add_tile(board: Board, rng: Random) -> Board:
    """Return the board with a new tile, or as it is if it is full."""
    return board.with_tile(board.new_tile(rng.getrandbits(64))) if board.empty_cells() else board


def outcomes(board: Board) -> list[tuple[Board, float]]:
    """Return each board that the new tile can make, with its probability."""
    return board.outcomes()


def slide(board: Board, move: int | Direction) -> tuple[Board, int]:
    """Return the board after a move, and its points. An illegal move changes nothing."""
    if not (isinstance(move, Direction) or move in range(4)):
        raise ValueError(NO_MOVE)
    shift = board.shift(move if isinstance(move, Direction) else DIRECTIONS[move])
    return shift.board, shift.points


def is_over(board: Board) -> bool:
    return board.is_over


def tile_at(board: Board, row: int, column: int) -> int:
    """Return the tile there, or 0 for an empty cell. A negative place counts from the end."""
    return board[row, column]


def exponent_at(board: Board, row: int, column: int) -> int:
    """Return 1 for a 2, 2 for a 4 and so on, or 0 for an empty cell."""
    return exponent_of(board[row, column])


def row_number(board: Board, row: int) -> int:
    """Return the number whose digits in base 16 are the row's exponents, the left one lowest.

    It is below `16 ** size`, so a tile beyond 32768 counts as that.
    """
    return line_number(board.rows[row])


def column_number(board: Board, column: int) -> int:
    """Return the number that the column would have as a row, with its top at the left."""
    return line_number([row[column] for row in board.rows])


def exponents_in(number: int, size: int = 4) -> list[int]:
    """Return the exponents in the row or the column of this number."""
    return [operator.index(number) >> 4 * place & 15 for place in range(size)]


def key_of(board: Board) -> int:
    """Return a whole number, perhaps negative, that only boards with the same tiles share."""
    tiles = tiles_of(board)
    if board.size == 4 and board.max_tile <= 2**LARGEST_DIGIT:
        return as_bits(tiles)
    return int.from_bytes([board.size, *map(exponent_of, tiles)]) << 64  # beyond all of those


def exponent_of(tile: int) -> int:
    return max(tile.bit_length() - 1, 0)


def line_number(tiles: Iterable[int]) -> int:
    digits = (min(exponent_of(tile), LARGEST_DIGIT) for tile in tiles)
    return sum(digit << 4 * place for place, digit in enumerate(digits))


def size_of(board: Board) -> int:
    """Return the number of rows, which is also that of the columns."""
    return board.size


def count_empty(board: Board) -> int:
    return len(board.empty_cells())


def random_below(rng: Random, limit: int) -> int:
    return (rng.getrandbits(64) >> 32) * operator.index(limit) >> 32


def move_limit(board: Board) -> int:
    """Return after how many moves a playout should stop, since large boards barely end."""
    return NO_LIMIT if board.size == 4 else MOVE_LIMIT
