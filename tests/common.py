"""What the tests and the benchmarks share. It does not need pytest."""

import os
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from unittest.mock import patch

from ai import Player
from ai.player import RandomPlayer
from game import Game

ROOT = Path(__file__).parent.parent
MAIN = [sys.executable, str(ROOT / "main.py")]


def timed(work: Callable[[], object]) -> float:
    started = time.perf_counter()
    work()
    return time.perf_counter() - started


@contextmanager
def scratch_home() -> Iterator[Path]:
    """A data folder that is not the user's."""
    with tempfile.TemporaryDirectory() as folder, patch.dict(os.environ, MC2048_HOME=folder):
        yield Path(folder)


def played(game: Game, moves: int = 10**9, player: Player | None = None) -> Game:
    """The game after that many more moves, or at its end. They are random by default."""
    player = player or RandomPlayer(game.seed)
    for _ in range(moves):
        if not (move := player.choose(game.board).move):
            break
        game.move(move)
    return game
