"""The coach's network. It values an afterstate by the points that a fallible player makes from it.

That player is good at the corner method, but sometimes slips. A judge that never slips sees no
danger until the last moves of a game, and this one does.
"""

import os
from functools import lru_cache

import numpy as np

from ai.coach.chances import GOALS, KNOTS, ChanceCurve
from ai.kernels.board_bits import as_bits
from ai.ntuple.features import FOUR_CELLS, SIX_CELLS, Tuples
from ai.ntuple.file import COACH, misfit
from ai.ntuple.network import Network, Reward, Storage
from ai.ntuple.policy import Policy
from ai.ntuple.search import Search, SearchLimits, move_values
from ai.ntuple.weights import WeightsFile, load_network, open_weights

LARGEST = 13  # the exponent of 8192. A 16384 that has just been made counts as one
LIMITS = SearchLimits(depth_of_four=2)  # a 4 is rare, so it is followed one move less far than a 2
SLOTS = 256
ROOMY_FROM = 9  # empty cells. With fewer, the search looks one move further

FALLIBLE_PLAYER = Policy(
    off_corner_share=0.8,
    corner_from=4,  # the exponent of 16
    # It slips less as its tiles grow. Otherwise it would hardly ever make a goal past 4096, and
    # every chance there would be near 0.
    slips=(*[0.15] * 11, 0.05, 0.015, 0.002, 0.0, 0.0),
    slips_off_corner=0.4,
)


# The tuples that `mc2048 train` gives a new coach. Change them freely: a file lists its own.
TUPLES = (
    Tuples(SIX_CELLS, largest=LARGEST),
    # Small tuples give a fair guess on untidy boards, which the large ones have seldom seen.
    Tuples(FOUR_CELLS, largest=LARGEST),
)


class CoachNetwork(Network):
    # Those of a file that lists none, such as the weights that we ship. They never change.
    tuples = (
        Tuples(
            ((0, 1, 2, 3, 4, 5), (4, 5, 6, 7, 8, 9), (0, 1, 2, 4, 5, 6), (4, 5, 6, 8, 9, 10)),
            largest=13,
        ),
        Tuples(((0, 1, 2, 3), (4, 5, 6, 7), (0, 1, 4, 5), (1, 2, 5, 6)), largest=13),
    )
    reward = Reward(per_point=1.0, is_added_first=True)
    policy = training_policy = FALLIBLE_PLAYER
    storage = Storage(COACH, version=1, unit=2.0, rounding=10_000, most_bytes=9_500_000)


def load(path: str | os.PathLike[str]) -> tuple[Network, dict[int, ChanceCurve]]:
    """Return the network in a coach's file, and each goal's curve from values to chances."""
    file = open_weights(path, (CoachNetwork,))
    return load_network(file, 0), curves_of(file)


@lru_cache(maxsize=8)
def curves_of(file: WeightsFile) -> dict[int, ChanceCurve]:
    try:
        knots = np.array(file.header["curves"], float).reshape(len(GOALS), KNOTS, 3).tolist()
    except (ValueError, LookupError, TypeError):
        raise misfit(file.path) from None
    return {goal: ChanceCurve(goal, each) for goal, each in zip(GOALS, knots)}


def searched_values(network: Network, tiles: list[int], fours: float) -> tuple[float, ...]:
    """Return the network's value of left, right, up and down."""
    depth = 2 if tiles.count(0) >= ROOMY_FROM else 3
    return move_values(Search.new(network, LIMITS, SLOTS, fours), as_bits(tiles), depth)
