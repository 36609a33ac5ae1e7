"""Turns lengths at 100% into pixels, by the screen's density and the size of the text."""

import tkinter as tk

from ui.core.desktop.system import USUAL_DPI, x11_zoom

POINTS_AN_INCH = 72


def follow_density(root: tk.Tk) -> None:
    """Make Tk agree with the board, and with Xft.

    Tk hands Xft each font's size in points, and Xft turns that into pixels by `Xft.dpi`.
    """
    if root.tk.call("tk", "windowingsystem") == "x11":
        root.tk.call("tk", "scaling", x11_zoom() * USUAL_DPI / POINTS_AN_INCH)


def set_text_size(root: tk.Tk, percent: int) -> None:
    """Set the zoom of all that is made from now on. macOS reports 72 dots, and zooms by itself."""
    density = max(round(root.winfo_fpixels("1i")) / USUAL_DPI, 1)
    root.tk.call("set", "::zoom", density * percent / 100)


def zoom(widget: tk.Misc) -> float:
    return float(widget.tk.call("set", "::zoom"))


def scaled(widget: tk.Misc, pixels: float) -> int:
    return round(pixels * zoom(widget))


def screen_room(widget: tk.Misc) -> tuple[int, int]:
    """Return the screen's size, less a title bar and a task bar."""
    return widget.winfo_screenwidth(), widget.winfo_screenheight() * 9 // 10


def has_room(widget: tk.Misc, width: int) -> bool:
    """Return whether the screen is as wide as that length at 100%."""
    return scaled(widget, width) <= screen_room(widget)[0]
