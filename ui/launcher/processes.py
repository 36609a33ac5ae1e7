"""Boards and batches run as processes of their own: Tk and pygame cannot share one."""

import json
import os
import subprocess
import sys
import tempfile
import threading
import time
from collections import deque
from pathlib import Path

from ai.lab.statistics import Result, Run
from ui.formatting import ai_arguments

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
            lines = errors.read().decode(errors="replace").strip().splitlines()
        if self.process.returncode == 0:
            return ""
        code = self.process.returncode
        return lines[-1].removeprefix("mc2048: ") if lines else f"it ended with status {code}"


class Batch:
    """The child, and the results that have come from it."""

    def __init__(self, run: Run, games: int) -> None:
        self.games, self.started, self.was_stopped = games, time.monotonic(), False
        self.arrived: deque[Result] = deque()
        options = ["--games", str(games), "--size", str(run.size), *ai_arguments(run.player)]
        self.child = Child(["simulate", "--for-launcher", *options], talks=True)
        self.listener = threading.Thread(target=self.listen, daemon=True)
        self.listener.start()

    def listen(self) -> None:
        with self.child.process as process:
            for line in process.stdout or ():
                if line.rstrip().endswith(b"]"):  # not one that a kill cut short
                    self.arrived.append(Result(*json.loads(line)))

    def stop(self) -> None:
        self.was_stopped = True
        self.child.process.kill()  # its workers notice, and end too
