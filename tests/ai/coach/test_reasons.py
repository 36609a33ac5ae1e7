import re
from itertools import permutations

import pytest
from hypothesis import given, settings

from ai.coach import facts
from ai.coach.advice import reasons
from ai.coach.advice.reasons import REASONS, percent, reason_against
from ai.coach.practice.lessons import LESSONS
from ai.coach.review.habits import HABIT_FOR, LESSON_FOR
from tests.support import DOWN, LEFT, RIGHT, TRAP, UP, board_of, boards

# A board, the worse move and the better, what is said and marked, and the change of one cell
# after which the reason no longer holds.
CASES = {
    reasons.must_lose: (
        "4 2 8 4/16 4 8 2/2 8 64 16/128 256 128 64", UP, DOWN,
        "Sliding up ends the game, whichever tile comes.", [], (0, 0), 0,
    ),
    reasons.risks_losing: (
        "2 4 4 2/16 4 8 2/2 8 64 16/128 256 128 64", LEFT, RIGHT,
        "Sliding left risks losing within 3 moves (10%). Sliding right has no such risk.",
        [], (0, 0), 0,
    ),
    reasons.leaves_corner: (
        "0 0 0 0/0 2 0 0/0 0 0 0/64 16 4 0", RIGHT, DOWN,
        "Sliding right pulls your 64 out of its corner, and a new tile may land there.",
        [(3, 0)], (3, 3), 2,
    ),
    reasons.misses_corner: (
        "0 0 0 0/0 0 2 0/0 0 0 0/0 64 8 4", DOWN, LEFT,
        "Sliding down leaves your largest tile out of the corner. Sliding left puts the 64 in one.",
        [(3, 1)], (3, 0), 2,
    ),
    reasons.risks_forced_move: (
        "0 0 0 0/0 0 4 0/8 16 0 0/256 128 64 32", DOWN, LEFT,
        "Sliding down risks leaving only moves that pull your 256 out (10%).", [(3, 0)], (2, 1), 8,
    ),
    reasons.blocks_way_back: (
        "0 0 0 0/0 0 0 0/4 4 0 0/8 16 4 0", RIGHT, LEFT,
        "Sliding right leaves your largest tile no way into a corner next move. "
        "Sliding left opens one (100%).", [(3, 1)], (0, 0), 8,
    ),
    reasons.changes_corner: (
        "0 0 0 0/0 0 0 0/0 0 0 2/64 16 4 2", UP, DOWN,
        "Sliding up takes your largest tile over to another corner.", [(3, 0)], (0, 0), 2,
    ),
    reasons.parts_large_tiles: (
        "0 0 0 0/0 2 2 0/2 8 4 0/64 32 8 0", UP, LEFT,
        "Sliding up parts your 32 from the 64.", [(3, 0), (3, 1)], (0, 0), 4,
    ),
    reasons.splits_pair: (
        "0 0 0 0/0 0 2 0/0 0 0 0/4 4 8 8", UP, LEFT,
        "Sliding up splits up the two 8s. Sliding left merges them.", [(3, 2), (3, 3)], (1, 2), 0,
    ),
    reasons.traps_tile: (
        "0 0 0 0/2 0 0 0/0 0 0 0/8 16 0 2", UP, LEFT,
        "Sliding up gets the 2 trapped behind larger tiles.", [(1, 0)], (1, 0), 4,
    ),
    reasons.breaks_order: (
        "0 0 0 0/0 0 0 0/0 0 32 0/128 16 0 8", DOWN, LEFT,
        "Sliding down leaves the bottom row out of order: 128, 16, 32, and 8.",
        [(2, 2), (3, 0), (3, 1), (3, 3)], (2, 2), 8,
    ),
    reasons.loosens_anchor: (
        "0 0 0 0/0 0 0 0/0 0 0 2/32 8 4 0", LEFT, DOWN,
        "Sliding left leaves the bottom row loose, so it can slide. "
        "Sliding down holds the bottom row firm.",
        [(3, 0), (3, 1), (3, 2)], (2, 3), 4,
    ),
    reasons.passes_up_room: (
        "0 0 8 2/2 0 4 2/0 2 4 16/128 64 16 4", LEFT, UP,
        "Sliding left leaves only 4 free cells. Sliding up merges more, and leaves 6.",
        [(0, 3), (1, 2), (1, 3), (2, 2)], (0, 0), 8,
    ),
    reasons.risks_no_merge: (
        "0 2 4 2/0 0 8 4/4 8 16 8/128 64 32 16", DOWN, LEFT,
        "Sliding down may leave nothing to merge next move (30%). "
        "Sliding left is sure to leave a merge.", [], (0, 0), 2,
    ),
    reasons.misses_line_up: (
        "0 0 0 0/0 0 0 0/0 0 8 0/8 2 4 2", RIGHT, LEFT,
        "Sliding right leaves no two 8s ready to merge. Sliding left puts two 8s side by side.",
        [(2, 2), (3, 0)], (2, 0), 4,
    ),
    reasons.passes_up_merge: (
        "0 0 4 2/0 0 2 4/8 8 4 16/64 32 16 2", UP, LEFT,
        "Sliding up does not merge the two 8s. Sliding left merges them.",
        [(2, 0), (2, 1)], (2, 0), 2,
    ),
    reasons.misses_small_pair: (
        "32 4 512 128/8 1024 64 8/2 32 16 4/8 4 0 0", DOWN, RIGHT,
        "Sliding down leaves no two 4s ready to merge. Sliding right puts two 4s side by side.",
        [(2, 3), (3, 1)], (3, 1), 2,
    ),
    reasons.misses_chain: (
        "0 0 0 0/0 0 0 0/0 0 32 0/64 4 2 8", RIGHT, LEFT,
        "Sliding right leaves the 32 apart from the 64. Sliding left has them side by side.",
        [(2, 2), (3, 0)], (2, 0), 2,
    ),
    reasons.risks_corner_soon: (
        "4096 2048 512 16/32 64 32 4/2 16 8 2/4 2 0 4", RIGHT, LEFT,
        "Sliding right risks losing the corner or the game within 3 moves (81%). "
        "Sliding left has no such risk.", [(0, 0)], (2, 0), 0,
    ),
}  # fmt: skip


@pytest.mark.parametrize("check", REASONS, ids=lambda check: check.__name__)
def test_each_reason_holds_on_its_board_and_not_on_a_near_one(check):
    position, worse, better, text, cells, changed, value = CASES[check]
    board = board_of(position)
    reason = reason_against(board, worse, better, [check])
    assert (reason.text, sorted(reason.cells)) == (text, cells)
    near = board.with_value(changed, value)
    assert {worse, better} <= set(near.legal_moves())
    assert reason_against(near, worse, better, [check]) is None


@settings(max_examples=60)
@given(boards([3, 4], (0, 0, 1, 1, 2, 2, 3, 3, 4, 5, 6, 7)))
def test_a_reason_hides_the_answer_marks_only_tiles_and_has_no_bare_direction(board):
    for worse, better in permutations(board.legal_moves(), 2):
        for reason in filter(None, (reason_against(board, worse, better, [c]) for c in REASONS)):
            assert not re.search(r"(?<!Sliding) (left|right)\b(?!-hand)", reason.text)
            assert f"liding {better.value}" not in str(reason.fault)
            assert all(board[cell] for cell in reason.cells)


def test_the_odds_of_surviving_are_exact():
    assert facts.survival(board_of(TRAP).shift(LEFT).board, 1) == 0
    one_gap = board_of("0 4 8 16/8 16 32 64/16 32 64 128/32 64 128 256")  # only a 4 saves it
    assert facts.survival(one_gap, 1) == pytest.approx(0.1)
    assert facts.survival(one_gap.with_value((0, 1), 0), 1) == 1


def test_only_what_is_certain_is_0_or_100_percent():
    assert [str(percent(odds)) for odds in (0, 0.001, 0.5, 0.999, 1)] == [
        "0%",
        "under 1%",
        "50%",
        "99%",
        "100%",
    ]


def test_every_reason_leads_to_a_lesson():
    assert LESSON_FOR.keys() == {check.__name__ for check in REASONS}
    assert set(LESSON_FOR.values()) == {*HABIT_FOR, "stay"} <= {lesson.name for lesson in LESSONS}
