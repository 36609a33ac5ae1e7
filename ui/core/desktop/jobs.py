"""Starts work in another process, and hears how it goes.

That keeps Tk, pygame and Numba apart. The other process is always this very program, started
again: a standalone app has no `python -m` or `-c`, and multiprocessing would run a user's own
script a second time.
"""

import atexit
import faulthandler
import io
import json
import os
import pickle
import subprocess
import sys
import tempfile
import threading
from collections import deque
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any

from game.words import Phrase

ENTRY_SCRIPT = Path(__file__).resolve().parents[2] / "__main__.py"
CALL_VARIABLE = "MC2048_CALL"  # the parent's id, for a process that is to read a call from it
JOB_VARIABLE = "MC2048_JOB"  # is set for a process whose parent reads its standard error
ERROR_PREFIX = "mc2048:"
UNEXPECTED_STATUS, ERROR_STATUS = 1, 2


class Job:
    """A process of ours. `start_command` and `start_function` each return one."""

    def __init__(self, command_line: Sequence[str] = (), pickled_call: bytes = b"") -> None:
        self.failure = ""  # why it ended badly, once it has ended
        self._was_stopped = False
        self._messages: deque[Any] = deque()
        # A file and not a pipe, because a board may outlive the launcher.
        self._errors = tempfile.TemporaryFile()  # noqa: SIM115
        program, variables = this_program()
        for name in variables.keys() & os.environ.keys():  # each is a list of folders
            variables[name] = os.pathsep.join(filter(None, [variables[name], os.environ[name]]))
        if pickled_call:
            variables[CALL_VARIABLE] = str(os.getpid())
        channel = subprocess.PIPE if pickled_call else subprocess.DEVNULL
        self._process = subprocess.Popen(
            [*program, *command_line],
            stdin=channel,
            stdout=channel,
            stderr=self._errors,
            env=os.environ | variables | {JOB_VARIABLE: "1"},
            start_new_session=True,
            creationflags=getattr(subprocess, "CREATE_NO_WINDOW", 0),
        )
        self._listener = threading.Thread(target=self._listen, args=[pickled_call], daemon=True)
        self._listener.start()

    @property
    def is_running(self) -> bool:
        """Once this is false, every message has arrived and `failure` is set."""
        return self._listener.is_alive()

    def take_messages(self) -> list[Any]:
        """Return what the function has yielded since the last call."""
        return [self._messages.popleft() for _ in range(len(self._messages))]

    def wait(self) -> None:
        self._listener.join()

    def stop(self) -> None:
        self._was_stopped = True
        self._process.kill()  # a batch's workers notice, and end too
        self._process.wait()

    def _listen(self, pickled_call: bytes) -> None:
        process = self._process
        if process.stdin and process.stdout:
            with suppress(OSError), process.stdin:  # it may have ended already
                process.stdin.write(pickled_call)
            with process.stdout:
                for line in process.stdout:
                    with suppress(ValueError):  # a kill can cut the last line short
                        self._messages.append(json.loads(line))
        with self._errors as errors:
            if (status := process.wait()) and not self._was_stopped:
                errors.seek(0)
                self.failure = failure_in(errors.read().decode(errors="replace"), status)
                if pickled_call and status == UNEXPECTED_STATUS:  # it has no window to say so
                    from ui.core.desktop.error_log import tell_listeners

                    tell_listeners(self.failure)


def start_command(*arguments: object) -> Job:
    """Start `mc2048 ARGUMENTS`. It goes on when this process ends, as a board must."""
    return Job([str(argument) for argument in arguments])


def start_function(function: Callable[..., Iterable[object] | None], *arguments: object) -> Job:
    """Call a top-level function in a process that is stopped when this one ends.

    Each value that the function yields comes back as a message, by way of JSON.
    """
    job = Job(pickled_call=pickle.dumps((function, arguments)))
    atexit.register(job.stop)
    return job


def is_the_app() -> bool:
    """Return whether this is the standalone app, which has its own Python built in."""
    return getattr(sys, "frozen", False)


def this_program() -> tuple[list[str], dict[str, str]]:
    """Return the command that starts this program again, and the variables that it needs."""
    if is_the_app():
        return [sys.executable], {}
    # -P keeps the script's folder off the import path. The working folder is not on it either,
    # so a user's game.py there cannot hide ours.
    return [sys.executable, "-P", str(ENTRY_SCRIPT)], {"PYTHONPATH": str(ENTRY_SCRIPT.parents[1])}


def run_requested_function() -> bool:
    """If `start_function` started this process, make its call. Return whether it did."""
    # The variable is removed, so that our own children do not take themselves for this job.
    if not (parent := os.environ.pop(CALL_VARIABLE, "")):
        return False
    from ai.lab.executors import end_with  # not before `main` can name a missing library

    end_with(int(parent))
    faulthandler.enable()  # so that the parent can log where machine code crashed
    # The messages get a private copy of the pipe, and all that is printed goes to standard error.
    with open(os.dup(1), "wb") as pipe:
        os.dup2(2, 1)
        sys.stdout = sys.stderr
        with open(0, "rb", closefd=False) as request:
            function, arguments = pickle.load(request)
        for message in function(*arguments) or ():
            pipe.write(json.dumps(message).encode() + b"\n")
            pipe.flush()
    return True


def set_up_streams() -> None:
    """Let any text be printed, and a job's in the encoding that its parent reads."""
    # The app's Python ignores PYTHONIOENCODING, so that variable cannot do this.
    encoding = "utf-8" if os.environ.pop(JOB_VARIABLE, "") else None
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):  # a Windows code page lacks many characters
            stream.reconfigure(encoding=encoding, errors="replace")


def print_error(message: object) -> None:
    """Say what went wrong, in the form that a parent's `Job.failure` recognises."""
    print(ERROR_PREFIX, message, file=sys.stderr)


def failure_in(errors: str, status: int) -> str:
    """Return why a process failed: our own last message in its standard error, if there is one.

    Otherwise it had no time to say, and what it left is logged here.
    """
    from ui.core.desktop.error_log import add_entry, log_crashes

    # What comes before our message is what the user's code printed.
    _, prefix, message = f"\n{errors.strip()}".rpartition(f"\n{ERROR_PREFIX} ")
    ending = Phrase("A process of mc2048 ended with status {status:d}.", status=status)
    if prefix and status in (UNEXPECTED_STATUS, ERROR_STATUS):
        return message
    return log_crashes() or (add_entry(ending, errors) if errors.strip() else ending.translated())
