"""What the new tiles gave or took, apart from what the moves did."""

import math
from enum import Enum

from ai.coach.player import Coach, view_of
from ai.kernels.games import as_bits
from game import Game

UNUSUAL = 1.28  # standard deviations: about one game in ten is luckier, and one unluckier


class Luck(Enum):
    BAD = "bad"
    ORDINARY = "ordinary"
    GOOD = "good"


def luck_of(game: Game, coach: Coach) -> Luck:
    deviations = luck_in_deviations(game, coach)
    return Luck.ORDINARY if abs(deviations) < UNUSUAL else Luck.GOOD if deviations > 0 else Luck.BAD


def luck_in_deviations(game: Game, coach: Coach) -> float:
    """Each tile that came, against all that might have. No move changes the mean, which is 0."""
    from ai.coach import fallible, weights
    from ai.kernels.bitboard import row_table

    steps = weights.load(coach.file).steps
    total = variance = 0.0
    for shift, ((row, column), value) in game.turns():
        after, cell = as_bits(view_of(shift.board)), 4 * row + column
        gain, spread = fallible.tile_luck(row_table(), steps, weights.UNIT, after, cell, value // 2)
        total, variance = total + gain, variance + spread
    return total / math.sqrt(variance) if variance > 1e-12 else 0.0
