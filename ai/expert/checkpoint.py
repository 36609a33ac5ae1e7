"""All that a training run knows, and its file."""

from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple, Self

import numpy as np

from ai.expert.container import CHECKPOINT
from ai.expert.features import STAGE_WEIGHTS
from ai.expert.learning import Errors
from ai.expert.network import Weights
from game.errors import InputError


class Progress(NamedTuple):
    """A point on the learning curve."""

    seconds: float = 0.0
    games: int = 0
    moves: int = 0
    mean_score: float = 0.0  # of the latest games, played by the network alone


@dataclass
class Training:
    weights: Weights = field(default_factory=lambda: np.zeros(STAGE_WEIGHTS, np.float32))
    errors: Errors = field(default_factory=lambda: np.zeros(2 * STAGE_WEIGHTS, np.float32))
    curve: list[Progress] = field(default_factory=lambda: [Progress()])

    @property
    def use(self) -> Errors:
        """The sum of the sizes of each weight's errors, which grows with its visits."""
        return self.errors[1::2]

    def add_late_stage(self) -> None:
        """It starts as a copy. The errors start again, so that both stages can move freely."""
        self.weights = np.tile(self.weights, 2)
        self.errors = np.zeros(2 * len(self.weights), np.float32)

    def save(self, path: Path) -> None:
        seen = self.weights != 0  # most weights never are
        errors = self.errors.view(np.uint64)[seen]
        CHECKPOINT.write(
            path, {"curve": self.curve}, [np.packbits(seen), self.weights[seen], errors]
        )

    @classmethod
    def load(cls, path: Path) -> Self:
        header, parts, _ = CHECKPOINT.read(path)
        try:
            seen = np.unpackbits(np.frombuffer(parts[0], np.uint8)).view(bool)
            if len(seen) not in (STAGE_WEIGHTS, 2 * STAGE_WEIGHTS):
                raise ValueError
            weights, errors = np.zeros(len(seen), np.float32), np.zeros(len(seen), np.uint64)
            weights[seen] = np.frombuffer(parts[1], np.float32)
            errors[seen] = np.frombuffer(parts[2], np.uint64)
            curve = [Progress(*point) for point in header["curve"]]
        except (ValueError, LookupError, TypeError):
            raise InputError(f"{path} does not fit this network") from None
        return cls(weights, errors.view(np.float32), curve)
