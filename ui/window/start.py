"""The board window, opened from a user's own program."""

import time
from contextlib import closing
from functools import partial
from numbers import Real

from ai.kernels import compiling
from ai.own.modules import refuse_while_loading
from ai.player import Player, check_player
from ai.registry import entry_of
from game import Game
from game.errors import InputError, quoted
from game.seeds import draw_seed
from game.storage.store import SHORT_WAIT, Store
from ui.window.app import App
from ui.window.context import Autoplay, Context
from ui.window.modes.watch import Watch


def watch_until_closed(player: Player, seed: int | None, size: int, speed: float) -> None:
    refuse_while_loading("the window")
    check_player(player)
    game = Game.new(size, draw_seed() if seed is None else seed)
    if entry := entry_of(player):
        entry.check_size(size)
    if not (isinstance(speed, Real) and speed > 0):
        raise InputError(f"the speed is a number of moves a second above 0, not {quoted(speed)}")
    with closing(Store(patience=SHORT_WAIT)) as store:
        context = Context(store, game, Autoplay(player, speed, size))
        App(context, partial(Watch, spectating=True)).run()
    while compiling and context.worker.is_busy:  # a program that ends under a compile can crash
        time.sleep(0.1)
