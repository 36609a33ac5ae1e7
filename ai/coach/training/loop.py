"""Trains the coach from nothing, on threads that share the weights with no lock."""

import time
from collections import deque
from collections.abc import Callable
from pathlib import Path
from statistics import fmean

import numpy as np
from numpy.typing import NDArray

from ai.coach import weights
from ai.coach.chances import GOALS, Curve
from ai.coach.network import WEIGHTS
from ai.coach.training.calibration import fitted_curve
from ai.coach.training.self_play import STRETCH, Learner, episode, sample_outcomes
from ai.kernels.bitboard import row_table
from ai.kernels.threads import in_order
from game.seeds import chance

LEARNING_SHARE = 0.8  # of the time. The rest plays games out, to fit the chances
SHARE_BY_GOAL = dict(zip(GOALS, (0.4, 0.25, 0.2, 0.15)))
MOST_SAMPLES = 400  # from one game
RECENT_GAMES = 2000


class Trainer:
    """`progress` is called with the seconds so far and a note."""

    def __init__(self, threads: int, seed: int, progress: Callable[[float, str], None]) -> None:
        self.threads, self.progress = threads, progress
        self.weights = np.zeros(WEIGHTS, np.float32)
        self.errors = np.zeros(2 * WEIGHTS, np.float32)
        self.seed = seed
        self.games = self.moves = 0
        self.scores: deque[int] = deque(maxlen=RECENT_GAMES)
        self.started = time.monotonic()

    @property
    def seconds(self) -> float:
        return time.monotonic() - self.started

    def train(self, path: Path, seconds: float) -> None:
        episode(self._learner(0))  # compiling is not training
        self.started = time.monotonic()
        self.learn(LEARNING_SHARE * seconds)
        steps = weights.in_steps(self.weights, self.errors[1::2])
        self.weights[:] = weights.UNIT * steps  # the chances are of the network as it ships
        curves = {
            goal: self.calibrate(goal, share * (1 - LEARNING_SHARE) * seconds)
            for goal, share in SHARE_BY_GOAL.items()
        }
        notes = {"seconds": seconds, "games": self.games, "moves": self.moves}
        weights.save(path, weights.Knowledge(steps, curves), notes)

    def learn(self, seconds: float) -> None:
        for score, moves in in_order(lambda n: episode(self._learner(n)), 2**62, self.threads):
            self.scores.append(score)
            self.games, self.moves = self.games + 1, self.moves + moves
            if self.games % 20 == 0:
                self.progress(self.seconds, f"mean score {fmean(self.scores):,.0f}")
            if self.seconds > seconds:
                return

    def calibrate(self, goal: int, seconds: float) -> Curve:
        def some_samples(number: int) -> NDArray[np.float64]:
            samples = np.zeros((MOST_SAMPLES, 3))
            learner = self._learner(goal << 40 | number)
            return samples[: sample_outcomes(learner, goal.bit_length() - 1, samples)]

        until, found = self.seconds + seconds, []
        for samples in in_order(some_samples, 2**62, self.threads):
            found.append(samples)
            self.progress(self.seconds, f"fitting the chance of {goal}")
            if self.seconds > until:
                break
        return fitted_curve(goal, np.concatenate(found))

    def _learner(self, number: int) -> Learner:
        path = np.zeros(STRETCH, np.int64), np.zeros((STRETCH, 2))
        counter = np.array([chance(self.seed, number)], np.uint64)
        return Learner(row_table(), self.weights, self.errors, *path, counter)
