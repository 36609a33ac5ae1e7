from functools import partial
from random import Random

import pytest

from ai import Coach
from ai.coach.practice.blind import any_of, in_turn
from ai.coach.practice.drills import (
    DRILLS,
    FEWEST_MOVES,
    MOST_MOVES,
    coachs_move,
    drill_named,
    nearly_full_chain,
)
from ai.coach.practice.lessons import LESSONS
from ai.player import RandomPlayer
from ai.review import review
from game import Direction, Game
from game.board import Tile
from tests.players import Habit
from tests.support import DOWN, LEFT, TRAP, board_of

# Even the best move here can be the last, by this new tile.
RISKY, UNLUCKY = "8 4 0 2/16 32 16 8/32 64 128 32/64 256 512 128", ((0, 3), 4)


def attempt(drill, number, player):
    game = drill.start(number)
    while not drill.has_ended(game):
        game.move(player.choose(game.board).move)
    return game


@pytest.mark.parametrize("drill", DRILLS, ids=lambda drill: drill.name)
def test_the_coach_passes_a_drill_of_many_moves_and_random_moves_do_not(drill):
    good, bad = attempt(drill, 0, Coach()), attempt(drill, 0, RandomPlayer())
    assert drill.is_done(good.board)
    assert FEWEST_MOVES <= good.moves < MOST_MOVES
    assert drill.is_passed(good, list(review(good)))
    assert not drill.is_passed(bad, list(review(bad)))
    assert good.start == bad.start != drill.start(1).board


def test_blind_keys_pass_the_crowded_board_under_a_tenth_of_the_time():
    drill, rng = drill_named("crowded"), Random(1)
    game = drill.start(4)
    for keys in ((LEFT, DOWN), tuple(Direction)):
        assert sum(drill.is_passed_by(partial(any_of, keys, rng), game) for _ in range(30)) < 3
    assert not drill.is_passed_by(lambda board: Habit().choose(board).move, game)
    assert drill.is_passed_by(coachs_move, game)


def test_a_board_that_blind_keys_pass_is_never_set():
    easy = board_of("0 0 0 0/0 0 0 0/0 0 0 0/4 2 0 0")
    drafts = iter([easy])
    drill = drill_named("2048")._replace(
        draft=lambda rng: next(drafts, None) or nearly_full_chain(2048, rng),
        is_done=lambda board: board.max_tile in (16, 2048),
    )
    assert drill.is_passed_by(in_turn((LEFT, DOWN)), Game(easy, 1))
    assert drill.start(0).board != easy


def test_a_loss_passes_after_the_best_move_and_fails_after_a_blunder():
    drill, unlucky = drill_named("crowded"), Game(board_of(RISKY))
    unlucky.move(Coach().choose(unlucky.board).move, Tile(*UNLUCKY))
    assert unlucky.board.is_over
    assert drill.is_passed(unlucky, list(review(unlucky)))
    (careless := Game(board_of(TRAP))).move(LEFT)
    assert not drill.is_passed(careless, list(review(careless)))


def test_every_drill_that_a_lesson_ends_in_exists():
    assert {lesson.drill for lesson in LESSONS} - {""} <= {drill.name for drill in DRILLS}
