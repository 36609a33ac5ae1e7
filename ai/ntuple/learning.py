"""The learner: it plays some moves, and then learns backwards through them.

It learns by temporal coherence (Jaśkowski, arXiv 1604.05085), in which each weight sets its own
pace. A weight keeps the sum of its errors and the sum of their sizes. While the errors agree it
moves fast, and once they cancel it settles.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ai.kernels.bitboard import RowTable, moves_of
from ai.kernels.chance import Counter, below, random_bits, with_new_tile
from ai.kernels.compiler import inline, kernel
from ai.kernels.intrinsics import new_values, prefetch
from ai.ntuple.features import find_features, new_features
from ai.ntuple.network import (
    Network,
    estimate_moves,
    feature_count_of,
    move_reward,
    prefetch_weights,
    reward_of,
    training_policy_of,
    weight_sum,
)
from ai.ntuple.policy import ILLEGAL, choices

LAMBDA = 0.5  # how much of a target is the rest of the game, and not the next afterstate's value

Errors = NDArray[np.float32]  # for each weight, the sum of its errors and then that of their sizes


class TrainingTurn(NamedTuple):
    afterstate: int  # 0 if the game was lost
    points: int
    target: float  # the mean value of the policy's move, which the afterstate before should have
    future: float  # the part of the move's value that lies beyond it. Below 0 for a random move


class Learner(NamedTuple):
    """All that one thread needs to learn. Threads share the first three."""

    table: RowTable
    network: Network
    errors: Errors
    afterstates: NDArray[np.int64]  # those played since it last learned
    targets: NDArray[np.float64]  # for each of them, the `target` and `future` of the next turn
    counter: Counter
    fours: float  # the chance that a new tile is a 4


@kernel
def play_turn(
    table: RowTable, network: Network, counter: Counter, afterstate: int, fours: float, noise: float
) -> TrainingTurn:
    """Add the new tile, and move by the training policy or, a `noise` share of times, at random."""
    board = with_new_tile(afterstate, random_bits(counter), fours)
    moves, values = moves_of(table, board), new_values()
    estimate_moves(network, board, moves, new_features(network), True, values)
    first, second, slip = choices(training_policy_of(network), board, moves, values)
    if first < 0:
        return TrainingTurn(0, 0, 0.0, -1.0)
    target = (1 - slip) * values[first] + slip * values[second]
    if noise and below(counter, 10_000) < 10_000 * noise:
        move = below(counter, 4)
        while values[move] == ILLEGAL:
            move = below(counter, 4)
        return TrainingTurn(moves[move][0], moves[move][1], target, -1.0)
    move = second if slip and below(counter, 10_000) < 10_000 * slip else first
    afterstate, points = moves[move]
    return TrainingTurn(afterstate, points, target, values[move] - move_reward(network, points))


@inline
def learn_backwards(learner: Learner, moves: int) -> None:
    """Learn from the last `moves` afterstates, by Expected Sarsa(λ).

    A slip counts at its odds, and a random move is never blamed on the afterstate before it.
    """
    network, errors = learner.network, learner.errors
    count, features, later = feature_count_of(network), new_features(network), 0.0
    for move in range(moves, -1, -1):
        here, upcoming = (move & 1) * count, (~move & 1) * count
        if move > 0:  # load the next afterstate's numbers while this one is learned
            find_features(network, learner.afterstates[move - 1], features, upcoming)
            prefetch_weights(network, features, upcoming)
            for feature in range(count):
                prefetch(errors, 2 * features[upcoming + feature])
        if move < moves:
            target, future = learner.targets[move, 0], learner.targets[move, 1]
            if future >= 0 and move < moves - 1:
                target += reward_of(network).discount * later - future
            error, value = np.float32(target - weight_sum(network, features, here)), np.float32(0)
            for feature in range(count):
                value += update_weight(network, errors, features[here + feature], error)
            later = LAMBDA * target + (1 - LAMBDA) * max(float(value), 0.0)


@inline
def update_weight(
    network: Network, errors: Errors, index: np.uint32, error: np.float32
) -> np.float32:
    """Move one weight by its share of the error, and return its new value."""
    signed, sizes = 2 * np.int64(index), 2 * np.int64(index) + 1
    tiny = np.float32(1e-6)  # makes the coherence 1 at the first visit
    signed_sum, size_sum = errors[signed], errors[sizes]
    coherence = (abs(signed_sum) + tiny) / (size_sum + tiny)
    share = error / np.float32(feature_count_of(network))
    weight: np.float32 = network.weights[index] + coherence * share
    network.weights[index] = weight
    errors[signed], errors[sizes] = signed_sum + error, size_sum + abs(error)
    return weight
