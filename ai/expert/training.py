"""Trains the networks from nothing, on threads that share the weights with no lock."""

import time
from collections import deque
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from statistics import fmean
from typing import NamedTuple

import numpy as np

from ai.expert.bitboard import row_table
from ai.expert.checkpoint import Progress, Training
from ai.expert.lessons import MOST_MOVES, Pupil, lesson
from game.seeds import chance

ROUND_SECONDS = 0.5
CHECKPOINT_SECONDS = 20  # at first; then a tenth of the time so far, up to five minutes
RECENT_LESSONS = 2000
# A network keeps the first formation that works. Left alone, that is one with the largest tile
# on an edge, which it masters more slowly. So the first games are steered towards a corner.
GUIDED_LESSONS = 25_000


class Lesson(NamedTuple):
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
    recent: deque[Lesson] = deque(maxlen=RECENT_LESSONS)
    now = saved = run.curve[-1]
    take_lessons(run, seed, first=now.games, stride=1, seconds=0)  # compiling is not training
    try:
        with ThreadPoolExecutor(threads) as pool:
            while now.seconds < seconds:
                started = time.monotonic()
                rounds = [
                    pool.submit(take_lessons, run, seed, now.games + thread, threads, ROUND_SECONDS)
                    for thread in range(threads)
                ]
                lessons = [each for finished in rounds for each in finished.result()]
                recent.extend(lessons)
                now = Progress(
                    now.seconds + time.monotonic() - started,
                    now.games + len(lessons),
                    now.moves + sum(each.moves for each in lessons),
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


def take_lessons(run: Training, seed: int, first: int, stride: int, seconds: float) -> list[Lesson]:
    """At least one. They are numbered from `first`, and each is seeded by its number."""
    path = np.zeros((MOST_MOVES, 2), np.int64)
    lessons: list[Lesson] = []
    deadline = time.monotonic() + seconds
    while not lessons or time.monotonic() < deadline:
        number = first + stride * len(lessons)
        dice, guided = np.array([chance(seed, number)], np.uint64), number < GUIDED_LESSONS
        lessons.append(
            Lesson(*lesson(Pupil(row_table(), run.weights, run.errors, path, dice, guided)))
        )
    return lessons
