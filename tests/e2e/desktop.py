"""A virtual screen with a window manager, and real keys and clicks for our windows on it."""

import json
import os
import subprocess
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

import psutil

from tests.common import MAIN
from tests.support import wait_for
from ui.window.view.geometry import Box, tile_box

TOOLS = ["Xvfb", "openbox", "xdotool", "xclip", "setxkbmap"]
QUIET = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}


@contextmanager
def virtual_screen(size="1800x1400", dots_an_inch=96):
    """Yields its DISPLAY."""
    with ExitStack() as stack:

        def start(*command, **settings):
            process = stack.enter_context(subprocess.Popen(command, **(QUIET | settings)))
            stack.callback(process.terminate)
            return process

        options = f"-displayfd 1 -screen 0 {size}x24 -dpi {dots_an_inch} -nolisten tcp -noreset"
        server = start("Xvfb", *options.split(), stdout=subprocess.PIPE)
        display = f":{int(server.stdout.readline())}"
        environment = os.environ | {"DISPLAY": display}
        start("openbox", env=environment)
        ask = ["xdotool", "get_num_desktops"]
        wait_for(lambda: subprocess.run(ask, env=environment, **QUIET).returncode == 0)
        # The first key switches X to the test keyboard, and Openbox misses shortcuts meanwhile.
        subprocess.run(["xdotool", "key", "shift"], env=environment, check=True)
        yield display


class Desktop:
    def __init__(self, display, folder, command=MAIN):
        self.folder, self.command, self.windows, self.started = folder, command, [], []
        probe = {"PYTHONPATH": str(Path(__file__).with_name("probe")), "PROBE_FOLDER": str(folder)}
        self.environment = os.environ | probe | {"DISPLAY": display}
        for name in ("WAYLAND_DISPLAY", "SDL_VIDEODRIVER"):
            self.environment.pop(name, None)

    def tool(self, *command, check=True, **settings):
        settings = settings or {"capture_output": True}
        words = [str(word) for word in command]
        return subprocess.run(
            words, env=self.environment, text=True, check=check, **settings
        ).stdout

    def open(self, *arguments):
        command = [*self.command, *map(str, arguments)]
        with (self.folder / "errors.txt").open("a") as errors:
            settings = {"env": self.environment, "cwd": self.folder, "stderr": errors}
            self.started.append(subprocess.Popen(command, **settings))
        return self.next_window()

    def next_window(self):
        known = {window.path for window in self.windows}
        path = wait_for(lambda: min(set(self.folder.glob("[bl]*-*.json")) - known, default=None))
        self.windows.append(window := Window(self, path))
        pid = str(window.process.pid) if window.is_board else ""  # Tk does not tell its own
        wait_for(
            lambda: self.active("getwindowname") == "2048" and self.active("getwindowpid") == pid
        )
        window.id = self.active()
        # Tk drops the keys that come before it has given the focus to a button.
        return window if window.is_board else window.shows(focus=lambda focus: "button" in focus)

    def active(self, *question):
        return self.tool("xdotool", "getactivewindow", *question, check=False).strip()

    def wait_for_title(self, title):
        wait_for(lambda: self.active("getwindowname") == title)

    def clean_up(self):
        """Returns what the windows wrote to standard error."""
        for window in self.windows:
            with suppress(psutil.NoSuchProcess):
                window.process.kill()
        for process in self.started:
            process.kill()
            process.wait()
        return (self.folder / "errors.txt").read_text()


class Window:
    def __init__(self, desktop, path):
        self.desktop, self.path, self.id = desktop, path, None
        self.is_board = path.name.startswith("board")
        self.process = psutil.Process(int(path.stem.split("-")[1]))

    def __getitem__(self, name):
        return json.loads(self.path.read_text())[name]

    def shows(self, **expected):
        """Wait until each part equals its value, or satisfies its function."""
        for name, wanted in expected.items():
            holds = wanted if callable(wanted) else lambda value, wanted=wanted: value == wanted
            try:
                wait_for(lambda name=name, holds=holds: holds(self[name]))
            except AssertionError:
                raise AssertionError(f"{name} is {self[name]}, not {wanted}") from None
        return self

    def xdotool(self, *arguments):
        self.desktop.tool("xdotool", *arguments)
        return self

    def focus(self):
        return self.xdotool("windowactivate", "--sync", self.id)

    def keys(self, *keys, delay=25):
        return self.xdotool("key", "--delay", delay, *keys)

    def type(self, text):
        return self.xdotool("type", "--", text)

    def point_at(self, x, y):
        within = ["--window", self.id] if self.is_board else []
        return self.xdotool("mousemove", *within, round(x), round(y))

    def press_button(self, button=1):
        return self.xdotool("click", "--delay", 1, button)  # by default it then sleeps for 0.1 s

    def click(self, label, button=1):
        def has_arrived():
            # A new Tk window may still be moving, so aim until the button reports the pointer.
            if place := self["buttons"].get(label):
                self.point_at(*place)
            return place and (self.is_board or label in self["hovered"])

        self.shows(buttons=lambda buttons: label in buttons)
        wait_for(has_arrived)
        return self.press_button(button)

    def choose(self, label, *keys):
        """Open a drop-down list, move in it with these keys, and take that entry."""
        self.click(label).shows(focus=lambda focus: "popdown" in focus)
        return self.keys(*keys, "Return").shows(focus=lambda focus: "popdown" not in focus)

    def click_cell(self, row, column, button=1):
        cell = tile_box(Box(*self["board"]), len(self["rows"]), row, column)
        return self.point_at(*cell.centre).press_button(button)

    def drag(self, start, end):
        return self.point_at(*start).xdotool("mousedown", 1).point_at(*end).xdotool("mouseup", 1)

    def resize(self, width, height):
        return self.xdotool("windowsize", self.id, width, height).shows(size=[width, height])

    @property
    def is_open(self):
        with suppress(psutil.NoSuchProcess):
            return self.process.status() != psutil.STATUS_ZOMBIE
        return False

    def close(self):
        self.focus().keys("alt+F4")
        wait_for(lambda: not self.is_open)
