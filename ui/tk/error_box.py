"""Tells of an error in a box, for a player who has no terminal to read it in."""

import os
import sys
import threading
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from functools import cache
from typing import NoReturn

from ai.player import PlayerError
from game.errors import InputError, phrase_of
from game.words import gettext
from ui.core.desktop import error_log
from ui.core.desktop.jobs import Job, is_the_app, print_error, start_function
from ui.core.desktop.system import declare_dpi_awareness

CLEAN_UP = ExitStack()  # what `errors_shown` has still to do when the window has closed


@contextmanager
def errors_shown(*, refusals_too: bool) -> Iterator[None]:
    """Run a window, and see to it that none of its errors goes unnoticed.

    A board needs no box for a refusal, which the launcher that started it shows.
    """
    if earlier := error_log.log_crashes():
        print_error(earlier)
        wait_for_box(earlier)  # or the window would cover it
    try:
        with CLEAN_UP:
            CLEAN_UP.enter_context(error_log.crash_recorded())
            CLEAN_UP.enter_context(survived_errors_shown())
            yield
    except InputError as error:
        if refusals_too:
            wait_for_box(phrase_of(error).translated())
        raise
    except Exception as error:
        needs_pip = isinstance(error, ModuleNotFoundError) and not is_the_app()
        if needs_pip or isinstance(error, BrokenPipeError | PlayerError):
            raise  # `ui.cli` has its own words for these
        wait_for_box(message := error_log.log_error(error))
        raise error_log.LoggedError(message) from error


def exit_at_once(status: int) -> NoReturn:
    """End the process without Python's usual tidying, but with that of `errors_shown`."""
    CLEAN_UP.close()
    os._exit(status)


@contextmanager
def survived_errors_shown() -> Iterator[None]:
    """Tell of each error that is logged while the window goes on, such as a thread's."""
    boxes: list[Job | None] = []

    @cache  # or a box that crashes would be told of in another box, for ever
    def tell(message: str) -> None:
        print_error(message)
        boxes.append(open_box(message))

    usual_hook, threading.excepthook = threading.excepthook, log_threads_error
    error_log.LISTENERS.append(tell)
    try:
        yield
    finally:
        error_log.LISTENERS.remove(tell)
        threading.excepthook = usual_hook
        for box in filter(None, boxes):
            box.wait()  # or it would end with this process, perhaps unread


def log_threads_error(failure: threading.ExceptHookArgs) -> None:
    if isinstance(failure.exc_value, Exception):
        error_log.log_error(failure.exc_value)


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
    """Show the box in our look or, since the fault may lie in that, in plain Tk."""
    title = gettext("2048: what went wrong")
    with suppress(Exception):
        return show_themed_box(title, message)
    with suppress(ImportError):
        import tkinter as tk
        from tkinter import messagebox

        declare_dpi_awareness()
        with suppress(tk.TclError):  # there is no display
            (root := tk.Tk()).withdraw()
            # On Linux, Tk's own narrow text would break the log's path in two.
            root.option_add("*Dialog.msg.wrapLength", "7i")
            messagebox.showerror(title, message, parent=root)
    return None


def show_themed_box(title: str, message: str) -> None:
    """Show the box without opening the store, which may be what has failed."""
    from game.storage.store import peek_at_setting
    from ui.core.settings import TEXT_SIZE, THEME
    from ui.core.themes import theme_named
    from ui.tk.boxes import tell
    from ui.tk.root import themed_root

    theme = theme_named(peek_at_setting(THEME.name) or THEME.default)
    tell(themed_root(theme, TEXT_SIZE.parse(peek_at_setting(TEXT_SIZE.name) or "")), message, title)
