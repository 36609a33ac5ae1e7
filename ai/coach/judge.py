"""Picks the network and the curve that judge a board."""

from typing import NamedTuple

from ai.coach.chances import LATE_FROM, LATE_GOALS, ChanceCurve, goal_after
from ai.coach.network import load
from ai.kernels.board_bits import LARGEST_SUM, tiles_of, with_large_tiles_halved
from ai.ntuple.network import Network
from game import Board


class View(NamedTuple):
    """A board as the coach sees it."""

    tiles: list[int]  # with the large ones halved, if they are past the last goal
    network: Network
    curve: ChanceCurve
    points_per_value: float


def view_of(board: Board, file: str) -> View:
    """Return how the coach with this file of weights sees the board."""
    tiles = tiles_of(board)
    if max(tiles) < LATE_FROM:
        network, curves = load(file)
        return View(tiles, network, curves[goal_after(max(tiles))], 1.0)
    from ai.coach import late  # most games never need the expert's network

    while max(tiles) >= LATE_GOALS[-1] or sum(tiles) > LARGEST_SUM:
        tiles = with_large_tiles_halved(tiles)
    curve = late.late_curves()[max(goal_after(max(tiles)), LATE_GOALS[0])]
    return View(tiles, late.late_network(), curve, late.points_per_value(sum(tiles)))
