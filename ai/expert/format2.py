"""The expert's network in files of format 2. It counts points, in two stages of the game."""

from ai.expert.network import ExpertNetwork
from ai.kernels.board_bits import with_large_tiles_halved
from ai.ntuple.features import Tuples
from ai.ntuple.network import Network, Reward

EARLY, LATE = range(2)
GOALS = (16384, 32768)
# Training looks this far past each goal, in the sum of the tiles. Stopping at the merge itself
# would teach a stage to put it off.
OVERRUN = 256
# Past this sum, the late stage plays better than the early one does on a halved board.
HANDOVER = 16384 + 8192 + 4096 + 1024 + OVERRUN


class Format2Network(Network):
    # These are Matsuzaki's tuples, as in arXiv 2111.11090.
    tuples = (
        Tuples(((0, 1, 2, 4, 5, 6), (4, 5, 6, 7, 8, 9), (0, 1, 2, 3, 4, 5), (2, 3, 4, 5, 6, 9))),
        Tuples(((0, 1, 2, 5, 9, 10), (3, 4, 5, 6, 7, 8), (1, 3, 4, 5, 6, 7), (0, 1, 4, 8, 9, 10))),
    )
    reward = Reward(per_point=1.0)
    policy, training_policy = ExpertNetwork.policy, ExpertNetwork.training_policy
    storage = ExpertNetwork.storage._replace(version=2)
    stages = 2


def view_of(tiles: list[int]) -> tuple[int, list[int]]:
    """Return the stage that plays this board, and the tiles as that stage knows them."""
    slack = OVERRUN // 2  # the rest is left for looking ahead
    while True:
        if max(tiles) < GOALS[EARLY] and sum(tiles) < GOALS[EARLY] + slack:
            return EARLY, tiles
        if max(tiles) == GOALS[EARLY] and HANDOVER <= sum(tiles) < GOALS[LATE] + slack:
            return LATE, tiles
        tiles = with_large_tiles_halved(tiles)
