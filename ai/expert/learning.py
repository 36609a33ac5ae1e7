"""Temporal coherence learning (Jaśkowski, arXiv 1604.05085): play a game, then learn backwards.

Each weight sets its own pace. It keeps the sum of its errors and the sum of their sizes;
while the errors agree it moves fast, and once they cancel it settles.
"""

import numpy as np
from numpy.typing import NDArray

from ai.bits import mix
from ai.compiler import inline, kernel
from ai.expert.bitboard import TOP_EXPONENT, RowTable, with_new_tile
from ai.expert.features import FEATURES, new_features, prefetch
from ai.expert.network import Weights, best_move, select, total

LAMBDA = 0.5  # how much of a target is the rest of the game, and not the next board's value
LONGEST_GAME = 1 << 15

# Most of a game is easy, so a long one is taken back from its end and tried again.
RETRIES = 20
RETRY_FROM_MOVES = 1000
REWIND_LEAST, REWIND_SPREAD = 150, 1500

# The network's own play is tidy. Short games from scattered tiles teach it to tidy up.
SCATTERED_GAMES = 6
SCATTERED_MOVES = 120

Errors = NDArray[np.float32]  # for each weight, its errors' sum and then their sizes' sum
Path = NDArray[np.int64]  # for each move, the board after its slide, and its points
Dice = NDArray[np.uint64]  # one counter


@kernel
def learn_game(
    table: RowTable, weights: Weights, errors: Errors, path: Path, dice: Dice
) -> tuple[int, int]:
    """Returns the score of a fresh game, and the count of all moves learned from."""
    start = with_new_tile(0, roll(dice))
    end = learned = practise(table, weights, errors, path, dice, start, 0, LONGEST_GAME)
    score = 0
    for move in range(end):
        score += path[move, 1]
    if end < RETRY_FROM_MOVES:
        return score, learned
    for _ in range(RETRIES):
        first = max(end // 2, end - REWIND_LEAST - below(dice, REWIND_SPREAD), 1)
        start = path[first - 1, 0]
        end = practise(table, weights, errors, path, dice, start, first, LONGEST_GAME)
        learned += end - first
    for _ in range(SCATTERED_GAMES):
        learned += practise(table, weights, errors, path, dice, scattered(dice), 0, SCATTERED_MOVES)
    return score, learned


@kernel
def practise(
    table: RowTable,
    weights: Weights,
    errors: Errors,
    path: Path,
    dice: Dice,
    board: int,
    first: int,
    limit: int,
) -> int:
    """Play on from a board that awaits its new tile, and learn. Returns the path's new end."""
    features = new_features()
    end = first
    while True:
        board, points, value = best_move(
            table, weights, 1.0, with_new_tile(board, roll(dice)), features
        )
        if board == 0 or end == limit or points >= 2 << TOP_EXPONENT:
            break
        path[end, 0], path[end, 1] = board, points
        end += 1
    if end > first:
        learn_backwards(table, weights, errors, path[first:end], value if board else 0.0)
    return end


@inline
def learn_backwards(
    table: RowTable, weights: Weights, errors: Errors, path: Path, target: float
) -> None:
    features = new_features()
    for move in range(len(path), -1, -1):
        here, next_up = (move & 1) * FEATURES, (~move & 1) * FEATURES
        if move > 0:  # load the next board's numbers while this one is learned
            select(table, weights, path[move - 1, 0], features, next_up)
            for feature in range(FEATURES):
                prefetch(errors, 2 * features[next_up + feature])
        if move < len(path):
            error = np.float32(target - total(weights, features, here))
            for feature in range(FEATURES):
                nudge(weights, errors, features[here + feature], error)
            value = total(weights, features, here)
            target = path[move, 1] + LAMBDA * target + (1 - LAMBDA) * value


@inline
def nudge(weights: Weights, errors: Errors, weight: np.uint32, error: np.float32) -> None:
    signed, sizes = 2 * np.int64(weight), 2 * np.int64(weight) + 1
    tiny = np.float32(1e-6)  # makes the coherence 1 at the first visit
    signed_sum, size_sum = errors[signed], errors[sizes]
    coherence = (abs(signed_sum) + tiny) / (size_sum + tiny)
    weights[weight] += coherence * (error / np.float32(FEATURES))
    errors[signed], errors[sizes] = signed_sum + error, size_sum + abs(error)


@inline
def scattered(dice: Dice) -> int:
    """Tiles up to 2048 anywhere, with a cell left for the new one."""
    board, largest = 0, 3 + below(dice, 9)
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
