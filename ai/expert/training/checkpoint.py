"""All that a training run knows, and its file."""

from pathlib import Path
from typing import NamedTuple, Self

import numpy as np

from ai.expert.file_format import CHECKPOINT
from ai.expert.network import Network, Weights
from ai.expert.training.learning import Errors
from ai.expert.training.outlook import measured_outlook
from ai.expert.weights import save_weights, sizes_of
from game.errors import InputError


class Progress(NamedTuple):
    """A point on the learning curve. Its figures are of the latest games, played with no search."""

    seconds: float = 0.0
    games: int = 0
    moves: int = 0
    mean_score: float = 0.0


class Training:
    """The arrays have a row for each network: one, or two in a run of format 2."""

    def __init__(self, is_staged: bool = False) -> None:
        networks, length = 1 + is_staged, sum(sizes_of(is_staged))
        self.weights: Weights = np.zeros((networks, length), np.float32)
        self.errors: Errors = np.zeros((networks, 2 * length), np.float32)
        self.curve = [Progress()]
        self.is_staged = is_staged
        self.network = Network(self.weights[0])

    @property
    def use(self) -> Errors:
        """The sum of the sizes of each weight's errors, which grows with its visits."""
        return self.errors[:, 1::2]

    def save(self, path: Path) -> None:
        seen = self.weights != 0  # most weights never are
        parts = [np.packbits(seen), self.weights[seen], self.errors.view(np.uint64)[seen]]
        CHECKPOINT.write(path, {"curve": self.curve}, parts, 2 if self.is_staged else None)

    def save_weights(self, path: Path) -> None:
        outlook = {} if self.is_staged else {"outlook": measured_outlook(self.network)}
        save_weights(path, self.weights, self.use, self.curve[-1]._asdict() | outlook)

    @classmethod
    def load(cls, path: Path) -> Self:
        header, parts, _ = CHECKPOINT.read(path)
        run = cls(is_staged=header["version"] == 2)
        try:
            flags = np.unpackbits(np.frombuffer(parts[0], np.uint8))
            seen = flags.view(bool).reshape(len(run.weights), -1)
            run.weights[seen] = np.frombuffer(parts[1], np.float32)
            run.errors.view(np.uint64)[seen] = np.frombuffer(parts[2], np.uint64)
            run.curve = [Progress(*point) for point in header["curve"]]
        except (ValueError, LookupError, TypeError):
            raise InputError(f"{path} does not fit this network") from None
        return run
