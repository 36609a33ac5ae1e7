"""Temporal coherence learning (Jaśkowski, arXiv 1604.05085): play a game, then learn backwards.

Each weight sets its own pace. It keeps the sum of its errors and the sum of their sizes;
while the errors agree it moves fast, and once they cancel it settles.
"""

import numpy as np
from numpy.typing import NDArray

from ai.expert.features import FEATURES, new_features, prefetch
from ai.expert.network import Network, Weights, feature_count, select, value_of, worth
from ai.kernels.compiler import inline

LAMBDA = 0.5  # how much of a target is the rest of the game, and not the next board's value

Errors = NDArray[np.float32]  # for each weight, its errors' sum and then their sizes' sum
Path = NDArray[np.int64]  # for each move, the board after its slide, and its points


@inline
def learn_backwards(network: Network, errors: Errors, path: Path, target: float) -> None:
    """`target` is what the path's last board turned out to be worth."""
    weights, count, features = network.weights, feature_count(network), new_features()
    for move in range(len(path), -1, -1):
        here, next_up = (move & 1) * FEATURES, (~move & 1) * FEATURES
        if move > 0:  # load the next board's numbers while this one is learned
            select(network, path[move - 1, 0], features, next_up)
            for feature in range(count):
                prefetch(errors, 2 * features[next_up + feature])
        if move < len(path):
            error = np.float32(target - value_of(network, features, here))
            value = np.float32(0)
            for feature in range(count):
                value += nudge(weights, errors, features[here + feature], error, count)
            target = worth(network, path[move, 1], LAMBDA * target + (1 - LAMBDA) * float(value))


@inline
def nudge(
    weights: Weights, errors: Errors, weight: np.uint32, error: np.float32, count: int
) -> np.float32:
    """One of `count` weights that share the error. Returns its new value."""
    signed, sizes = 2 * np.int64(weight), 2 * np.int64(weight) + 1
    tiny = np.float32(1e-6)  # makes the coherence 1 at the first visit
    signed_sum, size_sum = errors[signed], errors[sizes]
    coherence = (abs(signed_sum) + tiny) / (size_sum + tiny)
    moved: np.float32 = weights[weight] + coherence * (error / np.float32(count))
    weights[weight] = moved
    errors[signed], errors[sizes] = signed_sum + error, size_sum + abs(error)
    return moved
