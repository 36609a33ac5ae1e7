import pytest

from ai import Expert
from ai.coach.advice.reasons import reason_against
from ai.coach.method import BOTTOM_LEFT
from ai.coach.practice.exercise import loosens, misses_second_place
from ai.coach.practice.lessons import LESSONS
from ai.coach.practice.merits import BOTTOM_ROW, SECOND_ROW
from ai.review import review
from game import Game
from tests.support import DOWN, LEFT, board_of

every_board = pytest.mark.parametrize(
    ("lesson", "exercise"),
    [
        pytest.param(lesson, exercise, id=f"{lesson.name}-{number}")
        for lesson in LESSONS
        for number, exercise in enumerate(lesson.exercises, 1)
    ],
)


def positions_in(exercise, game):
    """Every one that right moves can reach."""
    yield game
    for move in exercise.right_moves(game):
        if not exercise.is_done(game.board.shift(move).board):
            (after := game.practice_copy()).move(move)
            yield from positions_in(exercise, after)


def wrong_moves(exercise, game):
    return set(game.board.legal_moves()) - set(exercise.right_moves(game))


def works_with_no_new_tiles(exercise, board, move, moves):
    """The corner counts only where the task asks for it."""
    after = board.shift(move).board
    if "keep the corner" in str(exercise.task).lower() and after[BOTTOM_LEFT] < board[BOTTOM_LEFT]:
        return False
    later = (
        works_with_no_new_tiles(exercise, after, then, moves - 1) for then in after.legal_moves()
    )
    return exercise.is_done(after) or (moves > 1 and any(later))


def test_each_lesson_has_three_boards_with_different_tasks_and_answers():
    for lesson in LESSONS:
        answers = {
            tuple(tuple(each.right_moves(game)) for game in positions_in(each, each.start()))
            for each in lesson.exercises
        }
        assert len(answers) == len({each.task for each in lesson.exercises}) == 3, lesson.name


@every_board
def test_a_move_is_right_exactly_when_it_does_the_task_with_no_luck(lesson, exercise):
    for game in positions_in(exercise, exercise.start()):
        board, left = game.board, exercise.moves - game.moves
        working = [
            move
            for move in board.legal_moves()
            if works_with_no_new_tiles(exercise, board, move, left)
        ]
        assert working
        assert exercise.right_moves(game) == working


@every_board
def test_a_board_has_wrong_moves_and_each_has_a_reason(lesson, exercise):
    games = positions_in(exercise, exercise.start())
    tries = [(game, move) for game in games for move in wrong_moves(exercise, game)]
    assert tries
    for game, move in tries:
        reason = exercise.reason_against(game, move, lesson.checks)
        assert str(reason.fault).startswith(f"Sliding {move.value} ")
        assert reason.cells


@every_board
def test_no_lesson_teaches_what_a_review_would_call_a_fault(lesson, exercise):
    for game in positions_in(exercise, exercise.start()):
        judge = Expert(depth=3) if game.board.max_tile >= 8192 else None
        for move in exercise.right_moves(game):
            (tried := Game(game.board)).move(move)
            assert not next(review(tried, judge)).is_fault


@pytest.mark.parametrize(
    ("check", "position", "fault", "cells"),
    [
        (
            loosens(SECOND_ROW),
            "0 0 0 0/8 0 0 0/0 16 32 64/2048 1024 256 128",
            "leaves the second row with a gap, so it can slide",
            SECOND_ROW.cells,
        ),
        (
            loosens(BOTTOM_ROW),
            "0 0 0 0/0 0 0 0/0 0 0 4/256 64 16 0",
            "leaves the bottom row with a gap, so it can slide",
            BOTTOM_ROW.cells,
        ),
        (
            misses_second_place,
            "0 0 0 0/0 0 0 0/0 64 16 0/4096 0 0 0",
            "does not put the 64 beside your 4096 in the bottom row",
            [(2, 1)],
        ),
    ],
)
def test_a_lessons_own_reason_holds_against_the_worse_move_only(check, position, fault, cells):
    reason = reason_against(board_of(position), LEFT, DOWN, [check])
    assert (str(reason.fault), reason.cells) == (f"Sliding left {fault}.", cells)
    assert reason_against(board_of(position), DOWN, LEFT, [check]) is None
