"""Whole games with no Python between the moves. They are the games that `choose` would play."""

import numpy as np
from numpy.typing import NDArray

from ai.expert.network import Network
from ai.expert.player import SHIPPED_WEIGHTS, Expert
from ai.expert.search import Keys, expected, transpositions
from ai.expert.view import View, in_points, scale_at
from ai.expert.weights import contents_of
from ai.kernels.bitboard import TILE_SUM, RowTable, is_doomed, moves, row_sum, row_table
from ai.kernels.compiler import kernel
from ai.kernels.games import BITS, LARGEST_SUM, Standing, played_in_kernel
from ai.kernels.turns import GameWords, may_go_on, take_turn
from game import Board

BOARDS_A_CALL = 50_000


def play_game(player: Expert, seed: int, max_moves: int) -> Standing | None:
    """None with no depth given, where Python costs little, and for weights of format 2."""
    file = player.weights or SHIPPED_WEIGHTS
    if player.depth is None or (contents := contents_of(file)).is_staged:
        return None
    network = View(file, Board.empty(4), {}).network
    scales = scale_at(np.arange(LARGEST_SUM + 1), contents.outlook)
    settings = row_table(), network, scales, player.depth, np.uint64(seed), max_moves
    room = transpositions(player.depth)
    return played_in_kernel(lambda game: play_some(game, *settings, *room), seed)


@kernel
def play_some(
    game: GameWords,
    table: RowTable,
    network: Network,
    scales: NDArray[np.float64],
    depth: int,
    seed: np.uint64,
    max_moves: int,
    keys: Keys,
    values: NDArray[np.float64],
) -> None:
    valued = 0
    while valued < BOARDS_A_CALL and may_go_on(table, game, max_moves):
        board, keys[:] = game[BITS], 0
        scale = scales[row_sum(table, board, TILE_SUM)]
        best, best_rank = (board, 0), (False, -1.0)
        for after, points in moves(table, board):
            if after != board:
                ahead = expected(table, network, keys, values, after, depth - 1, 1.0, 0.0)
                lives = not is_doomed(table, after)
                value = in_points(board, after, points, scale, ahead) if lives else float(points)
                if (lives, value) > best_rank:
                    best, best_rank = (after, points), (lives, value)
        if best[0] == board:
            return
        take_turn(game, seed, *best)
        valued += 1 + int(np.int64(keys[-1]))
