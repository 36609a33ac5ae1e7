"""Runs a 4×4 game in a kernel, with no Python between the moves."""

from collections.abc import Callable

import numpy as np
from numpy.typing import NDArray

from ai.kernels.bitboard import Moves, RowTable, tile_sum
from ai.kernels.board_bits import LARGEST_SUM, as_bits, as_board, tiles_of
from ai.kernels.chance import mix, with_new_tile
from ai.kernels.compiler import inline
from ai.kernels.intrinsics import lowest_bit
from game import Board
from game.board import DIRECTIONS, Tile
from game.state import STARTING_TILES, Step

GameState = tuple[int, int, int]  # the board, the score and the moves made
MoveLog = NDArray[np.uint8]  # the latest steps, each at its number modulo the length
LOGGED_MOVES = 1 << 16  # more than a kernel makes in one call
# A step is logged as its move, plus four times the place of the bit that its new tile has set.
LOGGED_STEPS = {
    move + 4 * (4 * cell + bit): Step(direction, Tile(divmod(cell, 4), value))
    for move, direction in enumerate(DIRECTIONS)
    for cell in range(16)
    for bit, value in enumerate([2, 4])
}


def play_to_the_end(
    play_some: Callable[[GameState, MoveLog], GameState], start: Board
) -> tuple[Board, int, list[Step]]:
    """Call the kernel until it makes no move. It returns often, so that Ctrl+C is heard."""
    before, game = None, (as_bits(tiles_of(start)), 0, 0)
    log, steps = np.empty(LOGGED_MOVES, np.uint8), list[Step]()
    while game != before:
        before, game = game, play_some(game, log)
        latest = log.take(np.arange(before[2], game[2]) % LOGGED_MOVES)
        steps += [LOGGED_STEPS[entry] for entry in latest.tobytes()]
    return as_board(game[0], start.fours), game[1], steps


@inline
def may_go_on(table: RowTable, game: GameState, max_moves: int) -> bool:
    return game[2] < max_moves and tile_sum(table, game[0]) <= LARGEST_SUM


@inline
def after_turn(
    game: GameState, log: MoveLog, seed: np.uint64, fours: float, moves: Moves, move: int
) -> GameState:
    """Return the game after that one of the `moves`, with the very tile that `Game` would add."""
    afterstate, points = moves[move]
    bits = mix(mix(seed) + np.uint64(STARTING_TILES + game[2]))
    board = with_new_tile(afterstate, bits, fours)
    log[game[2] % LOGGED_MOVES] = move + 4 * lowest_bit(board ^ afterstate)
    return board, game[1] + points, game[2] + 1
