"""Where Windows and macOS differ. `.ci/windows` meets the real thing; elsewhere it is imitated."""

import errno
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest
from packaging.requirements import Requirement

from tests.common import MAIN, ROOT
from tests.support import MIDDLE, run_python
from ui.cli import PIPE_CLOSED, main
from ui.window.view.dialogs import key_label

WITHOUT_THE_RUNTIME = """
import sys
from ui.cli import main

class Missing:
    def find_spec(name, *_):
        if name == "numba":
            raise OSError("Could not find/load shared object file 'llvmlite.dll'")

sys.meta_path.insert(0, Missing)
sys.stderr = sys.stdout
from ai import kernels
kernels.sys = type("Windows", (), {"platform": "win32"})
print(main(["hint", "%s", "--ai", "expert"]), main(["hint", "%s", "--simulations", "4"]))
"""


def test_a_missing_c_runtime_is_named_and_monte_carlo_says_that_it_is_slow():
    lines = run_python(WITHOUT_THE_RUNTIME % (MIDDLE, MIDDLE)).splitlines()
    assert "Expert cannot play. Numba" in lines[0]
    assert "far slower" in lines[1]
    assert all("Visual C++" in line for line in lines[:2])
    assert lines[-1] == "2 0"


def test_a_closed_pipe_is_met_with_silence():
    pipe = subprocess.PIPE
    with subprocess.Popen([*MAIN, "play", "--text"], stdin=pipe, stdout=pipe, stderr=pipe) as game:
        game.stdout.close()
        game.stdin.close()
        assert (game.stderr.read(), game.wait()) == (b"", PIPE_CLOSED)


def test_on_windows_a_closed_pipe_is_an_invalid_argument(monkeypatch, capsys):
    def closed(_options):
        monkeypatch.setattr(sys, "platform", "win32")
        raise OSError(errno.EINVAL, "Invalid argument")

    monkeypatch.setattr("ui.commands.games.history", closed)
    assert (main(["history"]), capsys.readouterr().err) == (PIPE_CLOSED, "")


@pytest.mark.skipif(sys.platform != "win32", reason="it takes Windows' own clipboard")
def test_the_windows_clipboard_keeps_every_character():
    import tkinter

    def on_a_board(code):
        screen = "from ui.window.view.screen import Screen; s = Screen((320, 320))\n"
        with ThreadPoolExecutor() as pool:
            answer = pool.submit(run_python, screen + code)
            while not answer.done():
                other.update()  # it hands its text over only when asked
        return answer.result()

    text, other = "│ 2\N{NO-BREAK SPACE}048 │", tkinter.Tk()
    other.clipboard_clear()
    other.clipboard_append(text)
    assert on_a_board("print(s.read_clipboard().hex())") == text.encode().hex()
    on_a_board(f"for _ in range(300): s.write_clipboard({text[::-1]!a})")
    assert other.clipboard_get() == text[::-1]
    other.destroy()


@pytest.mark.skipif(sys.platform != "win32", reason="it takes Windows' own Tk")
def test_on_windows_keys_reach_play_and_the_list_of_games_at_once(store):
    from ui.core.desktop.home import Place
    from ui.launcher.app import Launcher

    launcher, focus = Launcher(store), []
    root = window = launcher.root
    for run in (launcher.run, root.mainloop, root.mainloop):
        root.after(1500, root.quit)
        run()
        focus.append(window.focus_lastfor().winfo_class())
        launcher.show(Place.HISTORY)
        window = root.winfo_children()[-1]
    root.destroy()
    assert focus == ["TButton", "Treeview", "Treeview"]


def test_the_menu_names_keys_that_a_mac_has(monkeypatch):
    monkeypatch.setattr(sys, "platform", "darwin")
    assert list(map(key_label, ["Ctrl+C", "F11", "F1"])) == ["Cmd+C", "Cmd+F", "?"]


@pytest.mark.parametrize(
    ("system", "machine", "python", "packages"),
    [
        ("linux", "x86_64", "3.11", ["pygame", "numba"]),
        ("linux", "aarch64", "3.14", ["pygame-ce", "numba"]),
        ("win32", "AMD64", "3.13", ["pygame", "numba"]),
        ("win32", "ARM64", "3.11", ["pygame-ce"]),
        ("win32", "ARM64", "3.12", ["pygame-ce", "numba"]),
        ("darwin", "arm64", "3.11", ["pygame-ce", "numba"]),
        ("darwin", "x86_64", "3.14", ["pygame-ce"]),
    ],
)
def test_each_machine_gets_one_pygame_and_numba_where_it_has_a_wheel(
    system, machine, python, packages
):
    lines = (ROOT / "requirements.txt").read_text().splitlines()
    chosen = [Requirement(line) for line in lines if ";" in line and not line.startswith("#")]
    where = {"sys_platform": system, "platform_machine": machine, "python_version": python}
    assert [each.name for each in chosen if each.marker.evaluate(where)] == packages
