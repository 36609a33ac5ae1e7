import os
import subprocess
import sys
from contextlib import suppress

import psutil
import pytest

from tests.common import ROOT
from tests.support import run, run_python, wait_for
from ui.core.players import preparing
from ui.core.settings import Settings, ai_setting

PREPARE = """
from ui.core.players.preparing import *
prepare_in_background(("coach", 4), ("montecarlo", 4)).join()
"""
USE = """
from ai import Coach, MonteCarlo, review, simulate
from ai.kernels import preparation
from tests.common import played
from game import Game
preparation.report = print  # compiling and unpacking both say so
game = played(Game.new(seed=1), 30)
review.summary_of(game, list(review.review(game)), Coach())
MonteCarlo().choose(game.board), simulate(MonteCarlo(200), 1, max_moves=5, jobs=1)
"""


def test_one_process_of_low_priority_leaves_nothing_to_compile(tmp_path):
    environment = os.environ | {"MC2048_CACHE": str(tmp_path)}
    window = psutil.Popen([sys.executable, "-c", PREPARE], cwd=ROOT, env=environment)
    wait_for(lambda: any(tmp_path.glob("*/preparing.lock")))
    other = psutil.Popen([sys.executable, "-c", PREPARE], cwd=ROOT, env=environment)
    assert any(job.nice() != window.nice() for job in window.children(recursive=True))
    while window.poll() is None:
        with suppress(psutil.NoSuchProcess):  # it ends as soon as it sees the first at work
            assert not other.children()
        psutil.wait_procs([window], timeout=0.1)
    assert other.wait() == 0
    assert run_python(USE, env=environment) == ""


def test_a_killed_window_leaves_no_process_and_no_claim_behind(tmp_path, monkeypatch):
    monkeypatch.setenv("MC2048_CACHE", str(tmp_path))
    with subprocess.Popen([sys.executable, "-c", PREPARE], cwd=ROOT) as window:
        wait_for(preparing.is_work_going_on)
        window.kill()
    wait_for(lambda: not preparing.is_work_going_on())
    assert preparing.is_missing(("coach", 4))


@pytest.fixture
def started(tmp_path, monkeypatch):
    """The jobs that are asked for. Each ends at once, with nothing done."""

    class Job:
        is_running, failure = False, ""

    jobs = []
    monkeypatch.setenv("MC2048_CACHE", str(tmp_path))
    monkeypatch.setattr(preparing, "FIRST_WAIT", 0)
    monkeypatch.setattr(preparing, "start_function", lambda _, each: jobs.append(each) or Job)
    return jobs


def test_only_what_is_missing_is_asked_for_and_only_once(started):
    (mark := preparing.mark_of(("coach", 4))).parent.mkdir()
    mark.touch()
    preparing.prepare_missing([("coach", 4)])
    preparing.prepare_missing([("coach", 4), ("expert", 5), ("montecarlo", 5)])
    assert started == [[("montecarlo", 5)]]


def test_the_expert_and_other_sizes_are_wanted_once_they_are_chosen(store):
    settings = Settings(store)
    assert preparing.usually_wanted(settings, 4) == [("coach", 4), ("montecarlo", 4)]
    settings[ai_setting()] = "expert"
    assert ("expert", 4) in preparing.usually_wanted(settings, 4)
    assert ("montecarlo", 5) in preparing.usually_wanted(settings, 5)


def test_a_first_simulate_says_that_it_compiles_and_leaves_its_workers_nothing_to(tmp_path):
    flags = ["simulate", "--ai", "coach", "--games", 2, "--max-moves", 3, "--seed", 1]
    first, second = (
        run(*flags, env=os.environ | {"MC2048_CACHE": str(tmp_path)}) for _ in range(2)
    )
    assert (first.stderr, second.stderr) == (f"{preparing.FIRST_TIME}\n", "")
    (mark,) = tmp_path.glob("*/ready-*")
    if os.name == "posix":  # where this is the time at which the mark was made
        assert max(file.stat().st_mtime for file in mark.parent.iterdir()) <= mark.stat().st_ctime
