"""The games that the two networks learn from."""

import numpy as np
from numpy.typing import NDArray

from ai.bits import mix
from ai.compiler import inline, kernel
from ai.expert.bitboard import TILE_SUM, RowTable, row_sum, with_new_tile
from ai.expert.features import new_features
from ai.expert.learning import Errors, Path, learn_backwards
from ai.expert.network import Weights, best_move
from ai.expert.stages import AFTERWARDS, EARLY, GOALS, LAST_STRETCH, LATE, OVERRUN

LONGEST_GAME = 1 << 14
RETRIES, RETRY_FROM_MOVES = 2, 300  # a lost game goes again from its middle: the end is hardest
LATE_GAMES = 6  # for each early game that reaches its last stretch
SCATTERED_MOVES = 100  # a network's own play is tidy, so it also tidies up scattered tiles

Dice = NDArray[np.uint64]  # one counter


@kernel
def lesson(
    table: RowTable, weights: Weights, errors: Errors, path: Path, dice: Dice
) -> tuple[int, int, int, int]:
    """A fresh game and all that follows from it.

    Returns its score, the moves learned from, and the late games played and won.
    """
    start = with_new_tile(0, roll(dice))
    score, _, moves, end = practise(table, weights, errors, path, dice, EARLY, start)
    start = late_start(path[:end])
    late_games, late_wins = LATE_GAMES if start else 0, 0
    for _game in range(late_games):
        _, won, more, _ = practise(table, weights, errors, path, dice, LATE, start)
        moves, late_wins = moves + more, late_wins + won
    short = path[:SCATTERED_MOVES]
    moves += play(table, weights[EARLY], errors[EARLY], short, dice, scattered(dice), 1 << 30)[0]
    return score, moves, late_games, late_wins


@kernel
def practise(
    table: RowTable,
    weights: Weights,
    errors: Errors,
    path: Path,
    dice: Dice,
    stage: int,
    start: int,
) -> tuple[int, bool, int, int]:
    """Returns the first try's score and success, the moves of all tries, and the path's end."""
    weights, errors, horizon = weights[stage], errors[stage], GOALS[stage] + OVERRUN
    end, won = play(table, weights, errors, path, dice, start, horizon)
    score, won_at_once, moves = 0, won, end
    for move in range(end):
        score += path[move, 1]
    for _ in range(RETRIES):
        if not won and end >= RETRY_FROM_MOVES:
            middle = end // 2
            more, won = play(
                table, weights, errors, path[middle:], dice, path[middle - 1, 0], horizon
            )
            end, moves = middle + more, moves + more
    return score, won_at_once, moves, end


@kernel
def play(
    table: RowTable,
    weights: Weights,
    errors: Errors,
    path: Path,
    dice: Dice,
    board: int,
    horizon: int,
) -> tuple[int, bool]:
    """Play on from a board that awaits its new tile, until its tiles add up to the horizon.

    Then learn from that. Returns the moves made, and whether the horizon was reached.
    """
    features, end = new_features(), 0
    while True:
        board = with_new_tile(board, roll(dice))
        board, points, value = best_move(table, weights, board, features)
        won = row_sum(table, board, TILE_SUM) >= horizon
        if board == 0 or won or end == len(path):
            break
        path[end, 0], path[end, 1] = board, points
        end += 1
    learn_backwards(weights, errors, path[:end], AFTERWARDS if won else value if board else 0.0)
    return end, won


@inline
def late_start(path: Path) -> int:
    """The board where an early game's last stretch began, with its large tiles doubled; or 0."""
    goal = GOALS[EARLY]
    for move in range(len(path)):
        if path[move, 1] >= goal // 8:  # only a large merge can begin it
            board, large, doubling = path[move, 0], 0, 0
            for bit in range(0, 64, 4):
                tile = 1 << (board >> bit & 15)
                if tile >= goal // 8:
                    large, doubling = large + tile, doubling | 1 << bit
            if large >= LAST_STRETCH * goal:
                return int(board + doubling)
    return 0


@inline
def scattered(dice: Dice) -> int:
    """Tiles up to 1024 anywhere, with a cell left for the new one."""
    board, largest = 0, 3 + below(dice, 8)
    for _ in range(8 + below(dice, 8)):
        bit = 4 * below(dice, 16)
        board = board & ~(15 << bit) | 1 + below(dice, largest) << bit
    return board


@inline
def roll(dice: Dice) -> np.uint64:
    dice[0] += np.uint64(1)
    return mix(dice[0])


@inline
def below(dice: Dice, limit: int) -> int:
    return int(np.int64(roll(dice) % np.uint64(limit)))
