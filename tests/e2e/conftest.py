import os
import shutil
import sys

import pytest

from tests.e2e.desktop import TOOLS, Desktop, virtual_screen
from ui.core.players.preparing import prepare_missing


@pytest.fixture(scope="session")
def display():
    if sys.platform != "linux":
        pytest.skip("the window tests run on Linux")
    if missing := [tool for tool in TOOLS if not shutil.which(tool)]:
        (pytest.fail if os.environ.get("CI") else pytest.skip)(f"not installed: {missing}")
    with virtual_screen() as display:
        yield display


@pytest.fixture(scope="session")
def _usual_ais_ready(_own_cache):
    """Otherwise each window would begin to compile them, and be closed before it was done."""
    prepare_missing([("coach", 4), ("montecarlo", 4)])


@pytest.fixture
def desktop(display, tmp_path, store, _usual_ais_ready):
    store.set_setting("theme", "light")
    # The windows run in this folder, where a user's own game.py must not shadow ours.
    (tmp_path / "game.py").write_text("raise SystemExit('shadowed')")
    desktop = Desktop(display, tmp_path)
    yield desktop
    assert "Traceback" not in desktop.clean_up()
