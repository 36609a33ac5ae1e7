"""The app's waits: `python -m benchmarks.app PROGRAM`, where PROGRAM is the unpacked `mc2048`.

The launcher needs Linux, and an X11 desktop with xdotool.
"""

import os
import subprocess
import sys
import tempfile
from collections.abc import Callable
from functools import partial
from pathlib import Path
from statistics import median, quantiles

from benchmarks.footprint import POSITION, QUIET, seconds_to_open
from tests.common import MAIN, scratch_home, timed

ROUNDS = 21
LONG_DECISION = ("--simulations", "100000000")


def report(name: str, measure: Callable[[], tuple[float, float]]) -> None:
    pairs = [measure() for _ in range(ROUNDS)]
    low, middle, high = quantiles(first / second for first, second in pairs)
    seconds = " against ".join(f"{median(times):.2f} s" for times in zip(*pairs))
    print(f"{name}: {seconds}, {middle:.2f} times as long (quartiles {low:.2f} and {high:.2f})")


def hint_seconds(program: list[str], cache: Path, *options: str) -> float:
    command, variables = [*program, "hint", POSITION, *options], {"MC2048_CACHE": str(cache)}
    return timed(lambda: subprocess.check_call(command, env=os.environ | variables, stdout=QUIET))


def empty_and_warm(app: list[str], ai: str) -> tuple[float, float]:
    with tempfile.TemporaryDirectory() as cache:
        hint = partial(hint_seconds, app, Path(cache), "--ai", ai)
        return hint(), hint()


def measure_all(app: list[str], scratch: Path) -> None:
    for ai in ("coach", "montecarlo"):
        report(f"hint --ai {ai}, empty cache against warm", partial(empty_and_warm, app, ai))
    report(
        "The launcher, app against install", lambda: (seconds_to_open(app), seconds_to_open(MAIN))
    )
    # Each has its own cache, or the app would take the kernels that the install has compiled.
    prebuilt = partial(hint_seconds, app, scratch / "app", *LONG_DECISION)
    compiled = partial(hint_seconds, MAIN, scratch / "install", *LONG_DECISION)
    compiled()
    report("A long decision, app against install", lambda: (prebuilt(), compiled()))


if __name__ == "__main__":
    with scratch_home() as home:
        measure_all(sys.argv[1:], home)
