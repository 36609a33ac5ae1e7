"""Where our files live, and how files are read and written safely."""

import codecs
import os
import secrets
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO

import platformdirs

from game.errors import InputError

APP_NAME = "mc2048"
MEGABYTE = 2**20


def data_folder() -> Path:
    if home := os.environ.get("MC2048_HOME"):
        return Path(home).expanduser()
    return platformdirs.user_data_path(APP_NAME, appauthor=False)


def cache_folder() -> Path:
    """Holds only what can be made again."""
    if folder := os.environ.get("MC2048_CACHE"):
        return Path(folder).expanduser()
    return platformdirs.user_cache_path(APP_NAME, appauthor=False)


@contextmanager
def replacing(path: Path) -> Iterator[BinaryIO]:
    """Write a file whole or not at all."""
    draft = path.with_name(f"{path.name}.{secrets.token_hex(4)}.part")
    try:
        with draft.open("wb") as file:
            yield file
            file.flush()
            os.fsync(file.fileno())
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)


def check_length(length: int, limit: int, what: str) -> None:
    if length > limit:
        raise InputError(f"the {what} is larger than {limit // MEGABYTE} MB")


def read_text(file: BinaryIO, limit: int, what: str) -> str:
    """Text in any encoding that editors and spreadsheets save. Never reads past the limit."""
    data = file.read(limit + 1)
    check_length(len(data), limit, what)
    if data.startswith((codecs.BOM_UTF32_LE, codecs.BOM_UTF32_BE)):
        return data.decode("utf-32", errors="replace")
    if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return data.decode("utf-16", errors="replace")
    if data.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0")):
        raise InputError(f"the {what} is a workbook or an archive; save it as CSV or text")
    if 0 in data[:2]:  # UTF-16 without its mark
        return data.decode("utf-16-le" if data[0] else "utf-16-be", errors="replace")
    try:
        return data.decode("utf-8-sig")
    except UnicodeDecodeError:
        return data.decode("cp1252", errors="replace")
