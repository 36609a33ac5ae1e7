import pytest

from ai.coach.lessons import LESSONS
from ai.review import review
from game import Game


def positions_in(lesson, game):
    """Every one that right moves can reach."""
    yield game
    for move in lesson.right_moves(game):
        if not lesson.is_done(game.board.shift(move).board):
            (after := game.practice_copy()).move(move)
            yield from positions_in(lesson, after)


def works_with_no_new_tiles(lesson, board, move, moves):
    after = board.shift(move).board
    later = (
        works_with_no_new_tiles(lesson, after, then, moves - 1) for then in after.legal_moves()
    )
    return lesson.is_done(after) or (moves > 1 and any(later))


@pytest.mark.parametrize("lesson", LESSONS, ids=lambda lesson: lesson.name)
def test_a_lesson_can_be_done_with_no_luck_and_each_wrong_move_has_a_reason(lesson):
    wrong_moves = 0
    for game in positions_in(lesson, lesson.start()):
        right, left = lesson.right_moves(game), lesson.moves - game.moves
        assert right
        assert all(works_with_no_new_tiles(lesson, game.board, move, left) for move in right)
        for move in set(game.board.legal_moves()) - set(right):
            reason, wrong_moves = lesson.reason_against(game, move), wrong_moves + 1
            assert reason.fault.startswith(f"Sliding {move.value} ")
            assert reason.cells
    assert wrong_moves


@pytest.mark.parametrize("lesson", LESSONS, ids=lambda lesson: lesson.name)
def test_no_lesson_teaches_what_the_coach_would_call_a_fault(lesson):
    for game in positions_in(lesson, lesson.start()):
        for move in lesson.right_moves(game):
            (tried := Game(game.board)).move(move)
            assert not next(review(tried)).is_fault
