"""Windows that are killed, that share a store, and whose files fail them."""

import json
import os
import shutil
import sqlite3
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from pathlib import Path
from random import Random
from typing import Any, NamedTuple

from ai.coach.player import SHIPPED_WEIGHTS
from ai.kernels.folder import folder_name, kernel_folder
from ai.ntuple.file import checksum_of
from game import Board, Game
from game.storage.files import cache_folder
from game.storage.migrations import MIGRATIONS
from game.storage.store import SHORT_WAIT, Store
from tests.common import MAIN, ROOT, played, timed
from tests.stress.window import KINDS
from tests.support import FIXTURES, REAL, check_first_two_games, repeat_games, run_python

DRAFTS = (".part", ".lock")  # of what another process is writing


class Frame(NamedTuple):
    moves: int
    score: int
    rows: list[list[int]]
    notice: str


def start(frames: int, seed: int, kind: str = "window", **settings: Any) -> subprocess.Popen[str]:
    """The window waits for a line before it plays."""
    command = [sys.executable, "-m", "tests.stress.window", str(frames), str(seed), kind]
    return started(command, **settings)


def started(command: list[str], **settings: Any) -> subprocess.Popen[str]:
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


def install_store(folder: Path, version: int) -> None:
    """Start from the store that an earlier mc2048 left. With version 0 there is none."""
    os.environ["MC2048_HOME"] = str(folder)
    if version and not folder.exists():
        folder.mkdir()
        shutil.copy(FIXTURES / f"store-{version}.sqlite", folder / "games.sqlite")


def kills(share: float, home: Path, rng: Random) -> str:
    count, drawn = max(round(100 * len(MIGRATIONS) * share), 12), 0
    for number in range(count):
        turn, kind = number // len(KINDS), KINDS[number % len(KINDS)]
        version = (turn // 5 + number % len(KINDS)) % len(MIGRATIONS)
        install_store(home / f"{kind} {turn // 5}", version)
        window = start(10**9, number, kind)
        is_starting = turn % 5 == 0  # it may be making or upgrading its store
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
                assert game.kind is not REAL or store.best(game.board.size) >= frames[-1].score
                # Today's game may end, and only then does a second try have its seed.
                tries = [each for each in store.history() if each.seed == game.seed]
                assert all(each.is_over for each in tries if each.id != last.id)
                assert sum(each.board.size == 8 for each in store.history()) <= 1
                drawn += len(frames)
            if version:
                check_first_two_games(store)
    assert drawn
    return f"{count} kills after {drawn:,} frames; no move that was drawn is lost"


KILLED_OLDER_WINDOW = """
import os, sqlite3
sql = sqlite3.connect(os.environ["MC2048_HOME"] + "/games.sqlite", isolation_level=None)
sql.execute("REPLACE INTO settings VALUES ('last word', 'only in the log')")
os._exit(0)
"""
UPGRADE = """
from game.storage.store import Store
print("ready", flush=True), input(), Store(), print("done", flush=True), input()
"""


def upgrade_kills(share: float, home: Path, rng: Random) -> str:
    count, early = max(round(100 * share), 2), 0
    for version in range(1, len(MIGRATIONS)):
        seconds, expected = 0.0, None
        install_store(original := home / str(version), version)
        run_python(KILLED_OLDER_WINDOW)
        for number in range(count + 1):
            os.environ["MC2048_HOME"] = str(shutil.copytree(original, home / f"{version} {number}"))
            go(process := started([sys.executable, "-c", UPGRADE]))
            if number:
                time.sleep(rng.uniform(0, seconds))
            else:  # the first runs to its end, and is what the others must come to
                seconds = timed(process.stdout.readline)
            process.kill()
            early += number and "done" not in process.communicate()[0]
            with closing(Store()) as store:
                games = [store.load(game.id) for game in store.history()]
                found = [(game.steps, game.board, game.kind) for game in games], store.settings()
                expected = expected if number else found
                assert (found, store.take_notice()) == (expected, None)
                assert found[1]["last word"] == "only in the log"
                check_first_two_games(store)
    return f"{count} kills for each older store, {early} of all before it was upgraded; none lost"


def two_writers(share: float, home: Path, _rng: Random) -> str:
    keys, reads = round(10_700 * share), 0  # a few of the keys move nothing
    with closing(Store(lock_seconds=SHORT_WAIT)) as store, ThreadPoolExecutor() as threads:
        store.save(played(Game.new(seed=1), 20))
        games = repeat_games(home, round(10_000 * share))
        go(*(writers := [start(keys, seed) for seed in range(2)]))
        shown = [threads.submit(frames_of, writer) for writer in writers]
        while not all(each.done() for each in shown):
            assert len(store.history()) >= games
            assert store.take_notice() is None
            reads += 1
        stored = [store.load(game.id) for game in store.played_by_hand(2)]
    last = [frames.result()[-1] for frames in shown]
    assert not any(frame.notice for frames in shown for frame in frames.result())
    assert {replayed(g, g.moves).board for g in stored} == {Board.from_rows(f.rows) for f in last}
    moves = " and ".join(f"{frame.moves:,}" for frame in last)
    return f"{moves} moves, while {games:,} games were listed {reads} times; none lost or unsaved"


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
        notices = [frame.notice for frame in frames if frame.notice]
        assert not notices, notices
        last = frames[-1]  # a later window may have played on from there
        assert Board.from_rows(last.rows) in [replayed(g, last.moves).board for g in games if g]
    return f"{len(shown)} boards, {moves:,} keys each; every game kept, no lock error"


def copy_coachs_cache(folder: Path) -> list[Path]:
    """Copy the kernels and the coach's weights, which is far quicker than making them again."""
    usual = cache_folder()
    weights = usual / f"weights-{checksum_of(SHIPPED_WEIGHTS)[:16]}-0.bin"
    kernels = [file for file in kernel_folder(usual).glob("ai.*") if file.suffix not in DRAFTS]
    assert kernels
    (folder / folder_name()).mkdir(parents=True)
    return [shutil.copyfile(file, folder / file.relative_to(usual)) for file in [weights, *kernels]]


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
    answer = subprocess.check_output(hint)
    environment = os.environ | {"MC2048_CACHE": str(home / "cache")}
    for file in copy_coachs_cache(home / "cache"):
        with file.open("r+b") as damaged:
            damaged.seek(rng.randrange(file.stat().st_size))
            damaged.write(rng.randbytes(64))
    assert subprocess.check_output(hint, env=environment, preexec_fn=full_disk) == answer
    return "a full disk, a cut and a newer store, a damaged cache; play went on, nothing deleted"
