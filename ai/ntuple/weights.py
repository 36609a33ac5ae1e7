"""A network's weights in a file: small enough to ship, and unpacked once into the cache."""

import io
import lzma
import os
import zlib
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import lru_cache, partial
from itertools import accumulate, pairwise, product, starmap
from pathlib import Path
from typing import Any, BinaryIO

import numpy as np
from numpy.typing import NDArray

from ai.kernels import preparation
from ai.kernels.folder import PREBUILT
from ai.kernels.threads import map_on_threads
from ai.ntuple.file import checksum_of, misfit, unreadable
from ai.ntuple.network import Network, kind_in
from game.errors import MEGABYTE
from game.storage.files import atomic_write, cache_folder
from game.words import Phrase

TASK = Phrase("Unpacking what the AI has learned")
COARSEST = 256  # units, to which the rarest weights are rounded
UNPACKING_MEMORY = 64 * MEGABYTE
OTHER_FILES_KEPT = 2  # of up to 270 MB each. A network of format 2 needs both

Units = NDArray[np.int16]  # weights, as multiples of their `Storage.unit`
Floats = NDArray[np.float32]


@dataclass(frozen=True, eq=False)
class WeightsFile:
    path: str
    kind: type[Network]
    header: dict[str, Any]
    checksum: str


def open_weights(path: str | os.PathLike[str], kinds: tuple[type[Network], ...]) -> WeightsFile:
    """Return what a file of one of these kinds holds. It is read again only if it changes."""
    try:
        changed = os.stat(path).st_mtime_ns
    except OSError as error:
        raise unreadable(path, error) from None
    return read_weights(os.fspath(path), kinds, changed)  # type: ignore[arg-type]  # classes hash


@lru_cache(maxsize=8)
def read_weights(path: str, kinds: tuple[type[Network], ...], _changed: int) -> WeightsFile:
    version, header, parts, checksum = kinds[0].storage.format.read(Path(path))
    kind = kind_in(path, header, next(kind for kind in kinds if kind.storage.version == version))
    if len(parts) != kind.stages * len(kind.table_sizes):
        raise misfit(path)
    return WeightsFile(path, kind, header, checksum)


@lru_cache(maxsize=2)  # such as the expert's and the coach's
def load_network(file: WeightsFile, stage: int) -> Network:
    """Return the file's network, from the cache if it has been unpacked there before."""
    kind, sizes = file.kind, file.kind.table_sizes
    cached = cache_folder() / f"weights-{file.checksum[:16]}-{stage}.bin"
    for place in (PREBUILT / cached.name, cached):
        with suppress(OSError):
            return kind.of(mapped(place, sum(sizes)))
    parts = kind.storage.format.read(Path(file.path)).parts[stage * len(sizes) :]
    try:
        with suppress(OSError):
            cached.parent.mkdir(parents=True, exist_ok=True)
            # Windows will not replace a file that a quicker process has made and mapped.
            with suppress(PermissionError), atomic_write(cached) as draft:
                unpack_into(draft, parts, sizes)
            remove_oldest(cached.parent)
            return kind.of(mapped(cached, sum(sizes)))
        return unpacked_network(kind, parts)  # the cache has no room, or is read-only
    except (lzma.LZMAError, ValueError, IndexError):
        raise misfit(file.path) from None


def unpacked_network(kind: type[Network], parts: Sequence[Any]) -> Network:
    unpack_into(memory := io.BytesIO(), parts, kind.table_sizes)
    return kind.of(np.frombuffer(memory.getbuffer().toreadonly()[:-4], np.int16))


def unpack_into(file: BinaryIO, parts: Sequence[Any], sizes: list[int]) -> None:
    """Write a table at a time, to keep memory low, and then four bytes that check them all."""
    check = 0
    try:
        for number, (part, size) in enumerate(zip(parts, sizes)):
            preparation.report(TASK, sum(sizes[:number]) / sum(sizes))
            table = unpacked(part, size)
            check = zlib.crc32(table.data, check)
            file.write(table.data)
    finally:
        preparation.report()
    file.write(check.to_bytes(4))


def mapped(cached: Path, count: int) -> Units:
    """Map the file, so that processes share it and only the pages in use take memory."""
    check_cached(cached, count, cached.stat().st_mtime_ns)
    return np.asarray(np.memmap(cached, np.int16, "r", shape=count))


@lru_cache(maxsize=4)
def check_cached(cached: Path, count: int, _changed: int) -> None:
    with cached.open("rb") as file:
        length, check = os.fstat(file.fileno()).st_size - 4, 0
        if length != 2 * count:
            raise OSError("the cached weights are cut short")
        for left in range(length, 0, -MEGABYTE):
            check = zlib.crc32(file.read(min(left, MEGABYTE)), check)
        if file.read() != check.to_bytes(4):
            raise OSError("the cached weights are damaged")


def remove_oldest(folder: Path) -> None:
    """Make room in the cache. Our own networks stay, since a hint may need them at any moment."""
    with suppress(OSError):  # Windows keeps a file that is in use
        shipped = [checksum_of(path)[:16] for path in Path(__file__).parents[1].glob("*/*.weights")]
        files = sorted(folder.glob("weights-*.bin"), key=lambda file: file.stat().st_mtime)
        others = [file for file in files if file.name.split("-")[1] not in shipped]
        for file in others[:-OTHER_FILES_KEPT]:
            file.unlink()


def packed_tables(kind: type[Network], weights: Floats, use: Floats) -> list[bytes]:
    """Return the parts of the file of these weights, which have a row for each stage."""
    ends = pairwise(accumulate(kind.table_sizes, initial=0))
    tables = list(product(range(kind.stages), starmap(slice, ends)))

    def pack(rounding: float, index: int) -> bytes:
        table = tables[index]
        return packed(rounded(weights[table], use[table], kind.storage.unit, rounding))

    rounding = kind.storage.rounding
    while True:
        parts = list(map_on_threads(partial(pack, rounding), len(tables), None))
        if sum(map(len, parts)) <= kind.storage.most_bytes:
            return parts
        rounding *= 1.25


def rounded(weights: Floats, use: Floats, unit: float, rounding: float) -> Units:
    """Round each weight, the more coarsely the less it was used: that costs play the least."""
    units, seen = np.zeros(len(weights), np.int16), np.flatnonzero(weights != 0)
    grain = 2 ** np.round(np.log2(np.clip(rounding / np.sqrt(use[seen] + 1), 1, COARSEST)))
    limit = np.iinfo(np.int16).max - COARSEST
    units[seen] = np.round(np.clip(weights[seen] / unit, -limit, limit) / grain) * grain
    return units


def packed(table: Units) -> bytes:
    """Compress a bitmap of the weights that are not 0, their low bytes and their high bytes."""
    used = table != 0
    planes = table[used].astype("<i2").view(np.uint8).reshape(-1, 2).T
    return lzma.compress(np.packbits(used).tobytes() + planes.tobytes(), preset=2)


def unpacked(part: memoryview, length: int) -> Units:
    flag_bytes = (length + 7) // 8
    longest = flag_bytes + 2 * length
    data = lzma.LZMADecompressor(memlimit=UNPACKING_MEMORY).decompress(part, longest)
    flags, planes = np.split(np.frombuffer(data, np.uint8), [flag_bytes])
    table = np.zeros(length, np.int16)
    used = np.unpackbits(flags)[:length].view(bool)
    table[used] = planes.reshape(2, -1).T.copy().view("<i2").ravel()
    return table
