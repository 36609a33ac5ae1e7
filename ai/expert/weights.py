"""The weights file: small enough to ship, and unpacked once into the cache."""

import io
import lzma
import os
import zlib
from contextlib import suppress
from functools import lru_cache
from itertools import accumulate, pairwise, product, starmap
from pathlib import Path
from typing import Any, BinaryIO, NamedTuple

import numpy as np
from numpy.typing import NDArray

from ai.expert.features import SIZES
from ai.expert.file_format import WEIGHTS
from ai.expert.network import UNIT
from ai.expert.packing import Steps, packed, rounded, unpacked
from ai.expert.staged.features import STAGED_SIZES
from ai.kernels.threads import in_order
from game.errors import MEGABYTE, InputError
from game.storage.files import cache_folder, replacing

ROUNDING = 2_500
OUTLOOK_STEP = 1024
UNPACKED_FILES_KEPT = 2  # of about 270 MB each

WeightsFile = str | os.PathLike[str]


class Contents(NamedTuple):
    checksum: str
    is_staged: bool
    outlook: list[float]  # points for each unit of value, at each OUTLOOK_STEP in the tiles' sum


def sizes_of(is_staged: bool) -> tuple[int, ...]:
    """Of one network's tables."""
    return STAGED_SIZES if is_staged else SIZES


def save_weights(
    path: Path, weights: NDArray[np.float32], use: NDArray[np.float32], notes: dict[str, Any]
) -> None:
    is_staged = len(weights) == 2
    ends = pairwise(accumulate(sizes_of(is_staged), initial=0))
    tables = list(product(range(len(weights)), starmap(slice, ends)))

    def pack_table(index: int) -> bytes:
        return packed(rounded(weights[tables[index]], use[tables[index]], UNIT, ROUNDING))

    parts = list(in_order(pack_table, len(tables), None))
    WEIGHTS.write(path, notes, parts, 2 if is_staged else None)


def contents_of(path: WeightsFile) -> Contents:
    try:
        changed = os.stat(path).st_mtime_ns
    except OSError as error:
        raise InputError(f"cannot read {path}: {error.strerror}") from None
    return read_once(os.fspath(path), changed)


@lru_cache(maxsize=8)
def read_once(path: str, _changed: int) -> Contents:
    header, parts, checksum = WEIGHTS.read(Path(path))
    is_staged = header["version"] == 2
    with suppress(ValueError, LookupError, TypeError):
        outlook = [1.0] if is_staged else [float(each) for each in header["outlook"]]
        if outlook and len(parts) == (1 + is_staged) * len(sizes_of(is_staged)):
            return Contents(checksum, is_staged, outlook)
    raise InputError(f"{path} does not fit this network")


@lru_cache(maxsize=1)
def load_weights(path: str, checksum: str, is_staged: bool, stage: int) -> Steps:
    """The file itself is read only if the cache lacks that network."""
    load_weights.cache_clear()  # let go of the last network first: two would take over 500 MB
    sizes = sizes_of(is_staged)
    cached = cache_folder() / f"weights-{checksum[:16]}-{stage}.bin"
    with suppress(OSError):
        return mapped(cached, sum(sizes))
    parts = WEIGHTS.read(Path(path))[1][stage * len(sizes) : (stage + 1) * len(sizes)]
    try:
        with suppress(OSError):
            cached.parent.mkdir(parents=True, exist_ok=True)
            # Windows will not replace a file that a quicker process has made and mapped.
            with suppress(PermissionError), replacing(cached) as file:
                unpack_all(parts, sizes, file)
            forget_old(cached.parent)
            return mapped(cached, sum(sizes))
        memory = io.BytesIO()  # there is no room in the cache, or no right to write there
        unpack_all(parts, sizes, memory)
    except (lzma.LZMAError, ValueError, IndexError):
        raise InputError(f"{path} does not fit this network") from None
    return np.frombuffer(memory.getbuffer().toreadonly()[:-4], np.int16)


def unpack_all(parts: list[memoryview], sizes: tuple[int, ...], file: BinaryIO) -> None:
    """A table at a time, to keep memory low. The last four bytes check the rest."""
    check = 0
    for steps in map(unpacked, parts, sizes):
        check = zlib.crc32(steps.data, check)
        file.write(steps.data)
    file.write(check.to_bytes(4))


def mapped(cached: Path, count: int) -> Steps:
    """Processes share a mapped file, and only the pages that play touches take memory."""
    check_once(cached, count, cached.stat().st_mtime_ns)
    return np.asarray(np.memmap(cached, np.int16, "r", shape=count))


@lru_cache(maxsize=UNPACKED_FILES_KEPT)
def check_once(cached: Path, count: int, _changed: int) -> None:
    with cached.open("rb") as file:
        length, check = os.fstat(file.fileno()).st_size - 4, 0
        if length != 2 * count:
            raise OSError("the cached weights are cut short")
        for left in range(length, 0, -MEGABYTE):
            check = zlib.crc32(file.read(min(left, MEGABYTE)), check)
        if file.read() != check.to_bytes(4):
            raise OSError("the cached weights are damaged")


def forget_old(folder: Path) -> None:
    with suppress(OSError):  # Windows keeps a file that is in use
        files = sorted(folder.glob("weights-*.bin"), key=lambda file: file.stat().st_mtime)
        for file in files[:-UNPACKED_FILES_KEPT]:
            file.unlink()
