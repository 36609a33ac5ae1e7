"""The games that a network learns from.

A game goes in steps, each of which adds the same to the sum of the tiles. Games are lost where
large tiles crowd the board, so those steps are played several times, and a survivor goes on.
"""

from typing import NamedTuple

from ai.kernels.bitboard import tile_sum
from ai.kernels.chance import Counter, below
from ai.kernels.compiler import inline, kernel
from ai.kernels.intrinsics import count_bits
from ai.ntuple.learning import Learner, learn_backwards, play_turn

OVERRUN = 32  # a step is played a little further, so that no survivor is about to lose
MOST_MOVES = 1024  # in a step, which leaves room for steps of up to 2000
SPARE_TRIES = 4  # for a step that no try has survived
SCATTER_EVERY = 16  # steps. A network's own play is tidy, so it must also learn to tidy up
NOISES = (0.02, 0.02, 0.05, 0.05, 0.1, 0.2, 0.4, 1.0)  # shares of random moves, drawn evenly


class Schedule(NamedTuple):
    """Which moves a network practises, and how often."""

    last_sum: int  # of the tiles, at which a game ends
    step: int = 256
    tries: tuple[int, ...] = (1, 1, 1, 1, 2, 3, 6, 12, 12)  # by the tiles from `step` up
    is_noisy: bool = False  # whether each step is also played with some moves at random
    last_value: float = 0.0  # if set, what the rest of the game counts for after `last_sum`


class Episode(NamedTuple):
    afterstate: int  # at which it ended, or 0 if the game was lost
    score: int  # up to the first loss
    moves: int  # all that were learned from


@kernel
def play_episode(learner: Learner, schedule: Schedule, afterstate: int) -> Episode:
    """Play on from this afterstate to the schedule's end, and learn from it."""
    step = tile_sum(learner.table, afterstate) // schedule.step
    earlier, score, moves, is_unbeaten = 0, 0, 0, True
    while afterstate and step < schedule.last_sum // schedule.step:
        if step % SCATTER_EVERY == 0:
            moves += play_untidily(learner, schedule, scattered_tiles(learner.counter))
        if schedule.is_noisy:
            moves += play_untidily(learner, schedule, afterstate)
        survivor, at_once, points, made = practise(learner, schedule, afterstate, step)
        score += points if is_unbeaten else 0
        moves, is_unbeaten = moves + made, is_unbeaten and at_once
        if not survivor and earlier:  # the harm was done a step before
            afterstate, _, _, made = practise(learner, schedule, earlier, step - 1)
            moves += made
            if afterstate:
                survivor, _, _, made = practise(learner, schedule, afterstate, step)
                moves += made
        earlier, afterstate, step = afterstate, survivor, step + 1
    return Episode(afterstate, score, moves)


@kernel
def practise(
    learner: Learner, schedule: Schedule, afterstate: int, step: int
) -> tuple[int, bool, int, int]:
    """Play a step several times.

    Return the first survivor (or 0), whether the first try survived, its points, and all moves.
    """
    until = (step + 1) * schedule.step
    tries = schedule.tries[count_bits(step)]  # each set bit of the sum is a large tile
    survivor, points, moves = play(learner, schedule, afterstate, until, 0.0)
    at_once = survivor != 0
    for tried in range(1, tries + SPARE_TRIES):
        if tried < tries or not survivor:
            reached, _, made = play(learner, schedule, afterstate, until, 0.0)
            survivor, moves = survivor or reached, moves + made
    return survivor, at_once, points, moves


@kernel
def play_untidily(learner: Learner, schedule: Schedule, afterstate: int) -> int:
    """Play a step on the side, and return the moves made.

    People's boards are untidier than a network's. So on a noisy schedule some of the moves are
    random, and a further step recovers from them.
    """
    until = tile_sum(learner.table, afterstate) + schedule.step
    noise = NOISES[below(learner.counter, len(NOISES))] if schedule.is_noisy else 0.0
    untidy, _, moves = play(learner, schedule, afterstate, until, noise)
    if noise and untidy:
        moves += play(learner, schedule, untidy, until + schedule.step, NOISES[0]).moves
    return moves


@kernel
def play(
    learner: Learner, schedule: Schedule, afterstate: int, until: int, noise: float
) -> Episode:
    """Play until the tiles add up to `until`, or the game is lost, and learn from that."""
    table, reached, score, moves = learner.table, 0, 0, 0
    while afterstate and tile_sum(table, afterstate) < until + OVERRUN:
        turn = play_turn(table, learner.network, learner.counter, afterstate, learner.fours, noise)
        learner.afterstates[moves] = afterstate
        learner.targets[moves, 0], learner.targets[moves, 1] = turn.target, turn.future
        afterstate, moves = turn.afterstate, moves + 1
        if not reached:
            score += turn.points
            reached = afterstate if tile_sum(table, afterstate) >= until else 0
    if afterstate and until >= schedule.last_sum and schedule.last_value:
        learner.targets[moves - 1, 0] = schedule.last_value
    learn_backwards(learner, moves)
    return Episode(reached if afterstate else 0, score, moves)


@inline
def scattered_tiles(counter: Counter) -> int:
    """Return tiles up to 1024 anywhere, with a cell left for the new one."""
    board, largest = 0, 3 + below(counter, 8)
    for _ in range(8 + below(counter, 8)):
        bit = 4 * below(counter, 16)
        board = board & ~(15 << bit) | 1 + below(counter, largest) << bit
    return board
