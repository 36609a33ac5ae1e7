"""The file layout of weights and checkpoints: a title line, a JSON line, data and a checksum."""

import hashlib
import json
import os
from collections.abc import Sequence
from pathlib import Path
from typing import Any, NamedTuple

from game.errors import MEGABYTE, InputError, quoted
from game.storage.files import atomic_write
from game.words import Phrase

CHECKSUM_BYTES = 32
LONGEST_TITLE = 64


class Contents(NamedTuple):
    version: int
    header: dict[str, Any]
    parts: list[memoryview]
    checksum: str


class NetworkFormat(NamedTuple):
    name: str
    versions: range  # that can be read
    limit: int  # bytes

    def write(self, path: Path, version: int, header: dict[str, Any], parts: Sequence[Any]) -> None:
        views = [memoryview(part).cast("B") if len(part) else memoryview(b"") for part in parts]
        header = {**header, "parts": [len(view) for view in views]}
        lines = f"mc2048-{self.name} {version}\n{json.dumps(header)}\n".encode()
        checksum = hashlib.sha256()
        with atomic_write(path) as file:
            for view in [memoryview(lines), *views]:
                checksum.update(view)
                file.write(view)
            file.write(checksum.digest())

    def read(self, path: Path) -> Contents:
        """Return what the file holds, or raise InputError unless it is whole."""
        try:
            with path.open("rb") as file:
                title = file.readline(LONGEST_TITLE)
                version = self._version_in(title, path)
                if path.stat().st_size > self.limit:
                    raise InputError(
                        Phrase(
                            "{file} is larger than {limit} MB.",
                            file=str(path),
                            limit=self.limit // MEGABYTE,
                        )
                    )
                line, rest = file.readline(16 * MEGABYTE), memoryview(file.read())
        except OSError as error:
            raise unreadable(path, error) from None
        checksum = hashlib.sha256(title + line)
        checksum.update(rest[:-CHECKSUM_BYTES])
        if checksum.digest() != rest[-CHECKSUM_BYTES:]:
            raise InputError(
                Phrase("{file} is damaged: its checksum does not match.", file=str(path))
            )
        try:
            header, parts = json.loads(line), []
            for length in header["parts"]:
                parts.append(rest[:length])
                rest = rest[length:]
        except (ValueError, LookupError, TypeError):
            raise InputError(
                Phrase("{file} is damaged: its header cannot be read.", file=str(path))
            ) from None
        return Contents(version, header, parts, checksum.hexdigest())

    def _version_in(self, title: bytes, path: Path) -> int:
        name, _, version = title.strip().partition(b" ")
        if name != f"mc2048-{self.name}".encode() or not version.isdigit():
            raise InputError(
                # Translators: the kind is "weights", "checkpoint" or "coach", as the file says it.
                Phrase("{file} is not an mc2048 {kind} file.", file=str(path), kind=self.name)
            )
        if int(version) not in self.versions:
            raise InputError(
                Phrase(
                    "{file} has version {version:d}, and this mc2048 reads {known:and}.",
                    file=str(path),
                    version=int(version),
                    known=self.versions,
                )
            )
        return int(version)


def checked_path(path: object, kind: NetworkFormat) -> str:
    """Refuse a bad file before any play, and return a path that other processes can use."""
    if not isinstance(path, str | os.PathLike):
        raise InputError(f"weights is the name of a file, not {quoted(path)}")
    kind.read(Path(path))
    return os.path.abspath(path)


def checksum_of(path: Path) -> str:
    """Return the checksum that ends a file, without reading the rest."""
    with path.open("rb") as file:
        file.seek(-CHECKSUM_BYTES, os.SEEK_END)
        return file.read().hex()


def misfit(path: object) -> InputError:
    """Return the error for a file that is whole, but whose parts make no network."""
    return InputError(Phrase("{file} does not fit this network.", file=str(path)))


def unreadable(path: object, error: OSError) -> InputError:
    return InputError(Phrase("Cannot read {file}: {cause}.", file=str(path), cause=error.strerror))


WEIGHTS = NetworkFormat("weights", versions=range(2, 4), limit=256 * MEGABYTE)
CHECKPOINT = NetworkFormat("checkpoint", versions=range(2, 4), limit=2048 * MEGABYTE)
COACH = NetworkFormat("coach", versions=range(1, 2), limit=64 * MEGABYTE)
