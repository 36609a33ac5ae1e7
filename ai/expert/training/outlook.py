"""Measures what the network's values come to in further points, at each stage of a game."""

import numpy as np
from numpy.typing import NDArray

from ai.expert.network import Network
from ai.expert.training.self_play import turn
from ai.expert.weights import OUTLOOK_STEP
from ai.kernels.bitboard import TILE_SUM, RowTable, row_sum, row_table, with_new_tile
from ai.kernels.compiler import kernel
from ai.kernels.games import LARGEST_SUM
from ai.kernels.random_boards import Counter, random_bits

GAMES = 400
FEWEST = 20  # games that reach a stage, or it is left out


def measured_outlook(network: Network) -> list[float]:
    """The points to come for each unit of value, at each OUTLOOK_STEP in the sum of the tiles."""
    totals, counter = np.zeros(((LARGEST_SUM // OUTLOOK_STEP) + 1, 3)), np.zeros(1, np.uint64)
    for _ in range(GAMES):
        add_a_game(row_table(), network, totals, counter)
    return [round(points / max(value, 1), 4) for games, value, points in totals if games >= FEWEST]


@kernel
def add_a_game(
    table: RowTable, network: Network, totals: NDArray[np.float64], counter: Counter
) -> None:
    """To each stage that it reaches: 1, its value there, and its points from there on."""
    board, stages, score = with_new_tile(0, random_bits(counter)), 0, 0
    while board and stages < len(totals):
        is_next = row_sum(table, board, TILE_SUM) >= stages * OUTLOOK_STEP
        board, points, value = turn(table, network, board, counter)
        if is_next:
            totals[stages, 0] += 1
            totals[stages, 1] += value
            totals[stages, 2] -= score
            stages += 1
        score += points
    for stage in range(stages):
        totals[stage, 2] += score
