import subprocess
import sys

from tests.common import ROOT
from tests.support import wait_for
from ui.core.desktop.home import is_launcher_open

LAUNCHER = "from ui.core.desktop.home import announce_launcher; announce_launcher(); input()"


def launcher():
    return subprocess.Popen([sys.executable, "-c", LAUNCHER], cwd=ROOT, stdin=subprocess.PIPE)


def test_a_launcher_counts_as_open_until_the_last_one_has_ended_or_been_killed():
    assert not is_launcher_open()
    with launcher() as first:
        wait_for(is_launcher_open)
        with launcher() as second:
            first.communicate(b"\n")
            assert first.returncode == 0
            wait_for(is_launcher_open)
            second.kill()
    wait_for(lambda: not is_launcher_open())
