from importlib import import_module

import numpy as np
import pytest

from ai import Expert, MonteCarlo, simulate
from ai.lab.batch import play_by_shortcut
from ai.montecarlo.shortcut import SHIPPED_METHOD, method_digest
from ai.player import seeded_copy
from game import Game
from tests.common import played
from tests.support import board_of


def by_shortcut(player, seed, moves):
    return play_by_shortcut(player, Game.new(seed=seed).board, seed, moves)


def test_monte_carlos_shortcut_is_for_the_method_as_it_stands():
    """After an edit, set SHIPPED_METHOD anew. The next test then tells if the shortcut holds."""
    assert method_digest(MonteCarlo()) == SHIPPED_METHOD


@pytest.mark.parametrize(
    ("player", "moves"),
    [
        (MonteCarlo(1), 999),
        (MonteCarlo(30), 9999),
        (MonteCarlo(2500), 100),
        (Expert(1), 3000),
        (Expert(2), 1500),
        (Expert(3), 150),
    ],
    ids=str,
)
def test_a_game_in_a_kernel_is_the_game_that_choose_plays_move_for_move(player, moves):
    game = played(Game.new(seed=3), moves, seeded_copy(player, 3))
    for count in [*range(1, 40), *range(40, game.moves, game.moves // 8)]:
        assert by_shortcut(player, 3, count) == (*game.position_after(count), game.steps[:count])
    assert by_shortcut(player, 3, moves) == (game.board, game.score, game.steps)


def test_python_plays_on_where_a_kernel_cannot_hold_the_tiles(monkeypatch):
    start = board_of("32768 16384 8192 4096/0 0 1024 2048/0 0 0 0/0 0 0 0")
    monkeypatch.setattr(Game, "new", lambda size=4, seed=None, **_: Game(start, seed))
    for seed in range(2):
        game = played(Game(start, seed), 100, Expert(2))
        result = simulate(Expert(2), 1, seed, jobs=1, max_moves=100).games[0]
        assert 0 < len(by_shortcut(Expert(2), seed, 100)[2]) < game.moves
        assert result[1:4] == (game.score, game.board.max_tile, game.moves)


@pytest.mark.parametrize("player", [Expert(3), MonteCarlo(2000)], ids=str)
def test_a_kernel_returns_every_few_moves_so_that_ctrl_c_is_heard(monkeypatch, player):
    module, counts = import_module(f"ai.{player.name}.shortcut"), []

    def counting(*arguments, play_some=module.play_some):
        counts.append((game := play_some(*arguments))[2])
        return game

    monkeypatch.setattr(module, "play_some", counting)
    by_shortcut(player, 1, 300)
    assert counts[-1] == 300
    assert np.diff([0, *counts]).max() < 200
