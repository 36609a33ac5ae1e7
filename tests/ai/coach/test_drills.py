import pytest

from ai import Coach
from ai.coach.lessons import LESSONS
from ai.coach.puzzles import CLEAR_LEAD, own_puzzles, stock_puzzle
from ai.review import review
from benchmarks.common import played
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


def lead_of(board):
    best, second, *_ = sorted(Coach().choose(board).chances.values(), reverse=True)
    return best - second


def test_the_stock_is_the_same_for_everyone_and_each_has_one_clearly_best_move():
    stock = []
    for _ in range(3):
        stock.append(stock_puzzle(stock))
    assert len(set(stock)) == 3
    assert stock_puzzle([]) == stock[0]
    assert min(map(lead_of, stock)) >= CLEAR_LEAD


def test_a_players_own_puzzles_are_their_clear_faults():
    verdicts = list(review(played(Game.new(seed=4))))
    puzzles = own_puzzles(verdicts)
    assert 0 < len(puzzles) <= 3
    assert set(puzzles) <= {verdict.board for verdict in verdicts if verdict.is_fault}
    assert min(map(lead_of, puzzles)) >= CLEAR_LEAD
