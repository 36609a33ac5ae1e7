"""A table of weights as few bytes. The coach's file is packed the same way."""

import lzma

import numpy as np
from numpy.typing import NDArray

from game.errors import MEGABYTE

COARSEST = 256  # steps
UNPACKING_MEMORY = 64 * MEGABYTE

Steps = NDArray[np.int16]


def rounded(
    weights: NDArray[np.float32], use: NDArray[np.float32], unit: float, rounding: float
) -> Steps:
    """In steps of `unit` points. `use` grows with a weight's visits. Most are rare, and rounding
    those costs little play: a larger `rounding` makes a smaller file and a weaker player."""
    steps, seen = np.zeros(len(weights), np.int16), np.flatnonzero(weights != 0)
    grain = 2 ** np.round(np.log2(np.clip(rounding / np.sqrt(use[seen] + 1), 1, COARSEST)))
    limit = np.iinfo(np.int16).max - COARSEST
    steps[seen] = np.round(np.clip(weights[seen] / unit, -limit, limit) / grain) * grain
    return steps


def packed(steps: Steps) -> bytes:
    """Which are not 0, then their low bytes, then their high bytes."""
    used = steps != 0
    planes = steps[used].astype("<i2").view(np.uint8).reshape(-1, 2).T
    return lzma.compress(np.packbits(used).tobytes() + planes.tobytes(), preset=2)


def unpacked(part: memoryview, length: int) -> Steps:
    longest = length // 8 + 2 * length
    data = lzma.LZMADecompressor(memlimit=UNPACKING_MEMORY).decompress(part, longest)
    flags, planes = np.split(np.frombuffer(data, np.uint8), [length // 8])
    steps = np.zeros(length, np.int16)
    steps[np.unpackbits(flags).view(bool)] = planes.reshape(2, -1).T.copy().view("<i2").ravel()
    return steps
