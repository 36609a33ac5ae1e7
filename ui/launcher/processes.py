"""Boards and batches run as processes of their own: Tk and pygame cannot share one."""

import json
import os
import subprocess
import sys
import tempfile
import threading
import time
from collections import deque
from contextlib import suppress
from pathlib import Path

from ai.lab.statistics import Result, Run

PACKAGES = Path(__file__).resolve().parents[2]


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


class Batch:
    """The child, and the results that have come from it."""

    def __init__(self, runs: list[Run], games: int) -> None:
        self.games, self.started, self.was_stopped = games * len(runs), time.monotonic(), False
        self.arrived: deque[tuple[int, Result]] = deque()  # each with the index of its run
        options = ["--games", str(games), "--size", str(runs[0].size), "--for-launcher"]
        flags = [{name: value and str(value) for name, value in run.player.items()} for run in runs]
        self.child = Child(["simulate", *options, *map(json.dumps, flags)], talks=True)
        self.listener = threading.Thread(target=self.listen, daemon=True)
        self.listener.start()

    def listen(self) -> None:
        with self.child.process as process:
            for line in process.stdout or ():
                with suppress(ValueError, TypeError):  # a kill cut it short, or a player wrote it
                    index, *game = json.loads(line)
                    self.arrived.append((index, Result(*game)))

    def stop(self) -> None:
        self.was_stopped = True
        self.child.process.kill()  # its workers notice, and end too
