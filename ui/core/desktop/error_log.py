"""Keeps the errors that nobody expected in a file, which a player can pass on to us."""

import faulthandler
import os
import secrets
import sys
import traceback
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from datetime import datetime

from game.errors import InputError
from game.storage.files import data_folder, is_running
from game.version import VERSION

LOG_NAME = "errors.log"
LONGEST_SUMMARY = 200  # characters

LISTENERS: list[Callable[[str], object]] = []  # each is given the message about a new entry
MESSAGES: dict[object, str] = {}  # about the errors that this process has logged


class LoggedError(Exception):
    """Ends the program after an error that is in the log. Its text is the message about that."""


def log_error(error: BaseException) -> str:
    """Add the error to the log, and return a message that says where that is.

    An error that comes again, perhaps at every frame, is logged only once.
    """
    summary, place = f"{type(error).__name__}: {error}".removesuffix(": ")[:LONGEST_SUMMARY], ""
    if frames := traceback.extract_tb(error.__traceback__):  # for a student who edits our code
        place = f", in {os.path.basename(frames[-1].filename)}, line {frames[-1].lineno}"
    if (key := (data_folder(), type(error), place)) not in MESSAGES:
        MESSAGES[key] = add_entry(summary + place, "".join(traceback.format_exception(error)))
    return MESSAGES[key]


def log_unless_refusal(error: BaseException) -> None:
    if not isinstance(error, InputError):
        log_error(error)


def add_entry(summary: str, details: str) -> str:
    """Write the details to the log, tell the listeners, and return the message."""
    path, summary = data_folder() / LOG_NAME, " ".join(summary.split())
    versions = f"mc2048 {VERSION}, Python {sys.version.split()[0]}, {sys.platform}"
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        with path.open("a", encoding="utf-8", errors="replace") as log:
            log.write(f"=== {datetime.now():%Y-%m-%d %H:%M:%S}, {versions}\n{details.strip()}\n\n")
        where = f"The details are in {path}"
    except OSError as error:
        print(details, file=sys.stderr)
        where = f"The details cannot be written to {path}: {error.strerror}"
    message = f"something unexpected went wrong ({summary}). {where}"
    tell_listeners(message)
    return message


def tell_listeners(message: str) -> None:
    for listener in LISTENERS:
        listener(message)


@contextmanager
def crash_recorded() -> Iterator[None]:
    """If machine code crashes this process, leave a file that says where, for `log_crashes`."""
    # The id tells whether the process still runs. A later one may get the same id.
    path = data_folder() / f"crash-{os.getpid()}-{secrets.token_hex(4)}.txt"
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
    for path in data_folder().glob("crash-*-*.txt"):
        process = path.name.split("-")[1]
        with suppress(OSError):  # another window was quicker, or Windows has it in use
            # A file with text is of a crash, even if a new process now has that id.
            if path.stat().st_size or (process.isdecimal() and not is_running(process)):
                details = path.read_text("utf-8", errors="replace")
                path.unlink()
                if details:  # a process that was killed leaves its file empty
                    message = add_entry("a window crashed and was closed", details)
    return message
