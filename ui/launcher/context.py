"""What the launcher's parts share."""

import tkinter as tk
from collections.abc import Callable
from datetime import date
from functools import cached_property

from game.storage.store import Store
from game.words import gettext
from ui.core.desktop.error_log import log_error
from ui.core.desktop.home import Place
from ui.core.desktop.jobs import Job
from ui.core.settings import BOARD_SIZE, Setting, Settings, Value
from ui.launcher.content.controls import Target
from ui.launcher.content.player_form import PlayerForm
from ui.launcher.stepping import SteppingBack


def show_traceback(parent: tk.Misc, failure: str) -> None:
    """Show a failure of several lines in a window.

    It is an error in the user's own code, and there is no terminal to show it.
    """
    if "\n" in failure:
        window = tk.Toplevel(parent)
        window.title(gettext("2048: what went wrong"))
        window.bind("<Escape>", lambda _: window.destroy())
        text = tk.Text(window, font="TkFixedFont", width=100, height=24, relief="flat")
        text.insert("end", failure)
        text.configure(state="disabled")
        text.see("end")
        text.pack(fill="both", expand=True)
        text.focus_set()


class LauncherContext:
    def __init__(self, root: tk.Tk, store: Store, show: Callable[[Place], None]) -> None:
        self.root = root
        self.show = show
        self.store = store
        self.settings = Settings(store)
        self.message = tk.StringVar(root)
        self.listeners: list[Callable[[], object]] = []  # told when games or settings change
        self.close_checks: list[Callable[[], bool]] = []  # any of which can keep the launcher open
        self.pages: list[Callable[[], None]] = []  # each lays out History or a lab in a new look
        self.stepping = SteppingBack(root, self.settings)
        self._boards: list[Job] = []
        self._day = date.today()
        root.report_callback_exception = self.show_error

    @property
    def size(self) -> int:
        return self.settings[BOARD_SIZE]

    @cached_property
    def form(self) -> PlayerForm:
        """The AI that Simulate uses."""
        return PlayerForm(self.settings, remembers=True)

    def choose(self, setting: Setting[Value], value: Value) -> None:
        """Change a setting, and have every part show it."""
        self.settings[setting] = value
        self.changed()

    def pick(self, setting: Setting[Value], index: int) -> None:
        self.choose(setting, setting.allowed[index])

    def changed(self) -> None:
        for listener in self.listeners:
            listener()

    def go(self, target: Target | None) -> None:
        if isinstance(target, Place):
            self.show(target)
        elif target:
            self.open_board(*target)

    def open_board(self, *arguments: object) -> None:
        self.message.set("")
        try:
            self._boards.append(self.stepping.open_board(*arguments))
        except FileNotFoundError:
            self.message.set(
                gettext("mc2048's folder has been moved. Close this, and open it from there.")
            )
        except OSError as error:
            self.message.set(gettext("The board cannot be started: {cause}.", cause=error.strerror))

    def show_error(self, _kind: object, error: BaseException, _traceback: object) -> None:
        """Log a callback's error, and say so here too, in case no box can be opened."""
        self.message.set(log_error(error))

    def poll(self) -> None:
        self.stepping.poll()
        for board in [board for board in self._boards if not board.is_running]:
            self._boards.remove(board)
            if board.failure:
                cause = board.failure.splitlines()[-1]
                self.message.set(gettext("The board stopped: {cause}", cause=cause))
                show_traceback(self.root, board.failure)
        self.store.write_pending()
        if self.settings.refresh() or self._day != date.today():
            self._day = date.today()
            self.changed()
        if notice := self.store.take_notice():
            self.message.set(notice.translated())
