import subprocess
import sys

import psutil
import pytest

from ai import tournament
from ai.lab import limits
from ai.lab.limits import SpareTime, limits_of
from tests.ai.lab.handing_in import hand_in
from tests.common import MAIN
from tests.support import wait_for

TOOLS = """
import multiprocessing, subprocess

def burn(seconds):
    until = time.process_time() + seconds
    while time.process_time() < until: pass

def python(code, **settings):
    return subprocess.Popen([sys.executable, "-Sc", code], **settings)

BURN = "import time\\nwhile time.process_time() < 0.3: pass\\nopen('done', 'w')"
SLEEP = "import os, time; open(f'{os.getpid()}.pid', 'w'); time.sleep(99)"

def orphan(code, **settings):
    python(f"import subprocess as s, sys; s.Popen([sys.executable, '-Sc', {code!r}], **{settings})").wait()

def wait_for(ending, count=1):
    while sum(name.endswith(ending) for name in os.listdir()) < count: time.sleep(0.01)
"""  # noqa: E501
ON_LINUX = pytest.mark.skipif(sys.platform != "linux", reason="it needs fork or a subreaper")
STEP = 1 / 64


def with_tools(folder, trouble):
    file = hand_in(folder, "player.py", trouble)
    file.write_text(file.read_text() + TOOLS)
    return file


def games_of(folder, trouble, games=1, **settings):
    standings = tournament(with_tools(folder, trouble), games, 1, max_moves=8, **settings)
    return standings.ranking[0]["games"]


def have_ended(folder):
    ids = [int(file.stem) for file in folder.glob("*.pid")]
    assert ids
    states = [each.info["status"] for each in psutil.process_iter(["status"]) if each.pid in ids]
    return set(states) <= {psutil.STATUS_ZOMBIE}


@pytest.mark.parametrize(
    "trouble",
    [
        "self.pool = multiprocessing.Pool(2); self.pool.map(burn, [0.15] * 2)",
        "python(BURN).wait()",
        "orphan(BURN); wait_for('done')",
        pytest.param("orphan(BURN, start_new_session=True); wait_for('done')", marks=ON_LINUX),
        pytest.param(
            "[os.wait() if os.fork() else (burn(0.003), os._exit(0)) for _ in range(99)]",
            marks=ON_LINUX,
        ),
    ],
    ids=["pool", "exited", "orphan", "orphan in a new session", "too brief to be seen"],
)
def test_the_time_of_a_players_children_counts(tmp_path, trouble):
    (game,) = games_of(tmp_path, trouble, move_time=150, spare_time=0)
    assert (game["forfeit"], game["moves"]) == ("time", 5)
    assert "processes that it started took" in game["detail"] or "no answer" in game["detail"]


def test_a_pool_of_new_processes_can_run_the_players_own_functions(tmp_path):
    (tmp_path / "tools.py").write_text("def double(number): return 2 * number")
    pool = (
        "import tools; pool = multiprocessing.get_context('spawn').Pool(1); pool.apply(burn, [0])"
    )
    (game,) = games_of(tmp_path, f"{pool}; exit(pool.apply(tools.double, [21]))", move_time=9000)
    assert game["detail"].endswith("SystemExit: 42")


def test_the_memory_of_a_players_children_counts(tmp_path):
    swell = "python('import time; held = b\"x\" * 200_000_000; time.sleep(99)').wait()"
    (game,) = games_of(tmp_path, swell, memory=150, move_time=9000)
    assert (game["forfeit"], game["moves"]) == ("memory", 5)


@ON_LINUX
def test_memory_that_a_forked_pool_shares_counts_once(tmp_path):
    share = (
        "self.held = b'x' * 100_000_000; self.pool = multiprocessing.get_context('fork').Pool(3)"
    )
    assert games_of(tmp_path, share, memory=250, move_time=9000)[0]["forfeit"] is None


@pytest.mark.parametrize("then", ["pass", "os._exit(1)"])
def test_no_child_outlives_its_player(tmp_path, then):
    games_of(tmp_path, f"python(SLEEP); orphan(SLEEP); wait_for('.pid', 2); {then}", move_time=9000)
    wait_for(lambda: have_ended(tmp_path), 10)


def test_no_child_outlives_a_killed_tournament(tmp_path):
    file = with_tools(tmp_path, "python(SLEEP); time.sleep(99)")
    with subprocess.Popen([*MAIN, "tournament", file, "--move-time", "99000"]) as command:
        wait_for(lambda: list(tmp_path.glob("*.pid")))
        command.kill()
    wait_for(lambda: have_ended(tmp_path), 10)


@ON_LINUX
def test_numpy_starts_no_threads(tmp_path):
    threads = "len(os.listdir('/proc/self/task'))"
    multiply = "import numpy; numpy.ones((300, 300)) @ numpy.ones((300, 300))"
    trouble = f"before = {threads}; {multiply}; exit({threads} - before)"
    assert games_of(tmp_path, trouble, move_time=9000)[0]["detail"].endswith("SystemExit: 0")


@pytest.mark.parametrize(("spare_time", "forfeit"), [(None, None), (100, None), (0, "time")])
def test_spare_time_covers_a_slow_move_in_each_game(tmp_path, spare_time, forfeit):
    games = games_of(tmp_path, "burn(0.16)", 2, move_time=100, spare_time=spare_time)
    assert [game["forfeit"] for game in games] == [forfeit] * 2


def test_spare_time_is_ten_moves_time_and_quick_moves_earn_none_back():
    spare = SpareTime(limits_of(100, None, 2000))
    for seconds in (0.4, 0.001, 0.001, 0.6):
        spare.charge(seconds, seconds, children=0)
    assert spare.left == pytest.approx(0.2, abs=2.1 * limits.OWN_CLOCK_STEP + 1e-9)


@pytest.mark.parametrize("slowdown", [1, 3])
@pytest.mark.parametrize(("seconds", "is_in_time"), [(0.0004, True), (0.0045, True), (0.01, False)])
def test_a_clock_that_steps_costs_only_a_slow_player(monkeypatch, seconds, is_in_time, slowdown):
    monkeypatch.setattr(limits, "OWN_CLOCK_STEP", STEP)
    spare = SpareTime(limits_of(5, None, 2000))
    for move in range(2000):
        steps = (move + 1) * seconds // STEP - move * seconds // STEP
        spare.charge(steps * STEP, slowdown * seconds, children=0)
    assert (spare.left >= 0) == is_in_time
