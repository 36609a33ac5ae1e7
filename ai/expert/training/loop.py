"""Trains the network from nothing, on threads that share the weights with no lock."""

import time
from collections import deque
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from statistics import fmean
from typing import NamedTuple

import numpy as np

from ai.expert.staged.self_play import staged_episode
from ai.expert.training.checkpoint import Progress, Training
from ai.expert.training.self_play import MOST_MOVES, Learner, episode
from ai.kernels.bitboard import row_table
from game.seeds import chance

ROUND_SECONDS = 0.5
CHECKPOINT_SECONDS = 20  # at first; then a tenth of the time so far, up to five minutes
RECENT_EPISODES = 2000


class Episode(NamedTuple):
    score: int
    moves: int


def train(
    run: Training,
    checkpoint: Path,
    seconds: float,
    threads: int,
    seed: int,
    progress: Callable[[Progress], None],
) -> None:
    """Go on until the run has lasted `seconds` in all. Ctrl+C saves before it passes."""
    recent: deque[Episode] = deque(maxlen=RECENT_EPISODES)
    now = saved = run.curve[-1]
    play_episodes(run, seed, first=now.games, stride=1, seconds=0)  # compiling is not training
    try:
        with ThreadPoolExecutor(threads) as pool:
            while now.seconds < seconds:
                started = time.monotonic()
                rounds = [
                    pool.submit(
                        play_episodes, run, seed, now.games + thread, threads, ROUND_SECONDS
                    )
                    for thread in range(threads)
                ]
                episodes = [each for finished in rounds for each in finished.result()]
                recent.extend(episodes)
                now = Progress(
                    now.seconds + time.monotonic() - started,
                    now.games + len(episodes),
                    now.moves + sum(each.moves for each in episodes),
                    fmean(each.score for each in recent),
                )
                progress(now)
                if now.seconds > 1.02 * run.curve[-1].seconds:
                    run.curve.append(now)
                if now.seconds - saved.seconds > min(CHECKPOINT_SECONDS + now.seconds / 10, 300):
                    save(run, now, checkpoint)
                    saved = now
    finally:
        if now != saved:
            save(run, now, checkpoint)


def save(run: Training, now: Progress, checkpoint: Path) -> None:
    if run.curve[-1] != now:
        run.curve.append(now)
    run.save(checkpoint)


def play_episodes(
    run: Training, seed: int, first: int, stride: int, seconds: float
) -> list[Episode]:
    """At least one. They are numbered from `first`, and each is seeded by its number."""
    path = np.zeros((MOST_MOVES, 2), np.int64)
    episodes: list[Episode] = []
    deadline = time.monotonic() + seconds
    while not episodes or time.monotonic() < deadline:
        number = first + stride * len(episodes)
        counter = np.array([chance(seed, number)], np.uint64)
        if run.is_staged:
            result = staged_episode(run.weights, run.errors, counter, number)
        else:
            result = episode(Learner(row_table(), run.network, run.errors[0], path, counter))
        episodes.append(Episode(*result))
    return episodes
