"""A shortcut for `simulate`, which is taken only while the method is exactly as it ships.

At a few hundred simulations, the Python between two moves takes three times as long as the
playouts. This kernel plays the very same games without it. Any edit to the method, even to a
comment, turns the shortcut off, and so does a subclass or a patched function.
"""

import hashlib
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from ai.kernels.bitboard import RowTable, moves_of, row_table
from ai.kernels.chance import mix
from ai.kernels.compiler import kernel
from ai.kernels.lanes import LANES
from ai.kernels.whole_games import GameState, MoveLog, after_turn, may_go_on, play_to_the_end
from ai.montecarlo import method, runner
from ai.montecarlo.kernel import NO_TRACES, Exponents, play_in_lanes
from game import Board
from game.state import Step

# This is the `method_digest` for which a test has shown that both ways play the same games.
SHIPPED_METHOD = "c0f8038bec888132"
MOVES_A_CALL = 32


def method_digest(player: method.MonteCarlo) -> str:
    """Return a hash of the method's source, and of where this player's functions come from."""
    functions = player.choose, player.think, player.value, method.split, runner.play_out
    try:
        sources = [Path(module.__file__ or "").read_text("utf-8") for module in (method, runner)]
        homes = [f"{function.__module__}.{function.__qualname__}" for function in functions]
    except (OSError, AttributeError):
        return ""
    return hashlib.sha256(repr([sources, homes]).encode()).hexdigest()[:16]


# If an edit is undone during a run, the edited method is still the one that was loaded.
LOADED_METHOD = method_digest(method.MonteCarlo())


def play_game(
    player: method.MonteCarlo, start: Board, seed: int, max_moves: int
) -> tuple[Board, int, list[Step]]:
    """Play a game as far as the shortcut applies, and return its board, score and steps."""
    is_usual = player.playout in (None, "random") and start.size == 4
    is_one_chunk = player.simulations <= 2 * runner.EngineKind.VECTOR.value
    if not (is_usual and is_one_chunk and method_digest(player) == LOADED_METHOD == SHIPPED_METHOD):
        return start, 0, []
    starts, numbers = np.zeros((4, 4, 4), np.uint8), np.zeros(LANES, np.int64)
    room = starts, np.zeros(player.simulations + 4), numbers, NO_TRACES
    settings = row_table(), start.fours, player.simulations, np.uint64(seed), max_moves
    return play_to_the_end(lambda game, log: play_some(game, log, *settings, *room), start)


@kernel
def play_some(
    game: GameState,
    log: MoveLog,
    table: RowTable,
    fours: float,
    simulations: int,
    seed: np.uint64,
    max_moves: int,
    starts: Exponents,
    points: NDArray[np.float64],
    numbers: NDArray[np.int64],
    traces: Exponents,
) -> GameState:
    for _ in range(MOVES_A_CALL):
        board, legal = game[0], 0
        moves = moves_of(table, board)
        for afterstate, _ in moves:
            if afterstate != board:
                for cell in range(16):
                    starts[legal, cell // 4, cell % 4] = afterstate >> 4 * cell & 15
                legal += 1
        if not (legal and may_go_on(table, game, max_moves)):
            break
        share = -(-simulations // legal)
        if legal > 1:
            side, chunk_seed = (0, 0, 0, 0), mix(mix(seed))
            play_in_lanes(side, starts[:legal], fours, share, chunk_seed, points, numbers, traces)
        best, best_value, first = 0, -np.inf, 0
        for move, (afterstate, gained) in enumerate(moves):
            if afterstate != board:
                value = gained + points[first : first + share].sum() / share
                if value > best_value:
                    best, best_value = move, value
                first += share
        game = after_turn(game, log, seed, fours, moves, best)
    return game
