import random
from statistics import fmean

import numpy as np
import pytest
from hypothesis import given, settings

from ai import Expert, MonteCarlo, simulate
from ai.coach.facts import corner_of
from ai.expert.network import view_of
from ai.expert.player import SHIPPED_WEIGHTS
from ai.expert.search import FULL, SELECTIVE
from ai.kernels.board_bits import tiles_of
from ai.ntuple.search import Search
from game import Board, Game
from tests.ai.expert.plain import after_a_tile, in_points, plain_network, position_of
from tests.common import played
from tests.support import MIDDLE, TRAP, board_of, boards

LATE = "16384 8192 4096 2048/16 32 64 512/4 2 0 2/0 2 0 0"


def plain_expectation(board, depth):
    if depth == 0:
        return plain_network(board)
    return after_a_tile(board, lambda after: plain_expectation(after, depth - 1))


@pytest.mark.parametrize(
    ("position", "depth"),
    [(MIDDLE, 1), (MIDDLE, 2), (MIDDLE, 3), (LATE, 1), (LATE, 2), (LATE, 3), (TRAP, 2), (TRAP, 3)],
)
def test_the_search_is_plain_expectimax(position, depth):
    board = board_of(position)
    plain = in_points(board, lambda after: plain_expectation(after, depth - 1))
    plain |= {move: 0 for move in plain if board.shift(move).board.is_doomed()}
    assert Expert(depth).choose(board).values == pytest.approx(plain)


@pytest.mark.parametrize("position", [MIDDLE, LATE])
def test_the_selective_search_stays_close_to_the_full_one(position):
    board = board_of(position)

    def values(limits):
        seen = position_of(board)
        search = Search.new(seen.network, limits, 1 << 14, seen.fours)
        return [seen.value(search, move, 4) for move in board.legal_moves()]

    full = values(FULL)
    assert values(SELECTIVE) == pytest.approx(full, abs=0.02 * max(full))


def test_a_board_is_worth_the_same_from_every_side():
    board = board_of(LATE)
    values = sorted(Expert(2).choose(board).values.values())
    for image in (board.rows[::-1], tuple(zip(*board.rows))):
        assert sorted(Expert(2).choose(Board(image)).values.values()) == pytest.approx(values)


@pytest.mark.parametrize("depth", [1, 2, None])
@settings(max_examples=150)
@given(boards([4]) | boards([4], range(18)) | boards([4], (0, *range(1, 7), *range(1, 7))))
def test_every_board_gets_a_legal_move_and_never_a_needless_loss(depth, board):
    decision = Expert(depth).choose(board)
    assert list(decision.values) == board.legal_moves()
    assert all(value >= board.shift(move).points for move, value in decision.values.items())
    living = [move for move in decision.values if not board.shift(move).board.is_doomed()]
    assert decision.move in (living or board.legal_moves() or [None])


@pytest.mark.parametrize(
    ("top_row", "seen_as"),
    [
        ("32768 16384 8192 4096", "32768 16384 8192 4096"),
        ("32768 32768 1024 0", "16384 16384 1024 0"),
        ("131072 65536 512 512", "32768 16384 512 512"),
    ],
)
def test_tiles_past_what_training_reaches_are_halved(top_row, seen_as):
    real, seen = (board_of(f"{row}/2 0 0 0/0 0 0 0/0 0 0 0") for row in (top_row, seen_as))
    assert view_of(tiles_of(real)) == tiles_of(seen)


def test_it_keeps_its_largest_tile_in_a_corner():
    games = [played(Game.new(seed=seed), 480, Expert()) for seed in range(4)]
    boards = [shift.board for game in games for shift, _ in game.turns()]
    assert fmean(bool(corner_of(board)) for board in boards if board.max_tile >= 128) > 0.9


def test_it_plays_on_well_beside_the_largest_tiles():
    start = board_of("131072 65536 0 0/0 0 0 0/0 0 2 0/0 0 0 2")
    scores = [played(Game(start, seed), 600, Expert(2)).moves for seed in range(4)]
    assert scores == [600] * 4


def test_it_rescues_scattered_boards_as_often_as_monte_carlo():
    def survivals(player):
        count = 0
        for seed in range(30):
            tiles = [512, 256, 128, 64, 64, 32, 16, 16, 8, 4, 2, 2, 0, 0, 0, 0]
            random.Random(seed).shuffle(tiles)
            game = Game(Board.from_rows(np.reshape(tiles, (4, 4))), seed)
            count += played(game, 150, player).moves == 150
        return count

    assert survivals(Expert()) >= survivals(MonteCarlo(200)) > 15


def test_the_shipped_network_is_strong_and_small():
    assert simulate(Expert(depth=1), games=8, seed=1).mean_score > 180_000
    assert SHIPPED_WEIGHTS.stat().st_size <= 45_000_000


def test_other_sizes_and_bad_depths_are_refused():
    with pytest.raises(ValueError, match="only 4x4, not 5x5"):
        Expert().choose(Game.new(5).board)
    with pytest.raises(ValueError, match="depth"):
        Expert(depth=0)


def test_a_network_that_expects_no_further_points_still_moves(monkeypatch):
    monkeypatch.setattr("ai.expert.search.outlook_of", lambda file: [0.0])
    decision = Expert().choose(board_of("0 0 0 0/0 0 0 0/0 0 0 0/0 0 8 8"))
    assert decision.values[decision.move] == 16
