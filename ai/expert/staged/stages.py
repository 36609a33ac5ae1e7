"""The two networks, which part of the game each knows, and how a board is shown to them."""

from ai.expert.tiles import downgraded
from ai.kernels.games import as_bits
from game import Board

EARLY, LATE = range(2)
GOALS = (16384, 32768)
# Training looks this far past each large merge, in the sum of the tiles. Stopping at the merge
# itself would teach a network to put it off.
OVERRUN = 256
AFTERWARDS = 200_000.0  # what a network counts for the rest of the game, once past its goal
# Past this sum, the late network plays better than the early one does on a halved board.
HANDOVER = 16384 + 8192 + 4096 + 1024 + OVERRUN


def view_of(board: Board) -> tuple[int, int]:
    """A network, and the board as it knows it: four bits a cell, large tiles halved to fit."""
    tiles = [tile for row in board.rows for tile in row]
    while (stage := stage_for(tiles)) is None:
        tiles = downgraded(tiles)
    return stage, as_bits(tiles)


def stage_for(tiles: list[int]) -> int | None:
    largest, total, slack = max(tiles), sum(tiles), OVERRUN // 2  # the rest is to look ahead
    if largest < GOALS[EARLY] and total < GOALS[EARLY] + slack:
        return EARLY
    if largest == GOALS[EARLY] and HANDOVER <= total < GOALS[LATE] + slack:
        return LATE
    return None
