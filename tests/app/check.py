"""Uses the app in `dist/` as a player would: `pytest tests/app/check.py -n0`.

The app is unpacked into a read-only folder with an awkward name, and finds no Python. Nothing can
look into its windows, so the tests see what reaches the store and the clipboard. That store is
read and written by the checkout's code, which shows that the two can share one.
"""

import json
import os
import plistlib
import shutil
import stat
import subprocess
import sys
import time
from contextlib import nullcontext, suppress
from random import Random
from unittest.mock import patch

import psutil
import pytest

from ai.registry import PLAYERS
from desktop.bundle import DIST, NAME
from desktop.licences import UNKNOWN
from game.formats.typed_grid import write_position
from game.version import VERSION
from tests.app.systems import BOX, SYSTEM
from tests.common import ROOT, played
from tests.e2e.desktop import virtual_screen
from tests.support import MIDDLE, STUDENTS_FILE, board_of, real_game, run, taken_log, wait_for
from tests.ui.screenshot.drawing import drawn
from ui.core.settings import ASK_BEFORE_HELP, LAB_GAMES, SOUND, Settings
from ui.core.wording.languages import LANGUAGES

MOST_LINUX_BYTES = 160_000_000
SPOILERS = """
import os, sys
from ai.player import RandomPlayer

class Raising(RandomPlayer):
    def choose(self, board):
        sys.modules["ui.window.app"].App.frame = lambda *_: 1 / 0
        return super().choose(board)

class Crashing(RandomPlayer):
    def choose(self, board):
        os.abort()
"""
ASKS_TCL = """
import tkinter
from ai.player import RandomPlayer as Asking
print(tkinter.Tcl().eval("package ifneeded msgcat [package require msgcat]"))
"""


class App:
    def __init__(self, folder, work, path):
        self.folder, self.work, self.cache = folder, work, work / "cache"
        inside = "mc2048.app/Contents/MacOS/" if sys.platform == "darwin" else ""
        self.window = self.command = folder / f"{inside}mc2048"
        if sys.platform == "win32":
            self.window, self.command = folder / "mc2048.exe", folder / "mc2048.com"
        kept = {k: v for k, v in os.environ.items() if not k.startswith(("PYTHON", "LD_", "TCL"))}
        environment = kept | {"PATH": path, "MC2048_CACHE": str(self.cache)}
        self.settings = {"cwd": work, "env": environment}

    def result(self, *arguments):
        command = [self.command, *map(str, arguments)]
        streams = {"stdin": subprocess.DEVNULL, "capture_output": True, "text": True}
        return subprocess.run(command, timeout=240, **streams, **self.settings)

    def output(self, *arguments):
        result = self.result(*arguments)
        assert result.returncode == 0, result.stderr
        return result.stdout

    def start(self, *arguments):
        """Start it as a double click does: with no terminal, and on Windows with no streams."""
        streams = {} if sys.platform == "win32" else {"stderr": subprocess.DEVNULL}
        return subprocess.Popen([self.window, *map(str, arguments)], **streams, **self.settings)

    def open(self, *arguments):
        started = []
        next_window(lambda: started.append(self.start(*arguments)))
        return started[0]

    def processes(self):
        """Return those that run from the app's folder. A zombie has no command line."""
        # Wine cannot tell a process's "exe". On Linux, psutil splits a lone path at its spaces.
        return [
            each
            for each in psutil.process_iter(["cmdline"])
            if " ".join(each.info["cmdline"] or []).startswith(str(self.folder))
        ]

    def kill(self):
        def none_was_left():
            for process in (processes := self.processes()):
                with suppress(psutil.Error):
                    process.kill()
            return not processes

        wait_for(none_was_left)
        time.sleep(0.5)  # until their windows have gone

    def has_compiled(self):
        return any(self.cache.glob("kernels-*/ai.*"))


def next_window(action, title="2048"):
    before = SYSTEM.front()  # it may be a killed one, with no title, whose number is used again
    action()
    wait_for(lambda: (front := SYSTEM.front()) != before and front[1].startswith(title))
    time.sleep(1)  # a new window drops the keys that come before it has the focus


def press(*keys):
    for key in keys:
        SYSTEM.press(key)
        time.sleep(0.2)


def in_launcher(letter):
    press(f"{SYSTEM.launcher_key}+{letter}")


def shows(position):
    """Wait until Copy gives this position."""
    wait_for(lambda: press("ctrl+c") or SYSTEM.clipboard_text() == position)


def contents(folder):
    return {path: path.lstat().st_mtime for path in folder.rglob("*")}


@pytest.fixture(scope="session")
def archive():
    (archive,) = DIST.glob(f"{NAME}.*")
    return archive


@pytest.fixture(scope="session")
def folder(archive, tmp_path_factory):
    place = tmp_path_factory.mktemp("app") / "jeux d'été"
    if sys.platform == "darwin":
        subprocess.run(["ditto", "-x", "-k", archive, place], check=True)
    else:
        shutil.unpack_archive(archive, place / NAME if sys.platform == "win32" else place)
    modes = {path: path.stat().st_mode for path in [place, *place.rglob("*")]}
    for path, mode in modes.items():
        path.chmod(mode & ~(stat.S_IWUSR | stat.S_IWGRP | stat.S_IWOTH))
    before = contents(place)
    yield place / NAME
    after = contents(place)
    for path, mode in modes.items():
        path.chmod(mode)
    shutil.rmtree(place, ignore_errors=True)
    assert after == before  # for root, and in Windows' folders, read-only is only advice


@pytest.fixture(scope="session")
def path(tmp_path_factory):
    """A PATH with only the programs that the app needs."""
    programs = tmp_path_factory.mktemp("path")
    for name in SYSTEM.programs:
        (programs / name).symlink_to(shutil.which(name))
    return str(programs)


@pytest.fixture(scope="session")
def _screen():
    with virtual_screen() if sys.platform == "linux" else nullcontext() as display:
        variables = {"DISPLAY": display, "WAYLAND_DISPLAY": ""} if display else {}
        with patch.dict(os.environ, variables):
            yield


@pytest.fixture
def app(folder, path, tmp_path, home, _screen):
    app = App(folder, tmp_path, path)
    yield app
    app.kill()


def test_a_game_is_played_killed_resumed_and_helped(app, store):
    Settings(store)[ASK_BEFORE_HELP] = False
    launcher = app.open()
    next_window(lambda: in_launcher("p"))
    press(*["Left", "Down", "Right", "Down"] * 3)
    game = wait_for(store.last_played)
    shows(write_position(game.board))
    app.kill()
    assert launcher.wait(10)
    assert store.last_played().moves == game.moves >= 6

    app.open()
    next_window(lambda: press("Return"))  # Continue
    shows(write_position(game.board))
    press("n", "period")  # a hint, and then a move by the AI
    wait_for(lambda: any(each.ai and each.moves > game.moves for each in store.history()))
    assert not app.has_compiled()


def test_a_game_is_reviewed(app, store):
    store.save(played(real_game()))
    (game,) = store.history()
    app.open("replay", game.id, "--review")
    accuracy = wait_for(lambda: store.summary(game.id).review).accuracy
    review = json.loads(app.output("review", game.id, "--json"))
    assert review == json.loads(run("review", game.id, "--json").stdout)
    assert review["accuracy"] == pytest.approx(accuracy, abs=0.1)
    assert not app.has_compiled()


def test_it_makes_sound(app, store, tmp_path):
    Settings(store)[SOUND], recording = True, tmp_path / "sound.raw"
    app.settings["env"] |= {"SDL_AUDIODRIVER": "disk", "SDL_DISKAUDIOFILE": str(recording)}
    app.open("play")
    press("Left", "Down", "Right")
    wait_for(lambda: recording.exists() and any(recording.read_bytes()))


def test_it_speaks_every_language_as_the_checkout_does(app, store):
    """A history has words, numbers and dates, so it needs Babel's data too."""
    store.save(played(real_game()))
    histories = set()
    for code in LANGUAGES:
        store.set_setting("language", code)
        histories.add(history := app.output("history"))
        assert history == run("history").stdout
    assert len(histories) == len(LANGUAGES)


def test_the_ai_is_watched(app, store):
    app.open()
    next_window(lambda: in_launcher("w"))
    wait_for(lambda: any(game.moves > 10 for game in store.history()))
    assert not app.has_compiled()


def test_the_lab_plays_a_batch(app, store):
    Settings(store)[LAB_GAMES] = 2
    app.open()
    in_launcher("i")
    next_window(lambda: in_launcher("r"))
    lab = SYSTEM.front()
    in_launcher("s")
    wait_for(lambda: in_launcher("w") or time.sleep(2) or SYSTEM.front() != lab, 120)
    wait_for(lambda: any(game.moves for game in store.history()))  # the best game is watched


def test_a_screenshot_is_pasted(app, tmp_path):
    drawn(board_of(MIDDLE), Random(1))[0].save(picture := tmp_path / "phone.png")
    app.open("play")
    SYSTEM.copy_picture(picture)
    press("ctrl+v")
    time.sleep(1)  # or Copy could take the picture off the clipboard before it is read
    shows(MIDDLE)


@pytest.mark.parametrize("name", [entry.name for entry in PLAYERS])
def test_each_ai_hints_as_in_the_checkout_and_needs_no_compiling(app, name):
    arguments = "hint", MIDDLE, "--ai", name, "--json"
    assert app.output(*arguments) == run(*arguments).stdout
    assert not app.has_compiled()


def test_a_batch_on_two_jobs_plays_a_player_from_a_file(app, tmp_path):
    file = tmp_path / "élève.py"
    file.write_text(f"{STUDENTS_FILE}\nimport fractions, graphlib, numpy.fft", "utf-8")
    batch = "simulate", "--ai", f"montecarlo,{file}:Mine", "--simulations", 20, "--games", 4
    batch = *batch, "--seed", 1, "--jobs", 2, "--json"

    def scores(output):
        return [[game["score"] for game in each["games"]] for each in json.loads(output)["runs"]]

    assert scores(app.output(*batch, "--plot", "chart.pdf")) == scores(run(*batch).stdout)
    assert (tmp_path / "chart.pdf").read_bytes().startswith(b"%PDF")
    assert not app.has_compiled()
    wait_for(lambda: not app.processes())
    failure = app.result("simulate", "--ai", f"{file}:Failing", "--jobs", 2).stderr
    assert "raise OwnError(1, 2)" in failure
    assert "code.py" not in failure  # the traceback has none of our own lines


def test_the_examples_meet_in_a_tournament(app):
    files = [app.folder / "examples" / f"{name}.py" for name in ("corner_player", "expectimax")]
    files.append(app.folder / "examples" / "compiled_expectimax.py")
    limits = "--games", 1, "--max-moves", 10, "--move-time", 5000
    ranking = json.loads(app.output("tournament", *files, *limits, "--json"))["ranking"]
    assert [player["games"][0]["moves"] for player in ranking] == [10, 10, 10]


def test_a_network_is_trained(app):
    app.output("train", "--minutes", 0.02, "--out", "mine.weights")
    assert json.loads(app.output("hint", MIDDLE, "--weights", "mine.weights", "--json"))["move"]


@pytest.mark.parametrize(
    ("player", "trace"), [("Raising", "ZeroDivisionError"), ("Crashing", "in choose")]
)
def test_an_unexpected_error_is_logged_and_told_in_a_box(app, tmp_path, home, player, trace):
    (tmp_path / "spoilers.py").write_text(SPOILERS)
    board = app.start("watch", "--ai", f"spoilers.py:{player}")
    if player == "Crashing":  # it has no time to say so, and the next window does
        board.wait(60)
        app.start()
    wait_for(lambda: SYSTEM.front()[1] == BOX)
    wait_for(lambda: (log := home / "errors.log").exists() and trace in log.read_text("utf-8"))
    taken_log(home)


def test_tk_needs_nothing_of_the_computers_own_tcl(app, tmp_path):
    """The launcher would open here even if it did, since this computer has Python and its Tcl."""
    (tmp_path / "tcl.py").write_text(ASKS_TCL)
    assert app.folder.name in app.result("hint", MIDDLE, "--ai", "tcl.py:Asking").stderr


def test_it_has_a_name_a_version_and_every_licence(app, archive):
    assert app.output("--version") == f"mc2048 {VERSION}\n"
    licences = (app.folder / "LICENCES.txt").read_text("utf-8")
    assert UNKNOWN not in licences
    assert "SDL_mixer" in licences
    for line in (ROOT / "requirements.txt").read_text().splitlines():
        if line[0] != "#":
            assert f"=\n{line.partition('>')[0].removesuffix('-ce')}" in licences.lower()
    if sys.platform == "linux":
        assert archive.stat().st_size <= MOST_LINUX_BYTES
    if sys.platform == "darwin":
        subprocess.check_call(["codesign", "--verify", "--deep", app.folder / "mc2048.app"])
        details = plistlib.loads((app.folder / "mc2048.app/Contents/Info.plist").read_bytes())
        assert {"de", "pt-BR", "zh-Hans"} <= set(details["CFBundleLocalizations"])
    if sys.platform == "win32":
        import win32api

        details = win32api.GetFileVersionInfo
        assert details(str(app.window), r"\StringFileInfo\040904B0\ProductVersion") == VERSION
        header = app.window.read_bytes()
        has_no_console = header[header.index(b"PE\0\0") + 92] == 2  # the subsystem's number
        assert has_no_console
        typed = subprocess.check_output("mc2048 --version", shell=True, cwd=app.folder, text=True)
        assert typed == f"mc2048 {VERSION}\n"
