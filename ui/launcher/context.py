"""What the launcher's parts share."""

import tkinter as tk
from collections.abc import Callable
from datetime import date
from typing import Any

from game.storage.store import Store
from ui.core.desktop.error_log import log_error
from ui.core.desktop.jobs import Job, start_command
from ui.core.settings import BOARD_SIZE, Setting, Settings, Value
from ui.core.wording.formatting import sentence


def show_traceback(parent: tk.Misc, failure: str) -> None:
    """Show a failure of several lines in a window.

    It is an error in the user's own code, and there is no terminal to show it.
    """
    if "\n" in failure:
        window = tk.Toplevel(parent)
        window.title("2048: what went wrong")
        window.bind("<Escape>", lambda _: window.destroy())
        text = tk.Text(window, font="TkFixedFont", width=100, height=24)
        text.insert("end", failure)
        text.configure(state="disabled")
        text.see("end")
        text.pack(fill="both", expand=True)
        text.focus_set()


class LauncherContext:
    def __init__(self, root: tk.Tk, store: Store, show: Callable[[Any], None]) -> None:
        self.root = root
        self.show = show  # a Place, or one of the launcher's screens
        self.store = store
        self.settings = Settings(store)
        self.message = tk.StringVar(root)
        self.listeners: list[Callable[[], object]] = []  # told when games or settings change
        self.close_checks: list[Callable[[], bool]] = []  # any of which can keep the launcher open
        self._boards: list[Job] = []
        self._day = date.today()
        root.report_callback_exception = self.show_error

    @property
    def size(self) -> int:
        return self.settings[BOARD_SIZE]

    def choose(self, setting: Setting[Value], value: Value) -> None:
        """Change a setting, and have every part show it."""
        self.settings[setting] = value
        self.changed()

    def changed(self) -> None:
        for listener in self.listeners:
            listener()

    def open_board(self, *arguments: object) -> None:
        self.message.set("")
        try:
            self._boards.append(start_command(*arguments))
        except FileNotFoundError:
            self.message.set("mc2048's folder has been moved. Close this, and open it from there.")
        except OSError as error:
            self.message.set(f"The board cannot be started: {error.strerror}.")

    def show_error(self, _kind: object, error: BaseException, _traceback: object) -> None:
        """Log a callback's error, and say so here too, in case no box can be opened."""
        self.message.set(sentence(log_error(error)))

    def poll(self) -> None:
        for board in [board for board in self._boards if not board.is_running]:
            self._boards.remove(board)
            if board.failure:
                self.message.set(sentence(f"the board stopped: {board.failure.splitlines()[-1]}"))
                show_traceback(self.root, board.failure)
        self.store.write_pending()
        if self.settings.refresh() or self._day != date.today():
            self._day = date.today()
            self.changed()
        if notice := self.store.take_notice():
            self.message.set(notice)
