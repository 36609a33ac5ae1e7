"""The commands that open a window."""

import os
import sys
from argparse import Namespace
from collections.abc import Sequence

from ai import MonteCarlo
from game import Game
from game.errors import InputError
from game.storage.store import Store
from ui.commands.inputs import game_of, open_store, players_of, position_of, stored_game
from ui.desktop import NO_TK
from ui.window.input.commands import Action
from ui.window.modes.watch import Pilot


def launcher(_options: Namespace) -> None:
    with open_store() as store:
        try:
            import tkinter  # noqa: F401
        except ImportError:
            print(f"mc2048: {NO_TK}", file=sys.stderr)
            open_board(store, last_game(store))
            return
        from ui.launcher.app import Launcher

        Launcher(store).run()


def play(options: Namespace) -> None:
    asks_for_another = any(o is not None for o in (options.seed, options.size, options.board))
    if options.game and asks_for_another:
        raise InputError("--game resumes a game, so it takes no --seed, --size or --board")
    game = new_game(options) if options.new or asks_for_another else None
    with open_store() as store:
        if game and options.board:
            store.save(game, by_hand=False)
        game = game or (stored_game(options.game, store) if options.game else last_game(store))
        open_board(store, game, options.theme, first=[Action.EDIT] * options.edit)


def watch(options: Namespace) -> None:
    game = new_game(options).practice_copy()
    players = players_of(options, game.board.size) or [MonteCarlo()]
    pilot = Pilot(players[0], options.speed or Pilot.speed, game.board.size)
    with open_store() as store:
        open_board(store, game, options.theme, pilot)


def replay(options: Namespace) -> None:
    with open_store() as store:
        game = game_of(options.game, store)
        if not game.moves:
            raise InputError("this game has no moves to go through")
        open_board(store, game, first=[Action.REVIEW if options.review else Action.REPLAY])


def new_game(options: Namespace) -> Game:
    if options.board is None:
        return Game.new(options.size or 4, options.seed)
    board = position_of(options.board)
    if options.size not in (None, board.size):
        raise InputError(f"--size is {options.size}, but --board has {board.size} rows")
    return Game(board, options.seed)


def last_game(store: Store) -> Game:
    last = store.last_played()
    return (store.load(last.id) if last else None) or Game.new()


def open_board(
    store: Store,
    game: Game,
    theme: str | None = None,
    pilot: Pilot | None = None,
    first: Sequence[Action] = (),
) -> None:
    from ui.window.app import App

    sys.setswitchinterval(0.001)  # so that frames get their turn while Numba compiles
    app = App(store, game, pilot, first)
    if theme:
        app.table.settings.set("theme", theme)
    app.run()
    if app.table.thinker.is_busy:
        store.close()
        os._exit(0)  # a compile cannot be stopped, and an orderly exit under it can crash
