"""The commands that open the board."""

import os
import sys
from argparse import Namespace
from collections.abc import Callable
from functools import partial

from ai import MonteCarlo
from ai.coach.lessons import LESSONS
from game import Board, Game
from game.errors import InputError, quoted
from game.seeds import draw_seed
from game.storage.store import SHORT_WAIT, Store
from ui.cli import refuse
from ui.commands.inputs import (
    game_of,
    open_store,
    position_of,
    position_or_picture_of,
    stored_game,
    unsaved_message,
)
from ui.commands.players import players_of
from ui.formatting import either
from ui.window.context import Autoplay, Context
from ui.window.modes.base import Mode
from ui.window.modes.edit import Edit
from ui.window.modes.lesson import LessonMode
from ui.window.modes.play import Play
from ui.window.modes.puzzles import Puzzles
from ui.window.modes.replay import Replay
from ui.window.modes.review import Review
from ui.window.modes.watch import Watch


def play(options: Namespace) -> None:
    asks_for_another = any(o is not None for o in (options.seed, options.size, options.board))
    if options.game and asks_for_another:
        raise InputError("--game resumes a game, so it takes no --seed, --size or --board")
    found = None if options.board is None else position_or_picture_of(options.board)
    first: Callable[[Context], Mode] = Edit if options.edit else Play
    game = None
    if found and not isinstance(found, Board):
        first = partial(Edit.of_screenshot, screenshot=found)
    elif options.empty and not found:
        first = partial(Edit.empty, size=options.size)
    elif options.new or asks_for_another:
        game = new_game(options, options.seed, found)
    with open_store(SHORT_WAIT) as store:
        if game and found:
            store.save(game, by_hand=False)
        game = game or (stored_game(options.game, store) if options.game else last_game(store))
        open_board(store, game, first, options.theme)


def watch(options: Namespace) -> None:
    board = None if options.board is None else position_of(options.board)
    game = new_game(options, draw_seed() if options.seed is None else options.seed, board)
    players = players_of(options, game.board.size) or [MonteCarlo()]
    autoplay = Autoplay(players[0], options.speed or Autoplay.speed, game.board.size)
    with open_store(SHORT_WAIT) as store:
        open_board(store, game, partial(Watch, spectating=True), options.theme, autoplay)


def replay(options: Namespace) -> None:
    with open_store(SHORT_WAIT) as store:
        game = game_of(options.game, store)
        if not game.moves:
            raise InputError("this game has no moves to go through")
        open_board(store, game, Review if options.review else Replay)


def learn(options: Namespace) -> None:
    first = lesson_mode(options.lesson)
    with open_store(SHORT_WAIT) as store:
        open_board(store, last_game(store), first)


def lesson_mode(text: str | None) -> Callable[[Context], Mode]:
    if text is None:
        return LessonMode
    if (name := text.strip().lower()) == "puzzles":
        return Puzzles
    for number, lesson in enumerate(LESSONS, 1):
        if name in (lesson.name, str(number)):
            return partial(LessonMode, lesson=lesson)
    names = either([f"1 to {len(LESSONS)}", *(lesson.name for lesson in LESSONS), "puzzles"])
    raise InputError(f"there is no lesson {quoted(text)}; choose {names}")


def new_game(options: Namespace, seed: int | None, board: Board | None) -> Game:
    if board is None:
        return Game.new(options.size or 4, seed)
    if options.size not in (None, board.size):
        raise InputError(f"--size is {options.size}, but --board has {board.size} rows")
    return Game(board, seed)


def last_game(store: Store) -> Game:
    last = store.last_played()
    return (store.load(last.id) if last else None) or Game.new()


def open_board(
    store: Store,
    game: Game,
    first: Callable[[Context], Mode] = Play,
    theme: str | None = None,
    autoplay: Autoplay | None = None,
) -> None:
    # pygame would load this, where it is installed, only to find a font that we do not use.
    sys.modules.setdefault("pkg_resources", None)  # type: ignore[arg-type]
    from ui.window.app import App

    sys.setswitchinterval(0.001)  # so that frames get their turn while Numba compiles
    app = App(context := Context(store, game, autoplay), first)
    if theme:
        context.settings.set("theme", theme)
    app.run()
    if context.worker.is_busy:
        store.close()
        status = refuse(unsaved_message(store)) if store.unsaved_cause else 0
        os._exit(status)  # a compile cannot be stopped, and an orderly exit under it can crash
