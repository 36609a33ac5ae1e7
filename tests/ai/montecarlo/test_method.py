import pytest

from ai import Expert, MonteCarlo, simulate
from ai.player import RandomPlayer
from game import Game
from tests.common import played
from tests.support import LEFT, MIDDLE, OPENING, OVER, RIGHT, board_of, run_python


@pytest.mark.parametrize(("simulations", "each"), [(200, 50), (201, 51), (1, 1), (10_000, 2500)])
def test_simulations_are_split_evenly_and_rounded_up(simulations, each):
    assert MonteCarlo(simulations).choose(board_of(OPENING)).playouts == each


def test_a_playout_of_ones_own_gets_every_legal_start_and_the_best_mean_wins():
    starts = []

    def corner_tile(board, rng):
        starts.append(board)
        return board[0, 2]

    decision = MonteCarlo(9, playout=corner_tile).choose(board_of("2 2 0/0 0 0/0 0 0"))
    assert len(starts) == 9
    assert (decision.move, decision.values[LEFT], decision.values[RIGHT]) == (RIGHT, 4, 8)


@pytest.mark.parametrize("player", [MonteCarlo(), Expert(), RandomPlayer()])
def test_a_finished_game_has_no_move(player):
    decision = player.choose(board_of(OVER))
    assert (decision.move, decision.values) == (None, {})


def test_only_the_settings_the_seed_and_the_board_decide():
    board, used = board_of(MIDDLE), MonteCarlo(50_000, 3, threads=1)
    used.choose(board_of(OPENING))
    assert used.choose(board) == MonteCarlo(50_000, 3, threads=4).choose(board)
    assert used.choose(board) != MonteCarlo(50_000, 4).choose(board)


def test_thinking_can_be_dropped_midway():
    thoughts = MonteCarlo(100_000_000).think(board_of(OPENING))
    assert next(thoughts).playouts < next(thoughts).playouts < 10_000
    thoughts.close()


@pytest.mark.parametrize("simulations", [0, -5, 100_000_001, 2.5, "200", True])
def test_bad_counts_are_refused(simulations):
    with pytest.raises(ValueError, match="from 1 to 100,000,000"):
        MonteCarlo(simulations)


@pytest.mark.parametrize("player", [MonteCarlo(1000), Expert(), Expert(depth=1)])
def test_the_largest_tiles_merge_under_each_ai(player):
    game = Game(board_of("65536 32768 32768 2/2 4 8 16/4 8 16 32/8 16 32 64"), seed=1)
    assert played(game, 1, player).score == 65536
    assert played(game, 30, player).board.max_tile == 131072


def test_200_simulations_play_at_their_known_strength():
    run = simulate(MonteCarlo(200), games=60, seed=1000)
    assert abs(run.mean_score - 30_800) < 1.5 * run.margin
    assert run.reached(2048).low < 0.74 < run.reached(2048).high


def test_without_numba_the_plain_playout_steps_in():
    code = (
        "import sys; sys.modules['numba'] = None\n"
        "from ai.montecarlo import MonteCarlo, plain_playout; from game import Game\n"
        "board = Game.new(seed=1).board\n"
        "print(MonteCarlo(8).choose(board) == MonteCarlo(8, playout=plain_playout).choose(board))"
    )
    assert run_python(code) == "True"
