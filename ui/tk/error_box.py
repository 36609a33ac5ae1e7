"""Tells of an error in a box, for a player who has no terminal to read it in."""

import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import cache

from ai.player import PlayerError
from game.errors import InputError
from ui.core import error_log
from ui.core.desktop import declare_dpi_awareness
from ui.core.formatting import sentence
from ui.core.jobs import Job, print_error, start_function


@contextmanager
def errors_shown(*, refusals_too: bool) -> Iterator[None]:
    """Run a window, and see to it that none of its errors goes unnoticed.

    A board needs no box for a refusal, which the launcher that started it shows.
    """
    if earlier := error_log.log_crashes():
        print_error(earlier)
        wait_for_box(earlier)  # or the window would cover it
    try:
        with error_log.crash_recorded(), survived_errors_shown():
            yield
    except (ModuleNotFoundError, BrokenPipeError, PlayerError):
        raise  # these are for a terminal, or for the launcher
    except InputError as error:
        if refusals_too:
            wait_for_box(str(error))
        raise
    except Exception as error:
        wait_for_box(error_log.log_error(error))
        raise


@contextmanager
def survived_errors_shown() -> Iterator[None]:
    """Tell of each error that is logged while the window goes on, such as a thread's."""

    @cache  # or a box that crashes would be told of in another box, for ever
    def tell(message: str) -> None:
        print_error(message)
        open_box(message)

    usual_hook = threading.excepthook
    threading.excepthook = lambda failed: failed.exc_value and error_log.log_error(failed.exc_value)
    error_log.LISTENERS.append(tell)
    try:
        yield
    finally:
        error_log.LISTENERS.remove(tell)
        threading.excepthook = usual_hook


def wait_for_box(message: str) -> None:
    if box := open_box(message):
        box.wait()


def open_box(message: str) -> Job | None:
    """Show the message from another process, since Tk cannot share one with pygame on macOS."""
    if not (sys.stderr and sys.stderr.isatty()):
        with suppress(OSError):
            return start_function(show_box, message)
    return None


def show_box(message: str) -> None:
    """Show the box in plain Tk, because the fault may lie in our themes or in the store."""
    with suppress(ImportError):
        import tkinter as tk
        from tkinter import messagebox

        declare_dpi_awareness()
        with suppress(tk.TclError):  # there is no display
            tk.Tk().withdraw()
            messagebox.showerror("2048: what went wrong", sentence(message))
