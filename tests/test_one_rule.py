"""Every way to play gives the game that `Game` does, at whatever odds of a 4 its board has."""

import math
import statistics
import warnings
from functools import cache, partial
from itertools import count
from random import Random

import numpy as np
import pytest

from ai import Expert, MonteCarlo, simulate, tournament
from ai.compiled import add_tile, compiled, outcomes
from ai.kernels.bitboard import is_doomed, row_table
from ai.kernels.board_bits import as_bits, tiles_of
from ai.lab.batch import play_by_shortcut
from ai.montecarlo import plain_playout
from ai.montecarlo.insight import insight_into
from ai.montecarlo.kernel import play_at_random
from ai.ntuple.learning import play_turn
from ai.player import seeded_copy
from game import Board, Direction, Game
from game.seeds import chance, mix
from game.state import STARTING_TILES
from tests.ai.by_the_odds import ByTheOdds
from tests.ai.expert.plain import after_a_tile, in_points, plain_network, position_of
from tests.common import played
from tests.support import MIDDLE, TRAP, board_of

SEED = 5
TIGHT = "16384 8192 1024 64/4096 2048 512 128/256 128 64 0/32 8 4 2"


def figures_of(game):
    return game.seed, game.score, game.board.max_tile, game.moves


def the_seeds_rule(fours):
    game = played(Game.new(seed=SEED, fours=fours))
    tenths = [chance(SEED, STARTING_TILES + move) % 10 for move in range(game.moves)]
    expected = [4 if tenth < round(10 * fours) else 2 for tenth in tenths]
    assert [step.tile.value for step in game.steps] == expected


def the_outcomes(fours):
    """Each tile has the share of the random numbers that give it."""
    board = board_of(MIDDLE).with_fours(fours)
    drawn = [board.with_tile(board.new_tile(bits)) for bits in range(10 * len(board.empty_cells()))]
    shares = {each: drawn.count(each) / len(drawn) for each in drawn}
    assert dict(board.outcomes()) == pytest.approx(shares)


def a_batch(fours):
    run = simulate(ByTheOdds(), 1, SEED, size=3, fours=fours, jobs=1)
    game = played(Game.new(3, SEED, fours=fours), player=ByTheOdds())
    assert run.games[0][:4] == figures_of(game)


def a_shortcut(player, fours):
    game = played(Game.new(seed=SEED, fours=fours), 400, seeded_copy(player, SEED))
    assert play_by_shortcut(player, game.start, SEED, 400) == (game.board, game.score, game.steps)


def a_tournament(fours):
    (run,) = tournament([ByTheOdds()], 1, SEED, fours=fours).runs
    game = played(Game.new(seed=SEED, fours=fours), player=ByTheOdds())
    assert run.games[0][:4] == figures_of(game)


def the_plain_playout(fours):
    """It is given the game's random numbers and moves."""
    game = played(Game.new(seed=SEED, fours=fours))
    first, rng, numbers = next(game.turns()).shift, Random(), count(STARTING_TILES)
    moves = (step.direction for step in game.steps[1:])
    rng.getrandbits, rng.choice = lambda _: chance(SEED, next(numbers)), lambda _: next(moves)
    assert first.points + plain_playout(first.board, rng) == game.score


def the_vector_playouts(fours):
    start, rng, scores = board_of(TRAP).with_fours(fours).legal_shifts()[-1].board, Random(1), []
    for seed in range(500):
        game = Game(start.with_tile(start.new_tile(rng.getrandbits(64))), seed)
        while moves := game.board.legal_moves():
            game.move(rng.choice(moves))
        scores.append(game.score)
    points = play_at_random([start], 20_000, SEED)
    assert abs(points.mean() - statistics.fmean(scores)) <= 4 * points.std() / math.sqrt(500)


def the_playouts_that_are_shown(playout, fours):
    board = Game.new(seed=SEED, fours=fours).board
    *_, insight = insight_into(MonteCarlo(8, playout=playout), board)
    traces = [trace for branch in insight.branches for trace in branch.games]
    assert {each.fours for trace in traces for each in trace} == {fours}
    new = np.concatenate([np.diff([np.sum(each) for each in trace]) for trace in traces])
    allowed = 4 * math.sqrt(fours * (1 - fours) / len(new))
    assert abs((new == 4).mean() - fours) <= allowed


def the_experts_search(fours):
    for board in (board_of(position).with_fours(fours) for position in (MIDDLE, TRAP)):
        expected = in_points(board, partial(after_a_tile, worth=plain_network))
        assert position_of(board).at_depth(2) == pytest.approx(expected)


def the_experts_solver(fours):
    board = board_of(TIGHT).with_fours(fours)

    def large_tiles(board):
        return [tile * (tile >= 64) for tile in tiles_of(board)]

    @cache
    def worth(after):
        is_held = large_tiles(after) == large_tiles(board)
        return after_a_tile(after, worth) if is_held else plain_network(after)

    assert position_of(board).solved() == pytest.approx(in_points(board, worth))


def a_doomed_board(fours):
    """Beside a 2, only a 4 ends the game. Beside a 4, only a 2 does."""
    for neighbour, is_lost in ((2, fours == 1), (4, fours == 0)):
        board = board_of(f"0 {neighbour} 8 16/8 16 32 64/16 32 64 128/32 64 128 256")
        assert board.with_fours(fours).is_doomed() == is_lost
        assert is_doomed(row_table(), as_bits(tiles_of(board)), fours) == is_lost


@compiled
def new_tiles_on(board, rng):
    return outcomes(board), [add_tile(board, rng) for _ in range(40)]


def compiled_code(fours):
    board, rng = board_of(MIDDLE).with_fours(fours), Random(SEED)
    drawn = [board.with_tile(board.new_tile(rng.getrandbits(64))) for _ in range(40)]
    with warnings.catch_warnings(action="error"):  # or it has run as plain Python
        assert new_tiles_on(board, Random(SEED)) == (board.outcomes(), drawn)


def training(fours):
    board = board_of(MIDDLE).with_fours(fours)
    network = position_of(board).network
    for number in range(40):
        counter = np.array([number], np.uint64)
        turn = play_turn(row_table(), network, counter, as_bits(tiles_of(board)), float(fours), 0.0)
        shifts = board.with_tile(board.new_tile(mix(number + 1))).legal_shifts()
        assert turn.afterstate in [as_bits(tiles_of(shift.board)) for shift in shifts]


def the_environments(fours):
    gymnasium, name = pytest.importorskip("gymnasium"), "ai.environment:mc2048/2048-v1"
    single, vector = gymnasium.make(name, fours=fours), gymnasium.make_vec(name, 1, fours=fours)
    for start in (None, board_of(MIDDLE)):
        options = start and {"board": start}
        game = Game(start.with_fours(fours), SEED) if start else Game.new(seed=SEED, fours=fours)
        single.reset(seed=SEED, options=options), vector.reset(seed=SEED, options=options)
        for turn in played(game).turns():
            action = list(Direction).index(turn.shift.direction)
            assert Board.from_exponents(single.step(action)[0], fours) == turn.board
            assert Board.from_exponents(vector.step([action])[0][0], fours) == turn.board


PATHS = {
    "the seed's rule": the_seeds_rule,
    "outcomes": the_outcomes,
    "a batch": a_batch,
    "Monte Carlo's shortcut": partial(a_shortcut, MonteCarlo(30)),
    "the expert's shortcut": partial(a_shortcut, Expert(2)),
    "a tournament": a_tournament,
    "the plain playout": the_plain_playout,
    "the vector playouts": the_vector_playouts,
    "the vector playouts that are shown": partial(the_playouts_that_are_shown, "random"),
    "the plain playouts that are shown": partial(the_playouts_that_are_shown, "plain"),
    "the expert's search": the_experts_search,
    "the expert's solver": the_experts_solver,
    "a doomed board": a_doomed_board,
    "compiled code": compiled_code,
    "training": training,
    "the environments": the_environments,
}


@pytest.mark.parametrize("fours", [0, 0.1, 0.5, 1])
@pytest.mark.parametrize("path", PATHS)
def test_every_path_plays_by_the_boards_odds(path, fours):
    PATHS[path](fours)


def test_a_long_playout_counts_all_its_fours():
    """With only 4s, a game is one with only 2s, doubled. The best have too many 4s for a byte."""
    twos, fours = (
        play_at_random([Board.empty(4, odds).with_value((0, 0), tile)], 100_000, SEED)
        for odds, tile in ((0, 2), (1, 4))
    )
    assert np.quantile(fours, 0.999) == pytest.approx(2 * np.quantile(twos, 0.999), rel=0.05)
