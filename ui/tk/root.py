"""Makes a process's main Tk window, in the board's look."""

import tkinter as tk

from game.errors import InputError
from game.storage.files import APP_NAME
from ui.core.desktop.error_log import log_error
from ui.core.desktop.system import NO_DISPLAY, declare_dpi_awareness, declare_name
from ui.core.themes import ICON, Theme
from ui.tk.fonts import load_fonts, set_fonts
from ui.tk.sizes import follow_density, set_text_size
from ui.tk.style import apply_theme


def themed_root(theme: Theme, text_size: int) -> tk.Tk:
    """Return the window, which is hidden."""
    declare_dpi_awareness()
    declare_name()
    load_fonts()
    try:
        root = tk.Tk(className=APP_NAME)
    except tk.TclError as error:
        if "display" in str(error):
            raise InputError(NO_DISPLAY) from None
        raise
    root.withdraw()
    root.title("2048")
    root.iconphoto(True, tk.PhotoImage(master=root, file=ICON))
    root.report_callback_exception = lambda _kind, error, _traceback: log_error(error)
    follow_density(root)
    set_look(root, theme, text_size)
    return root


def set_look(root: tk.Tk, theme: Theme, text_size: int) -> None:
    """Set the sizes, fonts and colours. Widgets that exist already must then be made anew."""
    set_text_size(root, text_size)
    set_fonts(root)
    apply_theme(root, theme)
