"""A shortcut for `simulate`: the expert's games at a fixed depth, played in one kernel.

They are the games that `choose` would play. A move at depth 2 takes less time than Python needs to
ask for it.
"""

import numpy as np
from numpy.typing import NDArray

from ai.expert.player import SHIPPED_WEIGHTS, Expert
from ai.expert.search import FULL, NETWORKS, in_points, scale_at, slots_for
from ai.kernels.bitboard import is_doomed, moves_of, tile_sum
from ai.kernels.board_bits import LARGEST_SUM
from ai.kernels.compiler import kernel
from ai.kernels.whole_games import GameState, MoveLog, after_turn, may_go_on, play_to_the_end
from ai.ntuple.search import BOARDS, Search, move_value
from ai.ntuple.weights import load_network, open_weights
from game import Board
from game.state import Step

BOARDS_A_CALL = 50_000


def play_game(
    player: Expert, start: Board, seed: int, max_moves: int
) -> tuple[Board, int, list[Step]]:
    """Play a game as far as the kernel can, and return its board, score and steps."""
    file = open_weights(player.weights or SHIPPED_WEIGHTS, NETWORKS)
    depth = player.depth
    if depth is None or file.kind.stages > 1:  # with no depth given, Python costs little
        return start, 0, []
    search = Search.new(load_network(file, 0), FULL, slots_for(depth), start.fours)
    settings = scale_at(file, np.arange(LARGEST_SUM + 1)), depth, np.uint64(seed), max_moves
    return play_to_the_end(lambda game, log: play_some(game, log, search, *settings), start)


@kernel
def play_some(
    game: GameState,
    log: MoveLog,
    search: Search,
    scales: NDArray[np.float64],  # by the sum of the tiles
    depth: int,
    seed: np.uint64,
    max_moves: int,
) -> GameState:
    table, search.counts[BOARDS] = search.table, 0
    while search.counts[BOARDS] < BOARDS_A_CALL and may_go_on(table, game, max_moves):
        board, search.keys[:] = game[0], 0
        scale = scales[tile_sum(table, board)]
        moves, best, best_rank = moves_of(table, board), -1, (False, -1.0)
        for move, (afterstate, points) in enumerate(moves):
            if afterstate != board:
                rank = False, float(points)
                value = move_value(search, afterstate, points, depth - 1, 1.0)
                if not is_doomed(table, afterstate, search.fours):
                    rank = True, in_points(value, scale, board, afterstate, points)
                if rank > best_rank:
                    best, best_rank = move, rank
        if best < 0:
            break
        game = after_turn(game, log, seed, search.fours, moves, best)
        search.counts[BOARDS] += 1
    return game
