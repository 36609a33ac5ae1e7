"""Fits the curves from values to chances, to games that the fallible player plays out.

`python -m ai.coach.training.fitting` fits those of the late game again, as new weights of the
expert need.
"""

import json
import time
from collections.abc import Iterator
from random import Random

import numpy as np
from numpy.typing import NDArray
from scipy import optimize, sparse, special

from ai.coach.chances import GOALS, KNOTS, LATE_GOALS, ChanceCurve, knot_before, terms
from ai.coach.network import searched_values
from ai.kernels.bitboard import RowTable, largest_exponent, row_table
from ai.kernels.board_bits import as_bits, as_board, tiles_of
from ai.kernels.chance import Counter
from ai.kernels.compiler import kernel
from ai.kernels.threads import map_on_threads
from ai.ntuple.learning import play_turn
from ai.ntuple.network import Network
from ai.ntuple.self_play import NOISES
from ai.ntuple.training import ENDLESS, FOURS_IN_TRAINING, first_tile
from game.board import DIRECTIONS
from game.seeds import chance

SAMPLE_EVERY = 20  # moves, on average
UNTIDY_MOVES = 16  # the most by which a sample strays from its game
STIFFNESS = 3.0  # pulls neighbouring knots together, where there are few games to part them
LEAST_SLOPE = 0.1  # so that a higher value is always a higher chance
LATE_SECONDS = 150  # for each goal

Sample = tuple[int, float, bool]  # the sum of the tiles, a move's value, and if the goal followed


def sampled_games(
    network: Network, goal: int, seed: int, threads: int | None
) -> Iterator[list[Sample]]:
    """Yield the samples of one game after another, without end."""

    def sample(number: int) -> list[Sample]:
        return sample_game(network, goal, chance(seed, goal << 40 | number))

    return map_on_threads(sample, ENDLESS, threads)


def sample_game(network: Network, goal: int, seed: int) -> list[Sample]:
    """Play a game towards the goal, and now and then play one move out on the side.

    Half of those moves are the best, and the rest are any, because the coach also gives the
    chance after a poor move. For the same reason, half of the boards are first made untidy.
    """
    rng, player = Random(seed), (row_table(), network, np.array([seed], np.uint64))
    afterstate, samples = first_tile(seed), []
    if goal > GOALS[0]:
        afterstate = play_on(*player, afterstate, goal // 2, ENDLESS, 0.0)
    while afterstate and as_board(afterstate).max_tile < goal:
        strays = rng.choice([0, rng.randrange(UNTIDY_MOVES)])
        if aside := play_on(*player, afterstate, goal, strays, rng.choice(NOISES[-3:])):
            board = as_board(aside, FOURS_IN_TRAINING)
            board = board.with_tile(board.new_tile(rng.getrandbits(64)))
            if legal := board.legal_moves():
                searched = searched_values(network, tiles_of(board), board.fours)
                values = dict(zip(DIRECTIONS, searched))
                move = rng.choice([max(legal, key=values.__getitem__), rng.choice(legal)])
                if max(tiles := tiles_of(board.shift(move).board)) < goal:
                    is_made = play_on(*player, as_bits(tiles), goal, ENDLESS, 0.0) != 0
                    samples.append((sum(tiles), values[move], is_made))
        afterstate = play_on(*player, afterstate, goal, rng.randrange(1, 2 * SAMPLE_EVERY), 0.0)
    return samples


@kernel
def play_on(
    table: RowTable,
    network: Network,
    counter: Counter,
    afterstate: int,
    goal: int,
    most_moves: int,
    noise: float,
) -> int:
    """Let the fallible player go on to the goal. Return its afterstate, or 0 if it loses."""
    for _ in range(most_moves):
        if not afterstate or 1 << largest_exponent(afterstate) >= goal:
            break
        turn = play_turn(table, network, counter, afterstate, FOURS_IN_TRAINING, noise)
        afterstate = turn.afterstate
    return afterstate


def fitted_curve(goal: int, samples: NDArray[np.float64]) -> ChanceCurve:
    """Fit the goal's curve by logistic regression, to an array with a `Sample` in each row."""
    design = np.zeros((len(samples), KNOTS, 3), np.float32)
    for row, (tile_sum, value, _) in zip(design, samples):
        knot, way = knot_before(goal, tile_sum)
        row[knot : knot + 2] = np.outer([1 - way, way], terms(goal, value))
    matrix, made = sparse.csr_array(design.reshape(len(samples), 3 * KNOTS)), samples[:, 2]

    def cost(numbers: NDArray[np.float64]) -> tuple[float, NDArray[np.float64]]:
        log_odds, steps = matrix @ numbers, np.diff(numbers.reshape(KNOTS, 3), axis=0)
        misfit = np.sum(np.logaddexp(0, log_odds) - made * log_odds)
        bends = np.diff(steps, axis=0, prepend=0, append=0).ravel()
        gradient = matrix.T @ (special.expit(log_odds) - made) - STIFFNESS * bends
        return misfit + STIFFNESS / 2 * np.sum(steps**2), gradient

    bounds = [(None, None), (LEAST_SLOPE, None), (0, None)] * KNOTS
    best = optimize.minimize(cost, np.tile([0.0, 1.0, 0.0], KNOTS), jac=True, bounds=bounds)
    return ChanceCurve(goal, best.x.reshape(KNOTS, 3).round(4).tolist())


def fit_late_curves() -> None:
    from ai.coach.late import CURVES_VERSION, LATE_CURVES, late_network

    curves = []
    for goal in LATE_GOALS:
        samples, until = [], time.monotonic() + LATE_SECONDS
        for more in sampled_games(late_network(), goal, 0, None):
            samples += more
            if time.monotonic() > until:
                break
        curves.append(fitted_curve(goal, np.array(samples, float)).knots)
    LATE_CURVES.write_text(json.dumps({"version": CURVES_VERSION, "curves": curves}) + "\n")


if __name__ == "__main__":
    fit_late_curves()
