"""Start-up times, idle load and memory: `python -m benchmarks.footprint [FOLDER]`.

With FOLDER, another checkout, it only compares how fast the two open their windows.
The windows need Linux, and an X11 desktop with xdotool.
"""

import os
import re
import subprocess
import sys
import tempfile
import time
from contextlib import suppress
from pathlib import Path
from statistics import median, quantiles
from typing import Any

import psutil

from ai.registry import strongest
from game import Game
from tests.common import MAIN, played, scratch_home, timed

POSITION = "2 0 0 4/0 8 0 0/16 32 64 0/2048 1024 256 128"
QUIET = subprocess.DEVNULL
MEGABYTE = 1e6
IDLE_SECONDS = 10
ROUNDS = 101


def seconds_to_run(*command: str) -> float:
    return median(
        timed(lambda: subprocess.run(command, stdout=QUIET, check=True)) for _ in range(3)
    )


def opened(*arguments: str, program: list[str] = MAIN, **settings: Any) -> psutil.Popen:
    process, deadline = psutil.Popen([*program, *arguments], **settings), time.monotonic() + 30
    ask = ["xdotool", "getactivewindow", "getwindowname"]
    while subprocess.run(ask, capture_output=True).stdout.strip() != b"2048":
        if process.poll() is not None or time.monotonic() > deadline:
            raise SystemExit("the window did not open")
        time.sleep(0.01)
    return process


def window(name: str, toolkit: str, *arguments: str) -> None:
    bare = seconds_to_run(sys.executable, "-c", f"import {toolkit}")
    started, process = time.perf_counter(), opened(*arguments)
    seconds = time.perf_counter() - started
    time.sleep(3)
    load = process.cpu_percent(IDLE_SECONDS)
    print(
        f"{name}: open in {seconds:.2f} s ({seconds / bare:.1f} times importing {toolkit}); "
        f"idle at {load:.1f}% of a core and {process.memory_info().rss / MEGABYTE:.0f} MB"
    )
    process.kill()
    process.wait()


def seconds_to_open(program: list[str], *arguments: str) -> float:
    with scratch_home():
        started, process = time.perf_counter(), opened(*arguments, program=program)
        seconds = time.perf_counter() - started
        process.kill()
        process.wait()
    time.sleep(0.3)  # until the window has gone
    return seconds


def opening_against(other: Path, name: str, *arguments: str) -> None:
    theirs = [sys.executable, str(other / "main.py")]
    _, *ratios = [  # the first writes Python's bytecode
        seconds_to_open(theirs, *arguments) / seconds_to_open(MAIN, *arguments)
        for _ in range(ROUNDS + 1)
    ]
    low, middle, high = quantiles(ratios)
    print(f"{name} opens {middle:.2f} times as fast (quartiles {low:.2f} and {high:.2f})")


def hint_in_the_window() -> None:
    """From an empty cache, which is the worst case, and from a warm one."""
    with tempfile.TemporaryDirectory() as cache:
        for state in ("while compiling", "warm"):
            process = opened("play", "--board", POSITION, env=os.environ | {"MC2048_CACHE": cache})
            subprocess.run(["xdotool", "key", "n"], check=True)
            while process.cpu_percent(2) > 20:
                pass
            peak = re.findall(r"VmHWM:\s+(\d+)", Path(f"/proc/{process.pid}/status").read_text())[0]
            megabytes = int(peak) * 1024 / MEGABYTE
            print(f"A coach's hint in the window, {state}: {megabytes:.0f} MB at its peak")
            process.kill()
            process.wait()


def peak_memory(*arguments: str) -> None:
    process = psutil.Popen([*MAIN, "simulate", "--seed", "0", *arguments], stdout=QUIET)
    main = worker = 0
    while process.poll() is None:
        with suppress(psutil.Error):
            main = max(main, process.memory_info().rss)
            worker = max([worker, *(child.memory_info().rss for child in process.children())])
        time.sleep(0.05)
    sizes = f"{main / MEGABYTE:.0f} MB, a worker {worker / MEGABYTE:.0f} MB"
    print(f"simulate {' '.join(arguments)}: {sizes}")


def experts_hints() -> None:
    bare = seconds_to_run(sys.executable, "-c", "import numba")
    hint = seconds_to_run(*MAIN, "hint", POSITION)
    print(f"hint, with its start-up: {hint:.2f} s ({hint / bare:.1f} times importing Numba)")
    game, times = Game.new(seed=1), []
    player = strongest(game.board)
    while not game.board.is_over:
        times.append(timed(lambda: played(game, 1, player)))
    print(f"the slowest of a whole game's {len(times):,} hints: {1000 * max(times):.0f} ms")


def measure_all() -> None:
    with scratch_home():
        window("The launcher", "PIL.ImageTk")
        window("The board", "pygame", "play")
        hint_in_the_window()
        experts_hints()
        for games in ("1000", "10000"):
            peak_memory("--simulations", "4", "--max-moves", "100", "--games", games)
        peak_memory("--ai", "expert", "--games", "2")


if __name__ == "__main__":
    if sys.argv[1:]:
        opening_against(Path(sys.argv[1]), "The launcher")
        opening_against(Path(sys.argv[1]), "The board", "play")
    else:
        measure_all()
