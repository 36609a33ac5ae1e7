"""The late game, where the fallible player goes by the expert's network.

The coach's own network has seen too little of boards with an 8192 to play or judge them well.
"""

import json
from functools import cache
from pathlib import Path

from ai.coach.chances import LATE_GOALS, ChanceCurve
from ai.coach.network import FALLIBLE_PLAYER
from ai.expert.network import ExpertNetwork
from ai.expert.player import SHIPPED_WEIGHTS
from ai.expert.search import NETWORKS, scale_at
from ai.ntuple.network import Network
from ai.ntuple.weights import load_network, open_weights

LATE_CURVES = Path(__file__).with_name("late_curves.json")
CURVES_VERSION = 1


class LateNetwork(ExpertNetwork):
    policy = training_policy = FALLIBLE_PLAYER


def late_network() -> Network:
    return LateNetwork(*load_network(open_weights(SHIPPED_WEIGHTS, NETWORKS), 0))


def points_per_value(tile_sum: int) -> float:
    """Return what turns this network's values, which count moves, into further points."""
    return float(scale_at(open_weights(SHIPPED_WEIGHTS, NETWORKS), tile_sum))


@cache
def late_curves() -> dict[int, ChanceCurve]:
    curves = json.loads(LATE_CURVES.read_bytes())["curves"]
    return {goal: ChanceCurve(goal, knots) for goal, knots in zip(LATE_GOALS, curves)}
