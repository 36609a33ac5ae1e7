"""The lab's games, played by a child process."""

import json
import threading
import time
from collections import deque
from contextlib import suppress

from ai.lab.statistics import Result, Run
from ui.core.jobs import Child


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
