"""Trains the coach: first its network, then the curves that turn its values into chances."""

import time
from collections.abc import Callable
from pathlib import Path

import numpy as np

from ai.coach.chances import GOALS
from ai.coach.network import TUPLES, CoachNetwork
from ai.coach.training.fitting import fitted_curve, sample_game, sampled_games
from ai.ntuple.learning import Learner
from ai.ntuple.self_play import Episode, Schedule, play_episode
from ai.ntuple.training import Progress, Training
from ai.ntuple.weights import packed_tables, unpacked_network

SCHEDULE = Schedule(last_sum=GOALS[-1] + 512, step=512, tries=(1,) * 9, is_noisy=True)
LEARNING_SHARE = 0.8  # of the time. The rest plays games out, to fit the chances
SHARE_BY_GOAL = dict(zip(GOALS, (0.4, 0.25, 0.2, 0.15)))


def train(
    seconds: float, threads: int, seed: int, report: Callable[[float, str], None]
) -> tuple[Progress, Callable[[Path], None]]:
    """Return how far it came, and a function that writes the coach's file.

    `report` is called with the seconds so far and a note.
    """

    def report_score(now: Progress) -> None:
        report(now.seconds, f"mean score {now.mean_score:,.0f}")

    kind = CoachNetwork.with_tuples(TUPLES)
    run, curves = Training(kind, play_game), []
    run.train(LEARNING_SHARE * seconds, threads, seed, report_score)
    parts = packed_tables(kind, run.weights, run.use)
    network = unpacked_network(kind, parts)  # the chances are of the network as it ships
    sample_game(network, GOALS[0], seed)  # compiling does not count
    started, until = time.monotonic() - LEARNING_SHARE * seconds, LEARNING_SHARE * seconds
    for goal, share in SHARE_BY_GOAL.items():
        samples, until = [], until + share * (1 - LEARNING_SHARE) * seconds
        for more in sampled_games(network, goal, seed, threads):
            samples += more
            report(time.monotonic() - started, f"fitting the chance of {goal}")
            if time.monotonic() - started > until:
                break
        paused = time.monotonic()
        curves.append(fitted_curve(goal, np.array(samples, float).reshape(-1, 3)).knots)
        started += time.monotonic() - paused
    header = {"seconds": seconds, "games": run.games, "moves": run.moves, "curves": curves}
    header["tuples"], storage = kind.tuples, kind.storage
    return run.curve[-1], lambda path: storage.format.write(path, storage.version, header, parts)


def play_game(learners: list[Learner], start: int) -> Episode:
    return play_episode(learners[0], SCHEDULE, start)
