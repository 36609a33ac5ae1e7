"""The games that the network learns from: real ones, from the first tile to the last.

A game goes in steps, each of which adds 256 to the sum of the tiles. Games are lost where large
tiles crowd the board, so those steps are practised several times, and a survivor goes on.
"""

from typing import NamedTuple

from ai.expert.features import new_features
from ai.expert.network import GUIDED_BELOW, GUIDED_FROM, Network, best_move
from ai.expert.training.learning import Errors, Path, learn_backwards
from ai.kernels.bitboard import TILE_SUM, RowTable, largest_exponent, row_sum, with_new_tile
from ai.kernels.bits import count_bits
from ai.kernels.compiler import kernel
from ai.kernels.games import LARGEST_SUM
from ai.kernels.random_boards import Counter, random_bits, scattered

STEP = 256
OVERRUN = 32  # a step is played a little further, so that no survivor is about to lose
MOST_MOVES = (STEP + OVERRUN) // 2 + 1  # since each move adds 2 or more
TRIES_BY_LARGE_TILES = (1, 1, 1, 1, 2, 3, 6, 12, 12)  # from 256 up
SPARE_TRIES = 4  # for a step that no try has survived
SCATTER_EVERY = 16  # steps. The network's own play is tidy, so it also learns to tidy up


class Learner(NamedTuple):
    """All that one thread needs for an episode."""

    table: RowTable
    network: Network
    errors: Errors
    path: Path
    counter: Counter


@kernel
def episode(learner: Learner) -> tuple[int, int]:
    """Learn from a fresh game. Returns its score up to its first loss, and all the moves made."""
    board, earlier = with_new_tile(0, random_bits(learner.counter)), 0
    step, score, moves, unbeaten = 0, 0, 0, True
    while board and step < LARGEST_SUM // STEP:
        if step % SCATTER_EVERY == 0:
            untidy = scattered(learner.counter)
            moves += play(learner, untidy, row_sum(learner.table, untidy, TILE_SUM) + STEP)[2]
        reached, at_once, points, made = practise(learner, board, step)
        score, moves, unbeaten = score + unbeaten * points, moves + made, unbeaten and at_once
        if not reached and earlier:  # the harm was done a step before
            board, _, _, made = practise(learner, earlier, step - 1)
            reached, _, _, more = practise(learner, board, step) if board else (0, False, 0, 0)
            moves += made + more
        earlier, board, step = board, reached, step + 1
    return score, moves


@kernel
def practise(learner: Learner, board: int, step: int) -> tuple[int, bool, int, int]:
    """The first board to survive (or 0), whether the first try did, its points, and all moves."""
    tries, until = TRIES_BY_LARGE_TILES[count_bits(step)], (step + 1) * STEP  # a bit is a tile
    survivor, points, moves = play(learner, board, until)
    at_once = survivor != 0
    for tried in range(1, tries + SPARE_TRIES):
        if tried < tries or not survivor:
            reached, _, made = play(learner, board, until)
            survivor, moves = survivor or reached, moves + made
    return survivor, at_once, points, moves


@kernel
def play(learner: Learner, board: int, until: int) -> tuple[int, int, int]:
    """Play on from a board that awaits its new tile until the tiles add up to `until`, and learn.

    Returns the board reached (0 if the game was lost), the points gained and the moves made.
    """
    reached, gained, made, value = 0, 0, 0, 0.0
    while board and row_sum(learner.table, board, TILE_SUM) < until + OVERRUN:
        learner.path[made, 0], made = board, made + 1
        board, points, value = turn(learner.table, learner.network, board, learner.counter)
        if not reached:
            gained += points
            reached = board if row_sum(learner.table, board, TILE_SUM) >= until else 0
    learn_backwards(learner.network, learner.errors, learner.path[:made], value)
    return reached if board else 0, gained, made


@kernel
def turn(table: RowTable, network: Network, board: int, counter: Counter) -> tuple[int, int, float]:
    """Add the new tile and move. Returns the board (0 if lost), the move's points and its value."""
    board = with_new_tile(board, random_bits(counter))
    guided = GUIDED_FROM <= 1 << largest_exponent(board) < GUIDED_BELOW
    return best_move(table, network, board, new_features(), guided)
