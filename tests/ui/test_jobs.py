import os
import shlex
import subprocess
import sys

import psutil
import pytest

from ai import simulate
from ai.player import RandomPlayer
from ai.registry import Description
from tests.common import MAIN, ROOT
from tests.support import taken_log, wait_for
from tests.ui import job_functions
from ui.core.desktop.jobs import start_command, start_function
from ui.core.players.batches import GameOptions, play_games


def outcome(job):
    wait_for(lambda: not job.is_running)
    return job.take_messages(), job.failure


def test_what_a_function_yields_arrives_and_what_it_prints_does_not():
    assert outcome(start_function(job_functions.count_noisily, 2)) == ([1, 2], "")


def test_a_refusal_is_told_in_one_line_with_every_letter(monkeypatch):
    monkeypatch.setenv("PYTHONIOENCODING", "ascii")
    assert outcome(start_function(job_functions.refuse)) == ([], "«ça» will not do")


@pytest.mark.parametrize(
    ("function", "cause"),
    [
        (
            job_functions.crash,
            "Something unexpected went wrong (ZeroDivisionError: division by zero",
        ),
        (job_functions.crash_in_machine_code, "A process of mc2048 ended with status"),
    ],
)
def test_a_crash_is_logged_and_the_failure_says_where(home, function, cause):
    _, failure = outcome(start_function(function))
    assert failure.startswith(cause)
    assert failure.endswith(f"The details are in {home / 'errors.log'}")
    assert f"in {function.__name__}" in taken_log(home)


def test_a_game_py_in_the_working_folder_does_not_hide_ours(tmp_path, monkeypatch):
    (tmp_path / "game.py").write_text("raise SystemExit('shadowed')")
    monkeypatch.chdir(tmp_path)
    ours = str(ROOT / "game" / "__init__.py")
    assert outcome(start_function(job_functions.where_game_is)) == ([ours], "")


def test_a_jobs_own_child_does_not_take_itself_for_that_job():
    (failure,), _ = outcome(start_function(job_functions.run_a_command))
    assert failure.startswith("there is no game 7")


def test_progress_is_heard_while_it_runs_and_it_can_be_stopped():
    job = start_function(job_functions.hang)
    assert wait_for(job.take_messages)
    assert job.is_running
    job.stop()
    assert outcome(job) == ([], "")


def test_a_script_with_no_main_guard_runs_once_and_its_job_ends_with_it(tmp_path):
    (script := tmp_path / "mine.py").write_text(
        "from tests.ui.job_functions import hang\n"
        "from ui.core.desktop.jobs import start_function\n"
        "open('runs', 'a').write('x')\n"
        "job = start_function(hang)\n"
        "while not (pids := job.take_messages()): assert job.is_running\n"
        "print(*pids)"
    )
    environment = os.environ | {"PYTHONPATH": str(ROOT)}
    pid = int(subprocess.check_output([sys.executable, script], cwd=tmp_path, env=environment))
    assert (tmp_path / "runs").read_text() == "x"
    wait_for(lambda: not psutil.pid_exists(pid))


@pytest.mark.skipif(os.name == "nt", reason="a shell script stands in for the app")
def test_a_frozen_app_starts_itself_with_none_of_pythons_flags(tmp_path, monkeypatch):
    (app := tmp_path / "app").write_text(f'#!/bin/sh\nexec {shlex.join(MAIN)} "$@"')
    app.chmod(0o755)
    monkeypatch.setattr(sys, "frozen", True, raising=False)
    monkeypatch.setattr(sys, "executable", str(app))
    assert outcome(start_function(job_functions.count_noisily, 1)) == ([1], "")
    assert outcome(start_command("export", 7))[1].startswith("there is no game 7")


def test_the_labs_batch_plays_a_player_that_prints(tmp_path):
    (file := tmp_path / "loud.py").write_text(
        "import os\nfrom ai.player import RandomPlayer\nprint('[0, 1]')\n"
        "class Loud(RandomPlayer):\n"
        "    def choose(self, board):\n"
        "        os.write(1, b'[0, 1]\\n')\n"
        "        return super().choose(board)"
    )
    results, failure = outcome(
        start_function(play_games, [Description(f"{file}:Loud")], GameOptions(3), 2)
    )
    assert (len(results), failure) == (2, "")
    expected = simulate(RandomPlayer(), 2, results[0][1][0], size=3, jobs=1).games
    assert [game[:2] for _, game in results] == [[game.seed, game.score] for game in expected]
