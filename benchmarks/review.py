"""What `review FOLDER` costs over its reviews: `python -m benchmarks.review [GAMES]`.

The games are those of the first player in docs/course.md.
"""

import re
import subprocess
import sys
import time
from contextlib import suppress
from pathlib import Path
from typing import Any

import psutil

from ai import Player
from ai.review import review
from game import Game
from game.formats.record import write_record
from tests.common import MAIN, ROOT, played, scratch_home, timed

GAMES = 100


def course_player() -> Player:
    page = (ROOT / "docs" / "course.md").read_text("utf-8")
    names: dict[str, Any] = {}
    exec(re.findall(r"```python\n(.*?)```", page, re.DOTALL)[0], names)
    player: Player = names["Mine"]()
    return player


def saved(games: list[Game], folder: Path) -> Path:
    folder.mkdir()
    for number, game in enumerate(games, 1):
        (folder / f"game-{number:04}.json").write_text(write_record(game), "utf-8")
    return folder


def run_review(folder: Path, cores: list[int] | None = None) -> tuple[float, float]:
    """Return the whole command's seconds, and the most megabytes that its first process held."""
    started, most = time.perf_counter(), 0
    process = psutil.Popen([*MAIN, "review", str(folder)], stdout=subprocess.DEVNULL)
    if cores:
        process.cpu_affinity(cores)
    while process.poll() is None:
        with suppress(psutil.Error):  # it has just ended
            most = max(most, process.memory_info().rss)
        time.sleep(0.05)
    assert process.returncode == 0
    return time.perf_counter() - started, most / 1e6


def main(count: int) -> None:
    player = course_player()
    games = [played(Game.new(seed=seed), player=player) for seed in range(1, count + 1)]
    list(review(games[0]))  # compiles and loads the coach
    own = timed(lambda: [len(list(review(game))) for game in games])
    print(f"The reviews of {count} games, {sum(each.moves for each in games):,} moves: {own:.1f} s")
    with scratch_home() as home:
        few, many = saved(games[: count // 10], home / "few"), saved(games, home / "many")
        run_review(few)  # so that nothing is left to compile
        print(f"The command on all cores: {run_review(many)[0] / own:.2f} times that")
        if hasattr(psutil.Process, "cpu_affinity"):  # macOS has none
            core = psutil.Process().cpu_affinity()[:1]
            seconds, megabytes = run_review(many, core)
            print(f"On one core: {seconds / own:.2f} times that, in {megabytes:.0f} MB")
            print(f"A tenth of the games on one core: {run_review(few, core)[1]:.0f} MB")


if __name__ == "__main__":
    main(int(sys.argv[1]) if sys.argv[1:] else GAMES)
