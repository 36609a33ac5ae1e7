"""The slowest frame of each screen, against plain play's: `python -m benchmarks.frames`.

The window is the real one, at its usual rate, on SDL's dummy screen. Every case has a new process
and an empty store, and the cases take turns. To add one, write a function and list it in CASES.
"""

import gc
import os
import subprocess
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import closing
from functools import partial
from statistics import median
from unittest.mock import patch

import pygame

from game import Game
from game.storage.store import Store
from tests.common import ROOT, played, scratch_home, timed
from tests.players import Habit
from ui.cli import YOUNG_OBJECTS
from ui.window import actions
from ui.window.actions import Command, GoTo
from ui.window.app import FRAMES_A_SECOND, App
from ui.window.context import Context
from ui.window.modes.analysis import ANALYSE, OTHER_CELL, PREVIOUS
from ui.window.modes.ladder import RACE_AGAINST

ROUNDS, FRAMES_A_COMMAND = 5, 6

# A case yields what the player does, or None to wait. It is timed from its first yield on, so
# before that it can wait for something by calling `app.frame([])`.
Case = Callable[[App], Iterator[Command | None]]


def waiting(seconds: float) -> Iterator[None]:
    yield from [None] * round(seconds * FRAMES_A_SECOND / FRAMES_A_COMMAND)


def whole_game(app: App) -> Iterator[Command | None]:
    while move := Habit().choose(app.context.session.game.board).move:
        yield move
    yield from waiting(1)


def plain_play(app: App) -> Iterator[Command | None]:
    yield actions.NEW
    yield from whole_game(app)


def race(app: App) -> Iterator[Command | None]:
    """The expert's process starts, and it catches up. Then it plays on, until that is skipped."""
    app.controller.handle(actions.RACE)
    app.frame([])
    yield RACE_AGAINST["expert"]
    yield from whole_game(app)
    game = app.context.session.game
    while not game.race_result:
        assert not app.context.opponents.has_failed(game)
        yield None
    yield from waiting(10)
    yield actions.CONFIRM
    yield from waiting(1)
    assert app.pointer.scene.status.card


def analysis_board(app: App) -> Iterator[Command | None]:
    """In a finished review, it plays lines from ten places, with other tiles and steps back."""
    played(game := app.context.session.game, player=Habit())
    app.controller.handle(actions.REVIEW)
    while not getattr(app.controller.mode, "summary", None):
        app.frame([])
        time.sleep(1 / FRAMES_A_SECOND)
    app.frame([])
    yield ANALYSE
    for tenths in range(10):
        yield GoTo(game.moves * tenths // 10)
        yield OTHER_CELL
        for _ in range(20):
            yield Habit().choose(app.pointer.scene.board).move
        yield from [PREVIOUS] * 3
    yield from waiting(1)
    assert app.pointer.scene.on_board.advised


CASES: dict[str, Case] = {
    "plain play": plain_play,
    "a race": race,
    "the analysis board": analysis_board,
}


def slowest_frame(case: Case, seed: int) -> float:
    gc.set_threshold(YOUNG_OBJECTS)  # these two as the program does
    sys.setswitchinterval(0.001)
    with closing(Store()) as store, patch("game.state.draw_seed", return_value=seed):
        app, clock, frames = App(Context(store, Game.new())), pygame.time.Clock(), []

        def frame(command: Command | None) -> None:
            if command:
                app.controller.handle(command)
            app.frame(pygame.event.get())

        frame(None)
        for command in case(app):
            for each in [command, *[None] * (FRAMES_A_COMMAND - 1)]:
                frames.append(timed(partial(frame, each)))
                clock.tick(FRAMES_A_SECOND)
        app.context.reviewer.stop()
    return max(frames)


def in_a_new_process(name: str, seed: int) -> float:
    with scratch_home():
        quiet = {"SDL_VIDEODRIVER": "dummy", "PYGAME_HIDE_SUPPORT_PROMPT": "1"}
        command = [sys.executable, "-m", "benchmarks.frames", name, str(seed)]
        return float(subprocess.check_output(command, cwd=ROOT, env=os.environ | quiet))


def compare() -> None:
    rounds = [{name: in_a_new_process(name, seed) for name in CASES} for seed in range(ROUNDS)]
    for name in CASES:
        ratios = [each[name] / each["plain play"] for each in rounds]
        print(
            f"The slowest frame of {name}: {1000 * median(each[name] for each in rounds):.1f} ms, "
            f"{median(ratios):.2f} times plain play's ({min(ratios):.2f} to {max(ratios):.2f})"
        )


if __name__ == "__main__":
    if sys.argv[1:]:
        print(slowest_frame(CASES[sys.argv[1]], int(sys.argv[2])))
    else:
        compare()
