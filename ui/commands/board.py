"""The commands that open the board."""

import os
import sys
from argparse import Namespace
from collections.abc import Callable
from datetime import date
from functools import partial

from ai import MonteCarlo
from ai.coach.lessons import LESSONS
from game import Board, Game
from game.errors import InputError, quoted
from game.seeds import draw_seed
from game.storage import daily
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
from ui.core.formatting import either
from ui.core.players import players_of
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
    check_one_game(options)
    read = position_of if options.text else position_or_picture_of
    found = None if options.board is None else read(options.board)
    first: Callable[[Context], Mode] = Edit if options.edit else Play
    game = None
    if found and not isinstance(found, Board):
        first = partial(Edit.of_screenshot, screenshot=found)
    elif options.empty and not found:
        first = partial(Edit.empty, size=options.size)
    elif not options.daily and (options.new or asks_for_another(options)):
        game = new_game(options, options.seed, found)
    with open_store(SHORT_WAIT) as store:
        if game and found:
            store.save(game, by_hand=False)
        if options.daily:
            game = daily.game_of_day(store, date.today(), afresh=options.new)
        game = game or (stored_game(options.game, store) if options.game else last_game(store))
        if options.theme:
            store.set_setting("theme", options.theme)
        if options.text:
            from ui.commands.text import play_in_text

            play_in_text(store, game, is_editing=first is not Play)
        else:
            open_board(store, game, first)


def asks_for_another(options: Namespace) -> bool:
    return any(each is not None for each in (options.seed, options.size, options.board))


def check_one_game(options: Namespace) -> None:
    if options.game and asks_for_another(options):
        raise InputError("--game resumes a game, so it takes no --seed, --size or --board")
    others = options.game, options.seed, options.board
    if options.daily and (others != (None,) * 3 or options.size not in (None, daily.SIZE)):
        raise InputError(
            "--daily chooses the game, so it takes no --game, --seed, --size or --board"
        )


def watch(options: Namespace) -> None:
    board = None if options.board is None else position_of(options.board)
    game = new_game(options, draw_seed() if options.seed is None else options.seed, board)
    players = players_of(options, game.board.size) or [MonteCarlo()]
    autoplay = Autoplay(players[0], options.speed or Autoplay.speed, game.board.size)
    with open_store(SHORT_WAIT) as store:
        if options.theme:
            store.set_setting("theme", options.theme)
        open_board(store, game, partial(Watch, spectating=True), autoplay)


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
    autoplay: Autoplay | None = None,
) -> None:
    # pygame would load this, where it is installed, only to find a font that we do not use.
    sys.modules.setdefault("pkg_resources", None)  # type: ignore[arg-type]
    from ui.window.app import App

    sys.setswitchinterval(0.001)  # so that frames get their turn while Numba compiles
    App(context := Context(store, game, autoplay), first).run()
    if context.worker.is_busy:
        store.close()
        status = refuse(unsaved_message(store)) if store.unsaved_cause else 0
        os._exit(status)  # a compile cannot be stopped, and an orderly exit under it can crash
