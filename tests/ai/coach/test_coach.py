import json
import math
import re
from itertools import pairwise

import numpy as np
import pytest
from hypothesis import given, settings

from ai import Coach, simulate
from ai.coach import facts
from ai.coach.advice.decision import CLOSE_CHANCE
from ai.coach.advice.reasons import FORESIGHT
from ai.coach.chances import ChanceCurve
from ai.coach.network import load
from ai.coach.player import SHIPPED_WEIGHTS
from ai.coach.training.fitting import fitted_curve
from game import Board, Game
from tests.ai.coach.samples import forecasts, fresh
from tests.ai.ntuple.plain import over_new_tiles, plain_value
from tests.common import played
from tests.support import (
    DOWN,
    LEFT,
    MIDDLE,
    RIGHT,
    TRAP,
    UP,
    board_of,
    boards,
    run,
    run_json,
    run_python,
)

ANY_BOARD = boards([4]) | boards([4], range(18)) | boards([4], (0, 0, *range(1, 9)))


def plain_network(board):
    return plain_value(load(SHIPPED_WEIGHTS)[0], board)


def plain_mean(board):
    """Return the mean value of the fallible player's move, for a largest tile of 16 to 1024."""
    shifts = [board.shift(move) for move in board.legal_moves()]
    options = [(s.points + plain_network(s.board), bool(facts.corner_of(s.board))) for s in shifts]
    first, second, *_ = sorted(options, key=lambda o: -o[0] * (1 if o[1] else 0.8))
    slips = 0 if first[1] and not second[1] else 0.15 if facts.corner_of(board) else 0.4
    return (1 - slips) * first[0] + slips * second[0]


def test_a_value_is_the_fallible_players_mean_over_the_new_tiles():
    board = board_of("0 0 0 0/2 0 0 0/8 4 2 0/256 128 0 0")
    expected = {
        shift.direction: shift.points + over_new_tiles(shift.board, plain_mean)
        for shift in map(board.shift, board.legal_moves())
    }
    assert Coach().choose(board).values == pytest.approx(expected)


@settings(max_examples=300)
@given(ANY_BOARD)
def test_every_board_gets_chances_a_living_move_and_a_reason(board):
    advice = Coach().choose(board)
    assert list(advice.chances) == list(advice.values) == board.legal_moves()
    assert advice.goal == max(2048, 2 * board.max_tile)
    living = [move for move in advice.chances if not board.shift(move).board.is_doomed()]
    assert advice.move in (living or board.legal_moves() or [None])
    for move, chance in advice.chances.items():
        is_made = board.shift(move).board.max_tile >= advice.goal
        assert chance == 1 if is_made else 0 <= chance < 1 if move in living else chance == 0
    assert advice.reason.text
    if advice.move and advice.chances[advice.move] < max(advice.chances.values()) - CLOSE_CHANCE:
        assert re.search("has a higher chance|can lift|leaves its corner", advice.reason.text)


@settings(max_examples=200)
@given(boards([4], (0, 0, 0, *range(1, 7))))
def test_a_large_tile_stays_in_its_corner_when_a_roomy_move_can_keep_it(board):
    for corner in facts.corners(board):
        start = board.with_value(corner, 256)
        if any(a[corner] == 256 and facts.free_cells(a) >= 2 for a in facts.next_boards(start)):
            assert start.shift(Coach().choose(start).move).board[corner] == 256


def test_it_plays_from_whichever_corner_the_player_has_chosen():
    board = board_of("0 0 0 0/2 0 0 0/8 4 2 0/256 128 0 0")
    advice = Coach().choose(board)
    assert advice.move is DOWN
    for rows in (board.rows[::-1], tuple(row[::-1] for row in board.rows), tuple(zip(*board.rows))):
        image = Coach().choose(Board(rows))
        assert sorted(image.chances.values()) == pytest.approx(sorted(advice.chances.values()))
        assert image.chances[image.move] == pytest.approx(advice.chances[DOWN])


def test_a_move_that_must_lose_has_no_chance_and_one_that_wins_has_all():
    chances = Coach().choose(board_of(TRAP)).chances
    assert chances[LEFT] == chances[RIGHT] == 0 < max(chances.values())
    advice = Coach().choose(board_of("0 0 0 0/0 0 0 0/2 0 0 0/1024 1024 4 2"))
    assert (advice.move, advice.chances[LEFT], advice.reason.text) == (LEFT, 1, "It makes 2048.")


@settings(max_examples=100)
@given(boards([4], range(1, 7)))
def test_no_chance_is_higher_than_a_reason_about_losing_allows(board):
    for move, chance in Coach().choose(board).chances.items():
        assert chance <= facts.survival(board.shift(move).board, FORESIGHT) + 1e-9


def test_a_move_that_loses_nine_times_in_ten_has_a_tenth_at_most():
    chances = Coach().choose(board_of("2 2 16 8/8 128 8 16/4 64 32 8/2 8 16 2")).chances
    assert 0 < chances[RIGHT] <= 0.1 + 1e-9 < chances[LEFT]


@pytest.mark.parametrize("goal", [2048, 16384, 32768])
def test_the_chances_come_true(goal):
    said, came_true, _ = np.array(forecasts(goal, games=40, seed=1)).T
    for low, high in pairwise(np.quantile(said, [0, 1 / 3, 2 / 3, 1])):
        among = (low <= said) & (said < high)
        assert abs(said[among].mean() - came_true[among].mean()) < 0.02 + 2 / math.sqrt(among.sum())


def test_a_curve_finds_the_chances_that_its_games_had():
    rng, truth = (
        np.random.default_rng(1),
        ChanceCurve(2048, [[knot / 20, 2, 0] for knot in range(35)]),
    )
    sums, values = rng.integers(4, 2048, 20_000), rng.uniform(2000, 50_000, 20_000)
    made = rng.random(20_000) < [truth.chance(*each) for each in zip(sums, values)]
    fitted = fitted_curve(2048, np.column_stack([sums, values, made]))
    for point in [(200, 10_000), (1000, 20_000), (1900, 30_000)]:
        assert fitted.chance(*point) == pytest.approx(truth.chance(*point), abs=0.05)


def test_the_shipped_coach_wins_and_is_small():
    assert simulate(Coach(), games=4, seed=1, max_moves=1100, jobs=1).reached(2048).value == 1
    assert SHIPPED_WEIGHTS.stat().st_size <= 10_000_000


def test_it_plays_on_beside_the_largest_tiles():
    game = Game(board_of("0 0 0 2/0 0 2 0/0 0 0 0/65536 65536 0 0"), seed=1)
    assert (played(game, 400, Coach()).moves, game.board.max_tile) == (400, 131072)


def test_a_hint_loads_none_of_the_experts_weights():
    code = (
        f"from ui.cli import main; main(['hint', '{MIDDLE}', '--ai', 'coach', '--json'])\n"
        "import sys; print('ai.expert.search' in sys.modules)"
    )
    answer, has_expert = run_python(code).splitlines()
    hint = json.loads(answer)
    assert (hint["ai"], hint["goal"], has_expert) == ("coach", 4096, "False")
    assert hint["chances"].keys() == hint["values"].keys()
    assert hint["reason"] == Coach().choose(board_of(MIDDLE)).reason.text


def test_one_command_trains_a_coach_from_nothing(tmp_path):
    out = tmp_path / "my coach.weights"
    result = run("train", "--ai", "coach", "--minutes", 0.05, "--jobs", 1, "--out", out)
    assert result.returncode == 0, result.stderr
    assert simulate(Coach(out), 3, seed=0, max_moves=400, jobs=1).mean_score > 3000
    assert run_json("hint", TRAP, "--ai", "coach", "--weights", out)["chances"]["left"] == 0
    assert json.loads(out.read_bytes().split(b"\n")[1])["tuples"][1][0][0] == [0, 1, 2, 3]
    assert "choose another" in run("train", "--ai", "coach", "--out", out).stderr
    assert "not an mc2048 weights file" in run("hint", TRAP, "--weights", out).stderr


def test_other_sizes_are_refused():
    with pytest.raises(ValueError, match="only 4x4, not 5x5"):
        Coach().choose(Game.new(5).board)


@pytest.mark.parametrize("tile", [2048, 4096, 8192, 16384])
def test_each_next_goal_is_an_open_question(tile):
    assert 0.2 <= max(Coach().choose(fresh(tile)).chances.values()) <= 0.8


@pytest.mark.parametrize("tile", [4096, 8192, 16384])
def test_lifting_a_late_row_is_a_fault_on_both_sides_of_the_change_of_network(tile):
    advice = Coach().choose(board_of(f"0 0 0 0/2 0 0 0/8 16 32 4/{tile} 512 256 64"))
    assert (advice.move, advice.rival) == (RIGHT, UP)
    assert advice.chances[UP] < 0.9 * advice.chances[RIGHT]
