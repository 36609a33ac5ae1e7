import numpy as np
import pytest

from ai import Expert, MonteCarlo, simulate
from ai.kernels import games
from ai.lab.batch import head_start
from ai.player import seeded_copy
from benchmarks.common import played
from game import Game
from tests.support import board_of


@pytest.mark.parametrize(
    ("player", "moves"),
    [
        (MonteCarlo(1), 999),
        (MonteCarlo(30), 9999),
        (Expert(1), 3000),
        (Expert(2), 1500),
        (Expert(3), 150),
    ],
    ids=str,
)
def test_a_game_in_a_kernel_is_the_game_that_choose_plays_move_for_move(player, moves):
    game = played(Game.new(seed=3), moves, seeded_copy(player, 3))
    for count in [*range(1, 40), *range(40, game.moves, game.moves // 8)]:
        assert head_start(player, 4, 3, count) == (*game.position_after(count), count)
    assert head_start(player, 4, 3, moves) == (game.board, game.score, game.moves)


def test_python_plays_on_where_a_kernel_cannot_hold_the_tiles(monkeypatch):
    start = board_of("32768 16384 8192 4096/0 0 1024 2048/0 0 0 0/0 0 0 0")
    monkeypatch.setattr(Game, "new", lambda size=4, seed=None: Game(start, seed))
    for seed in range(2):
        game = played(Game(start, seed), 100, Expert(2))
        result = simulate(Expert(2), 1, seed, jobs=1, max_moves=100).games[0]
        assert 0 < head_start(Expert(2), 4, seed, 100).moves < game.moves
        assert result[1:4] == (game.score, game.board.max_tile, game.moves)


def test_a_kernel_returns_every_few_moves_so_that_ctrl_c_is_heard(monkeypatch):
    from ai.expert import whole_games as expert
    from ai.montecarlo import whole_games as montecarlo

    for module, player in [(expert, Expert(3)), (montecarlo, MonteCarlo(2000))]:
        counts = []

        def counting(game, *settings, play_some=module.play_some, counts=counts):
            play_some(game, *settings)
            counts.append(game[games.MOVES])

        monkeypatch.setattr(module, "play_some", counting)
        module.play_game(player, 1, 300)
        assert counts[-1] == 300
        assert np.diff([0, *counts]).max() < 200
