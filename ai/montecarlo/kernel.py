"""The fast twin of `plain_playout`: a kernel that plays 64 random games at once.

A cell of the board is a vector that holds each game's exponent there (3 for an 8, 0 for
empty). Every rule is a few compares and selects on whole vectors, with no branch.
"""

from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from ai.compiled.plain import MOVE_LIMIT
from ai.kernels.chance import mix
from ai.kernels.compiler import inline, kernel
from ai.kernels.intrinsics import lowest_bit
from ai.kernels.lanes import (
    LANES,
    Lanes,
    Square,
    as_lanes,
    as_words,
    copied,
    every_lane,
    lane_bits,
    lane_mask,
    least,
    new_square,
    scale,
    where,
)
from game import Board
from game.block import Line

STEPS_BETWEEN_CHECKS = 12
NEW_FOURS, MOVES_LEFT, HAS_MOVED, EMPTY_CELLS = (0, 0), (0, 1), (1, 0), (1, 1)  # in `counters`
CERTAIN = 2**15  # a chance of 1, as `scale` takes it
MANY_FOURS = 128  # a lane's count of its 4s has only a byte
NOWHERE = 128  # a place for no new tile
# This is what building each tile from 2s scores. It spares us a running score.
WORTHS = np.array([max(exponent - 1, 0) << exponent for exponent in range(48)])

Exponents = NDArray[np.uint8]
NO_TRACES: Exponents = np.zeros((0,) * 5, np.uint8)


def play_at_random(
    starts: list[Board], count: int, seed: int, traces: Exponents = NO_TRACES
) -> NDArray[np.float64]:
    """Return the points of `count` random games from each afterstate, with a row for each.

    If `traces` has room, it gets the boards of the first games, by start, game and move. Each of
    those boards is turned some way.
    """
    size, fours = starts[0].size, starts[0].fours
    cells = bytearray().join([row_exponents(row) for start in starts for row in start.rows])
    exponents: Exponents = np.ndarray((len(starts), size, size), np.uint8, cells)
    points, numbers = np.empty((len(starts), count)), np.empty(LANES, np.int64)
    room = points.ravel(), numbers, traces
    play_in_lanes((0,) * size, exponents, fours, count, np.uint64(seed), *room)
    return points


@lru_cache(maxsize=1 << 14)  # games meet the same few rows again and again
def row_exponents(row: Line) -> bytes:
    return bytes(tile and tile.bit_length() - 1 for tile in row)


@kernel
def play_in_lanes(
    side: tuple[int, ...],  # as long as the board is wide, so that each size is compiled by itself
    starts: Exponents,
    fours: float,
    count: int,
    seed: np.uint64,
    points: NDArray[np.float64],
    numbers: NDArray[np.int64],  # of the game in each lane
    traces: Exponents,
) -> None:
    board, counters, generators = new_square(side), new_square((0, 0)), new_square((0, 0))
    for exponent in starts.flat:
        seed = mix(seed ^ np.uint64(exponent))
    seed_generators(generators, seed)
    one = every_lane(min(count, 1))  # LLVM would turn a constant 1 into slower masks
    share_of_fours = round(CERTAIN * fours)
    steps = 1 if len(traces) else STEPS_BETWEEN_CHECKS
    begun = playing = 0

    # Every game that starts is finished: keeping the first to end would favour short ones.
    while playing or begun < count * len(starts):
        while ~playing and begun < count * len(starts):
            start, fresh = begun // count, 0
            worth = worth_of(starts[start])
            while ~playing and begun < count * (start + 1):
                lane = lowest_bit(~playing)
                playing, fresh = playing | 1 << lane, fresh | 1 << lane
                numbers[lane], points[begun] = begun, -worth
                begun += 1
            begin(board, counters, lane_mask(fresh), starts[start])
        for _ in range(STEPS_BETWEEN_CHECKS // steps):
            for _ in range(steps):
                step(board, counters, generators, share_of_fours, one)
            if len(traces):
                trace(board, playing, numbers, count, traces)
        take_off_many_fours(counters, playing, numbers, points)
        ended = playing & lane_bits(is_over(board, counters))
        playing ^= ended
        while ended:
            lane = lowest_bit(ended)
            ended ^= 1 << lane
            points[numbers[lane]] += worth_in(board, lane) - 4 * counters[(*NEW_FOURS, lane)]


@inline
def take_off_many_fours(
    counters: Square, playing: int, numbers: NDArray[np.int64], points: NDArray[np.float64]
) -> None:
    """Keep the counts of new 4s from overflowing. No merge made those, so they scored nothing."""
    lanes = playing & lane_bits(counters[NEW_FOURS])  # whose top bit is set
    counters[NEW_FOURS] &= MANY_FOURS - 1
    while lanes:
        lane = lowest_bit(lanes)
        lanes ^= 1 << lane
        points[numbers[lane]] -= 4 * MANY_FOURS


@inline
def step(
    board: Square, counters: Square, generators: Square, share_of_fours: int, one: Lanes
) -> None:
    """Add a tile where the last try moved, then try a random direction in every lane."""
    moved = counters[HAS_MOVED]
    place, four = draw_tile(generators, counters[EMPTY_CELLS], share_of_fours)
    add_tile(board, where(moved, place, NOWHERE), one - four, one)
    counters[NEW_FOURS] -= four & moved
    # Random play looks the same from every side, so we turn the board and never turn it back.
    # The top two bits say how. Where they would repeat a try that failed, the next two do.
    coins = random_bytes(generators)
    coins = where((coins < 64) & (moved == 0), coins << 2, coins)
    orient(board, transpose=coins, mirror=coins << 1)
    may_move = every_lane(-1) if len(board) == 4 else counters[MOVES_LEFT] != 0
    counters[HAS_MOVED], merges = slide_left(board, may_move, one)
    counters[EMPTY_CELLS] += merges + moved  # a mask is -1
    if len(board) != 4:
        counters[MOVES_LEFT] += counters[HAS_MOVED]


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
def slide_left(board: Square, may_move: Lanes, one: Lanes) -> tuple[Lanes, Lanes]:
    """Return the lanes that moved, and their merges. The others may close gaps, but no more."""
    size, before = len(board), copied(board)
    changed = merges = every_lane(0)
    for row in range(size):
        for column in range(size - 2, -1, -1):
            pull_left(board, row, column, board[row, column] == 0)
        for column in range(size - 1):
            tile = board[row, column]
            is_pair = (tile == board[row, column + 1]) & may_move
            gain = where(is_pair, least(tile, one), 0)  # two empty cells make no tile
            board[row, column] = tile + gain
            merges += gain
            changed |= board[row, column] ^ before[row, column]
            pull_left(board, row, column + 1, is_pair)
    return (changed != 0) & may_move, merges


@inline
def pull_left(board: Square, row: int, first: int, mask: Lanes) -> None:
    """Drop the cell `first`, and move the rest of its row up."""
    last = len(board) - 1
    for column in range(last):
        if column >= first:
            board[row, column] = where(mask, board[row, column + 1], board[row, column])
    board[row, last] = where(mask, 0, board[row, last])


@inline
def add_tile(board: Square, place: Lanes, exponent: Lanes, one: Lanes) -> None:
    """Put a tile on the empty cell that has `place` empty cells before it."""
    passed = every_lane(0)
    for row in range(len(board)):
        for column in range(len(board)):
            tile = board[row, column]
            board[row, column] |= (passed == place) & (tile == 0) & exponent
            passed += one - least(tile, one)


@inline
def is_over(board: Square, counters: Square) -> Lanes:
    alive = counters[EMPTY_CELLS]
    for line in range(len(board)):
        for place in range(len(board) - 1):
            alive |= board[line, place] == board[line, place + 1]
            alive |= board[place, line] == board[place + 1, line]
    return (alive == 0) | (counters[MOVES_LEFT] == 0)


@inline
def begin(board: Square, counters: Square, lanes: Lanes, start: Exponents) -> None:
    """Start a game in these lanes. On any size but 4×4, it will be cut after MOVE_LIMIT moves."""
    empty_cells = 0
    for row in range(len(board)):
        for column in range(len(board)):
            board[row, column] = where(lanes, start[row, column], board[row, column])
            empty_cells += start[row, column] == 0
    counters[EMPTY_CELLS] = where(lanes, empty_cells, counters[EMPTY_CELLS])
    counters[NEW_FOURS] = where(lanes, 0, counters[NEW_FOURS])
    counters[MOVES_LEFT] = where(lanes, MOVE_LIMIT, counters[MOVES_LEFT])
    counters[HAS_MOVED] |= lanes


@inline
def worth_in(board: Square, lane: int) -> int:
    points = 0
    for row in range(len(board)):
        for column in range(len(board)):
            points += WORTHS[board[row, column, lane]]
    return points


@inline
def worth_of(start: Exponents) -> int:
    points = 0
    for exponent in start.flat:
        points += WORTHS[exponent]
    return points


@inline
def trace(
    board: Square, lanes: int, numbers: NDArray[np.int64], count: int, traces: Exponents
) -> None:
    """Keep each traced game's board, at the first place that is still blank."""
    while lanes:
        lane = lowest_bit(lanes)
        lanes ^= 1 << lane
        start, game = divmod(numbers[lane], count)
        if game < traces.shape[1]:
            boards, place = traces[start, game], 0
            while place < len(boards) - 1 and boards[place].sum():
                place += 1
            for row, column in np.ndindex(boards.shape[1:]):
                boards[place, row, column] = board[row, column, lane]


@inline
def draw_tile(state: Square, empty_cells: Lanes, share_of_fours: int) -> tuple[Lanes, Lanes]:
    """Return, for each lane, which of its empty cells gets the tile, and whether that is a 4."""
    first, second = random_bytes(state), random_bytes(state)
    drawn: tuple[Lanes, Lanes] = scale(first, second, empty_cells, share_of_fours)
    return drawn


@inline
def random_bytes(state: Square) -> Lanes:
    """Return 64 random bytes, from eight xorshift128+ generators (Vigna) side by side."""
    older, newer = as_words(state[0, 0]), as_words(state[0, 1])
    older ^= older << 23
    older ^= newer ^ older >> 18 ^ newer >> 5
    state[0, 0], state[0, 1] = as_lanes(newer), as_lanes(older)
    return as_lanes(older + newer)


@inline
def seed_generators(state: Square, seed: np.uint64) -> None:
    for lane in range(LANES):
        seed += np.uint64(1)
        bits = mix(seed)
        state[0, 0, lane], state[0, 1, lane] = np.uint8(bits), np.uint8(bits >> np.uint64(8))
