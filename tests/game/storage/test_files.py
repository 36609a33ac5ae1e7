import errno
import os
import subprocess
import sys

import pytest

from game.storage.files import atomic_write
from tests.common import ROOT
from tests.support import run

KILLED_WHILE_WRITING = """
import os, pathlib, sys
from game.storage.files import atomic_write
with atomic_write(pathlib.Path(sys.argv[1])):
    os._exit(9)
"""


def leave_draft(path):
    subprocess.run([sys.executable, "-c", KILLED_WHILE_WRITING, path], cwd=ROOT)
    assert len(list(path.parent.glob("*.part"))) == 1


def test_the_next_run_removes_dead_drafts_and_nothing_else(tmp_path):
    (cache := tmp_path / "cache").mkdir()
    leave_draft(cache / "weights-0.bin")
    (cache / "film.mp4.part").touch()
    with atomic_write(cache / "weights-2.bin"):
        assert run("history", env=os.environ | {"MC2048_CACHE": str(cache)}).returncode == 0
    assert {path.name for path in cache.iterdir()} == {"film.mp4.part", "weights-2.bin"}


def test_writing_a_file_again_removes_its_dead_draft(tmp_path):
    leave_draft(path := tmp_path / "my [net].checkpoint")
    with atomic_write(path) as file:
        file.write(b"whole")
    assert list(tmp_path.iterdir()) == [path]


def test_two_writers_of_one_file_leave_each_others_draft_alone(tmp_path):
    with atomic_write(path := tmp_path / "weights") as first:
        first.write(b"first")
        with atomic_write(path) as second:
            second.write(b"second")
    assert (list(tmp_path.iterdir()), path.read_bytes()) == ([path], b"first")


def test_a_missing_folder_is_not_made(tmp_path):
    with pytest.raises(FileNotFoundError), atomic_write(tmp_path / "mistyped" / "game.json"):
        pass
    assert not list(tmp_path.iterdir())


def test_a_disk_with_no_locks_can_still_be_written(tmp_path, monkeypatch):
    def refuse(*_):
        raise OSError(errno.ENOLCK, "No locks available")

    monkeypatch.setattr(pytest.importorskip("fcntl"), "flock", refuse)
    with atomic_write(path := tmp_path / "weights") as file:
        file.write(b"whole")
    assert (list(tmp_path.iterdir()), path.read_bytes()) == ([path], b"whole")
