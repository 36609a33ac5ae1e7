import pytest

from ai import Coach
from ai.coach.practice.lessons import LESSONS
from ai.coach.practice.levels import LEVELS, level_of
from ai.coach.practice.puzzles import CLEAR_LEAD, LARGEST_TILES, own_puzzles, stock_puzzle, theme_of
from ai.review import review
from game import Game
from tests.ai.coach.samples import fresh
from tests.common import played


def lead_of(board):
    best, second, *_ = sorted(Coach().choose(board).chances.values(), reverse=True)
    return best - second


@pytest.mark.parametrize("level", LEVELS)
def test_the_stock_has_new_puzzles_of_each_level_with_one_clearly_best_move(level):
    stock = []
    for _ in range(3):
        stock.append(stock_puzzle(stock, level))
    assert len(set(stock)) == 3
    assert stock_puzzle([], level) == stock[0]
    assert min(map(lead_of, stock)) >= CLEAR_LEAD
    assert {level_of(board, Coach().choose(board).move) for board in stock} == {level}
    assert {board.max_tile for board in stock} <= set(LARGEST_TILES[level])


@pytest.mark.parametrize(
    "theme", [lesson.name for lesson in LESSONS if not lesson.drill] + ["return"]
)
def test_a_lesson_with_no_drill_and_the_rarest_theme_have_their_puzzles(theme):
    assert theme_of(Coach().choose(stock_puzzle([], 1, theme))) == theme


def test_a_players_late_faults_are_not_crowded_out_by_early_ones():
    early = list(review(played(Game.new(seed=4))))
    late = list(review(played(Game(fresh(8192), seed=4))))
    tiles = [board.max_tile for board in own_puzzles([*early, *late])]
    assert (len(tiles) - tiles.count(8192), tiles.count(8192) > 0) == (
        len(own_puzzles(early)),
        True,
    )


def test_a_players_own_puzzles_are_their_clear_faults():
    verdicts = list(review(played(Game.new(seed=4))))
    puzzles = own_puzzles(verdicts)
    assert 0 < len(puzzles) <= 3
    assert set(puzzles) <= {verdict.board for verdict in verdicts if verdict.is_fault}
    assert min(map(lead_of, puzzles)) >= CLEAR_LEAD
