"""The board functions as plain Python. `kernel` has the same ones as machine code."""

import operator
from random import Random

from game import Board
from game.board import DIRECTIONS

LEFT, RIGHT, UP, DOWN = range(4)
MOVE_LIMIT = 200  # for a playout on any size but 4×4: random games on large boards barely end
NO_LIMIT = 10**9


def add_tile(board: Board, rng: Random) -> Board:
    """Return the board with a new tile, or as it is if it is full."""
    return board.with_tile(board.new_tile(rng.getrandbits(64))) if board.empty_cells() else board


def outcomes(board: Board) -> list[tuple[Board, float]]:
    """Return each board that the new tile can make, with its probability."""
    return board.outcomes()


def slide(board: Board, move: int) -> tuple[Board, int]:
    """Return the board after a move, and its points. An illegal move changes nothing."""
    if not LEFT <= move <= DOWN:
        raise ValueError("a move is LEFT, RIGHT, UP or DOWN, which are 0 to 3")
    shift = board.shift(DIRECTIONS[move])
    return shift.board, shift.points


def is_over(board: Board) -> bool:
    return board.is_over


def tile_at(board: Board, row: int, column: int) -> int:
    """Return the tile there, or 0 for an empty cell. A negative place counts from the end."""
    return board[row, column]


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
