from functools import cache

import pytest

from ai import Expert
from ai.expert import search
from game import Game
from tests.ai.expert.plain import after_a_tile, in_points, plain_network, position_of
from tests.ai.expert.samples import TIGHT_START
from tests.common import played
from tests.support import MIDDLE, board_of


def large_tiles(board):
    return [tile * (tile >= 64) for row in board.rows for tile in row]


@pytest.mark.parametrize(
    "position",
    [
        "16384 8192 4096 2048/128 256 512 1024/64 128 256 64/2 0 4 16",
        "16384 8192 1024 64/4096 2048 512 128/256 128 64 0/32 8 4 2",
        "0 2 256 8192/0 64 512 4096/4 128 1024 2048/8 2 64 256",
    ],
)
def test_it_agrees_with_a_plain_solver(position):
    board = board_of(position)

    @cache
    def worth(after):
        is_held = large_tiles(after) == large_tiles(board)
        return after_a_tile(after, worth) if is_held else plain_network(after)

    assert position_of(board).solved() == pytest.approx(in_points(board, worth))
    assert worth.cache_info().currsize > 20


def test_it_leaves_a_board_with_too_many_positions_to_the_search(monkeypatch):
    assert position_of(board_of(MIDDLE)).solved() is None
    monkeypatch.setattr(search, "MOST_FREE_CELLS", 16)
    roomy = board_of("1024 512 256 128/0 0 0 0/0 0 2 0/0 0 0 2")
    assert position_of(roomy).solved() is None
    assert Expert().choose(roomy).move in roomy.legal_moves()


def test_it_lives_where_a_fixed_depth_dies():
    def survivals(player):
        return sum(played(Game(TIGHT_START, seed), 30, player).moves == 30 for seed in range(12))

    assert survivals(Expert()) >= 8 > survivals(Expert(depth=2))
