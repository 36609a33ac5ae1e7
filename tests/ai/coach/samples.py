"""Boards and forecasts by which the coach is both tested and measured."""

from random import Random

import numpy as np

from ai import Coach
from ai.coach.chances import GOALS
from ai.coach.judge import view_of
from ai.coach.training.fitting import play_on
from ai.kernels.bitboard import row_table
from ai.kernels.board_bits import as_bits, as_board, tiles_of
from ai.ntuple.training import ENDLESS
from game import Board
from game.seeds import chance

BARE = {"best_chance", "about_as_good", "fourth_direction"}  # hints with no plan and no reason


def fresh(tile: int) -> Board:
    """Return the board just after that tile has been made."""
    return Board.from_rows([[0] * 4, [2, 0, 0, 0], [4, 2, 0, 0], [tile, 8, 4, 2]])


def forecasts(goal: int, games: int, seed: int) -> list[tuple[float, bool, bool]]:
    """Return chances from the fallible player's games towards a goal, of good moves and poor ones.

    Each comes with whether the goal followed when that player played on, and whether the board had
    been spoiled by random moves.
    """
    coach, rng, found = Coach(), Random(seed), []
    start = fresh(goal // 2 if goal > GOALS[0] else 2)
    player = row_table(), view_of(start, coach.file).network, np.array([chance(seed, 0)], np.uint64)
    for _ in range(games):
        bits = as_bits(tiles_of(start))
        while bits := play_on(*player, bits, goal, rng.randrange(1, goal // 32), 0.0):
            if as_board(bits).max_tile == goal:
                break
            is_spoiled = rng.random() < 0.5
            after = as_board(play_on(*player, bits, goal, rng.randrange(1, 10) * is_spoiled, 1.0))
            if 0 < after.max_tile < goal:
                advice = coach.choose(after.with_tile(after.new_tile(rng.getrandbits(64))))
                if advice.move:
                    move = rng.choice([advice.move, rng.choice(list(advice.chances))])
                    moved = as_bits(tiles_of(advice.board.shift(move).board))
                    is_made = play_on(*player, moved, goal, ENDLESS, 0.0) != 0
                    found.append((advice.chances[move], is_made, is_spoiled))
    return found
