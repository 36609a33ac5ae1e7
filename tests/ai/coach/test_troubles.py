"""Hints on boards whose largest tile is out of the corner, or that have a trapped tile."""

import pytest

from ai import Coach
from ai.coach import facts
from game import Board, Game
from tests.ai.coach.samples import fresh
from tests.ai.coach.sentence_checker import false_sentences
from tests.common import played
from tests.players import Corner, Cycle
from tests.support import board_of

LONGEST_HINT = 200  # characters

# A board, how its hint ends, and what is marked.
CASES = [
    (
        "2 0 0 0/0 0 0 0/16 8 4 2/2 1024 256 64",
        "The 2 is trapped, and your 1024 is out of the corner. "
        "Aim to make its column firm, then slide up to clear the corner's 2.",
        [(3, 0), (3, 1)],
    ),
    (
        "0 2 0 0/4 2 0 0/64 32 8 4/128 2048 16 2",
        "Your 2048 is out of the corner. "
        "Aim to make its column firm, then slide up to clear the corner's 128.",
        [(3, 0), (3, 1)],
    ),
    (
        "2 4 2 0/8 16 4 0/32 64 8 2/2048 1024 2 512",
        "The 2 between your 1024 and 512 is trapped. "
        "Aim to merge or shift the 8, to let another 2 in.",
        [(2, 2), (3, 2)],
    ),
    (
        "0 0 0 0/0 0 0 0/64 32 0 8/512 256 8 128",
        "This move brings another 8 beside it.", [(3, 2)],
    ),
    (
        "0 0 0 4/0 0 0 4/0 2 8 4/0 256 32 4",
        "This move puts the 256 in the bottom left corner.", [(3, 1)],
    ),
    (
        "0 0 0 0/0 0 2 8/0 2 8 32/256 64 32 8",
        "This move opens a gap beside it, for another 8.", [(3, 3)],
    ),
    (
        "0 0 2 0/0 0 2 0/2 0 8 8/256 128 32 2",
        "Aim to bring another 2 beside it.", [(3, 3)],
    ),
    (
        "0 0 0 0/0 0 4 2/0 2 2 8/4 256 64 64",
        "This move builds the corner up to 128, to catch up with the 256.", [(3, 1)],
    ),
    (
        "0 0 0 0/4 0 2 0/4 8 4 4/8 256 128 0",
        "Aim to bring another 128 there, and make 256.", [(3, 1)],
    ),
    (
        "2 2 0 0/2 4 0 0/4 16 32 8/64 256 128 64",
        "Aim to clear the corner's 64 by sliding up, but not yet.", [(3, 0), (3, 1)],
    ),
    (
        "0 0 2 2/0 0 4 4/0 2 8 16/256 128 128 4",
        "This move gets it out.", [(3, 3)],
    ),
    (
        "0 2 0 0/0 8 2 0/2 16 4 2/4 512 128 32",
        "This move may open a way in (80%): then slide left.", [(3, 1)],
    ),
    (
        "4 0 0 2/4 8 4 0/8 32 16 0/32 256 64 32",
        "This move leaves its column firm, so sliding up may then clear the corner's 32.",
        [(3, 0), (3, 1)],
    ),
    (
        "2 2 0 0/4 16 2 0/2 8 2 16/32 256 128 32",
        "Aim to loosen the left-hand column, then slide up to clear the corner's 32.",
        [(3, 0), (3, 1)],
    ),
    (
        "2 0 0 0/2 4 2 4/4 32 32 0/64 256 128 64",
        "This move takes it off its wall, so aim to bring it back.", [(3, 1)],
    ),
    (
        "0 0 0 2/2 4 2 4/0 4 4 64/64 256 128 64",
        "This move opens a way in: then slide right.", [(3, 1)],
    ),
    (
        "0 0 0 2/0 0 2 2/2 8 4 4/64 256 128 128",
        "This move makes 256 in the bottom right corner.", [(3, 1)],
    ),
    (
        "2 0 0 0/4 8 2 0/8 256 16 2/64 4 32 16",
        "Aim to merge or shift the 4 that keeps it from a wall.", [(2, 1), (3, 1)],
    ),
    (
        "2 0 0 0/0 8 4 2/0 0 2 8/512 2 32 4",
        "Aim to bring another 2 into the gap beside it.", [(3, 1)],
    ),
    (
        "0 2 0 0/0 0 2 0/4 0 16 0/512 2 64 8",
        "This move merges it with its twin.", [(3, 1)],
    ),
    (
        "2 4 0 0/4 8 16 4/32 128 2 0/256 128 4 32",
        "Aim to build the 2 up to 4, to merge with it.", [(2, 2), (3, 2)],
    ),
    (
        "2 2 0 0/4 4 0 0/16 32 16 8/64 256 128 32",
        "Aim to make its column firm again, then slide up to clear the corner's 64.",
        [(3, 0), (3, 1)],
    ),
    (
        "0 2 0 2/0 0 16 2/0 16 128 16/64 256 128 32",
        "Aim to merge two 256s, towards a corner.", [(3, 1)],
    ),
    (
        "0 2 2 2/8 32 8 8/64 4 64 16/2 256 4 8",
        "Aim to slide it into the gap there.", [(2, 1), (3, 1)],
    ),
]  # fmt: skip


def hints_on_all_sides(position):
    rows = board_of(position).rows
    for _ in range(4):
        rows = tuple(zip(*rows[::-1]))
        yield from (Coach().choose(Board(each)) for each in (rows, rows[::-1]))


@pytest.mark.parametrize(("position", "ending", "cells"), CASES)
def test_a_hint_names_the_trouble_and_what_to_work_towards(position, ending, cells):
    reason = Coach().choose(board_of(position)).reason
    assert reason.text.endswith(ending)
    assert sorted(reason.cells) == cells
    for advice in hints_on_all_sides(position):
        assert (advice.reason.kind, false_sentences(advice)) == (reason.kind, [])


@pytest.mark.parametrize(
    ("position", "text"),
    [
        (
            "0 0 0 0/0 0 0 0/0 4 0 4/1024 512 256 64",
            "It merges the 4s.",
        ),
        (
            "0 0 0 0/0 0 0 0/8 0 0 2/8 32 4 0",
            "It builds the corner up to 16, to catch up with your 32.",
        ),
        ("0 0 0 0/8 0 0 0/2 8 4 0/512 128 32 4", "It lines up two 4s."),
    ],
    ids=["tidy", "young", "a passing trap"],
)
def test_a_hint_makes_no_trouble_of_what_is_none(position, text):
    assert Coach().choose(board_of(position)).reason.text == text


def test_the_hints_of_untidy_games_tell_their_troubles_truly_and_briefly():
    players = [Cycle(), Corner(0.25, 1)]
    games = [played(Game(fresh(256), seed), 120, each) for seed in range(2) for each in players]
    hints = [Coach().choose(shift.before) for game in games for shift, _ in game.turns()]
    troubled = [each for each in hints if each.reason.kind in ("out_of_corner", "trapped")]
    assert len(troubled) > 100
    assert [sentence for each in troubled for sentence in false_sentences(each)] == []
    for each in hints:
        assert len(each.reason.text) <= LONGEST_HINT
        assert all(each.board[cell] for cell in each.reason.cells)
        assert facts.corner_of(each.board) or "is out of the corner" in each.reason.text


def test_the_checker_finds_a_sentence_that_is_false_of_the_board():
    advice = Coach().choose(board_of(CASES[0][0]))
    assert false_sentences(advice) == []
    vars(advice)["board"] = advice.board.with_value((3, 1), 512)
    assert "1024 is out of the corner" in false_sentences(advice)[0]
