"""Measures how well the new tiles fell in a game, whatever the moves were."""

import math
from enum import Enum

from ai.coach.player import Coach
from ai.kernels.board_bits import as_bits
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
    """Compare each tile that came with all that might have. No move changes the mean, 0."""
    from ai.coach.judge import view_of  # these load Numba
    from ai.coach.network import LIMITS, SLOTS
    from ai.ntuple.search import Search, move_values

    total = variance = 0.0
    for shift, tile in game.turns():
        view, values, odds = view_of(shift.board, coach.file), {}, {}
        search = Search.new(view.network, LIMITS, SLOTS, shift.board.fours)
        afterstate = as_bits(view.tiles)
        for new, chance in shift.board.new_tiles():
            board = afterstate | new.value // 2 << 16 * new.cell[0] + 4 * new.cell[1]
            values[new], odds[new] = max(*move_values(search, board, 1), 0.0), chance
        mean = sum(odds[new] * values[new] for new in values)
        best = max(*values.values(), 1.0)  # each turn counts in shares of its best tile's value
        total += (values[tile] - mean) / best
        variance += sum(odds[new] * ((values[new] - mean) / best) ** 2 for new in values)
    return total / math.sqrt(variance) if variance > 1e-12 else 0.0
