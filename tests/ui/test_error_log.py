import os
import subprocess
import sys
import threading
from types import SimpleNamespace
from unittest.mock import Mock

import pytest

from game.errors import InputError
from game.version import VERSION
from tests.common import ROOT
from tests.support import taken_log
from tests.ui import job_functions
from ui.cli import main
from ui.core.desktop.error_log import crash_recorded, log_crashes, log_error
from ui.core.desktop.jobs import failure_in, start_function

RECORDED = """
import faulthandler, os
from ui.core.desktop.error_log import crash_recorded
with crash_recorded():
    %s
"""


def fail(_options=None):
    raise ValueError("two\nlines")


@pytest.fixture
def boxes(monkeypatch):
    """The messages that are shown in a box."""
    shown = []

    def start(_function, message):
        shown.append(message)
        return SimpleNamespace(wait=lambda: None)

    monkeypatch.setattr("ui.tk.error_box.start_function", start)
    return shown


def test_a_commands_error_is_one_line_that_names_the_log(monkeypatch, capsys, home, boxes):
    monkeypatch.setattr("ui.commands.games.history", fail)
    assert main(["history"]) == 1
    assert capsys.readouterr().err == (
        "mc2048: Something unexpected went wrong (ValueError: two lines, "
        f"in test_error_log.py, line {fail.__code__.co_firstlineno + 1}). "
        f"The details are in {home / 'errors.log'}\n"
    )
    log = taken_log(home)
    assert VERSION in log
    assert "in fail" in log
    assert not boxes


@pytest.mark.parametrize("has_a_terminal", [False, True])
def test_a_boards_error_gets_a_box_if_no_terminal_shows_it(
    monkeypatch, home, boxes, has_a_terminal
):
    monkeypatch.setattr("ui.commands.board.play", fail)
    monkeypatch.setattr(sys, "stderr", SimpleNamespace(isatty=lambda: has_a_terminal, write=len))
    assert main(["play"]) == 1
    assert [str(home) in message for message in boxes] == ([] if has_a_terminal else [True])
    assert taken_log(home).count("===") == 1


def test_only_the_launchers_refusal_gets_a_box_even_with_no_streams(monkeypatch, boxes):
    def refuse(_options):
        raise InputError("the last moves could not be saved")

    monkeypatch.setattr("ui.commands.launcher.launcher", refuse)
    monkeypatch.setattr(sys, "stdout", None)
    monkeypatch.setattr(sys, "stderr", None)
    assert (main(["play", "--game", "7"]), boxes) == (2, [])
    assert (main([]), boxes) == (2, ["the last moves could not be saved"])


def test_an_error_that_a_window_survives_is_told_once(monkeypatch, home, boxes):
    def play(_options):
        for _ in range(3):
            (thread := threading.Thread(target=fail)).start()
            thread.join()

    monkeypatch.setattr("ui.commands.board.play", play)
    assert main(["play"]) == 0
    assert len(boxes) == taken_log(home).count("===") == 1


@pytest.mark.parametrize("kind", [OSError, MemoryError, ModuleNotFoundError])
def test_in_the_app_every_error_of_a_window_names_the_log(monkeypatch, capsys, home, boxes, kind):
    monkeypatch.setattr(sys, "frozen", True, raising=False)
    monkeypatch.setattr("ui.commands.board.play", Mock(side_effect=kind))
    assert main(["play"]) == 1
    assert capsys.readouterr().err == f"mc2048: {boxes[0]}\n"
    assert kind.__name__ in taken_log(home)


def test_a_window_tells_of_its_background_jobs_error(monkeypatch, home, boxes):
    def play(_options):
        start_function(job_functions.refuse).wait()
        start_function(job_functions.crash).wait()

    monkeypatch.setattr("ui.commands.board.play", play)
    assert main(["play"]) == 0
    assert ["ZeroDivisionError" in message for message in boxes] == [True]
    assert taken_log(home).count("===") == 1


def test_another_windows_crash_does_not_replace_a_jobs_own_message(home):
    home.mkdir()
    (home / "crash-0.txt").write_text("Fatal Python error")
    assert failure_in("mc2048: there is no game 7", 2) == "there is no game 7"


def test_with_no_room_for_the_log_the_details_are_printed(home, capsys):
    home.touch()
    with crash_recorded():
        assert "cannot be written" in log_error(KeyError("lost"))
    assert "KeyError: 'lost'" in capsys.readouterr().err


def test_a_crash_is_logged_afterwards_and_a_kill_or_an_open_window_is_not(home):
    subprocess.run([sys.executable, "-c", RECORDED % "os._exit(9)"], cwd=ROOT)
    (left_by_the_kill,) = home.iterdir()
    os.utime(left_by_the_kill, (10**9, 10**9))  # long ago
    with crash_recorded():
        assert log_crashes() == ""
        assert (left_by_the_kill.exists(), len(list(home.iterdir()))) == (False, 1)
    subprocess.run([sys.executable, "-c", RECORDED % "faulthandler._sigsegv()"], cwd=ROOT)
    assert "A window crashed" in log_crashes()
    assert "line 5" in taken_log(home)
    assert not list(home.iterdir())


@pytest.mark.parametrize(
    ("reports", "is_a_crash"),
    [
        (["code 0x8001010d", "code 0x80040155", "code 0x80004002"], False),
        (["code 0x8001010d", "access violation"], True),
        (["code 0xc0000374"], True),
        (["code 0x80000003"], True),
    ],
)
def test_the_com_errors_that_windows_reports_are_no_crash(home, reports, is_a_crash):
    home.mkdir()
    stack = 'Current thread 0x00001a2c (most recent call first):\n  File "a.py", line 1 in f'
    text = "".join(f"Windows fatal exception: {report}\n\n{stack}\n" for report in reports)
    (home / "crash-0.txt").write_text(text)
    assert bool(log_crashes()) == is_a_crash
    if is_a_crash:
        assert reports[-1] in taken_log(home)
    assert not list(home.iterdir())
