"""Keeps the errors that nobody expected in a file, which a player can pass on to us."""

import faulthandler
import os
import re
import secrets
import sys
import time
import traceback
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from datetime import datetime

from game.errors import InputError
from game.storage.files import data_folder
from game.version import VERSION
from game.words import Phrase, paragraph

LOG_NAME = "errors.log"
LONGEST_SUMMARY = 200  # characters
# An empty crash file is of a window that is open or was killed. A lock could tell which, but
# loading filelock would slow every window's start.
EMPTY_FILES_KEPT = 30 * 24 * 3600  # seconds
# faulthandler starts each report with such a line. On Windows it also reports COM's errors, which
# are handled and do no harm. Their codes start with 8, and those of 0x8000000N are real faults.
CRASH = re.compile(r"Fatal Python error|Windows fatal exception: (?!code 0x8(?!000000))")

LISTENERS: list[Callable[[str], object]] = []  # each is given the message about a new entry
MESSAGES: dict[object, str] = {}  # about the errors that this process has logged


class LoggedError(Exception):
    """Ends the program after an error that is in the log. Its text is the message about that."""


def log_error(error: BaseException) -> str:
    """Add the error to the log, and return a message that says where that is.

    An error that comes again, perhaps at every frame, is logged only once.
    """
    frames = traceback.extract_tb(error.__traceback__)
    place = (os.path.basename(frames[-1].filename), frames[-1].lineno) if frames else None
    if (key := (data_folder(), type(error), place)) not in MESSAGES:
        details = "".join(traceback.format_exception(error))
        MESSAGES[key] = add_entry(summary_of(error, place), details)
    return MESSAGES[key]


def summary_of(error: BaseException, place: tuple[str, int | None] | None) -> Phrase:
    """Name the error and, for a student who edits our code, its file and line."""
    text = " ".join(f"{type(error).__name__}: {error}".removesuffix(": ")[:LONGEST_SUMMARY].split())
    if not place:
        return Phrase("Something unexpected went wrong ({error}).", error=text)
    return Phrase(
        # Translators: the error is in Python's words.
        "Something unexpected went wrong ({error}, in {file}, line {line}).",
        error=text,
        file=place[0],
        line=str(place[1]),
    )


def log_unless_refusal(error: BaseException) -> None:
    if not isinstance(error, InputError):
        log_error(error)


def add_entry(summary: Phrase, details: str) -> str:
    """Write the details to the log, tell the listeners, and return the message."""
    path = data_folder() / LOG_NAME
    versions = f"mc2048 {VERSION}, Python {sys.version.split()[0]}, {sys.platform}"
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        with path.open("a", encoding="utf-8", errors="replace") as log:
            log.write(f"=== {datetime.now():%Y-%m-%d %H:%M:%S}, {versions}\n{details.strip()}\n\n")
        # Translators: there is no full stop, so that the path can be copied.
        where = Phrase("The details are in {path}", path=str(path))
    except OSError as error:
        print(details, file=sys.stderr)
        where = Phrase(
            "The details cannot be written to {path}: {cause}.",
            path=str(path),
            cause=error.strerror,
        )
    message = paragraph(summary, where)
    tell_listeners(message)
    return message


def tell_listeners(message: str) -> None:
    for listener in LISTENERS:
        listener(message)


@contextmanager
def crash_recorded() -> Iterator[None]:
    """If machine code crashes this process, leave a file that says where, for `log_crashes`."""
    path = data_folder() / f"crash-{secrets.token_hex(6)}.txt"
    with ExitStack() as afterwards:
        with suppress(OSError):  # a folder that cannot be written must not keep a window shut
            path.parent.mkdir(parents=True, exist_ok=True)
            file = path.open("wb")
            afterwards.callback(path.unlink, missing_ok=True)
            faulthandler.enable(afterwards.enter_context(file))
            afterwards.callback(faulthandler.disable)
        yield


def log_crashes() -> str:
    """Move what crashed processes have left into the log. Return the message, if there is any."""
    message = ""
    for path in data_folder().glob("crash-*.txt"):
        with suppress(OSError):  # another window was quicker, or Windows has it in use
            status = path.stat()
            if status.st_size or time.time() - status.st_mtime > EMPTY_FILES_KEPT:
                details = path.read_text("utf-8", errors="replace")
                path.unlink()
                if CRASH.search(details):
                    message = add_entry(Phrase("A window crashed and was closed."), details)
    return message
