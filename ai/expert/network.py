"""The expert's network. It values an afterstate by the moves that the game will still last.

Later moves count for less, so the value needs no knowledge of the far future. It is learned even
in a part of the game that no game has yet got through, where points would teach nothing.
"""

from ai.expert.format3 import UNLISTED_TUPLES
from ai.kernels.board_bits import LARGEST_SUM, with_large_tiles_halved
from ai.ntuple.features import FOUR_CELLS, SIX_CELLS, Tuples
from ai.ntuple.file import WEIGHTS
from ai.ntuple.network import Network, Reward, Storage
from ai.ntuple.policy import Policy

LARGE = 7  # the exponent of 128
# Left alone, a network keeps its largest tile on an edge. From 32 to 1024 it is steered.
STEERED_FROM, STEERED_BELOW = 5, 11

# The tuples that `mc2048 train` gives a new network. Change them freely: a file lists its own, and
# is always played with those.
TUPLES = (
    # With the large tiles renumbered 128, 256, 512 and so on, what is learned beside four of them
    # holds beside any four.
    Tuples(SIX_CELLS, ranked_from=LARGE),
    # Only the real tiles tell how far a merge will run on.
    Tuples(((0, 1, 2, 3, 4, 5), (0, 1, 2, 4, 5, 6))),
    # With all large tiles alike, a table has room for eight cells of small ones.
    Tuples(((0, 1, 2, 3, 4, 5, 6, 7), (0, 1, 2, 4, 5, 6, 8, 9)), largest=LARGE),
    # Small tuples learn quickly, and give a fair guess where the others have none.
    Tuples(FOUR_CELLS),
)


class ExpertNetwork(Network):
    tuples = UNLISTED_TUPLES
    reward = Reward(per_move=100.0, discount=1 - 1 / 2000)  # an endless game is worth 200,000
    policy = Policy()
    training_policy = Policy(0.9, STEERED_FROM, STEERED_BELOW)
    storage = Storage(WEIGHTS, version=3, unit=8.0, rounding=2_500, most_bytes=250_000_000)


def view_of(tiles: list[int]) -> list[int]:
    """Return the tiles, with the large ones halved until the network knows them."""
    while sum(tiles) > LARGEST_SUM:
        tiles = with_large_tiles_halved(tiles)
    return tiles
