"""What saving costs the window, against another version: `python -m benchmarks.saving FOLDER`.

FOLDER is a checkout. Both windows draw off screen, and save to the disk that has the temporary
folder.
"""

import sys
from pathlib import Path
from statistics import median, quantiles

from benchmarks.against import version_in
from tests.common import ROOT

ROUNDS, KEYS, FRAME = 7, 600, 1 / 60
WINDOW = """
import atexit, math, os, sqlite3, subprocess, sys, time
os.environ.update(SDL_VIDEODRIVER="dummy", PYGAME_HIDE_SUPPORT_PROMPT="1")
os.environ["MC2048_HOME"] = home = os.environ["MC2048_CACHE"]
import pygame
from ai import Expert, MonteCarlo
from ai.player import RandomPlayer
from game import Direction, Game
from game.storage.store import SHORT_WAIT, Store
from ui.window.app import App
from ui.window.context import Autoplay, Context
from ui.window.modes.watch import Watch

store, readers = Store(lock_seconds=SHORT_WAIT), []
by_hand = App(Context(store, game := Game.new(8)))
game.win_shown = True  # or the win would wait for a key
KEYS = dict(zip(Direction, [pygame.K_LEFT, pygame.K_RIGHT, pygame.K_UP, pygame.K_DOWN]))
READER = "from game.storage.store import Store\\nstore = Store()\\nwhile True: store.history()"

def key(number):
    moves = game.board.legal_moves()
    code = KEYS[moves[number % len(moves)]]
    event = pygame.event.Event(pygame.KEYDOWN, key=code, scancode=0, mod=0)
    before, started = game.moves, time.perf_counter()
    by_hand.frame([event])
    seconds = time.perf_counter() - started
    assert game.moves == before + 1 and not store.unsaved_cause
    return seconds

def read_history():
    with sqlite3.connect(f"{home}/games.sqlite") as sql:
        _, *row = sql.execute("SELECT * FROM games").fetchone()
        sql.executemany(f"INSERT INTO games VALUES (NULL{', ?' * len(row)})", [row] * 10_000)
    sql.close()
    readers.append(subprocess.Popen([sys.executable, "-c", READER], stdout=subprocess.DEVNULL))
    atexit.register(readers[0].kill)
    time.sleep(2)
    return 0

def stop_reading():
    readers[0].kill()
    return readers[0].wait()

def watched(player, size, seed):
    game, clock = Game.new(size, seed), pygame.time.Clock()
    context = Context(store, game, Autoplay(player, math.inf, size))
    app = App(context, lambda context: Watch(context, spectating=True))
    while not game.moves:
        app.frame([])
    first, started = game.moves, time.perf_counter()
    while time.perf_counter() - started < 1.5 and not game.board.is_over:
        app.frame([])
        clock.tick(60)
    context.worker.forget()
    return (game.moves - first) / (time.perf_counter() - started)

for line in sys.stdin:
    print(eval(line), flush=True)
"""
WATCHED = {
    "random moves on 8×8": "RandomPlayer(), 8",
    "Monte Carlo 200": "MonteCarlo(200), 4",
    "the expert": "Expert(), 4",
}


def print_delay(name: str, our_seconds: list[float], their_seconds: list[float]) -> None:
    ours, theirs = (quantiles(each, n=20)[-1] for each in (our_seconds, their_seconds))
    frames = f"{(ours - theirs) / FRAME:+.2f} frames"
    print(f"{name}, 95th percentile: {frames} ({1000 * ours:.1f} ms against {1000 * theirs:.1f})")


if __name__ == "__main__":
    other = Path(sys.argv[1])
    with version_in(ROOT, WINDOW) as ours, version_in(other, WINDOW) as theirs:
        pairs = [(ours(f"key({n})"), theirs(f"key({n})")) for n in range(KEYS)]
        print_delay("From a key to its frame", *map(list, zip(*pairs)))
        delays = []
        for version in (ours, theirs):  # one after the other, so that the reader has a core
            version("read_history()")
            delays.append([version(f"key({n})") for n in range(KEYS)])
            version("stop_reading()")
        print_delay("The same while History reads 10,000 games", *delays)
        for name, player in WATCHED.items():
            rounds = [f"watched({player}, {seed})" for seed in range(ROUNDS + 1)]
            _, *ratios = [ours(each) / theirs(each) for each in rounds]  # the first compiles
            spread = f"{min(ratios):.2f} to {max(ratios):.2f}"
            print(f"Watching {name}: {median(ratios):.2f} times as fast ({spread})", flush=True)
