"""How long a newcomer waits: `python -m benchmarks.first_start`.

It opens a board with an empty cache, and plays until the AIs are ready. Then it asks a second board
for hints. The windows are the real ones, on SDL's dummy screen.
"""

import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from contextlib import closing
from itertools import cycle
from statistics import median

import pygame

from game import Game
from game.storage.store import Store
from tests.common import ROOT, scratch_home, timed
from ui.core.players.preparing import prepare_in_background, usually_wanted
from ui.window import actions
from ui.window.app import FRAMES_A_SECOND, App
from ui.window.context import Context

HINTS = 100


def frames_until(app: App, is_done: Callable[[], object]) -> list[float]:
    """Run the window at its usual rate, and return how long each frame's work took."""
    clock, frames = pygame.time.Clock(), []
    while not is_done():
        frames.append(timed(lambda: app.frame(pygame.event.get())))
        clock.tick(FRAMES_A_SECOND)
    return frames


def play_while_preparing(app: App) -> None:
    keys, session = cycle(app.context.session.game.board.legal_moves()), app.context.session

    def has_played(until: Callable[[], bool]) -> bool:
        if not app.controller.scene().on_board.motion:
            app.controller.handle(actions.NEW if session.game.board.is_over else next(keys))
        return until()

    started = time.perf_counter()
    thread = prepare_in_background(*usually_wanted(app.context.settings, 4))
    busy = frames_until(app, lambda: has_played(lambda: not thread.is_alive()))
    ready = time.perf_counter()
    quiet = frames_until(app, lambda: has_played(lambda: time.perf_counter() > ready + 5))
    print(f"The coach and Monte Carlo are ready after {ready - started:.1f} s")
    print(
        f"The slowest frame meanwhile: {1000 * max(busy):.0f} ms; after: {1000 * max(quiet):.0f} ms"
    )


def ask_for_hints(app: App) -> None:
    def hint() -> None:
        app.controller.handle(actions.HINT)
        frames_until(app, lambda: app.pointer.scene.on_board.advised)

    def hint_and_move() -> float:
        seconds = timed(hint)
        app.controller.handle(app.pointer.scene.on_board.advised or actions.NEW)
        app.frame([])
        return seconds

    bare = timed(lambda: subprocess.run([sys.executable, "-c", "import numba"], check=True))
    first, *later = (hint_and_move() for _ in range(HINTS + 1))
    print(f"The first hint: {first:.2f} s ({first / bare:.1f} times importing Numba)")
    print(f"Later hints: a median of {median(later):.3f} s, and at most {max(later):.3f} s")


PARTS = {"prepare": play_while_preparing, "hints": ask_for_hints}

if __name__ == "__main__":
    if sys.argv[1:]:
        with closing(Store()) as store:
            PARTS[sys.argv[1]](App(Context(store, Game.new(seed=1))))
    else:
        with scratch_home(), tempfile.TemporaryDirectory() as cache:
            environment = os.environ | {"MC2048_CACHE": cache, "SDL_VIDEODRIVER": "dummy"}
            for part in PARTS:  # each in a process that has not loaded Numba yet
                command = [sys.executable, "-m", "benchmarks.first_start", part]
                subprocess.run(command, cwd=ROOT, env=environment, check=True)
