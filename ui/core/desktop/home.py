"""Lets a board bring up the launcher, which is another process. They talk through the store."""

import threading
from contextlib import suppress
from enum import Enum
from importlib.util import find_spec
from pathlib import Path

from game.errors import InputError
from game.storage.files import data_folder
from game.storage.locks import FOR_EVER, holding, is_held
from game.words import Phrase
from ui.core.desktop.jobs import Job, start_command
from ui.core.desktop.system import NO_TK
from ui.core.settings import Setting, Settings, switch


class Place(Enum):
    """A page of the launcher, to which a board can lead too."""

    HOME = "home"
    HISTORY = "history"
    SETTINGS = "settings"
    OPTIONS = "options"


WANTED_PLACE = Setting("launcher_place", "", ["", *(place.value for place in Place)])
BOARD_AWAITED = switch("board_awaited")  # by the launcher, which steps back once it is open
LAUNCHER_LOCK = "launcher.lock"


class WayHome:
    """The board's side."""

    def __init__(self, settings: Settings) -> None:
        self.settings = settings
        self._started: Job | None = None

    def is_open(self) -> bool:
        return is_launcher_open()

    def announce_board(self) -> None:
        """Tell a launcher that waits for it that the board's window is open."""
        if self.settings[BOARD_AWAITED]:
            self.settings[BOARD_AWAITED] = False

    def go_to(self, place: Place) -> None:
        """Ask the open launcher to show that place, or start one that will."""
        if not find_spec("_tkinter"):
            raise InputError(NO_TK)
        self.settings.refresh()
        self.settings[WANTED_PLACE] = place.value
        is_starting = self._started and self._started.is_running
        if not (is_starting or is_launcher_open()):
            try:
                self._started = start_command()
            except OSError as error:
                raise InputError(
                    # Translators: the cause is in the operating system's words.
                    Phrase("The launcher cannot be started: {cause}.", cause=error.strerror)
                ) from None


def announce_launcher() -> None:
    """Hold the lock until this process ends. A second launcher gets it when the first has gone."""

    def hold(lock: Path) -> None:
        with holding(lock, FOR_EVER):
            threading.Event().wait()

    threading.Thread(target=hold, args=[data_folder() / LAUNCHER_LOCK], daemon=True).start()


def await_board(settings: Settings) -> None:
    settings[BOARD_AWAITED] = True


def has_board_opened(settings: Settings) -> bool:
    return not settings[BOARD_AWAITED]


def take_wanted_place(settings: Settings) -> Place | None:
    """Return the place that a board has asked for, once."""
    if wanted := settings[WANTED_PLACE]:
        settings[WANTED_PLACE] = ""
    return Place(wanted) if wanted else None


def is_launcher_open() -> bool:
    with suppress(OSError):  # then a second launcher is better than none
        return is_held(data_folder() / LAUNCHER_LOCK)
    return False
