"""What both windows need of the operating system."""

import ctypes
import os
import sys
from contextlib import suppress

from game.storage.files import APP_NAME
from game.words import Phrase

NO_DISPLAY = Phrase(
    # Translators: leave the two commands as they are.
    "There is no display. Run this on a desktop, or use `mc2048 simulate` or `mc2048 hint`."
)
NO_TK = Phrase(
    "The launcher needs Tk. Install python3-tk (Debian, Ubuntu), python3-tkinter (Fedora) "
    "or python-tk (Homebrew)."
)


def declare_name() -> None:
    """Let the taskbar know our windows as those of one program, which is not Python."""
    for variable in ("SDL_VIDEO_X11_WMCLASS", "SDL_VIDEO_WAYLAND_WMCLASS"):
        os.environ[variable] = APP_NAME  # pygame has put the script's name there
    if sys.platform == "win32":
        with suppress(AttributeError, OSError):
            ctypes.windll.shell32.SetCurrentProcessExplicitAppUserModelID(APP_NAME)


def declare_dpi_awareness() -> float:
    """Stop Windows from stretching our pixels, and return its zoom, which we must now apply."""
    if sys.platform == "win32":
        with suppress(AttributeError, OSError):
            ctypes.windll.shcore.SetProcessDpiAwareness(1)
            return float(ctypes.windll.user32.GetDpiForSystem() / 96)
    return 1.0


def x11_zoom() -> float:
    """Return how much denser than usual the X screen is. Tk works it out in the same way."""
    with suppress(OSError):
        x11 = ctypes.CDLL("libX11.so.6")
        x11.XOpenDisplay.restype = ctypes.c_void_p
        if display := ctypes.c_void_p(x11.XOpenDisplay(None)):
            screen = x11.XDefaultScreen(display)
            pixels, millimetres = (
                x11.XDisplayWidth(display, screen),
                x11.XDisplayWidthMM(display, screen),
            )
            x11.XCloseDisplay(display)
            return max(round(25.4 * int(pixels) / (int(millimetres) or pixels)) / 96, 1)
    return 1.0
