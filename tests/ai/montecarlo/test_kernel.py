import json
import math
import os
import shutil
import statistics
import subprocess
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given, strategies
from numba import jit

from ai import MonteCarlo
from ai.kernels.lanes import LANES, every_lane, new_square
from ai.montecarlo import plain_playout
from ai.montecarlo.kernel import EMPTY_CELLS, MOVES_LEFT, is_over, orient, slide_left
from game import Board, Direction
from tests.support import LEFT, MIDDLE, OPENING, TRAP, board_of, boards, run_python

FINGERPRINT = "from tests.ai.montecarlo.fingerprint import fingerprint; print(fingerprint())"


@jit(_nrt=False)
def slide_in_lanes(side, exponents, transpose, mirror, facts):
    board, size = new_square(side), len(side)
    for lane, row, column in np.ndindex(exponents.shape):
        board[row, column, lane] = exponents[lane, row, column]
    flags, counters = new_square((0, 0)), new_square((0, 0))
    counters[MOVES_LEFT] = every_lane(1)
    for row, column in np.ndindex((size, size)):
        counters[EMPTY_CELLS] -= board[row, column] == 0
    flags[0, 0] = is_over(board, counters)
    orient(board, every_lane(transpose), every_lane(mirror))
    flags[0, 1], flags[1, 0] = slide_left(board, every_lane(-1), every_lane(1))
    for lane in range(len(exponents)):
        facts[lane, 0], facts[lane, 1] = flags[0, 0, lane] & 1, flags[0, 1, lane] & 1
        facts[lane, 2] = flags[1, 0, lane]
        for row, column in np.ndindex((size, size)):
            exponents[lane, row, column] = board[row, column, lane]


@pytest.mark.parametrize("size", [3, 4, 5])
@given(data=strategies.data(), direction=strategies.sampled_from(Direction))
def test_the_kernel_slides_as_the_rules_do(size, data, direction):
    drawn = data.draw(strategies.lists(boards([size]) | boards([size], range(1, 9)), min_size=1))
    positions = [board for board in (drawn * LANES)[:LANES] if board.max_tile] or drawn[:0]
    tiles = np.array([board.rows for board in positions]).reshape(-1, size, size)
    exponents, facts = np.log2(np.maximum(tiles, 1)).astype(np.uint8), np.zeros((LANES, 3), int)
    slide_in_lanes((0,) * size, exponents, -direction.is_vertical, -direction.is_backwards, facts)
    for board, slid, fact in zip(positions, exponents, facts):
        slid = slid[:, ::-1] if direction.is_backwards else slid
        slid = slid.T if direction.is_vertical else slid
        rows = tuple(tuple(int(e) and 2 ** int(e) for e in row) for row in slid)
        assert Board(rows) == board.shift(direction).board
        merges = len(Board(rows).empty_cells()) - len(board.empty_cells())
        assert list(fact) == [board.is_over, board.can_move(direction), merges]


def tight(size):
    """Large tiles that never merge, around a corner to play in."""
    rows = [[2 ** (10 + (r + 2 * c) % 7) for c in range(size)] for r in range(size)]
    for row in range(3):
        rows[row][:3] = [0, 2 * (row == 1), 0]
    return Board.from_rows(rows)


@pytest.mark.parametrize(
    ("board", "simulations"),
    [
        (board_of(OPENING), 600),
        (board_of(MIDDLE), 2000),
        (board_of(TRAP), 4000),
        (board_of("2 0 0/0 4 0/0 0 2"), 2000),
        (board_of("/".join(["2 0 0 4 0"] * 5)), 300),  # cut at the move limit
        (tight(6), 200),
        (tight(7), 100),
        (board_of("/".join(["2 0 0 4 0 0 0 2"] * 8)), 120),
    ],
)
def test_the_kernel_and_the_plain_playout_agree(board, simulations):
    plain = MonteCarlo(simulations, 1, playout=plain_playout).choose(board)
    fast = MonteCarlo(40_000, 1).choose(board)
    assert plain.values.keys() == fast.values.keys()
    for move, value in fast.values.items():
        error = fast.errors[move] * math.sqrt(1 + fast.playouts / plain.playouts)
        assert abs(plain.values[move] - value) <= 4 * error


@pytest.fixture(scope="module")
def baseline(tmp_path_factory):
    if not shutil.which("cc") or os.name == "nt":
        pytest.skip("the baseline needs a C compiler like GCC")
    program = tmp_path_factory.mktemp("baseline") / "playouts"
    subprocess.run(["cc", "-O2", Path(__file__).with_name("playouts.c"), "-o", program], check=True)

    def values(position):
        tiles = position.replace("/", " ").split()
        return json.loads(subprocess.check_output([program, "400000", *tiles]))["values"]

    return values


@pytest.mark.parametrize("position", [OPENING, MIDDLE, TRAP])
def test_values_agree_with_the_c_baseline_in_large_and_small_decisions(baseline, position):
    expected, board = baseline(position), board_of(position)
    large = MonteCarlo(400_000).choose(board)
    # A kernel that kept the first games to end would be low here, where few games are played.
    small = [MonteCarlo(200, seed).choose(board) for seed in range(4000)]
    assert {move.value for move in large.values} == expected.keys()
    for move, value in large.values.items():
        allowed = 4 * math.sqrt(2) * large.errors[move] + 0.001
        assert abs(value - expected[move.value]) <= allowed
        assert (
            abs(statistics.fmean(d.values[move] for d in small) - expected[move.value]) <= allowed
        )


def test_the_standard_error_is_the_spread_over_seeds():
    decisions = [MonteCarlo(200, seed).choose(board_of(MIDDLE)) for seed in range(1000)]
    spread = statistics.stdev(decision.values[LEFT] for decision in decisions)
    claimed = math.sqrt(statistics.fmean(decision.errors[LEFT] ** 2 for decision in decisions))
    assert claimed == pytest.approx(spread, rel=0.08)


@pytest.mark.parametrize("cpu", [{}, {"NUMBA_CPU_NAME": "generic"}])
def test_one_number_pins_the_engine_on_every_cpu(cpu):
    assert run_python(FINGERPRINT, env=os.environ | cpu) == "1042661876"
