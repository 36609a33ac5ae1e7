"""Lets a board bring up the launcher, which is another process. They talk through the store."""

from enum import Enum
from importlib.util import find_spec

from game.errors import InputError
from game.words import Phrase
from ui.core.desktop.jobs import Job, start_command
from ui.core.desktop.system import NO_TK
from ui.core.settings import Setting, Settings


class Place(Enum):
    """Where in the launcher a board can lead."""

    HOME = "home"
    HISTORY = "history"
    SETTINGS = "settings"


WANTED_PLACE = Setting("launcher_place", "", ["", *(place.value for place in Place)])
LAUNCHER = Setting("launcher_process", "")  # that of the launcher that was opened last


class WayHome:
    """The board's side."""

    def __init__(self, settings: Settings) -> None:
        self.settings = settings
        self._started: Job | None = None

    def go_to(self, place: Place) -> None:
        """Ask the open launcher to show that place, or start one that will."""
        if not find_spec("_tkinter"):
            raise InputError(NO_TK)
        self.settings.refresh()
        self.settings[WANTED_PLACE] = place.value
        is_starting = self._started and self._started.is_running
        if not (is_starting or is_open(self.settings[LAUNCHER])):
            try:
                self._started = start_command()
            except OSError as error:
                raise InputError(
                    # Translators: the cause is in the operating system's words.
                    Phrase("The launcher cannot be started: {cause}.", cause=error.strerror)
                ) from None


def announce_launcher(settings: Settings) -> None:
    settings[LAUNCHER] = process_name(None)


def take_wanted_place(settings: Settings) -> Place | None:
    """Return the place that a board has asked for, once."""
    if wanted := settings[WANTED_PLACE]:
        settings[WANTED_PLACE] = ""
    return Place(wanted) if wanted else None


def is_open(name: str) -> bool:
    number = name.partition(" ")[0]
    return number.isdecimal() and process_name(int(number)) == name


def process_name(number: int | None) -> str:
    """Return a running process's id and start time. The id alone is soon given to another."""
    import psutil

    try:
        process = psutil.Process(number)
        is_running = process.status() != psutil.STATUS_ZOMBIE
        return f"{process.pid} {process.create_time():.0f}" if is_running else ""
    except (psutil.Error, OverflowError):
        return ""
