"""Windows that are killed, that share a store, and whose files fail them."""

import json
import os
import sqlite3
import subprocess
import sys
import time
from contextlib import closing
from pathlib import Path
from random import Random
from typing import Any, NamedTuple

from benchmarks.common import MAIN, ROOT, played
from game import Board, Game
from game.storage.store import Store
from tests.stress.window import KINDS


class Frame(NamedTuple):
    moves: int
    score: int
    rows: list[list[int]]
    notice: str


def start(frames: int, seed: int, kind: str = "window", **settings: Any) -> subprocess.Popen[str]:
    """The window waits for a line before it plays."""
    command = [sys.executable, "-m", "tests.stress.window", str(frames), str(seed), kind]
    pipe = subprocess.PIPE
    return subprocess.Popen(command, cwd=ROOT, stdin=pipe, stdout=pipe, text=True, **settings)


def go(*windows: subprocess.Popen[str]) -> None:
    for window in windows:
        assert window.stdout
        assert "ready\n" in window.stdout
    for window in windows:
        assert window.stdin
        print(file=window.stdin, flush=True)


def frames_of(window: subprocess.Popen[str]) -> list[Frame]:
    lines = window.communicate()[0].splitlines(keepends=True)
    return [Frame(*json.loads(line)) for line in lines if line.endswith("]\n")]


def replayed(game: Game, moves: int) -> Game:
    again = Game(game.start, start_score=game.start_score)
    assert all(again.move(*step) for step in game.steps[:moves])
    return again


def kills(share: float, home: Path, rng: Random) -> str:
    count, drawn = max(round(500 * share), 12), 0
    for number in range(count):
        turn, kind = number // len(KINDS), KINDS[number % len(KINDS)]
        os.environ["MC2048_HOME"] = str(home / f"{kind} {turn // 10}")
        window = start(10**9, number, kind)
        is_starting = turn % 10 == 0  # it may be making its store
        if not is_starting:
            go(window)
        time.sleep(rng.uniform(0, 0.5 if is_starting else 0.2))
        window.kill()
        frames = frames_of(window)
        with closing(Store()) as store:
            last = store.last_played()
            assert store.take_notice() is None
            if frames and frames[-1].moves:
                assert last
                game = store.load(last.id)
                assert game
                assert replayed(game, frames[-1].moves).board == Board.from_rows(frames[-1].rows)
                assert replayed(game, game.moves).board == game.board
                assert game.practice or store.best(game.board.size) >= frames[-1].score
                assert sum(not each.practice for each in store.history()) == 1
                drawn += len(frames)
    assert drawn
    return f"{count} kills after {drawn:,} frames; no move that was drawn is lost"


def many_windows(share: float, home: Path, _rng: Random) -> str:
    moves = max(round(2000 * share), 100)
    # These race to make the store.
    alone = [start(moves, seed, kind) for seed, kind in enumerate(KINDS)]
    with closing(Store()) as store:
        go(*alone)
        store.save(played(Game.new(8), 10))
        sharing = [start(moves, seed, kind) for seed, kind in enumerate(KINDS[:2], len(KINDS))]
        go(*sharing)
        shown = [frames_of(window) for window in alone + sharing]
        games = [store.load(summary.id) for summary in store.history()]
    for frames in shown:
        assert len(frames) == moves
        assert not any(frame.notice for frame in frames)
        last = frames[-1]  # a later window may have played on from there
        assert Board.from_rows(last.rows) in [replayed(g, last.moves).board for g in games if g]
    return f"{len(shown)} boards, {moves:,} keys each; every game kept, no lock error"


def faults(_share: float, home: Path, rng: Random) -> str:
    import resource

    def full_disk() -> None:
        resource.setrlimit(resource.RLIMIT_FSIZE, (100_000, 100_000))

    def notices(**settings: Any) -> str:
        go(window := start(60, 0, **settings))
        frames = frames_of(window)
        assert frames[-1].moves > frames[0].moves + 30
        return " ".join(frame.notice for frame in frames)

    path = home / "games.sqlite"
    assert "cannot be saved" in notices(preexec_fn=full_disk)
    assert not notices().strip()
    path.write_bytes(cut := path.read_bytes()[:10_000])
    assert "damaged" in notices()
    assert [file.read_bytes() for file in home.glob("damaged-*.sqlite")] == [cut]
    with closing(sqlite3.connect(path)) as newer:
        newer.execute("PRAGMA user_version = 99")
    before = path.read_bytes()
    assert "newer" in notices()
    assert path.read_bytes() == before

    hint = [*MAIN, "hint", "2 0 0 4/0 8 0 0/0 0 0 0/0 0 0 0", "--ai", "coach"]
    environment = os.environ | {"MC2048_CACHE": str(home / "cache")}
    answer = subprocess.check_output(hint, env=environment)
    for file in filter(Path.is_file, (home / "cache").rglob("*")):
        with file.open("r+b") as damaged:
            damaged.seek(rng.randrange(file.stat().st_size))
            damaged.write(rng.randbytes(64))
    assert subprocess.check_output(hint, env=environment, preexec_fn=full_disk) == answer
    return "a full disk, a cut and a newer store, a damaged cache; play went on, nothing deleted"
