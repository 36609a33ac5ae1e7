"""The coach's file: its network, and its curves from values to chances."""

import lzma
from functools import lru_cache
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from ai.coach.chances import GOALS, KNOTS, Curve
from ai.coach.network import SIZES, WEIGHTS
from ai.expert.file_format import COACH
from ai.expert.packing import Steps, packed, rounded, unpacked
from game.errors import InputError

UNIT = 2.0  # points in one step of a stored weight
FINEST_ROUNDING = 10_000
MOST_BYTES = 9_500_000
ENDS = np.cumsum(SIZES)[:-1]


class Knowledge(NamedTuple):
    steps: Steps
    curves: dict[int, Curve]


def in_steps(weights: NDArray[np.float32], use: NDArray[np.float32]) -> Steps:
    """As finely as the file's size allows."""
    rounding = float(FINEST_ROUNDING)
    while sum(map(len, parts_of(steps := rounded(weights, use, UNIT, rounding)))) > MOST_BYTES:
        rounding *= 1.25
    return steps


def parts_of(steps: Steps) -> list[bytes]:
    return [packed(table) for table in np.split(steps, ENDS)]


def save(path: Path, knowledge: Knowledge, notes: dict[str, Any]) -> None:
    curves = [knowledge.curves[goal].knots for goal in GOALS]
    COACH.write(path, notes | {"curves": curves}, parts_of(knowledge.steps))


@lru_cache(maxsize=1)
def load(path: str) -> Knowledge:
    header, parts, _ = COACH.read(Path(path))
    steps = np.zeros(WEIGHTS, np.int16)
    try:
        for table, part in zip(np.split(steps, ENDS), parts, strict=True):
            table[:] = unpacked(part, len(table))
        knots = np.array(header["curves"], float).reshape(len(GOALS), KNOTS, 3).tolist()
    except (lzma.LZMAError, ValueError, LookupError, TypeError):
        raise InputError(f"{path} does not fit the coach's network") from None
    return Knowledge(steps, {goal: Curve(goal, each) for goal, each in zip(GOALS, knots)})
