"""All that a training run knows, and its file."""

from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple, Self

import numpy as np

from ai.expert.features import NETWORK_WEIGHTS
from ai.expert.file_format import CHECKPOINT
from ai.expert.network import Weights
from ai.expert.stages import GOALS
from ai.expert.training.learning import Errors
from game.errors import InputError

STAGES = len(GOALS)


class Progress(NamedTuple):
    """A point on the learning curve. Its figures are of the latest games, played with no search."""

    seconds: float = 0.0
    games: int = 0
    moves: int = 0
    mean_score: float = 0.0  # of fresh games, which stop at 16384


@dataclass
class Training:
    weights: Weights = field(
        default_factory=lambda: np.zeros((STAGES, NETWORK_WEIGHTS), np.float32)
    )
    errors: Errors = field(
        default_factory=lambda: np.zeros((STAGES, 2 * NETWORK_WEIGHTS), np.float32)
    )
    curve: list[Progress] = field(default_factory=lambda: [Progress()])

    @property
    def use(self) -> Errors:
        """The sum of the sizes of each weight's errors, which grows with its visits."""
        return self.errors[:, 1::2]

    def save(self, path: Path) -> None:
        seen = self.weights != 0  # most weights never are
        parts = [np.packbits(seen), self.weights[seen], self.errors.view(np.uint64)[seen]]
        CHECKPOINT.write(path, {"curve": self.curve}, parts)

    @classmethod
    def load(cls, path: Path) -> Self:
        header, parts, _ = CHECKPOINT.read(path)
        run = cls()
        try:
            seen = np.unpackbits(np.frombuffer(parts[0], np.uint8)).view(bool).reshape(STAGES, -1)
            run.weights[seen] = np.frombuffer(parts[1], np.float32)
            run.errors.view(np.uint64)[seen] = np.frombuffer(parts[2], np.uint64)
            run.curve = [Progress(*point) for point in header["curve"]]
        except (ValueError, LookupError, TypeError):
            raise InputError(f"{path} does not fit this network") from None
        return run
