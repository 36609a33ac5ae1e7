"""One of our commands, as a process of its own: Tk, pygame and Numba are kept apart."""

import os
import subprocess
import sys
import tempfile
from pathlib import Path

PACKAGES = Path(__file__).resolve().parents[1]


class Child:
    """Runs `mc2048 ARGUMENTS`. With `talks`, its output is a pipe to us."""

    def __init__(self, arguments: list[str], talks: bool = False) -> None:
        paths = filter(None, [str(PACKAGES), os.environ.get("PYTHONPATH")])
        # A file and not a pipe, because a board may outlive the launcher.
        self._errors = tempfile.TemporaryFile()  # noqa: SIM115
        self.process = subprocess.Popen(
            [sys.executable, "-P", "-m", "ui", *arguments],  # -P: no game.py here shadows ours
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE if talks else subprocess.DEVNULL,
            stderr=self._errors,
            env=os.environ | {"PYTHONPATH": os.pathsep.join(paths), "PYTHONIOENCODING": "utf-8"},
            start_new_session=True,
            creationflags=getattr(subprocess, "CREATE_NO_WINDOW", 0),
        )

    @property
    def is_running(self) -> bool:
        return self.process.poll() is None

    def failure(self) -> str:
        """Why it ended badly, or nothing. Ask once, after it has ended."""
        with self._errors as errors:
            errors.seek(0)
            text = errors.read().decode(errors="replace").strip()
        if (code := self.process.returncode) == 0:
            return ""
        # What comes before our own message is what the user's code printed.
        _, mark, message = f"\n{text}".rpartition("\nmc2048: ")
        return message if mark else text.rpartition("\n")[2] or f"it ended with status {code}"
