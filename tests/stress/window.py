"""A real board that plays by itself, in a window or as text, and prints what it showed."""

import io
import json
import sys
from collections.abc import Callable
from contextlib import redirect_stdout
from datetime import date
from random import Random

import pygame

from game import Direction, Game
from game.storage.store import SHORT_WAIT, Store
from ui.core.open_game.autosave import last_game
from ui.core.open_game.daily import game_of_day
from ui.text.game import TextGame
from ui.window.app import App
from ui.window.context import Context

ARROWS = [pygame.K_LEFT, pygame.K_RIGHT, pygame.K_UP, pygame.K_DOWN]
KINDS = ("window", "text", "daily window", "daily text")


def key_event(key: int, modifiers: int = 0) -> pygame.event.Event:
    return pygame.event.Event(pygame.KEYDOWN, key=key, scancode=0, mod=modifiers)


def in_a_window(store: Store, game: Game) -> Callable[[int], str]:
    """The result makes a move, and returns any notice."""
    app = App(Context(store, game))
    app.context.reviewer.start = lambda _: None  # it would outlive a kill

    def move(way: int) -> str:
        reports = app.controller.dialog.lines if app.controller.dialog else ()
        app.frame([key_event(ARROWS[way]), key_event(pygame.K_RETURN)])  # Enter goes past the win
        scene = app.pointer.scene
        assert (scene.board, scene.header.score) == (game.board, game.score)
        return scene.status.text if scene.status.is_notice else " ".join(reports)

    return move


def as_text(store: Store, game: Game) -> Callable[[int], str]:
    text_game = TextGame(store, game)

    def move(way: int) -> str:
        with redirect_stdout(io.StringIO()) as said:
            text_game.do(list(Direction)[way].value)
        return " ".join(line for line in said.getvalue().splitlines() if "saved" in line)

    return move


def play(frames: int, seed: int, kind: str) -> None:
    store, rng = Store(lock_seconds=SHORT_WAIT), Random(seed)
    game = game_of_day(store, date(2027, 1, 1)) if "daily" in kind else last_game(store)
    game = game if "daily" in kind or game.board.size == 8 else Game.new(8)  # so it never ends
    move = (as_text if "text" in kind else in_a_window)(store, game)
    print("ready", flush=True)
    sys.stdin.readline()
    for _ in range(frames):
        notice = move(rng.randrange(4))
        print(json.dumps([game.moves, game.score, game.board.rows, notice]), flush=True)
    store.close()


if __name__ == "__main__":
    play(int(sys.argv[1]), int(sys.argv[2]), sys.argv[3])
