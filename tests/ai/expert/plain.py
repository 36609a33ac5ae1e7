"""The expert's network and its averaging in plain Python, to check the kernels against."""

import numpy as np

from ai.coach.facts import corner_of
from ai.expert import features
from ai.expert.network import DISCOUNT, MOVE_WORTH, UNIT
from ai.expert.player import SHIPPED_WEIGHTS
from ai.expert.view import OFF_CORNER, View
from ai.expert.weights import contents_of, load_weights

CONTENTS = contents_of(SHIPPED_WEIGHTS)


def view_for(board):
    points = {move: board.shift(move).points for move in board.legal_moves()}
    return View(SHIPPED_WEIGHTS, board, points)


def index_of_six(exponents):
    shifts = [place % 3 * 4 + place // 3 * 2 for place in range(6)]
    return sum((e & 3) << shift | (e >> 2) << 12 + shift for e, shift in zip(exponents, shifts))


def digits(base):
    return lambda exponents: sum(each * base**place for place, each in enumerate(exponents))


def plain_network(board):
    weights = load_weights(str(SHIPPED_WEIGHTS), CONTENTS.checksum, False, 0)
    real = [tile and tile.bit_length() - 1 for row in board.rows for tile in row]
    large = sorted({each for each in real if each >= 7})
    ranked = [7 + large.index(each) if each in large else each for each in real]
    kinds = [
        (features.RANKED, ranked, index_of_six),
        (features.REAL, real, index_of_six),
        (features.COARSE, [min(each, 7) for each in real], digits(8)),
        (features.SMALL, real, digits(16)),
    ]
    total, start, sizes = 0, 0, iter(features.SIZES)
    for tuples, exponents, index_of in kinds:
        for cells in tuples:
            for placement in features.symmetries(cells):
                total += int(weights[start + index_of([exponents[cell] for cell in placement])])
            start += next(sizes)
    return max(UNIT * total, 0)


def after_a_tile(board, worth):
    """The mean, over the new tiles, of the best move's worth."""

    def best(then):
        options = (then.shift(move).board for move in then.legal_moves())
        return max((MOVE_WORTH + DISCOUNT * worth(after) for after in options), default=0)

    cells = board.empty_cells()
    return sum(
        odds * best(board.with_value(cell, tile))
        for cell in cells
        for tile, odds in [(2, 0.9), (4, 0.1)]
    ) / len(cells)


def in_points(board, worth):
    outlook, values = CONTENTS.outlook, {}
    scale = np.interp(sum(map(sum, board.rows)) / 1024, range(len(outlook)), outlook)
    for shift in map(board.shift, board.legal_moves()):
        share = OFF_CORNER if 32 <= board.max_tile <= 1024 and not corner_of(shift.board) else 1
        value = share * scale * (MOVE_WORTH + DISCOUNT * worth(shift.board))
        values[shift.direction] = max(value, shift.points)
    return values
