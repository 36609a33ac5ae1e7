import math
from itertools import pairwise

import numpy as np
import pytest

from ai import MonteCarlo
from ai.compiled import (
    calls,
    compiled,
    count_empty,
    is_over,
    random_below,
    slide,
    tile_at,
)
from ai.compiled.playouts import generator_for
from ai.montecarlo import plain_playout
from ai.montecarlo.insight import insight_into
from ai.montecarlo.playouts import corner, greedy
from ai.montecarlo.runner import EngineKind, engine_for
from examples.compiled_playout import at_random, roomy
from game import Direction, Game
from tests.common import played
from tests.support import MIDDLE, OPENING, OVER, TRAP, board_of

pytestmark = pytest.mark.filterwarnings("error::RuntimeWarning")  # so nothing runs plain unseen

BOARD = board_of(MIDDLE)


def play_compiled(playout, starts, count, seed):
    kind, play = engine_for(playout, starts[0])
    assert kind is EngineKind.COMPILED
    return play(starts, count, seed)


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
        rng = generator_for(start, 7)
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


def test_a_compiled_playout_sees_a_changed_array_and_is_not_compiled_again():
    @compiled
    def weighed(board, _rng):
        return weights[1] * tile_at(board, 3, 0)

    weights = np.ones(2)
    assert play_compiled(weighed, [BOARD], 1, 0)[0, 0] == 2048
    versions, weights[1] = len(calls.VERSIONS), 3
    assert play_compiled(weighed, [BOARD], 1, 0)[0, 0] == 3 * 2048
    weights = weights * 2
    assert play_compiled(weighed, [BOARD], 1, 0)[0, 0] == 6 * 2048
    assert len(calls.VERSIONS) == versions


def test_a_number_beyond_64_bits_is_pythons_with_the_same_luck():
    @compiled
    def huge(board, rng):
        return tile_at(board, 3, 0) * 4**30 if random_below(rng, 4) == 0 else 1

    with pytest.warns(RuntimeWarning, match="huge runs as plain Python.*64 bits") as warnings:
        (points,) = play_compiled(huge, [BOARD], 20, 7).tolist()
    rng = generator_for(BOARD, 7)
    assert points == [huge(BOARD, rng) for _ in range(20)]
    assert (set(points), [each.filename for each in warnings]) == ({1, 2**71}, [__file__])


def test_a_playout_that_recurses_for_ever_ends_in_pythons_error_on_every_thread():
    @compiled
    def endless(board, rng):
        return endless(board, rng) + 1 if count_empty(board) else 0

    with pytest.warns(RuntimeWarning, match="too deep"), pytest.raises(RecursionError):
        MonteCarlo(1000, playout=endless, threads=2).choose(BOARD)


def test_a_compiled_playout_may_return_infinity_but_no_nan():
    @compiled
    def given(board, rng):
        return results[random_below(rng, 2)]

    results = np.array([1, -math.inf])
    decision = MonteCarlo(80, playout=given).choose(BOARD)
    assert (set(decision.values.values()), set(decision.errors.values())) == ({-math.inf}, {0})
    for other, cause in [(math.inf, "both inf and -inf"), (math.nan, "not nan")]:
        results[0] = other
        with pytest.raises(ValueError, match=cause):
            MonteCarlo(80, playout=given).choose(BOARD)


def test_what_cannot_be_compiled_is_named_and_plays_as_it_would_without_the_mark():
    @compiled
    def peeking(board, rng):
        return board.max_tile + random_below(rng, 100)

    def unmarked(board, rng):
        return board.max_tile + random_below(rng, 100)

    with pytest.warns(RuntimeWarning, match=r"(?s)peeking runs.*'max_tile'.*line \d+") as warnings:
        decision = MonteCarlo(40, playout=peeking).choose(BOARD)
    assert decision == MonteCarlo(40, playout=unmarked).choose(BOARD)
    assert len(warnings) == 1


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
