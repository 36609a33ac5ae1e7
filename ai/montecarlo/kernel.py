"""The vector kernel: 64 random games at once.

A cell of the board is a vector that holds each game's exponent there (3 for an 8, 0 for
empty). Every rule is a few compares and selects on whole vectors, with no branch.
"""

import numpy as np
from numpy.typing import NDArray

from ai.kernels.bits import lowest_bit, mix, new_tile
from ai.kernels.compiler import inline, kernel
from ai.kernels.lanes import Lanes, Square, every_lane, lane_bits, new_square, where
from ai.kernels.random_lanes import below, random_bytes, seed_generators
from game import Board

STEPS_BETWEEN_CHECKS = 8  # an argument: unrolled, the loop would overflow the instruction cache
FOURS, MOVES_LEFT, START = (0, 0), (0, 1), (1, 0)  # what `counters` holds for each lane


def play_out(
    starts: list[Board], count: int, seed: int, move_limit: int
) -> list[tuple[float, float]]:
    """Play `count` random games from each board, which is waiting for its new tile.

    Returns the sum of the points, and of their squares, for each board. A game on any size
    but 4×4 is cut after `move_limit` moves (255 at most).
    """
    tiles = np.array([board.rows for board in starts], np.int64)
    sums = np.zeros((len(starts), 2))
    side = (0,) * starts[0].size
    _play_out(side, tiles, count, np.uint64(seed), move_limit, STEPS_BETWEEN_CHECKS, sums)
    return [(total, squares) for total, squares in sums.tolist()]


@kernel
def _play_out(
    side: tuple[int, ...],
    tiles: NDArray[np.int64],
    count: int,
    seed: np.uint64,
    move_limit: int,
    steps_between_checks: int,
    sums: NDArray[np.float64],
) -> None:
    board, counters, generators = new_square(side), new_square((0, 0)), new_square((0, 0))
    starts = new_square(side)  # one start in each of the first lanes
    for start, row, column in np.ndindex(tiles.shape):
        tile = tiles[start, row, column]
        starts[row, column, start] = lowest_bit(tile) if tile else 0
        seed = mix(seed ^ np.uint64(tile))
    seed = seed_generators(generators, seed)

    # Every game that starts is finished: keeping the first to end would favour short ones.
    waiting, next_start = count * len(tiles), 0
    playing, free = 0, -1
    while True:
        while free and waiting:
            lane = lowest_bit(free)
            seed += np.uint64(1)
            begin(board, counters, lane, starts, next_start, mix(seed))
            counters[(*MOVES_LEFT, lane)] = move_limit
            free ^= 1 << lane
            playing |= 1 << lane
            waiting -= 1
            next_start = next_start + 1 if next_start + 1 < len(tiles) else 0
        if not playing:
            break
        for _ in range(steps_between_checks):
            step(board, counters, generators)
        ended = free = playing & lane_bits(is_over(board) | (counters[MOVES_LEFT] == 0))
        playing ^= ended
        while ended:
            lane = lowest_bit(ended)
            ended ^= 1 << lane
            start = int(np.int64(counters[(*START, lane)]))
            points = worth(board, lane) - worth(starts, start) - 4 * counters[(*FOURS, lane)]
            sums[start, 0] += points
            sums[start, 1] += float(points) * points


@inline
def step(board: Square, counters: Square, generators: Square) -> None:
    """Try a random direction in every lane. A lane where it is illegal just tries again."""
    # Random play looks the same from every side, so we turn the board and never turn it back.
    coins = random_bytes(generators)
    orient(board, transpose=(coins & 128) != 0, mirror=(coins & 64) != 0)
    may_move = every_lane(-1) if len(board) == 4 else counters[MOVES_LEFT] != 0
    moved = slide_left(board, may_move)
    if len(board) != 4:
        counters[MOVES_LEFT] += moved
    four = moved & (below(generators, every_lane(10)) == 0)
    counters[FOURS] -= four
    add_tile(board, (moved & 1) - four, generators)


@inline
def orient(board: Square, transpose: Lanes, mirror: Lanes) -> None:
    size = len(board)
    for row in range(size):
        for column in range(size):
            if column < row:
                swap(board, (row, column), (column, row), transpose)
    for row in range(size):
        for column in range(size // 2):
            swap(board, (row, column), (row, size - 1 - column), mirror)


@inline
def swap(board: Square, here: tuple[int, int], there: tuple[int, int], mask: Lanes) -> None:
    first, second = board[here], board[there]
    board[here], board[there] = where(mask, second, first), where(mask, first, second)


@inline
def slide_left(board: Square, may_move: Lanes) -> Lanes:
    """Returns the lanes that moved. The others may close gaps, but gain no points."""
    size = len(board)
    changed = every_lane(0)
    for row in range(size):
        for column in range(size - 2, -1, -1):
            gap = board[row, column] == 0
            changed |= gap & board[row, column + 1]
            pull_left(board, row, column, gap)
        for column in range(size - 1):
            tile = board[row, column]
            merge = (tile == board[row, column + 1]) & (tile != 0) & may_move
            changed |= merge
            board[row, column] = tile - merge  # a mask is -1, so this doubles the tile
            pull_left(board, row, column + 1, merge)
    return (changed != 0) & may_move


@inline
def pull_left(board: Square, row: int, first: int, mask: Lanes) -> None:
    """Drop the cell `first`, and move the rest of its row up."""
    last = len(board) - 1
    for column in range(last):
        if column >= first:
            board[row, column] = where(mask, board[row, column + 1], board[row, column])
    board[row, last] = where(mask, 0, board[row, last])


@inline
def add_tile(board: Square, exponent: Lanes, generators: Square) -> None:
    size = len(board)
    empty_cells = every_lane(0)
    for row in range(size):
        for column in range(size):
            empty_cells -= board[row, column] == 0
    countdown = below(generators, empty_cells)
    for row in range(size):
        for column in range(size):
            empty = board[row, column] == 0
            board[row, column] |= empty & (countdown == 0) & exponent
            countdown += empty


@inline
def is_over(board: Square) -> Lanes:
    size = len(board)
    alive = every_lane(0)
    for line in range(size):
        for place in range(size):
            alive |= board[line, place] == 0
        for place in range(size - 1):
            alive |= board[line, place] == board[line, place + 1]
            alive |= board[place, line] == board[place + 1, line]
    return alive == 0


@inline
def begin(
    board: Square, counters: Square, lane: int, starts: Square, start: int, chance: np.uint64
) -> None:
    """Put a start and its new tile into one lane."""
    size = len(board)
    empty = 0  # a bit for each empty cell
    for row in range(size):
        for column in range(size):
            exponent = starts[row, column, start]
            board[row, column, lane] = exponent
            empty |= (exponent == 0) << (row * size + column)
    cell, new = new_tile(empty, chance)
    board[cell // size, cell % size, lane] = new
    counters[(*FOURS, lane)] = new - 1
    counters[(*START, lane)] = start


@inline
def worth(board: Square, lane: int) -> int:
    """What building this board from 2s would have scored. It spares us a running score."""
    points = 0
    for row in range(len(board)):
        for column in range(len(board)):
            exponent = int(np.int64(board[row, column, lane]))
            points += max(exponent - 1, 0) << exponent
    return points
