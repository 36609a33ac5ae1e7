from functools import partial

import pytest

from ai.coach.practice.lessons import LESSONS, lesson_named
from game import Game
from tests.common import played
from tests.support import game_state, real_game
from tests.ui.window.rig import Rig, arranged
from ui.commands.board import find_lesson
from ui.core.open_game.autosave import last_game
from ui.window import actions
from ui.window.actions import Digit, Press
from ui.window.modes.lesson import LessonMode


def opened(store, name):
    return Rig(store, Game.new(), first=partial(LessonMode, lesson=lesson_named(name)))


def solve_board(rig):
    while not rig.controller.mode.is_solved:
        rig.do(rig.click("Answer").on_board.advised)
    return rig.scene


def test_lessons_give_reasons_keep_progress_and_touch_no_game(store):
    store.save(mine := played(real_game(), 10))
    before = store.history(), store.best(4)
    rig = Rig(store, last_game(store), first=LessonMode)
    for lesson in LESSONS:
        for number, exercise in enumerate(lesson.exercises, 1):
            assert rig.scene.status.text == f"Board {number} of 3. {exercise.task}"
            while not rig.scene.status.text.startswith("Done!" if number == 3 else "Yes!"):
                board, game = rig.scene.board, rig.controller.mode.session.game
                for wrong in set(board.legal_moves()) - set(exercise.right_moves(game)):
                    scene = rig.do(wrong)
                    assert (scene.board, scene.on_board.wrong_move) == (board, wrong)
                    assert scene.status.text.endswith("Try another move.")
                rig.do(rig.click("Answer").on_board.advised)
            assert (lesson.name in store.lessons_done()) == (number == 3)
            rig.do(Press("Enter"))
        practice = rig.controller.mode
        assert (practice.drill.name if lesson.drill else practice.theme) == (
            lesson.drill or lesson.name
        )
        rig.click("Lessons")
    assert (store.history(), store.best(4)) == before
    assert game_state(last_game(store)) == game_state(mine)
    again = opened(store, "stay").do(Digit("5"))
    assert again.panel.cards[0].title == str(LESSONS[4].title)
    assert all(choice.state == "done" for choice in again.panel.cards[1].choices)


def test_a_lesson_that_was_done_stays_done_when_it_is_left_halfway(store):
    store.keep_lesson_done("pairs")
    solve_board(rig := opened(store, "pairs"))
    assert rig.click("Go on").panel.cards[1].choices[0].state == "done"
    assert rig.do(Press("Esc"), actions.LEARN).panel.cards[0].title == str(LESSONS[1].title)


@pytest.mark.parametrize("window", [(1200, 800), (860, 736), (540, 736), (320, 320), (1400, 330)])
def test_every_lesson_can_be_chosen_with_the_mouse(store, window):
    rig = opened(store, "pairs")
    for number, lesson in enumerate(LESSONS):
        if not arranged(*window, rig.scene).cards:
            rig.do(actions.MORE, actions.MORE)
        choice = Digit(str(number + 1))
        layout = arranged(*window, rig.do(arranged(*window, rig.scene).scroll_to_show(choice)))
        (row,) = [box for box, command in layout.targets() if command == choice]
        assert rig.do(layout.command_at(row.centre)).panel.cards[0].title == str(lesson.title)


def test_the_command_finds_every_lesson_by_name_and_by_number():
    for number, lesson in enumerate(LESSONS, 1):
        assert find_lesson(lesson.name) is find_lesson(str(number)) is lesson
