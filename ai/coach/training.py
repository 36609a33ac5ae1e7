"""Trains the coach: first its network, then the curves that turn its values into chances."""

import time
from collections.abc import Callable
from pathlib import Path
from random import Random

import numpy as np
from numpy.typing import NDArray
from scipy import optimize, sparse, special

from ai.coach.chances import GOALS, KNOTS, Curve, knot_before, terms
from ai.coach.network import CoachNetwork, searched_values
from ai.kernels.bitboard import RowTable, largest_exponent, row_table
from ai.kernels.board_bits import as_bits, as_board, tiles_of
from ai.kernels.chance import Counter
from ai.kernels.compiler import kernel
from ai.kernels.threads import map_on_threads
from ai.ntuple.learning import Learner, play_turn
from ai.ntuple.network import Network
from ai.ntuple.self_play import NOISES, Episode, Schedule, play_episode
from ai.ntuple.training import ENDLESS, Progress, Training, first_tile
from ai.ntuple.weights import packed_tables, unpacked_network
from game.board import DIRECTIONS
from game.seeds import chance

SCHEDULE = Schedule(last_sum=GOALS[-1] + 512, step=512, tries=(1,) * 9, is_noisy=True)
LEARNING_SHARE = 0.8  # of the time. The rest plays games out, to fit the chances
SHARE_BY_GOAL = dict(zip(GOALS, (0.4, 0.25, 0.2, 0.15)))
SAMPLE_EVERY = 20  # moves, on average
STIFFNESS = 3.0  # pulls neighbouring knots together, where there are few games to part them
LEAST_SLOPE = 0.1  # so that a higher value is always a higher chance

Sample = tuple[int, float, bool]  # the sum of the tiles, a move's value, and if the goal followed


def train(
    path: Path, seconds: float, threads: int, seed: int, report: Callable[[float, str], None]
) -> Progress:
    """Write a coach's file. `report` is called with the seconds so far and a note."""

    def report_score(now: Progress) -> None:
        report(now.seconds, f"mean score {now.mean_score:,.0f}")

    run, curves = Training(CoachNetwork, play_game), []
    run.train(LEARNING_SHARE * seconds, threads, seed, report_score)
    parts = packed_tables(CoachNetwork, run.weights, run.use)
    network = unpacked_network(CoachNetwork, parts)  # the chances are of the network as it ships
    sample_game(network, GOALS[0], seed)  # compiling does not count
    started, until = time.monotonic() - LEARNING_SHARE * seconds, LEARNING_SHARE * seconds
    for goal, share in SHARE_BY_GOAL.items():

        def sample(number: int, goal: int = goal) -> list[Sample]:
            return sample_game(network, goal, chance(seed, goal << 40 | number))

        samples, until = [], until + share * (1 - LEARNING_SHARE) * seconds
        for more in map_on_threads(sample, ENDLESS, threads):
            samples += more
            report(time.monotonic() - started, f"fitting the chance of {goal}")
            if time.monotonic() - started > until:
                break
        paused = time.monotonic()
        curves.append(fitted_curve(goal, np.array(samples, float).reshape(-1, 3)).knots)
        started += time.monotonic() - paused
    header = {"seconds": seconds, "games": run.games, "moves": run.moves, "curves": curves}
    CoachNetwork.storage.format.write(path, CoachNetwork.storage.version, header, parts)
    return run.curve[-1]


def play_game(learners: list[Learner], start: int) -> Episode:
    return play_episode(learners[0], SCHEDULE, start)


def sample_game(network: Network, goal: int, seed: int) -> list[Sample]:
    """Play a game towards the goal, and now and then play one move out on the side.

    Half of those moves are the best, and the rest are any, because the coach also gives the
    chance after a poor move.
    """
    rng, player = Random(seed), (row_table(), network, np.array([seed], np.uint64))
    afterstate, samples = first_tile(seed), []
    if goal > GOALS[0]:
        afterstate = play_on(*player, afterstate, goal // 2, ENDLESS, 0.0)
    noise = rng.choice([0, rng.choice(NOISES) / 5])
    while afterstate and (board := as_board(afterstate)).max_tile < goal:
        board = board.with_tile(board.new_tile(rng.getrandbits(64)))
        if legal := board.legal_moves():
            values = dict(zip(DIRECTIONS, searched_values(network, tiles_of(board))))
            move = rng.choice([max(legal, key=values.__getitem__), rng.choice(legal)])
            if max(tiles := tiles_of(board.shift(move).board)) < goal:
                is_made = play_on(*player, as_bits(tiles), goal, ENDLESS, 0.0) != 0
                samples.append((sum(tiles), values[move], is_made))
        afterstate = play_on(*player, afterstate, goal, rng.randrange(1, 2 * SAMPLE_EVERY), noise)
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
        afterstate = play_turn(table, network, counter, afterstate, noise).afterstate
    return afterstate


def fitted_curve(goal: int, samples: NDArray[np.float64]) -> Curve:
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
    return Curve(goal, best.x.reshape(KNOTS, 3).round(4).tolist())
