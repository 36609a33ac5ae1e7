from itertools import combinations, pairwise
from statistics import fmean

import pytest

from ai import Coach, Expert, MonteCarlo
from ai.coach.advice.grades import FAULTS, Grade
from ai.coach.advice.reasons import rounded_odds
from ai.coach.review.habits import habits_of
from ai.coach.review.luck import Luck, luck_in_deviations, luck_of
from ai.coach.review.verdicts import accuracy, worst_moments
from ai.player import RandomPlayer, seeded_copy
from ai.review import review
from game import Game
from game.board import Tile
from tests.ai.coach.samples import fresh
from tests.common import played
from tests.players import Corner, Cycle, Habit
from tests.support import DOWN, LEFT, RIGHT, TRAP, UP, board_of
from ui.core.wording.coaching import faults_text, moment_title, verdict_text

JUDGES = pytest.mark.parametrize("judge", [Coach(), Expert(depth=3)], ids=["coach", "expert"])


def verdict_on(position, move, judge=None):
    game = Game(board_of(position), seed=1)
    assert game.move(move)
    return next(review(game, judge))


def accuracies(player, games, moves=600, judge=None):
    games = (played(Game.new(seed=n), moves, seeded_copy(player, n)) for n in range(games))
    marks = [accuracy(list(review(game, judge))) for game in games]
    return [mark for mark in marks if mark is not None]


def test_accuracy_rises_with_care():
    players = [RandomPlayer(), Cycle(), Corner(careless=0.25), Corner()]
    means = [fmean(accuracies(player, 10, 10_000)) for player in players]
    assert means[0] < 15
    assert all(lower + 5 < higher for lower, higher in pairwise(means)), means


def test_the_coach_gives_itself_100_and_the_expert_a_high_mark():
    assert accuracies(Coach(), 1, 400) == [100]
    assert fmean(accuracies(Expert(), 4, 400)) >= 80


def test_the_expert_as_judge_tells_itself_from_a_habit_and_that_from_chance():
    expert, habit, chance = (
        fmean(accuracies(player, games, 300, Expert(depth=3)))
        for player, games in [(Expert(), 2), (Habit(), 20), (RandomPlayer(), 20)]
    )
    assert chance < habit < 95 <= expert


def test_accuracy_is_the_share_of_a_random_players_loss_that_was_avoided():
    fault = verdict_on(TRAP, LEFT)
    verdicts = [fault._replace(loss=0.1, random_loss=0.3), fault._replace(loss=0, random_loss=0.1)]
    assert accuracy(verdicts) is None  # too little was at stake
    verdicts *= 3
    assert accuracy(verdicts) == pytest.approx(75)
    assert accuracy([fault] * 3) == 0  # and not below


@JUDGES
def test_a_move_that_must_lose_is_a_blunder_when_another_lives(judge):
    verdict = verdict_on(TRAP, LEFT, judge)
    assert (verdict.grade, verdict.loss, verdict.reason.kind) == (Grade.BLUNDER, 1, "must_lose")
    assert verdict.best in (UP, DOWN)


@JUDGES
def test_pulling_the_big_row_off_its_wall_is_flagged_and_tidy_play_is_not(judge):
    position = "0 0 0 0/2 0 0 0/8 16 32 4/1024 512 256 64"
    assert verdict_on(position, UP, judge).grade in (Grade.MISTAKE, Grade.BLUNDER)
    assert verdict_on(position, RIGHT, judge).grade is Grade.BEST


@JUDGES
@pytest.mark.parametrize("tile", [2**exponent for exponent in range(9, 17)])
def test_merging_the_two_largest_tiles_into_their_corner_is_never_a_fault(judge, tile):
    verdict = verdict_on(f"4 0 0 0/2 4 0 0/4 16 4 2/{tile} {tile} 32 4", LEFT, judge)
    assert (verdict.is_fault, verdict.loss) == (False, 0)


def test_making_the_goal_is_a_blunder_if_it_ends_the_game_and_another_way_does_not():
    position = "32 8 32 16/128 32 16 2/16 128 8 4/8 16 1024 1024"
    assert verdict_on(position, LEFT).grade is Grade.BEST
    assert verdict_text(verdict_on(position, RIGHT)) == (
        "Move 1 was a blunder. It made 2048, but gave up the rest of the game. "
        "Sliding right ends the game, whichever tile comes. Better: slide left."
    )


def test_a_fault_with_no_reason_says_what_the_better_move_does():
    text = verdict_text(verdict_on("2 8 4 8/32 64 16 4/128 512 256 32/0 0 2 0", LEFT))
    assert text.endswith("You slid left. Better: slide down. It puts the 8 beside the 16.")


def test_forced_moves_do_not_count():
    verdict = verdict_on("2 4 8 16/0 0 0 0/0 0 0 0/0 0 0 0", DOWN)
    assert (verdict.forced, verdict.loss) == (True, 0)
    assert accuracy([verdict]) is accuracy([]) is None


def test_there_is_a_verdict_for_each_turn_in_force():
    game = played(Game.new(seed=4))
    game.seek(60)
    verdicts = list(review(game))
    assert [verdict.played for verdict in verdicts] == [step.direction for step in game.steps[:60]]
    assert all(0 <= verdict.loss <= 1 for verdict in verdicts)


def test_moments_are_separate_incidents_and_the_costliest_come_first():
    verdicts = list(review(played(Game.new(seed=4))))
    moments = worst_moments(verdicts)
    assert len(moments) == 3
    assert all(abs(one.number - other.number) >= 10 for one, other in combinations(moments, 2))
    assert moments[0].cost == max(verdict.cost for verdict in verdicts if verdict.is_fault)
    assert moments[0].cost >= moments[1].cost >= moments[2].cost


def test_habits_are_counted_and_a_cornerless_style_is_named_once():
    position = "0 0 0 0/2 0 0 0/8 16 32 4/1024 512 256 64"
    left, stayed = verdict_on(position, UP), verdict_on(position, RIGHT)
    assert habits_of([left] * 2 + [stayed] * 30) == []
    (habit,) = habits_of([left] * 7 + [stayed] * 30)
    assert habit.lesson == "stay"
    assert str(habit.phrase) == "You left the corner when you could stay. That happened 7 times."
    on_the_edge = verdict_on("0 0 0 2/0 0 2 0/0 4 8 0/0 256 64 16", DOWN)
    (habit,) = habits_of([on_the_edge] * 30 + [left] * 10)
    assert habit.lesson == "corner"
    assert str(habit.phrase) == "Your largest tile was out of a corner 75% of the time."


def test_faults_are_counted_by_grade_with_the_gravest_first():
    blunder = verdict_on(TRAP, LEFT)
    slight, forced = blunder._replace(grade=Grade.INACCURACY), blunder._replace(forced=True)
    assert (
        faults_text([slight, blunder, slight, forced]) == "You made 1 blunder and 2 inaccuracies."
    )
    assert faults_text([forced]) == "There was no fault."
    assert moment_title(blunder._replace(number=1200)) == "Move 1,200: blunder"


def test_luck_follows_the_tiles_and_not_the_moves():
    def with_tiles(pick):
        game = Game.new(seed=1)
        while game.moves < 60 and (move := Coach().choose(game.board).move):
            after = game.board.shift(move).board
            tiles = [Tile(cell, 2) for cell in after.empty_cells()]
            game.move(move, pick(tiles, key=lambda tile: worth(after.with_tile(tile))))
        return game

    def worth(board):
        return max(Coach().choose(board).values.values(), default=0)

    assert [luck_of(with_tiles(pick), Coach()) for pick in (min, max)] == [Luck.BAD, Luck.GOOD]
    fair = [luck_in_deviations(played(Game.new(seed=seed)), Coach()) for seed in range(40)]
    assert abs(fmean(fair)) < 0.6


def test_monte_carlo_judges_the_other_sizes():
    good = accuracy(list(review(played(Game.new(3, seed=1), player=MonteCarlo(2000)))))
    assert good > accuracy(list(review(played(Game.new(3, seed=1))))) + 10


def test_a_point_of_chance_is_not_worth_a_word():
    verdict = verdict_on("0 0 0 0/0 0 4 4/0 16 4 2/0 4 8 4", UP)
    assert verdict.loss > 0.03
    assert verdict.grade is Grade.GOOD


def test_a_judge_that_sees_only_noise_gives_no_accuracy():
    assert accuracy(list(review(played(Game.new(5, seed=1), 60)))) is None


def test_a_grade_never_contradicts_the_chances_beside_it():
    games = [played(Game(fresh(tile), seed=1), 150, RandomPlayer(1)) for tile in (512, 4096, 16384)]
    faults = [verdict for game in games for verdict in review(game) if verdict.is_fault]
    assert {fault.grade for fault in faults} == set(FAULTS)
    for fault in (fault for fault in faults if fault.loss < 1):
        before, after = (fault.advice.chances[move] for move in (fault.best, fault.played))
        assert rounded_odds(before) != rounded_odds(after)
        assert fault.grade is not Grade.BLUNDER or after <= min(0.88 * before, before - 0.04)
        assert fault.grade is Grade.BLUNDER or after > min(0.6 * before, before - 0.2)
