import csv
import os
import socket
import subprocess
import sys
from contextlib import ExitStack

import pytest

from ai import MonteCarlo, simulate
from tests.common import MAIN, ROOT
from tests.support import STUDENTS_FILE, lines_so_far, run, run_json, run_python, wait_for

distributed = pytest.importorskip("distributed")
BATCH = ["simulate", "--simulations", "200", "--max-moves", "400", "--seed", "5", "--games"]


@pytest.fixture
def cluster(tmp_path):
    """A real scheduler on this machine, and a way to start workers as the docs do."""
    local = {"host": "127.0.0.1", "dashboard_address": None, "scheduler_port": 0}
    with ExitStack() as stack:
        scheduler = stack.enter_context(distributed.LocalCluster(n_workers=0, **local))

        def add_worker(packages=ROOT):
            count = len(scheduler.scheduler.workers)
            options = ["--no-nanny", "--nthreads", "1", "--no-dashboard", "--host", "127.0.0.1"]
            worker = subprocess.Popen(
                [sys.executable, "-m", "distributed.cli.dask_worker", address, *options],
                cwd=tmp_path,
                env=os.environ | {"PYTHONPATH": str(packages)},
                stderr=subprocess.DEVNULL,
            )
            stack.callback(worker.wait)
            stack.callback(worker.kill)
            wait_for(lambda: len(scheduler.scheduler.workers) > count)
            return worker

        address = scheduler.scheduler_address
        yield address, add_worker


def test_a_killed_worker_loses_and_doubles_no_game(cluster, tmp_path):
    address, add_worker = cluster
    doomed, _ = add_worker(), add_worker()
    sheet = tmp_path / "games.csv"
    with subprocess.Popen([*MAIN, *BATCH, "80", "--scheduler", address, "--csv", sheet]) as batch:
        wait_for(lambda: lines_so_far(sheet) > 5, 120)
        doomed.kill()
        assert len(sheet.read_text().splitlines()) < 70
    assert batch.returncode == 0
    there = [
        (int(g["seed"]), int(g["score"])) for g in csv.DictReader(sheet.read_text().splitlines())
    ]
    here = simulate(MonteCarlo(200), 80, 5, max_moves=400, jobs=1)
    assert there == [(game.seed, game.score) for game in here.games]


def test_a_worker_needs_no_copy_of_the_users_file(cluster, tmp_path):
    address, add_worker = cluster
    add_worker()
    file = tmp_path / "mine.py"
    flags = ["simulate", "--ai", f"{file}:Mine", "--seed", 1, "--games", 4]
    file.write_text(STUDENTS_FILE)
    here = run_json(*flags, "--jobs", 1)
    file.write_text(f"{STUDENTS_FILE}\nimport pathlib; pathlib.Path(__file__).unlink(True)")
    assert run_json(*flags, "--scheduler", address)["runs"][0]["games"] == here["runs"][0]["games"]
    assert not file.exists()


def refusal(address):
    result = run(*BATCH, 2, "--scheduler", address)
    assert (result.returncode, len(result.stderr.splitlines())) == (2, 1), result.stderr
    return result.stderr


@pytest.mark.parametrize(("version", "cause"), [(None, "has no mc2048"), ("0.1", "has mc2048 0.1")])
def test_a_worker_with_the_wrong_package_is_named(cluster, tmp_path, version, cause):
    address, add_worker = cluster
    (package := tmp_path / "other" / "game").mkdir(parents=True)
    (package / "__init__.py").write_text("" if version else "raise ImportError")
    (package / "version.py").write_text(f"VERSION = {version!r}")
    add_worker(package.parent)
    assert cause in refusal(address)


def test_a_dead_or_senseless_address():
    with socket.socket() as silent:
        silent.bind(("127.0.0.1", 0))
        assert "no Dask scheduler" in refusal(f"tcp://127.0.0.1:{silent.getsockname()[1]}")
    assert "no Dask scheduler" in refusal("nonsense://")
    assert "no Dask scheduler" in refusal("")


def test_the_missing_extra():
    code = (
        "import sys; sys.modules['distributed'] = None; sys.stderr = sys.stdout\n"
        "from ui.cli import main; main(['simulate', '--scheduler', 'tcp://127.0.0.1:1'])"
    )
    assert run_python(code).startswith('mc2048: --scheduler needs the "cluster" extra')
