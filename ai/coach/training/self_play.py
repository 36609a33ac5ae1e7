"""The fallible player's games, which the network learns from."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ai.coach.fallible import ONE, choices, mean_value, move_values, searched_values
from ai.coach.network import EXPONENTS, FEATURES, select
from ai.expert.features import new_features, prefetch
from ai.expert.network import Weights, total
from ai.expert.training.learning import LAMBDA, Errors, nudge
from ai.kernels.bitboard import TILE_SUM, RowTable, largest_exponent, moves, row_sum, with_new_tile
from ai.kernels.compiler import inline, kernel
from ai.kernels.random_boards import below, random_bits, scattered

STRETCH = 256  # moves
TRIES, LATE_TRIES = 3, 10  # of a stretch, so that the late game gets its share of practice
# People's boards are untidier than the player's own. So each stretch is also played once with
# some of its moves at random: this many in a thousand.
NOISE = (20, 20, 50, 50, 100, 200, 400, 1000)
FIRST_GOAL = 11  # as an exponent
SAMPLE_EVERY = 20  # moves


class Learner(NamedTuple):
    """All that one thread needs."""

    table: RowTable
    weights: Weights
    errors: Errors
    boards: NDArray[np.int64]  # after each slide of a stretch
    worths: NDArray[np.float64]  # the mean value of the next move, and that of the move made
    counter: NDArray[np.uint64]  # of the random numbers drawn


@kernel
def episode(learner: Learner) -> tuple[int, int]:
    """Learn from one game. Returns its score up to its first loss, and all the moves made."""
    board, score, moves, unbeaten = with_new_tile(0, random_bits(learner.counter)), 0, 0, True
    moves += play(learner, scattered(learner.counter), NOISE[below(learner.counter, len(NOISE))])[2]
    while board and largest_exponent(board) < EXPONENTS:
        untidy, _, made = play(learner, board, NOISE[below(learner.counter, len(NOISE))])
        moves += made + (play(learner, untidy, NOISE[0])[2] if untidy else 0)
        for _ in range(TRIES if largest_exponent(board) < EXPONENTS - 1 else LATE_TRIES):
            reached, points, made = play(learner, board, 0)
            score, moves = score + unbeaten * points, moves + made
            if reached:
                break
            unbeaten = False
        board = reached
    return score, moves


@kernel
def play(learner: Learner, board: int, noise: int) -> tuple[int, int, int]:
    """Play a stretch from a board that awaits its new tile, and learn from it.

    Returns the board reached (0 if the game was lost), the points gained and the moves made.
    """
    gained = made = 0
    while board and made < STRETCH:
        learner.boards[made] = board
        board, points, mean, value = turn(learner, board, noise)
        learner.worths[made, 0], learner.worths[made, 1] = mean, value
        gained, made = gained + points, made + 1
        if largest_exponent(board) >= EXPONENTS:
            break
    learn_backwards(learner, made)
    return board, gained, made


@kernel
def turn(learner: Learner, board: int, noise: int) -> tuple[int, int, float, float]:
    """Add the new tile and move. Returns the board (0 if lost), the move's points, the mean
    value of the player's choice, and the new board's own value (below 0 after a random move)."""
    board = with_new_tile(board, random_bits(learner.counter))
    options = moves(learner.table, board)
    values = move_values(learner.table, learner.weights, 1.0, board, ONE)
    first, second, slips = choices(board, options, values)
    if first < 0:
        return 0, 0, 0.0, -1.0
    move, is_random = second if below(learner.counter, 10_000) < 10_000 * slips else first, False
    if below(learner.counter, 1000) < noise:
        move, is_random = below(learner.counter, 4), True
        while values[move] < 0:
            move = below(learner.counter, 4)
    after, points = options[move]
    return (
        after,
        points,
        mean_value(board, options, values),
        -1.0 if is_random else values[move] - points,
    )


@inline
def learn_backwards(learner: Learner, made: int) -> None:
    """Expected Sarsa(λ): a slip counts at its odds, and no random move is blamed on a board."""
    weights, errors, features, later = learner.weights, learner.errors, new_features(), 0.0
    for move in range(made - 1, -1, -1):
        target, expected = learner.worths[move, 0], learner.worths[move, 1]
        if expected >= 0 and move < made - 1:
            target += later - expected
        select(weights, learner.boards[move], features, 0)
        for feature in range(FEATURES):
            prefetch(errors, 2 * features[feature])
        error, value = np.float32(target - total(weights, features, 0, FEATURES)), 0.0
        for feature in range(FEATURES):
            value += float(nudge(weights, errors, features[feature], error, FEATURES))
        later = LAMBDA * target + (1 - LAMBDA) * max(value, 0.0)


@kernel
def sample_outcomes(learner: Learner, goal: int, samples: NDArray[np.float64]) -> int:
    """Play a game towards the tile 2^`goal`, and now and then play one move out on the side.

    Fills a row for each with the tile sum, the move's value, and whether the goal followed, and
    returns their count. Half of those moves are the best, and the rest are any, because the
    coach also gives the chance after a poor move.
    """
    table, board, filled = learner.table, with_new_tile(0, random_bits(learner.counter)), 0
    if goal > FIRST_GOAL:
        board = played_to(learner, board, goal - 1)
    noise = NOISE[below(learner.counter, len(NOISE))] // 5 if below(learner.counter, 2) else 0
    while board and largest_exponent(board) < goal and filled < len(samples):
        if below(learner.counter, SAMPLE_EVERY) == 0:
            then = with_new_tile(board, random_bits(learner.counter))
            options, values = moves(table, then), searched_values(table, learner.weights, 1.0, then)
            move = (
                choices(then, options, values)[0]
                if below(learner.counter, 2)
                else below(learner.counter, 4)
            )
            if move >= 0 and values[move] >= 0 and largest_exponent(options[move][0]) < goal:
                samples[filled, 0], samples[filled, 1] = (
                    row_sum(table, then, TILE_SUM),
                    values[move],
                )
                samples[filled, 2] = played_to(learner, options[move][0], goal) != 0
                filled += 1
        board = turn(learner, board, noise)[0]
    return filled


@kernel
def played_to(learner: Learner, board: int, exponent: int) -> int:
    """The board once it holds that tile, or 0 if the game is lost first."""
    while board and largest_exponent(board) < exponent:
        board = turn(learner, board, ONE - 1)[0]
    return board
