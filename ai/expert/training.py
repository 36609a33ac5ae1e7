"""Trains a network from nothing, on threads that share the weights with no lock."""

import time
from collections import deque
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from statistics import fmean

import numpy as np

from ai.expert.bitboard import row_table
from ai.expert.checkpoint import Progress, Training
from ai.expert.features import STAGE_WEIGHTS
from ai.expert.learning import LONGEST_GAME, learn_game
from game.seeds import chance

ROUND_SECONDS = 0.5
CHECKPOINT_SECONDS = 20  # at first; then a tenth of the time so far, up to five minutes
LATE_STAGE_FROM_MOVES = 4_000_000_000  # by then there is late play to copy
RECENT_GAMES = 1000


def train(
    run: Training,
    checkpoint: Path,
    seconds: float,
    threads: int,
    seed: int,
    progress: Callable[[Progress], None],
) -> None:
    """Go on until the run has lasted `seconds` in all. Ctrl+C saves before it passes."""
    scores: deque[int] = deque(maxlen=RECENT_GAMES)
    now = saved = run.curve[-1]
    learn_games(run, seed, first=0, stride=1, seconds=0)  # compiling is not training time
    try:
        with ThreadPoolExecutor(threads) as pool:
            while now.seconds < seconds:
                if now.moves >= LATE_STAGE_FROM_MOVES and len(run.weights) == STAGE_WEIGHTS:
                    run.add_late_stage()
                started = time.monotonic()
                rounds = [
                    pool.submit(learn_games, run, seed, now.games + thread, threads, ROUND_SECONDS)
                    for thread in range(threads)
                ]
                games = [game for each in rounds for game in each.result()]
                scores.extend(score for score, _ in games)
                now = Progress(
                    now.seconds + time.monotonic() - started,
                    now.games + len(games),
                    now.moves + sum(moves for _, moves in games),
                    fmean(scores or [0]),
                )
                progress(now)
                if now.seconds > 1.02 * run.curve[-1].seconds:
                    run.curve.append(now)
                if now.seconds - saved.seconds > min(CHECKPOINT_SECONDS + now.seconds / 10, 300):
                    save(run, saved := now, checkpoint)
    finally:
        if now != saved:
            save(run, now, checkpoint)


def save(run: Training, now: Progress, checkpoint: Path) -> None:
    if run.curve[-1] != now:
        run.curve.append(now)
    run.save(checkpoint)


def learn_games(
    run: Training, seed: int, first: int, stride: int, seconds: float
) -> list[tuple[int, int]]:
    """Each game's score, and the moves learned from it."""
    path = np.zeros((LONGEST_GAME, 2), np.int64)
    games: list[tuple[int, int]] = []
    deadline = time.monotonic() + seconds
    while not games or time.monotonic() < deadline:
        dice = np.array([chance(seed, first + stride * len(games))], np.uint64)
        games.append(learn_game(row_table(), run.weights, run.errors, path, dice))
    return games
