"""A real board window that plays by itself, and prints what each frame showed."""

import json
import sys
from random import Random

import pygame

from game import Game
from game.storage.store import Store
from ui.commands.board import last_game
from ui.window.app import App
from ui.window.context import Context

ARROWS = [pygame.K_LEFT, pygame.K_RIGHT, pygame.K_UP, pygame.K_DOWN]


def key_event(key: int, modifiers: int = 0) -> pygame.event.Event:
    text = chr(key) if 32 < key < 127 else ""
    return pygame.event.Event(pygame.KEYDOWN, key=key, scancode=0, unicode=text, mod=modifiers)


def play(frames: int, seed: int) -> None:
    store, rng = Store(), Random(seed)
    game = last_game(store)
    app = App(Context(store, game if game.board.size == 8 else Game.new(8)))  # so it never ends
    print("ready", flush=True)
    sys.stdin.readline()
    for _ in range(frames):
        # Enter goes past the win.
        app.frame([key_event(rng.choice(ARROWS)), key_event(pygame.K_RETURN)])
        scene = app.pointer.scene
        notice = scene.status if scene.is_notice else ""
        print(
            json.dumps([app.context.session.game.moves, scene.score, scene.board.rows, notice]),
            flush=True,
        )
    store.close()


if __name__ == "__main__":
    play(int(sys.argv[1]), int(sys.argv[2]))
