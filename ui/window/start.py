"""The ways to open the board window. Each returns when the window is closed.

Nothing outside `ui.window` imports any other of its modules.
"""

import sys
import time
from collections.abc import Callable
from contextlib import closing
from functools import partial
from numbers import Real
from typing import TYPE_CHECKING

from ai.coach.practice.lessons import Lesson
from ai.kernels import preparation
from ai.own.modules import refuse_while_loading
from ai.player import Player, check_player
from ai.registry import entry_of
from game import Board, Game
from game.errors import InputError, quoted
from game.seeds import draw_seed
from game.storage.store import SHORT_WAIT, Store
from ui.core.desktop.jobs import ERROR_STATUS, print_error
from ui.core.open_game.autosave import unsaved_message
from ui.core.players.choosing import Autoplay
from ui.tk.error_box import exit_at_once
from ui.window.context import Context
from ui.window.modes.base import Mode
from ui.window.modes.drills import Drills
from ui.window.modes.edit import Edit
from ui.window.modes.ladder import Ladder
from ui.window.modes.lesson import LessonMode
from ui.window.modes.play import Play
from ui.window.modes.puzzles import Puzzles
from ui.window.modes.replay import Replay
from ui.window.modes.review import Review
from ui.window.modes.watch import Watch

if TYPE_CHECKING:
    from ui.screenshot.reading import Screenshot


def play(store: Store, game: Game) -> None:
    run(Context(store, game), Play)


def ladder(store: Store, game: Game) -> None:
    run(Context(store, game), Ladder)


def edit(store: Store, game: Game, start: "Board | Screenshot") -> None:
    """Open the editor on `start`. Leaving the editor goes to the game."""
    run(Context(store, game), partial(Edit, start=start))


def watch(store: Store, game: Game, autoplay: Autoplay) -> None:
    run(Context(store, game, autoplay), partial(Watch, spectating=True))


def replay(store: Store, game: Game, graded: bool) -> None:
    run(Context(store, game), Review if graded else Replay)


def learn(store: Store, game: Game, lesson: Lesson | None) -> None:
    """Open this lesson, or else the first that is not done."""
    run(Context(store, game), partial(LessonMode, lesson=lesson))


def puzzles(store: Store, game: Game) -> None:
    run(Context(store, game), Puzzles)


def drills(store: Store, game: Game) -> None:
    run(Context(store, game), Drills)


def run(context: Context, first: Callable[[Context], Mode]) -> None:
    """Run the window in a process that is ours to tune and to end."""
    # pygame would load this, where it is installed, only to find a font that we do not use.
    sys.modules.setdefault("pkg_resources", None)  # type: ignore[arg-type]
    from ui.window.app import App

    sys.setswitchinterval(0.001)  # so that frames get their turn while Numba compiles
    app = App(context, first)
    context.way_home.announce_board()
    app.run()
    if context.worker.is_busy:  # a compile cannot be stopped, and an orderly exit can crash it
        context.store.close()
        if message := unsaved_message(context.store):
            print_error(message)
        exit_at_once(ERROR_STATUS if message else 0)


def watch_from_script(player: Player, seed: int | None, size: int, speed: float) -> None:
    """Run the window for `ui.watch`, in the user's own process, which goes on afterwards."""
    from ui.window.app import App

    refuse_while_loading("the window")
    check_player(player)
    game = Game.new(size, draw_seed() if seed is None else seed)
    if entry := entry_of(player):
        entry.check_board(game.board)
    if not (isinstance(speed, Real) and speed > 0):
        raise InputError(f"the speed is a number of moves a second above 0, not {quoted(speed)}")
    with closing(Store(lock_seconds=SHORT_WAIT)) as store:
        context = Context(store, game, Autoplay(player, speed, size))
        App(context, partial(Watch, spectating=True)).run()
    while (
        preparation.task and context.worker.is_busy
    ):  # a program that ends under a compile can crash
        time.sleep(0.1)
