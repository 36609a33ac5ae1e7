from statistics import fmean

from ai import Expert, MonteCarlo
from ai.coach.review import Grade, accuracy, review, worst_moments
from benchmarks.common import played
from benchmarks.grades import Habit
from game import Game
from tests.support import DOWN, LEFT, RIGHT, TRAP, UP, board_of


def verdict_on(position, move):
    game = Game(board_of(position), seed=1)
    assert game.move(move)
    return next(review(game))


def accuracies(player, games):
    return [accuracy(list(review(played(Game.new(seed=n), 600, player)))) for n in range(games)]


def test_accuracy_tells_the_expert_from_a_habit_and_that_from_chance():
    expert, habit, chance = accuracies(Expert(), 3), accuracies(Habit(), 20), accuracies(None, 20)
    assert min(expert + accuracies(Expert(depth=2), 3)) >= 95
    assert max(chance) <= 70
    # Games this short vary too much for one of each to tell.
    assert fmean(chance) < fmean(habit) < fmean(expert)


def test_a_move_that_must_lose_is_a_blunder_when_another_lives():
    verdict = verdict_on(TRAP, LEFT)
    assert (verdict.grade, verdict.loss) == (Grade.BLUNDER, 1)
    assert verdict.best in (UP, DOWN)


def test_pulling_the_big_row_off_its_wall_is_flagged_and_tidy_play_is_not():
    position = "0 0 0 0/2 0 0 0/8 16 32 4/1024 512 256 64"
    assert verdict_on(position, UP).grade in (Grade.MISTAKE, Grade.BLUNDER)
    assert verdict_on(position, RIGHT).grade is Grade.BEST


def test_forced_moves_do_not_count():
    verdict = verdict_on("2 4 8 16/0 0 0 0/0 0 0 0/0 0 0 0", DOWN)
    assert (verdict.forced, verdict.loss) == (True, 0)
    assert accuracy([verdict]) is accuracy([]) is None


def test_there_is_a_verdict_for_each_turn_in_force_and_the_costliest_come_first():
    game = played(Game.new(seed=4))
    game.seek(60)
    verdicts = list(review(game))
    assert [verdict.played for verdict in verdicts] == [step.direction for step in game.steps[:60]]
    assert all(0 <= verdict.loss <= 1 for verdict in verdicts)
    costs = sorted((verdict.cost for verdict in verdicts), reverse=True)
    assert [moment.cost for moment in worst_moments(verdicts)] == costs[:3]


def test_monte_carlo_judges_the_other_sizes():
    good = accuracy(list(review(played(Game.new(3, seed=1), player=MonteCarlo(2000)))))
    assert good > accuracy(list(review(played(Game.new(3, seed=1))))) + 10
