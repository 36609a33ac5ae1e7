"""What both windows need of the operating system."""

import ctypes
import os
import sys
from contextlib import suppress

from game.storage.files import APP_NAME
from game.words import Phrase

USUAL_DPI, LARGEST_ZOOM = 96, 5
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
            return float(ctypes.windll.user32.GetDpiForSystem() / USUAL_DPI)
    return 1.0


def x11_zoom() -> float:
    """Return how much denser than usual the X screen is, by `Xft.dpi`, which desktops set."""
    with suppress(OSError):
        x11 = ctypes.CDLL("libX11.so.6")
        x11.XOpenDisplay.restype, x11.XGetDefault.restype = ctypes.c_void_p, ctypes.c_char_p
        if display := ctypes.c_void_p(x11.XOpenDisplay(None)):
            chosen = x11.XGetDefault(display, b"Xft", b"dpi") or b""
            screen = x11.XDefaultScreen(display)
            pixels, millimetres = (
                x11.XDisplayWidth(display, screen),
                x11.XDisplayWidthMM(display, screen),
            )
            x11.XCloseDisplay(display)
            return zoom_for(chosen, round(25.4 * pixels / (millimetres or pixels)))
    return 1.0


def zoom_for(chosen_dpi: bytes, screens_dpi: int) -> float:
    """Go by the chosen density, or else by the screen's own. Pass over one that no screen has.

    >>> zoom_for(b"192", 96), zoom_for(b"96", 192), zoom_for(b"", 144), zoom_for(b"72", 96)
    (2.0, 1.0, 1.5, 1.0)
    >>> [zoom_for(nonsense, 96) for nonsense in (b"large", b"nan", b"-192", b"98304")]
    [1.0, 1.0, 1.0, 1.0]
    """
    for dpi in (chosen_dpi, screens_dpi):
        with suppress(ValueError):
            if 0.5 <= (zoom := float(dpi) / USUAL_DPI) <= LARGEST_ZOOM:
                return max(zoom, 1.0)
    return 1.0
