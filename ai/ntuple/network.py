"""An n-tuple network, described as data.

An afterstate is a board that has slid and still awaits its new tile. The network values one by
looking at a few tuples of cells. The tiles on a tuple select one weight from that tuple's table,
and the value is the sum of the selected weights.

Each kind of network is a subclass of `Network` that holds nothing but its description. Numba
compiles the search and the learner once for each kind, with that description built in.
"""

import hashlib
from collections.abc import Iterable, Sequence
from typing import Any, ClassVar, NamedTuple, Self, cast

import numpy as np
from numpy.typing import NDArray

from ai.kernels.bitboard import Moves
from ai.kernels.compiler import inline
from ai.kernels.intrinsics import class_constant, prefetch
from ai.ntuple.features import Features, Tuples, checked_tuples, find_features
from ai.ntuple.file import NetworkFormat, misfit
from ai.ntuple.policy import ILLEGAL, Policy, Values

Weights = NDArray[Any]  # float32 in training, and int16 in play


class Reward(NamedTuple):
    """What a network counts. A move is worth its reward, and `discount` times what follows."""

    per_move: float = 0.0
    per_point: float = 0.0
    discount: float = 1.0
    # Whether a search adds it before the rest or after. That changes only the last bit of a value,
    # but that bit decides between moves that tie, and so how a seeded game goes.
    is_added_first: bool = False


class Storage(NamedTuple):
    """How a network's weights are kept in a file."""

    format: NetworkFormat
    version: int
    unit: float  # weights are stored as whole multiples of this
    rounding: float  # a larger one makes a smaller file, and a weaker player
    most_bytes: int  # the rounding grows until the file is no larger


class ScaledWeights(NamedTuple):
    weights: Weights
    unit: float  # the value of a weight of 1


class Network(ScaledWeights):
    tuples: ClassVar[tuple[Tuples, ...]]
    reward: ClassVar[Reward]
    policy: ClassVar[Policy]  # how a search expects the later moves to be chosen
    training_policy: ClassVar[Policy]  # how the moves that it learns from are chosen
    storage: ClassVar[Storage]
    stages: ClassVar[int] = 1  # the sets of weights in a file, each for a part of the game

    # These follow from the tuples.
    table_sizes: ClassVar[list[int]]
    feature_count: ClassVar[int]

    def __init_subclass__(cls) -> None:
        cls.table_sizes = [group.table_size for group in cls.tuples for _ in group.cells]
        cls.feature_count = sum(len(group.placements) for group in cls.tuples)

    @classmethod
    def with_tuples(cls, groups: Iterable[Sequence[Any]]) -> type[Self]:
        """Return the kind of network that differs from this one only in having these tuples."""
        if (tuples := checked_tuples(groups)) == cls.tuples:
            return cls
        # The kernels on disk are told apart by the name of the class, and find it again by that.
        name = f"{cls.__name__}_{hashlib.sha256(repr(tuples).encode()).hexdigest()[:16]}"
        kind = type(name, (cls,), {"tuples": tuples, "__module__": __name__})
        return cast(type[Self], globals().setdefault(name, kind))

    @classmethod
    def of(cls, weights: Weights) -> Self:
        return cls(weights, cls.storage.unit if weights.dtype == np.int16 else 1.0)


def kind_in(path: object, header: dict[str, Any], usual: type[Network]) -> type[Network]:
    """Return the kind of network in a file: the usual one, with the tuples that it lists."""
    try:
        return usual.with_tuples(header.get("tuples", usual.tuples))
    except (ValueError, TypeError):
        raise misfit(path) from None


# Kernels read a network's description through these.
reward_of = class_constant("reward")
policy_of = class_constant("policy")
training_policy_of = class_constant("training_policy")
feature_count_of = class_constant("feature_count")


@inline
def move_reward(network: Network, points: int) -> float:
    reward: Reward = reward_of(network)
    return reward.per_move + reward.per_point * points


@inline
def weight_sum(network: Network, features: Features, first: int) -> float:
    """Return the sum of the weights whose indexes start at `features[first]`."""
    weights = network.weights
    # Four sums in a fixed order are quicker than one, and the same on every CPU.
    a, b = weights[features[first]], weights[features[first + 1]]
    c, d = weights[features[first + 2]], weights[features[first + 3]]
    for feature in range(4, feature_count_of(network), 4):
        a += weights[features[first + feature]]
        b += weights[features[first + feature + 1]]
        c += weights[features[first + feature + 2]]
        d += weights[features[first + feature + 3]]
    return float((a + b) + (c + d))


@inline
def afterstate_value(network: Network, features: Features, first: int) -> float:
    """Return the network's value of an afterstate. None is worth less than a lost game, 0."""
    return max(network.unit * weight_sum(network, features, first), 0.0)


@inline
def prefetch_weights(network: Network, features: Features, first: int) -> None:
    for feature in range(feature_count_of(network)):
        prefetch(network.weights, features[first + feature])


@inline
def estimate_moves(
    network: Network, board: int, moves: Moves, features: Features, prefetches: bool, values: Values
) -> None:
    """Fill `values` with what the network alone makes of each move.

    Prefetching pays in training, but not in a search, which meets the same weights many times.
    """
    count = feature_count_of(network)
    for move in range(4):
        if moves[move][0] != board:
            find_features(network, moves[move][0], features, move * count)
            if prefetches:
                prefetch_weights(network, features, move * count)
    for move in range(4):
        afterstate, points = moves[move]
        values[move] = ILLEGAL
        if afterstate != board:
            future = reward_of(network).discount * afterstate_value(network, features, move * count)
            values[move] = move_reward(network, points) + future
