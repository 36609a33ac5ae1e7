"""The games that the networks learn from.

A game is played in stretches, each of which adds 1024 to the sum of the tiles. Games are lost
where large tiles crowd the board, so those stretches are practised several times.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ai.expert.features import new_features
from ai.expert.network import Network, Weights, best_move
from ai.expert.staged.stages import AFTERWARDS, EARLY, GOALS, LATE, OVERRUN
from ai.expert.training.learning import Errors, Path, learn_backwards
from ai.kernels.bitboard import TILE_SUM, RowTable, row_sum, row_table, with_new_tile
from ai.kernels.bits import count_bits
from ai.kernels.compiler import inline, kernel
from ai.kernels.random_boards import Counter, random_bits, scattered

STRETCH = 1024
MOST_MOVES = (STRETCH + OVERRUN) // 2 + 1  # in one stretch, since each move adds 2 or more
TRIES_BY_LARGE_TILES = (1, 1, 1, 2, 3, 4)
SPARE_TRIES = 2  # for a stretch that no try has survived
EARLIEST_LATE = 16384 + 8192 + 2048 + 1024
LATE_GAMES, LATE_MOVES = 12, 6000  # an episode starts no more of them after either
GUIDED_EPISODES = 25_000  # are steered towards a corner
SCATTER_EVERY = 8  # stretches. The network's own play is tidy, so it also learns to tidy up.


class Learner(NamedTuple):
    """All that one thread needs for an episode."""

    table: RowTable
    weights: Weights
    errors: Errors
    path: Path
    counter: NDArray[np.uint64]  # of the random numbers drawn
    guided: bool


def staged_episode(
    weights: Weights, errors: Errors, counter: Counter, number: int
) -> tuple[int, int]:
    path = np.zeros((MOST_MOVES, 2), np.int64)
    return episode(Learner(row_table(), weights, errors, path, counter, number < GUIDED_EPISODES))


@kernel
def episode(learner: Learner) -> tuple[int, int]:
    """Learn from a fresh game. Returns its score up to its first loss, and all the moves made."""
    board, last = with_new_tile(0, random_bits(learner.counter)), GOALS[EARLY] // STRETCH - 1
    score, moves, unbeaten = 0, 0, True
    for stretch in range(last + 1):
        if stretch % SCATTER_EVERY == 0:
            untidy = scattered(learner.counter)
            moves += play(
                learner, EARLY, untidy, row_sum(learner.table, untidy, TILE_SUM) + OVERRUN
            )[2]
        if stretch == last:
            moves += late_games(learner, board)
        board, at_once, points, made = practise(learner, EARLY, board, stretch)
        score, moves, unbeaten = score + unbeaten * points, moves + made, unbeaten and at_once
        if not board:
            break
    return score, moves


@inline
def late_games(learner: Learner, early: int) -> int:
    """Start them from a board with 8192, 4096, 2048 and 1024. Returns the moves made.

    Doubling the first three gives the handover. Two start a little before it, and four after.
    """
    moves = 0
    for game in range(LATE_GAMES):
        board = doubled(early, 4096 >> game % 3)
        first = row_sum(learner.table, board, TILE_SUM) // STRETCH
        if first < EARLIEST_LATE // STRETCH or moves > LATE_MOVES:
            break
        for stretch in range(first, GOALS[LATE] // STRETCH):
            if board:
                board, _, _, made = practise(learner, LATE, board, stretch)
                moves += made
    return moves


@kernel
def practise(learner: Learner, stage: int, board: int, stretch: int) -> tuple[int, bool, int, int]:
    """The first board to survive (or 0), whether the first try did, its points, and all moves."""
    until = (stretch + 1) * STRETCH + OVERRUN
    tries = TRIES_BY_LARGE_TILES[count_bits(stretch)]  # each bit of the sum is a tile
    survivor, points, moves = play(learner, stage, board, until)
    at_once = survivor != 0
    for tried in range(1, tries + SPARE_TRIES):
        if tried < tries or not survivor:
            reached, _, made = play(learner, stage, board, until)
            survivor, moves = survivor or reached, moves + made
    return survivor, at_once, points, moves


@kernel
def play(learner: Learner, stage: int, board: int, until: int) -> tuple[int, int, int]:
    """Play on from a board that awaits its new tile until the tiles add up to `until`, and learn.

    Returns the board reached (0 if the game was lost), the points gained and the moves made.
    """
    table, path, guided = learner.table, learner.path, learner.guided
    network, errors = Network(learner.weights[stage], True), learner.errors[stage]
    features, gained, points, end = new_features(), 0, 0, 0
    while True:
        path[end, 0], path[end, 1] = board, points
        end += 1
        board = with_new_tile(board, random_bits(learner.counter))
        board, points, value = best_move(table, network, board, features, guided)
        gained += points
        if board == 0 or row_sum(table, board, TILE_SUM) >= until:
            break
    if board == 0:
        value = 0.0
    elif until > GOALS[stage]:
        value = AFTERWARDS
    learn_backwards(network, errors, path[:end], value)
    return board, gained, end


@inline
def doubled(board: int, smallest: int) -> int:
    """With each tile from `smallest` up twice as large."""
    for bit in range(0, 64, 4):
        board += (1 << (board >> bit & 15) >= smallest) << bit
    return board
