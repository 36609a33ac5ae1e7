"""Whole games with no Python between the moves. They are the games that `choose` would play."""

import numpy as np
from numpy.typing import NDArray

from ai.kernels.bitboard import RowTable, moves, row_table
from ai.kernels.compiler import kernel
from ai.kernels.games import BITS, Standing, played_in_kernel
from ai.kernels.lanes import LANES
from ai.kernels.turns import GameWords, chance, may_go_on, take_turn
from ai.montecarlo.chunks import Kind
from ai.montecarlo.kernel import NO_TRACES, Exponents, play_in_lanes
from ai.montecarlo.method import MOVE_LIMIT, MonteCarlo, split

MOVES_A_CALL = 32


def play_game(player: MonteCarlo, seed: int, max_moves: int) -> Standing | None:
    """None unless a choice is one chunk of random playouts. With more, Python costs little."""
    simulations = player.simulations
    if player.playout not in (None, "random") or split(simulations, 2) > Kind.LANES.value:
        return None
    starts, numbers = np.zeros((4, 4, 4), np.uint8), np.zeros(LANES, np.int64)
    room = starts, np.zeros(simulations + 4), numbers, NO_TRACES
    settings = row_table(), simulations, np.uint64(seed), max_moves
    return played_in_kernel(lambda game: play_some(game, *settings, *room), seed)


@kernel
def play_some(
    game: GameWords,
    table: RowTable,
    simulations: int,
    seed: np.uint64,
    max_moves: int,
    starts: Exponents,
    points: NDArray[np.float64],
    numbers: NDArray[np.int64],
    traces: Exponents,
) -> None:
    for _ in range(MOVES_A_CALL):
        board, legal = game[BITS], 0
        options = moves(table, board)
        for after, _ in options:
            if after != board:
                for cell in range(16):
                    starts[legal, cell // 4, cell % 4] = after >> 4 * cell & 15
                legal += 1
        if not (legal and may_go_on(table, game, max_moves)):
            return
        share = -(-simulations // legal)
        if legal > 1:
            side, limit = (0, 0, 0, 0), int(np.int64(MOVE_LIMIT))
            play_in_lanes(
                side, starts[:legal], share, chance(seed, 0), limit, points, numbers, traces
            )
        best, best_value, first = options[0], -np.inf, 0
        for after, gained in options:
            if after != board:
                value = gained + points[first : first + share].sum() / share
                if value > best_value:
                    best, best_value = (after, gained), value
                first += share
        take_turn(game, seed, *best)
