"""Gets the AIs ready in the background, so that the first hint does not wait for compiling.

A mark in the cache says that an AI is ready. A process that is at work on one holds a lock, which
keeps other windows from starting on the same work.
"""

import os
import sys
import threading
import time
import zlib
from collections.abc import Iterable, Sequence
from contextlib import suppress
from functools import cache
from importlib.util import find_spec
from pathlib import Path

from ai import Coach, Player
from ai.coach.chances import LATE_FROM
from ai.coach.method import chain_board
from ai.kernels import preparation
from ai.kernels.folder import kernel_folder
from ai.lab.batch import play
from ai.lab.games import GameSetup
from ai.registry import entry_named, entry_of
from game import Board
from game.storage.files import cache_folder
from game.storage.locks import holding, is_held
from game.words import Phrase
from ui.core.desktop.jobs import start_function
from ui.core.settings import HINTS, Settings, ai_setting

FIRST_WAIT = 0.5  # seconds, in which the window opens undisturbed
POLL_SECONDS = 0.5
NICENESS = 10
FIRST_TIME = Phrase("Getting the AI ready. This takes some seconds, and is needed only once.")

Wanted = tuple[str, int]  # an AI's name, and a board size
LATE_COACH: Wanted = ("late-coach", 4)  # the coach with the expert's network
ONE_AT_A_TIME = threading.Lock()


def usually_wanted(settings: Settings, size: int) -> list[Wanted]:
    """Return the AIs that a hint, a review and Simulate would need, the most urgent first."""
    wanted = [(settings[HINTS], size), ("montecarlo", size), (settings[ai_setting()], size)]
    return list(dict.fromkeys([*wanted, ("coach", 4), ("montecarlo", 4)]))


@cache  # each is asked for only once
def prepare_in_background(*wanted: Wanted) -> threading.Thread:
    """See to it that these AIs get ready. The work ends with this process."""
    thread = threading.Thread(target=prepare_missing, args=[wanted], daemon=True)
    thread.start()
    return thread


def prepare_missing(wanted: Sequence[Wanted]) -> None:
    time.sleep(FIRST_WAIT)
    # If this fails, an AI is only compiled when it is first used.
    with ONE_AT_A_TIME, suppress(OSError):
        while missing := [each for each in wanted if is_missing(each)]:
            if not is_work_going_on():
                job = start_function(prepare, missing)
                while job.is_running:
                    time.sleep(POLL_SECONDS)
                if job.failure or not is_work_going_on():  # or it has left it to another
                    return
            time.sleep(POLL_SECONDS)


def prepare(wanted: Sequence[Wanted]) -> None:
    """Let each AI make a move, which compiles and unpacks it. This is the background job."""
    import psutil

    windows_priority = getattr(psutil, "BELOW_NORMAL_PRIORITY_CLASS", None)
    with suppress(psutil.AccessDenied):  # it is lower already
        psutil.Process().nice(windows_priority or NICENESS)
    for name, size in wanted:
        if is_work_going_on():  # another window was quicker
            return
        get_ready((name, size))


def get_ready(wanted: Wanted) -> None:
    if mark := mark_of(wanted):
        mark.parent.mkdir(parents=True, exist_ok=True)
        with holding(work_lock()):
            make_a_move(*wanted)
            mark.touch()


def prepare_for_workers(players: Iterable[Player | None], size: int) -> None:
    """Compile these players here and once, and say so. Otherwise each worker would, in silence."""
    # Preparing plays with our weights, which are not those of another network.
    usual = [player for player in players if player and not getattr(player, "weights", None)]
    names = {entry.name for player in usual if (entry := entry_of(player))}
    preparation.listener = cache(lambda: print(FIRST_TIME.translated(), file=sys.stderr))  # once
    try:
        with suppress(OSError):  # the cache is read-only
            for wanted in filter(is_missing, [(name, size) for name in sorted(names - {"random"})]):
                get_ready(wanted)
    finally:
        preparation.listener = None


def make_a_move(name: str, size: int) -> None:
    if entry := entry_named(name):
        # With its quickest settings, a player also takes its shortcut, which is compiled too.
        quickest = {option.name: option.presets[0] for option in entry.options if option.presets}
        play(entry.build(**quickest), 0, GameSetup(Board.empty(size), max_moves=1))
    elif (name, size) == LATE_COACH:
        Coach().choose(chain_board([LATE_FROM]))


def is_missing(wanted: Wanted) -> bool:
    entry, mark = entry_named(wanted[0]), mark_of(wanted)
    can_play = wanted[1] in entry.sizes if entry else wanted == LATE_COACH
    return bool(can_play and mark and not mark.exists())


def is_work_going_on() -> bool:
    return is_held(work_lock())


def work_lock() -> Path:
    return kernel_folder(cache_folder()) / "preparing.lock"


def mark_of(wanted: Wanted) -> Path | None:
    """Return the file that says that this AI is ready, or None if there is no Numba to do it."""
    numba = find_spec("numba")
    if not (numba and numba.origin):
        return None
    # Another Python or Numba compiles anew. Numba's date is far quicker to find than its version.
    variant = zlib.crc32(f"{sys.version} {os.path.getmtime(numba.origin)}".encode())
    return kernel_folder(cache_folder()) / f"ready-{wanted[0]}-{wanted[1]}-{variant:08x}"
