"""The weights file: small enough to ship, and unpacked once into the cache."""

import io
import lzma
import os
import zlib
from contextlib import suppress
from functools import lru_cache
from pathlib import Path
from typing import Any, BinaryIO

import numpy as np
from numpy.typing import NDArray

from ai.expert.features import NETWORK_WEIGHTS, TUPLE_WEIGHTS, TUPLES
from ai.expert.file_format import WEIGHTS
from ai.expert.packing import Steps, packed, rounded, unpacked
from ai.expert.stages import GOALS
from ai.kernels.threads import in_order
from game.errors import MEGABYTE, InputError
from game.storage.files import cache_folder, replacing

TABLES = len(GOALS) * len(TUPLES)
UNIT = 8.0  # points in one step of a stored weight
ROUNDING = 5_000
UNPACKED_FILES_KEPT = 4

WeightsFile = str | os.PathLike[str]


def save_weights(
    path: Path, weights: NDArray[np.float32], use: NDArray[np.float32], notes: dict[str, Any]
) -> None:
    def pack_table(index: int) -> bytes:
        stage, first = divmod(index * TUPLE_WEIGHTS, NETWORK_WEIGHTS)
        table = stage, slice(first, first + TUPLE_WEIGHTS)
        return packed(rounded(weights[table], use[table], UNIT, ROUNDING))

    WEIGHTS.write(path, notes, list(in_order(pack_table, TABLES, None)))


def load_weights(path: WeightsFile, stage: int) -> Steps:
    try:
        changed = os.stat(path).st_mtime_ns
    except OSError as error:
        raise InputError(f"cannot read {path}: {error.strerror}") from None
    return load_once(os.fspath(path), changed, stage)


@lru_cache(maxsize=1)
def load_once(path: str, _changed: int, stage: int) -> Steps:
    load_once.cache_clear()  # let go of the last network first: two would take over 500 MB
    _, parts, checksum = WEIGHTS.read(Path(path))
    if len(parts) != TABLES:
        raise InputError(f"{path} does not fit this network")
    parts = parts[stage * len(TUPLES) : (stage + 1) * len(TUPLES)]
    cached = cache_folder() / f"weights-{checksum[:16]}-{stage}.bin"
    try:
        with suppress(OSError):
            return mapped(cached)
        with suppress(OSError):
            cached.parent.mkdir(parents=True, exist_ok=True)
            with replacing(cached) as file:
                unpack_all(parts, file)
            forget_old(cached.parent)
            return mapped(cached)
        memory = io.BytesIO()  # there is no room in the cache, or no right to write there
        unpack_all(parts, memory)
    except (lzma.LZMAError, ValueError, IndexError):
        raise InputError(f"{path} does not fit this network") from None
    return np.frombuffer(memory.getbuffer().toreadonly()[:-4], np.int16)


def unpack_all(parts: list[memoryview], file: BinaryIO) -> None:
    """A table at a time, to keep memory low. The last four bytes check the rest."""
    check = 0
    for steps in (unpacked(part, TUPLE_WEIGHTS) for part in parts):
        check = zlib.crc32(steps.data, check)
        file.write(steps.data)
    file.write(check.to_bytes(4))


def mapped(cached: Path) -> Steps:
    """Processes share a mapped file, and only the pages that play touches take memory."""
    check_once(cached, cached.stat().st_mtime_ns)
    return np.asarray(np.memmap(cached, np.int16, "r", shape=NETWORK_WEIGHTS))


@lru_cache(maxsize=UNPACKED_FILES_KEPT)
def check_once(cached: Path, _changed: int) -> None:
    with cached.open("rb") as file:
        length, check = os.fstat(file.fileno()).st_size - 4, 0
        if length != 2 * NETWORK_WEIGHTS:
            raise OSError("the cached weights are cut short")
        for _ in range(length // MEGABYTE):
            check = zlib.crc32(file.read(MEGABYTE), check)
        if file.read() != check.to_bytes(4):
            raise OSError("the cached weights are damaged")


def forget_old(folder: Path) -> None:
    with suppress(OSError):  # Windows keeps a file that is in use
        files = sorted(folder.glob("weights-*.bin"), key=lambda file: file.stat().st_mtime)
        for file in files[:-UNPACKED_FILES_KEPT]:
            file.unlink()
