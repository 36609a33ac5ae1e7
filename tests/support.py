"""What many tests use."""

import json
import shutil
import sqlite3
import subprocess
import sys
import time
from contextlib import closing, contextmanager

import pytest
from hypothesis import strategies

from game import Board, Direction, Game, GameKind
from game.formats.verse_replay import NEW_DIGITS, OLD_DIGITS
from game.storage.store import Store
from tests.common import MAIN, ROOT, played

FIXTURES = ROOT / "tests" / "fixtures"
LEFT, RIGHT, UP, DOWN = Direction
REAL, WITH_HELP, PRACTICE, AI = GameKind

OPENING = "2 0 0 0/0 0 2 0/0 0 0 0/0 0 0 0"
MIDDLE = "2 0 0 4/0 8 0 0/16 32 64 0/2048 1024 256 128"
OVER = "2 4 2 4/4 2 4 2/2 4 2 4/4 2 4 2"
ABOUT_TO_WIN = "1024 1024 0 0/0 0 0 0/0 0 0 0/0 0 0 0"
# Left and right end the game whatever tile comes. Up and down may not.
TRAP = "8 16 32 64/16 32 64 128/64 16 0 8/32 128 2 64"
LAST_MOVE = "0 8 16 32/16 32 64 128/8 16 32 64/16 32 64 128"  # left ends it

STUDENTS_FILE = """
from __future__ import annotations
from dataclasses import dataclass
from ai import Decision
from ai.player import RandomPlayer
from game import Direction

LIMIT = 3

class OwnError(Exception):
    def __init__(self, first, second):  # which pickle cannot rebuild
        super().__init__(f"{first} {second}")

def fail():
    raise OwnError(1, 2)

class Failing:
    def choose(self, board):
        return fail()

class Stubborn:
    def choose(self, board):
        return Decision(Direction.DOWN)

class Valuing:
    def choose(self, board):
        print("thinking")
        return Decision(Direction.LEFT, {Direction.LEFT: 7, Direction.UP: float("-inf")})

@dataclass
class Mine:
    seed: int = 0

    def choose(self, board):
        return RandomPlayer(self.seed).choose(board)

def room(board, rng):
    return 100 * len(board.empty_cells())

def failing(board, rng):
    return fail()
"""


def board_of(text):
    return Board.from_rows([map(int, row.split()) for row in text.split("/")])


def boards(sizes=range(3, 9), exponents=(0, 0, 0, 1, 1, 2, 2, 3, 4, 11, 15, 16, 17, 30)):
    cells = strategies.sampled_from([exponent and 2**exponent for exponent in exponents])

    def of_size(size):
        row = strategies.lists(cells, min_size=size, max_size=size)
        return strategies.lists(row, min_size=size, max_size=size)

    return strategies.sampled_from(sizes).flatmap(of_size).map(Board.from_rows)


def real_game(position=None, seed=1, score=0, size=4):
    start = board_of(position) if position else Game.new(size, seed).start
    return Game(start, seed, start_score=score, kind=REAL)


def stored_games():
    with closing(Store()) as store:
        return store.history()


@contextmanager
def locked(home, exclusive=False):
    """As by another program. An exclusive lock keeps readers out too."""
    with closing(sqlite3.connect(home / "games.sqlite", isolation_level=None)) as other:
        other.execute(f"PRAGMA locking_mode = {'EXCLUSIVE' if exclusive else 'NORMAL'}")
        other.execute("BEGIN EXCLUSIVE")
        yield


@contextmanager
def full_disk(_home=None):
    resource = pytest.importorskip("resource")
    before = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (1000, before[1]))
    try:
        yield
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, before)


def change_store(home, statement):
    with closing(sqlite3.connect(home / "games.sqlite")) as other, other:
        other.execute(statement)


def check_first_two_games(store):
    """Every version's store starts with a finished real game, and a long one mostly undone."""
    real, undone = played(real_game(seed=7)), played(Game.new(5, seed=8), 140)
    undone.seek(25)
    assert [game_state(store.load(n)) for n in (1, 2)] == [game_state(real), game_state(undone)]
    assert store.load(2).bookmarks == undone.bookmarks
    assert real.score == 1676


def repeat_games(home, count):
    """Fill the list of games up to that many, with rows like its first. They have no turns."""
    with closing(sqlite3.connect(home / "games.sqlite")) as sql, sql:
        _, *row = sql.execute("SELECT * FROM games").fetchone()
        row[-3:] = 0, None, 0  # they were played long ago, and not by hand
        sql.executemany(f"INSERT INTO games VALUES (NULL{', ?' * len(row)})", [row] * (count - 1))
    return count


def game_state(game):
    return game.start, game.steps, game.moves, game.board, game.score, game.seed, game.kind


def run(*arguments, **settings):
    command = [*MAIN, *map(str, arguments)]
    return subprocess.run(command, capture_output=True, text=True, timeout=240, **settings)


def run_json(*arguments, **settings):
    result = run(*arguments, "--json", **settings)
    assert result.returncode == 0, result.stderr
    return json.loads(result.stdout)


def run_python(code, **settings):
    command = [sys.executable, "-c", code]
    result = subprocess.run(command, capture_output=True, text=True, cwd=ROOT, **settings)
    assert result.returncode == 0, result.stderr
    return result.stdout.strip()


def copy_source(folder):
    """Copy the program, less its weights, for a test to edit."""
    for package in ("game", "ai", "ui"):
        left_out = shutil.ignore_patterns("*.weights", "__pycache__")
        shutil.copytree(ROOT / package, folder / package, ignore=left_out)
    shutil.copy(ROOT / "main.py", folder)


def lines_so_far(path):
    """A command first makes and removes its output, to see that it can be written."""
    try:
        return len(path.read_bytes().splitlines())
    except (FileNotFoundError, PermissionError):  # the second while Windows removes it
        return 0


def taken_log(home):
    """Return the log of errors and remove it, since a test that leaves one fails."""
    text = (log := home / "errors.log").read_text("utf-8")
    log.unlink()
    return text


def wait_for(condition, seconds=60):
    """A long wait looks less often, so as to leave the processor to what it waits for."""
    started = time.monotonic()
    while not (result := condition()):
        waited = time.monotonic() - started
        assert waited < seconds, "it never happened"
        time.sleep(min(0.01 + waited / 20, 0.05))
    return result


def entries_of(game):
    """A replay's: the starting tiles, and then each move with its tile."""
    cells = [(r, c, tile) for r, row in enumerate(game.start.rows) for c, tile in enumerate(row)]
    first = [(UP, row, column, tile) for row, column, tile in cells if tile]
    return first + [(shift.direction, *tile.cell, tile.value) for shift, tile in game.turns()]


def new_replay(game):
    text = f"{game.start.size}x{game.start.size}-1_"
    for number, (move, row, column, tile) in enumerate(entries_of(game)):
        bits = (UP, DOWN, LEFT, RIGHT).index(move) | tile & 4 | column << 4 | row << 7
        text += "".join(NEW_DIGITS[(bits | 2047 - number << 10) >> n & 127] for n in (14, 7, 0))
    return text


def old_replay(game):
    return "replay_" + "".join(
        OLD_DIGITS[row | column << 2 | (tile & 4) << 2 | (UP, RIGHT, DOWN, LEFT).index(move) << 5]
        for move, row, column, tile in entries_of(game)
    )
