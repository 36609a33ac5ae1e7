from collections import Counter

import pytest

from ai import Coach
from ai.coach.advice import plans
from ai.coach.facts import AnchorName
from ai.coach.method import BOTTOM_LEFT, home_of
from game import Game
from tests.ai.coach.samples import BARE
from tests.common import played
from tests.support import DOWN, LEFT, RIGHT, UP, board_of

# A board and a move, what is said and marked, and the change of one cell that makes it untrue.
CASES = {
    plans.takes_corner: (
        "0 0 0 0/0 0 0 0/0 0 2 0/0 32 8 4", LEFT,
        "puts the 32 in the bottom left corner", [(3, 1)], (3, 0), 2,
    ),
    plans.feeds_corner: (
        "0 0 0 0/0 0 0 0/8 0 0 2/8 32 4 0", DOWN,
        "builds the corner up to 16, to catch up with your 32", [(2, 0), (3, 0)], (2, 0), 4,
    ),
    plans.merges: (
        "0 0 0 0/0 0 0 0/0 4 0 4/32 16 8 2", LEFT, "merges the 4s", [(2, 1), (2, 3)], (2, 2), 2,
    ),
    plans.locks_anchor: (
        "0 0 0 0/0 0 0 0/0 0 0 2/32 8 4 0", DOWN,
        "makes the bottom row firm", [(2, 3), (3, 0), (3, 1), (3, 2)], (2, 3), 4,
    ),
    plans.lines_up: (
        "0 0 0 0/0 0 0 0/0 0 8 0/8 2 4 2", LEFT, "lines up two 8s", [(2, 2), (3, 0)], (2, 0), 16,
    ),
    plans.links_chain: (
        "0 0 0 0/0 0 0 0/0 0 32 0/64 4 2 4", LEFT,
        "puts the 32 beside the 64", [(2, 2), (3, 0)], (2, 0), 2,
    ),
    plans.leaves_anchor_still: (
        "0 0 0 0/0 0 0 0/2 0 0 0/32 16 8 4", RIGHT,
        "is safe, because the bottom row is full and has no pair",
        [(3, 0), (3, 1), (3, 2), (3, 3)], (3, 3), 8,
    ),
    plans.keeps_corner: (
        "0 0 0 0/0 0 0 0/2 0 0 0/32 16 8 4", RIGHT,
        "keeps your 32 in its corner", [(3, 0)], (3, 3), 0,
    ),
    plans.keeps_wall: (
        "0 0 0 0/0 0 0 0/0 0 2 0/4 32 8 0", LEFT,
        "keeps your 32 on the bottom row", [(3, 1)], (1, 1), 64,
    ),
    plans.gathers: (
        "0 0 0 0/0 2 0 0/0 0 0 0/0 0 4 0", LEFT,
        "gathers the tiles towards the bottom left corner", [], (3, 3), 16,
    ),
}  # fmt: skip


@pytest.mark.parametrize("check", plans.GAINS + plans.HOLDS, ids=lambda check: check.__name__)
def test_each_plan_holds_on_its_board_and_not_on_a_near_one(check):
    position, move, words, cells, changed, value = CASES[check]
    board = board_of(position)
    plan = check(board.shift(move), home_of(board))
    assert (str(plan.phrase), sorted(plan.cells)) == (f"It {words}.", cells)
    near = board.with_value(changed, value)
    assert near.can_move(move)
    assert check(near.shift(move), home_of(near)) is None


def test_a_beginners_hints_keep_to_three_directions_and_say_something():
    games = [played(Game.new(seed=seed), 200, Coach()) for seed in range(5)]
    shifts = [shift for game in games for shift, _ in game.turns()]
    assert Counter(shift.direction for shift in shifts)[UP] <= 0.03 * len(shifts)
    assert Counter(home_of(game.board).corner for game in games).most_common()[0][0] == BOTTOM_LEFT
    reasons = [Coach().choose(shift.before).reason for shift in shifts]
    assert sum(reason.kind in BARE for reason in reasons) <= 0.05 * len(shifts)
    texts = Counter(reason.text for reason in reasons)
    assert max(texts.values()) <= 0.15 * len(shifts)


def test_where_no_move_is_a_fault_the_hint_is_a_plan():
    advice = Coach().choose(board_of("0 2 0 0/0 0 0 2/0 4 0 4/4 32 16 4"))
    assert (advice.move, advice.rival) == (DOWN, None)
    assert advice.reason.text == "It merges the 4s. It puts the 8 beside the 16."
    assert not advice.reason.is_danger


def test_the_fourth_direction_is_advised_only_with_a_word():
    advice = Coach().choose(board_of("2 0 0 0/4 0 0 0/8 2 0 0/256 64 16 0"))
    assert advice.move is UP
    assert advice.reason.text.startswith("That way can lift the bottom row, but here it is")
    assert "Sliding right pulls your 256 out of its corner" in advice.reason.text


@pytest.mark.parametrize(
    ("position", "line", "fourth"),
    [
        ("0 0 0 4/0 0 0 2/0 0 0 0/0 0 0 0", AnchorName.BOTTOM_ROW, UP),
        ("8 64 128 256/0 2 4 8/0 0 0 2/0 0 0 0", AnchorName.TOP_ROW, DOWN),
        ("16 0 0 0/64 2 0 0/128 4 0 0/256 8 2 0", AnchorName.LEFT_COLUMN, RIGHT),
    ],
)
def test_the_fourth_direction_follows_the_wall_that_the_player_builds_on(position, line, fourth):
    home = home_of(board_of(position))
    assert (home.name, home.lifting_move) == (line, fourth)


def test_a_hint_that_gives_up_the_corner_says_so():
    advice = Coach().choose(board_of("0 0 0 0/0 0 0 0/0 0 0 0/16 8 2 0"))
    assert advice.move is RIGHT
    assert advice.reason.text.endswith("Your 16 leaves its corner, so bring it back soon.")
