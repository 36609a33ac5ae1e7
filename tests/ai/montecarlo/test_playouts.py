import math
from itertools import pairwise

import pytest

from ai import MonteCarlo
from ai.compiled import compiled, count_empty, is_over, slide, tile_at
from ai.compiled.kernel import CountingRandom, first_count, play_compiled
from ai.montecarlo.insight import insight_into
from ai.montecarlo.method import plain_playout
from ai.montecarlo.playouts import corner, greedy
from benchmarks.common import played
from examples.compiled_playout import at_random, roomy
from game import Direction, Game
from tests.support import MIDDLE, OPENING, OVER, TRAP, board_of


@compiled
def survey(board, _rng):
    after, points = slide(board, 3)
    tiles = tile_at(after, -1, 0) + 3 * tile_at(board, 1, 2)
    return points + 5 * tiles + 7 * count_empty(board) + 11 * is_over(board)


@pytest.mark.parametrize("playout", [greedy, corner, roomy, survey])
def test_a_compiled_playout_does_just_what_it_does_as_plain_python(playout):
    starts = [played(Game.new(seed=n), 9 * n).board for n in range(12)]
    starts += [board_of(OVER), board_of("2 2 0 0/0 0 0 0/16384 4 0 0/16384 8192 4 2")]
    for start, points in zip(starts, play_compiled(playout, starts, 2, 7)):
        rng = CountingRandom(first_count(start, 7))
        assert list(points) == [playout(start, rng), playout(start, rng)]


def test_compiled_random_play_agrees_with_the_kernel():
    ours, theirs = (
        MonteCarlo(40_000, playout=p).choose(board_of(MIDDLE)) for p in (None, at_random)
    )
    for move, value in ours.values.items():
        assert abs(theirs.values[move] - value) < 4 * math.sqrt(2) * ours.errors[move]


def test_playouts_by_name():
    board = board_of(OPENING)
    usual, by_name = (MonteCarlo(400, playout=p).choose(board) for p in (None, "random"))
    assert usual == by_name
    for name in ("greedy", "corner"):
        decision = MonteCarlo(1000, playout=name, threads=1).choose(board)
        assert min(decision.values.values()) > 1.5 * max(usual.values.values())
        assert decision == MonteCarlo(1000, playout=name, threads=3).choose(board)
    with pytest.raises(ValueError, match="random, plain, greedy, corner or a function"):
        MonteCarlo(playout="wise")


def test_a_compiled_playout_plays_any_size_and_tile():
    assert MonteCarlo(4, playout="greedy").choose(Game.new(8, seed=1).board).move
    board = board_of("32768 32768 65536 2/2 4 8 16/4 8 16 32/8 16 32 64")
    assert (
        MonteCarlo(20, playout="greedy").choose(board).values[Direction.LEFT] > 65536 + 131072 - 1
    )


def test_a_compiled_playout_sees_a_changed_number_also_through_a_comprehension():
    @compiled
    def scaled(board, row):
        return factor * tile_at(board, row=row, column=0)

    @compiled
    def largest(board, _rng):
        return max([scaled(board, row) for row in range(4)])

    for factor in (1, 3):
        assert play_compiled(largest, [board_of(MIDDLE)], 1, 0)[0, 0] == factor * 2048


def test_what_cannot_be_compiled_is_named():
    @compiled
    def peeking(board, _rng):
        return board.max_tile

    with pytest.raises(TypeError, match=r"(?s)cannot be compiled.*'max_tile'.*line \d+"):
        MonteCarlo(4, playout=peeking).choose(board_of(MIDDLE))


def points_between(first, last, boards):
    """By the tiles alone. A new 4 was not made by a merge."""
    sums = [sum(map(sum, board.rows)) for board in boards]
    fours = sum(after - before == 4 for before, after in pairwise(sums))
    worths = [sum(t * (t.bit_length() - 2) for row in b.rows for t in row) for b in (first, last)]
    return worths[1] - worths[0] - 4 * fours


@pytest.mark.parametrize("position", [OPENING, TRAP, "2 0 0/0 4 0/0 0 2"])
@pytest.mark.parametrize(
    ("simulations", "playout"), [(1, None), (120_000, None), (500, "greedy"), (28, plain_playout)]
)
def test_the_insight_is_of_the_very_decision(position, simulations, playout):
    board = board_of(position)
    player = MonteCarlo(simulations if board.size == 4 or not playout else 12, 5, playout=playout)
    decision, (*_, insight) = player.choose(board), insight_into(player, board)
    assert insight.stages[-1] == decision.playouts
    assert {branch.move: branch.means[-1] for branch in insight.branches} == decision.values
    for branch in insight.branches:
        shift = board.shift(branch.move)
        assert len(branch.games) == min(2, decision.playouts)
        for game, score in zip(branch.games, branch.scores):
            assert (game[0], game[-1].is_over) == (shift.board, True)
            assert shift.points + points_between(game[0], game[-1], game) == score
