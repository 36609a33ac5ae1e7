import re

import pytest

from ai import Coach
from ai.coach import facts
from ai.coach.review import differences
from ai.coach.review.differences import DIFFERENCES, LineEnd
from ai.coach.review.lines import LONGEST, TRIES, lines_for, played_on
from game import Game
from tests.ai.coach.sentence_checker import bears_out
from tests.support import LEFT, RIGHT, TRAP, UP, board_of

FIRM = "0 0 0 0/2 0 0 0/8 16 32 4/1024 512 256 64"
TIDY = "0 0 0 0/2 0 0 0/2 4 8 0/128 64 32 16"
# A board that has this fault, and TIDY has not.
CASES = {
    differences.is_lost: "2 4 2 4/4 2 4 2/2 4 2 4/128 64 32 16",
    differences.is_out_of_corner: "0 0 0 0/0 0 0 0/2 4 8 0/64 128 32 16",
    differences.lacks_largest_tile: "0 0 0 0/0 0 0 0/64 4 8 0/64 64 32 16",
    differences.is_out_of_order: "0 0 0 0/0 0 0 0/2 4 8 0/128 32 64 16",
    differences.has_broken_chain: "0 0 0 0/0 0 0 0/2 4 64 0/128 8 32 16",
    differences.lacks_merge: "0 0 0 0/0 0 0 0/2 4 16 0/128 64 16 16",
    differences.has_trapped_tile: "0 0 0 0/0 0 0 0/0 4 8 16/128 64 32 2",
    differences.has_nothing_to_merge: "0 0 2 4/2 8 4 2/4 2 8 4/128 64 32 16",
    differences.has_less_room: "0 0 2 4/2 8 4 2/8 4 8 4/128 64 32 16",
}


@pytest.mark.parametrize("difference", DIFFERENCES, ids=lambda each: each.__name__)
def test_each_difference_is_told_only_against_the_board_that_has_it(difference):
    worse, better = LineEnd(UP, board_of(CASES[difference])), LineEnd(LEFT, board_of(TIDY))
    assert "liding up has" in str(difference(worse, better))
    assert not difference(better, worse)
    assert not difference(worse, worse)


def test_a_line_is_its_move_and_then_the_coachs_play():
    board = board_of(FIRM)
    lines = lines_for(board, UP, RIGHT)
    assert len(lines.worse) == len(lines.better) > 1
    for first, line in ((UP, lines.worse), (RIGHT, lines.better)):
        game = Game(board)
        for shift, tile in line:
            assert shift.direction is (Coach().choose(game.board).move if game.moves else first)
            game.move(shift.direction, tile)
        assert game.board == line[-1].board
    assert lines == lines_for(board, UP, RIGHT)


def test_the_sentence_is_true_of_the_pair_and_counts_the_tries_truly():
    board = board_of(FIRM)
    worse, better, sentence = lines_for(board, UP, RIGHT)
    pattern = r"Sliding up has left a tile trapped .* after (\d) moves, in (\d+) of 24"
    moves, count = map(int, re.match(pattern, str(sentence)).groups())
    assert [bool(facts.trapped(line[-1].board)) for line in (worse, better)] == [True, False]
    ends = [
        [
            LineEnd(first, played_on(board, first, seed, Coach().choose)[moves - 1].board)
            for first in (UP, RIGHT)
        ]
        for seed in range(TRIES)
    ]
    assert count == sum(bool(differences.has_trapped_tile(*pair)) for pair in ends) >= TRIES / 2


@pytest.mark.parametrize("position", [FIRM, "0 2 0 0/4 2 0 0/8 16 4 0/0 512 128 64"])
def test_the_pair_that_is_shown_bears_its_sentence_out(position):
    advice = Coach().choose(board := board_of(position))
    worse, better, sentence = lines_for(board, advice.others[-1], advice.move)
    ends = [line[-1].board for line in (worse, better)]
    assert bears_out(str(sentence), *(end.rows for end in ends))
    assert not bears_out(str(sentence), *(end.rows for end in ends[::-1]))
    behind, ahead = (max(Coach().choose(end).chances.values(), default=0) for end in ends)
    assert behind < ahead


def test_no_pair_is_shown_where_the_better_line_is_not_ahead():
    lines = lines_for(board_of(FIRM), RIGHT, UP)  # the wrong way round
    assert (lines.has_pair, lines.worse, lines.better) == (False, [], [])
    assert str(lines.sentence) == (
        "There is no pair of games to show: within 8 moves, sliding up seldom ends plainly better "
        "than sliding right."
    )


def test_a_sure_loss_is_shown_and_a_rare_one_is_said_to_be_rare():
    lost = lines_for(board_of(TRAP), LEFT, Coach().choose(board_of(TRAP)).move)
    assert lost.worse[-1].board.is_over
    assert "Sliding left has lost the game" in str(lost.sentence)
    assert "soon lost" not in str(lost.sentence)
    risky = lines_for(board_of("2 4 4 2/16 4 8 2/2 8 64 16/128 256 128 64"), LEFT, RIGHT)
    assert (risky.worse[-1].board.is_over, risky.better[-1].board.is_over) == (True, False)
    assert "That is not usual. Of all 24 tries, sliding left soon lost" in str(risky.sentence)
    assert len(risky.worse) <= LONGEST
