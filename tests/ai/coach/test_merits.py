"""Each sentence about the right move is checked here on the board, apart from how it was found."""

import re
from itertools import islice, pairwise
from random import Random

from ai.coach import facts
from ai.coach.advice.reasons import FORESIGHT, REASONS
from ai.coach.practice.lessons import LESSONS
from ai.coach.practice.merits import MERITS_AGAINST
from ai.coach.practice.puzzles import careless_play, is_puzzle, solution_of
from tests.ai.coach.test_lessons import positions_in, wrong_moves
from tests.support import board_of

LINES = {
    "the bottom row": lambda rows: rows[3],
    "the second row": lambda rows: rows[2],
    "the top row": lambda rows: rows[0],
    "the left-hand column": lambda rows: [row[0] for row in rows],
    "the right-hand column": lambda rows: [row[3] for row in rows],
}


def is_firm(tiles):
    return all(tiles) and all(one != other for one, other in pairwise(tiles))


def is_in_order(tiles):
    tiles = list(filter(None, tiles))
    return sorted(tiles) in (tiles, tiles[::-1])


def about(odds, percent):
    return round(100 * odds) >= int(percent or 100) - bool(percent)


CLAIMS = {
    r"leaves (\d+) free cells?": lambda move, n: len(move.board.empty_cells()) >= int(n),
    r"merges the (\d+)s": lambda move, tile: int(tile) in facts.merged(move),
    r"keeps your (\d+) in its corner": lambda move, tile: any(
        move.board[cell] >= move.before[cell] == int(tile) for cell in facts.corners(move.board)
    ),
    r"makes your (\d+) in the corner that you hold": lambda move, tile: (
        move.board[facts.corner_of(move.before)] == int(tile)
    ),
    r"leaves your largest tile in a corner": lambda move: facts.corner_of(move.board),
    r"leaves two (\d+)s side by side": lambda move, n: facts.touching(move.board, int(n), int(n)),
    r"leaves the (\d+) beside the (\d+)": lambda move, one, other: facts.touching(
        move.board, int(one), int(other)
    ),
    r"leaves the (\d+) second in the bottom row": lambda move, n: move.board[3, 1] == int(n),
    r"leaves no tile trapped": lambda move: not facts.trapped(move.board),
    r"leaves (.+) firm": lambda move, line: is_firm(LINES[line](move.board.rows)),
    r"leaves (.+) in falling order": lambda move, line: is_in_order(LINES[line](move.board.rows)),
    r"(?:is sure|gives a chance of (\d+)%) to last 3 more moves": lambda move, percent: about(
        facts.survival(move.board, FORESIGHT), percent
    ),
    r"(?:is sure to leave something|gives a chance of (\d+)%) to merge next move": (
        lambda move, percent: about(1 - facts.odds_of(move.board, facts.has_no_merge), percent)
    ),
    r"gives a chance of (\d+)% to stay in a corner for 3 more moves": lambda move, percent: (
        facts.corner_of(move.board) and about(facts.corner_holding(move.board, FORESIGHT), percent)
    ),
    r"opens a way into a corner(?:, with a chance of (\d+)%)?": lambda move, percent: about(
        facts.odds_of(move.board, facts.has_way_to_corner), percent
    ),
    r"holds the corner so that the next new tile cannot force you out": lambda move: (
        facts.corner_of(move.board) and not facts.odds_of(move.board, facts.is_forced_out)
    ),
}


def is_true(sentence, move):
    matches = ((re.fullmatch(f"It {claim}\\.", str(sentence)), claim) for claim in CLAIMS)
    ((match, claim),) = [each for each in matches if each[0]]
    return CLAIMS[claim](move, *match.groups())


def moves_that_fit(reason, board):
    *claims, ending = reason.sentences
    assert str(ending).startswith("No other move does")
    shifts = board.legal_shifts()
    return [move.direction for move in shifts if all(is_true(claim, move) for claim in claims)]


def test_a_puzzles_reason_is_true_of_its_answer_and_of_no_other_move():
    found = (each for each in careless_play((256, 1024), Random(2)) if is_puzzle(each))
    solutions = [solution_of(advice.board) for advice in islice(found, 30)]
    told = [each for each in solutions if each.reason.kind == "only_this"]
    assert len(told) >= 28
    for solution in told:
        assert moves_that_fit(solution.reason, solution.board) == [solution.move]


def test_free_cells_are_not_the_whole_reason_where_a_wrong_move_leaves_as_many():
    board = board_of("4 2 4 0/4 8 2 2/2 128 2 16/512 2 64 32")
    assert solution_of(board).reason.text == (
        "It keeps your 512 in its corner. It leaves 3 free cells. No other move does both."
    )


def test_a_lessons_answer_says_what_only_it_does_or_that_another_works_too():
    for lesson in LESSONS:
        for exercise in lesson.exercises:
            for game in positions_in(exercise, exercise.start()):
                right, *others = exercise.right_moves(game)
                reason = exercise.reason_for(game, right, lesson.checks)
                if others:
                    assert all(move.value in reason.text for move in others)
                elif wrong_moves(exercise, game):
                    assert moves_that_fit(reason, game.board) == [right], lesson.name


def test_every_reason_has_its_merit():
    checks = [*REASONS, *(check for lesson in LESSONS for check in lesson.checks)]
    assert {check.__name__ for check in checks} <= MERITS_AGAINST.keys()
