"""What a tournament and `--save` cost: `python -m benchmarks.tournament`."""

import subprocess
import time
from contextlib import suppress
from pathlib import Path
from statistics import median

import psutil

from ai import simulate, tournament
from ai.lab.games import Result
from tests.ai.lab.downloads import make_download
from tests.common import MAIN, scratch_home
from tests.players import Habit

GAMES = 200


def seconds_a_move(ends: list[tuple[float, Result]]) -> float:
    """Return the time for each move after the first game, which also waits for the start."""
    return (ends[-1][0] - ends[0][0]) / sum(game.moves for _, game in ends[1:])


def cost_of_a_move() -> None:
    refereed, plain = [], []
    for _ in range(5):
        ends: list[tuple[float, Result]] = []

        def note(game: Result, ends: list[tuple[float, Result]] = ends) -> None:
            ends.append((time.perf_counter(), game))

        own = tournament(Habit(), GAMES, 1, progress=note).runs[0].seconds_per_move
        refereed.append(seconds_a_move(ends) - own)
        ends.clear()
        simulate(Habit(), GAMES, 1, jobs=1, progress=note)
        plain.append(seconds_a_move(ends))
    print(
        f"A move costs {1000 * median(refereed):.3f} ms over the player's own time, which is "
        f"{median(refereed) / median(plain):.1f} times a whole move of `simulate`"
    )


def seconds_and_megabytes(*arguments: object) -> tuple[float, float]:
    """Run a command, and return its time and the most memory that its own process used."""
    started, most, quiet = time.perf_counter(), 0, subprocess.DEVNULL
    process = psutil.Popen([*MAIN, *map(str, arguments)], stdout=quiet, stderr=quiet)
    while process.poll() is None:
        with suppress(psutil.Error):
            most = max(most, process.memory_info().rss)
        time.sleep(0.02)
    if process.returncode:
        raise SystemExit(f"{arguments[0]} failed")
    return time.perf_counter() - started, most / 1e6


def cost_of_a_class(home: Path) -> None:
    costs = []
    for students in (30, 300):
        (folder := home / str(students)).mkdir()
        download = make_download(folder, "moodle", students).path
        outputs = (
            "--save",
            folder / "games",
            "--report",
            folder / "pages",
            "--csv",
            folder / "a.csv",
        )
        costs.append(seconds_and_megabytes("tournament", download, "--games", 50, *outputs))
    (few_seconds, few_megabytes), (seconds, megabytes) = costs
    print(
        f"300 students take {seconds / few_seconds:.1f} times as long as 30 ({few_seconds:.1f} s), "
        f"in {megabytes:.0f} MB against {few_megabytes:.0f}"
    )


def cost_of_saving(home: Path) -> None:
    command = "simulate", "--simulations", 200, "--games", 200, "--seed", 1
    seconds_and_megabytes(*command, "--games", 1)  # compiles it
    ratios = [
        seconds_and_megabytes(*command)[0]
        / seconds_and_megabytes(*command, "--save", home / f"games-{number}")[0]
        for number in range(3)
    ]
    print(
        f"With --save, Monte Carlo 200 plays at {median(ratios):.2f} of its speed "
        f"({min(ratios):.2f} to {max(ratios):.2f})"
    )


if __name__ == "__main__":
    cost_of_a_move()
    with scratch_home() as scratch:
        cost_of_a_class(scratch)
        cost_of_saving(scratch)
