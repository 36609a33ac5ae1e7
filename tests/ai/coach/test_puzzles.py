from ai import Coach
from ai.coach.puzzles import CLEAR_LEAD, own_puzzles, stock_puzzle
from ai.review import review
from benchmarks.common import played
from game import Game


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
