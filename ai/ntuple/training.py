"""A training run: many games on threads that share the weights with no lock, and its checkpoint."""

import time
from collections import deque
from collections.abc import Callable
from contextlib import closing
from pathlib import Path
from statistics import fmean
from threading import Lock
from typing import NamedTuple, Self

import numpy as np

from ai.kernels.bitboard import row_table
from ai.kernels.threads import map_on_threads
from ai.ntuple.file import CHECKPOINT, misfit
from ai.ntuple.learning import Errors, Learner
from ai.ntuple.network import Network, Weights, kind_in
from ai.ntuple.self_play import MOST_MOVES, Episode
from game import Board
from game.seeds import chance, mix

REPORT_SECONDS = 0.5
CHECKPOINT_SECONDS = 20  # at first; then a tenth of the time so far, up to five minutes
RECENT_GAMES = 2000
ENDLESS = 2**62
FOURS_IN_TRAINING = Board.empty(4).fours  # the odds at which every network learns

# It learns from one game, given a learner for each of the network's stages and the first tile.
PlayGame = Callable[[list[Learner], int], Episode]


class Progress(NamedTuple):
    """A point on the learning curve."""

    seconds: float = 0.0
    games: int = 0  # that have begun. Each is seeded by its number, so the next has a new seed
    moves: int = 0
    mean_score: float = 0.0  # of the latest games, which are played with no search


class Training:
    """All that a run knows. Its arrays have a row for each of the network's stages."""

    def __init__(self, kind: type[Network], play_game: PlayGame) -> None:
        self.kind, self.play_game, length = kind, play_game, sum(kind.table_sizes)
        self.weights: Weights = np.zeros((kind.stages, length), np.float32)
        self.errors: Errors = np.zeros((kind.stages, 2 * length), np.float32)
        self.curve = [Progress()]
        self.games = self.moves = 0
        self.scores: deque[int] = deque(maxlen=RECENT_GAMES)
        self._lock = Lock()  # for the last three

    @property
    def use(self) -> Errors:
        """Return the sum of the sizes of each weight's errors, which grows with its visits."""
        return self.errors[:, 1::2]

    def learn_from_a_game(self, seed: int) -> None:
        with self._lock:
            number, self.games = self.games, self.games + 1
        bits = chance(seed, number)
        room = (
            np.zeros(MOST_MOVES, np.int64),
            np.zeros((MOST_MOVES, 2)),
            np.array([bits], np.uint64),
        )
        learners = [
            Learner(row_table(), self.kind.of(weights), errors, *room, FOURS_IN_TRAINING)
            for weights, errors in zip(self.weights, self.errors)
        ]
        episode = self.play_game(learners, first_tile(bits))
        with self._lock:
            self.moves += episode.moves
            self.scores.append(episode.score)

    def train(
        self,
        seconds: float,
        threads: int,
        seed: int,
        report: Callable[[Progress], None],
        checkpoint: Path | None = None,
    ) -> None:
        """Go on until the run has lasted `seconds` in all. Ctrl+C saves before it passes."""
        now = saved = self.curve[-1]
        if now.seconds >= seconds:
            return
        self.learn_from_a_game(seed)  # this one compiles, so its time does not count
        started = time.monotonic() - now.seconds
        games = map_on_threads(lambda _: self.learn_from_a_game(seed), ENDLESS, threads)
        try:
            with closing(games):
                for _ in games:
                    if (elapsed := time.monotonic() - started) >= seconds:
                        break
                    if elapsed < now.seconds + REPORT_SECONDS:
                        continue
                    report(now := self._progress(elapsed))
                    interval = min(CHECKPOINT_SECONDS + elapsed / 10, 300)
                    if checkpoint and elapsed > saved.seconds + interval:
                        self.curve.append(saved := now)
                        self.save(checkpoint)
                        started = time.monotonic() - elapsed  # nor does saving count
                    elif elapsed > 1.02 * self.curve[-1].seconds:
                        self.curve.append(now)
        finally:
            self.curve.append(self._progress(time.monotonic() - started))
            if checkpoint:
                self.save(checkpoint)

    def _progress(self, seconds: float) -> Progress:
        with self._lock:
            return Progress(seconds, self.games, self.moves, fmean(self.scores))

    def save(self, path: Path) -> None:
        seen = self.weights != 0  # most weights never are
        parts = [np.packbits(seen), self.weights[seen], self.errors.view(np.uint64)[seen]]
        self.curve[-1] = self.curve[-1]._replace(games=self.games)  # threads may have begun more
        header = {"curve": self.curve, "tuples": self.kind.tuples}
        CHECKPOINT.write(path, self.kind.storage.version, header, parts)

    @classmethod
    def load(cls, path: Path, kinds: dict[type[Network], PlayGame]) -> Self:
        """Return the run in a checkpoint, whose version tells which of the kinds it trains."""
        version, header, parts, _ = CHECKPOINT.read(path)
        kind = next(kind for kind in kinds if kind.storage.version == version)
        run = cls(kind_in(path, header, kind), kinds[kind])
        try:
            flags = np.unpackbits(np.frombuffer(parts[0], np.uint8))
            seen = flags[: run.weights.size].view(bool).reshape(run.weights.shape)
            run.weights[seen] = np.frombuffer(parts[1], np.float32)
            run.errors.view(np.uint64)[seen] = np.frombuffer(parts[2], np.uint64)
            run.curve = [Progress(*point) for point in header["curve"]]
            run.games, run.moves = run.curve[-1].games, run.curve[-1].moves
        except (ValueError, LookupError, TypeError):
            raise misfit(path) from None
        return run


def first_tile(bits: int) -> int:
    """Return the afterstate that a game begins from: a 2 in a random cell."""
    return 1 << 4 * (mix(bits) % 16)
