"""Runs a 4×4 game in a kernel, with no Python between the moves."""

from collections.abc import Callable

import numpy as np

from ai.kernels.bitboard import RowTable, tile_sum
from ai.kernels.board_bits import LARGEST_SUM, as_bits, as_board, tiles_of
from ai.kernels.chance import mix, with_new_tile
from ai.kernels.compiler import inline
from game import Board
from game.state import STARTING_TILES

GameState = tuple[int, int, int]  # the board, the score and the moves made


def play_to_the_end(
    play_some: Callable[[GameState], GameState], start: Board
) -> tuple[Board, int, int]:
    """Call the kernel until it makes no move. It returns often, so that Ctrl+C is heard."""
    before, game = None, (as_bits(tiles_of(start)), 0, 0)
    while game != before:
        before, game = game, play_some(game)
    return as_board(game[0], start.fours), game[1], game[2]


@inline
def may_go_on(table: RowTable, game: GameState, max_moves: int) -> bool:
    return game[2] < max_moves and tile_sum(table, game[0]) <= LARGEST_SUM


@inline
def after_turn(
    game: GameState, seed: np.uint64, fours: float, afterstate: int, points: int
) -> GameState:
    """Return the game after this move, with the very tile that `Game` would add."""
    bits = mix(mix(seed) + np.uint64(STARTING_TILES + game[2]))
    return with_new_tile(afterstate, bits, fours), game[1] + points, game[2] + 1
