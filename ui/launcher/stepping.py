"""Hides the launcher behind a board that it has opened, and sees to it that it comes back."""

import tkinter as tk

from ui.core.desktop.home import await_board, has_board_opened
from ui.core.desktop.jobs import Job, start_command
from ui.core.settings import Settings


class SteppingBack:
    """The launcher hides when its latest board is on the screen, until all end or one fails."""

    def __init__(self, root: tk.Tk, settings: Settings) -> None:
        self.root, self.settings = root, settings
        self._boards: list[Job] = []  # behind which it stays
        self._is_waiting = False  # for the latest to open
        self._opener = ""  # Tk's name of the window in which that was asked for

    @property
    def is_hidden(self) -> bool:
        return self.root.state() == "withdrawn"

    def open_board(self, *arguments: object) -> Job:
        await_board(self.settings)
        self._opener = str(
            self.root.tk.call("winfo", "toplevel", self.root.tk.call("focus") or ".")
        )
        self._boards.append(start_command(*arguments))
        self._is_waiting = True
        return self._boards[-1]

    def poll(self) -> None:
        ended = [board for board in self._boards if not board.is_running]
        if ended and (ended == self._boards or any(board.failure for board in ended)):
            self._boards = []
            if self.is_hidden:
                self.come_forward()
                if opener := self.root.children.get(self._opener[1:]):  # History, or the lab
                    bring_to_front(opener.winfo_toplevel())
        elif self._boards and self._is_waiting and has_board_opened(self.settings):
            self._is_waiting = False
            if self.root.state() == "normal":  # one that is minimised is out of the way already
                # Some window managers would put it elsewhere when it returns.
                self.root.geometry("+" + self.root.geometry().split("+", 1)[-1])
                self.root.withdraw()

    def come_forward(self) -> None:
        """Show the launcher, which then stays, even if the boards do too."""
        self._boards = []
        bring_to_front(self.root)


def bring_to_front(window: tk.Tk | tk.Toplevel) -> None:
    focus = window.tk.call("focus", "-lastfor", window)  # on Windows, deiconify takes it
    window.deiconify()
    window.lift()
    window.tk.call("focus", "-force", focus)
