"""The expert's averaging and its points in plain Python, to check the kernels against."""

from functools import cache

import numpy as np

from ai.coach.facts import corner_of
from ai.expert.player import SHIPPED_WEIGHTS
from ai.expert.search import NETWORKS, Position
from ai.ntuple.weights import load_network, open_weights
from tests.ai.ntuple.plain import over_new_tiles, plain_value

FILE = open_weights(SHIPPED_WEIGHTS, NETWORKS)
MOVE_WORTH, DISCOUNT = 100, 0.9995


def position_of(board):
    points = {shift.direction: shift.points for shift in board.legal_shifts()}
    return Position(SHIPPED_WEIGHTS, board, points)


@cache
def plain_network(afterstate):
    return plain_value(load_network(FILE, 0), afterstate)


def after_a_tile(afterstate, worth):
    """Return the mean, over the new tiles, of the best move's worth."""

    def best(board):
        worths = (MOVE_WORTH + DISCOUNT * worth(shift.board) for shift in board.legal_shifts())
        return max(worths, default=0)

    return over_new_tiles(afterstate, best)


def in_points(board, worth):
    outlook, values = FILE.header["outlook"], {}
    scale = np.interp(sum(map(sum, board.rows)) / 1024, range(len(outlook)), outlook)
    for shift in board.legal_shifts():
        share = 0.98 if 32 <= board.max_tile <= 1024 and not corner_of(shift.board) else 1
        value = share * scale * (MOVE_WORTH + DISCOUNT * worth(shift.board))
        values[shift.direction] = max(value, shift.points)
    return values
