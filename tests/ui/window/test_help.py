"""Hints and undo in a real game, which then goes on "with help"."""

from datetime import date

import pytest

from benchmarks.common import played
from benchmarks.players import Habit
from game import Game
from game.board import Tile
from tests.support import ABOUT_TO_WIN, LAST_MOVE, LEFT, MIDDLE, board_of, real_game
from tests.ui.window.rig import Rig
from ui.core.daily import first_try, game_of_day
from ui.core.players import Autoplay
from ui.window import actions
from ui.window.view.geometry import arrow_box
from ui.window.view.layout import arrange


def helped(store, game=None):
    rig = Rig(store, game or real_game(ABOUT_TO_WIN, score=100))
    rig.do(actions.HINT, actions.YES, actions.CLOSE)
    return rig


def test_it_asks_once_in_a_game_and_again_in_the_next(store):
    rig = Rig(store, real := played(real_game(), 9))
    assert rig.click("Undo", "Undo the move").tag == "With help"
    assert (rig.click("Undo").dialog, rig.game.moves, real.moves) == (None, 7, 9)
    assert rig.click("New game", "Hint").dialog


def test_dont_ask_again_holds_in_other_windows_but_not_after_cancel(store):
    rig = Rig(store, played(real_game(), 9))
    assert rig.click("Undo", "Don't ask again", "Cancel", "Undo").dialog
    rig.click("Don't ask again", "Undo the move")
    other = Rig(store, played(real_game(), 9))
    assert (other.click("Undo").tag, other.game.moves) == ("With help", 8)


def test_it_has_a_best_of_its_own_also_after_reopening(store):
    helped(store).do(actions.HINT, LEFT)
    scene = (rig := Rig(store, store.load(store.last_played().id))).scene
    assert (scene.best_name, scene.best) == ("BEST WITH HELP", 2148)
    rig.play(30)
    assert store.best(4, with_help=True) == rig.game.score > 2148
    assert store.best(4) == rig.click("Menu", "Back to before the help").best == 100


def test_the_end_says_when_it_is_the_best_with_help(store):
    scene = helped(store, real_game(LAST_MOVE, score=50)).do(LEFT)
    assert "That is your best with help." in scene.strip.lines


def test_an_ais_move_ends_that_for_good_even_if_it_is_undone(store):
    rig = helped(store, real_game(MIDDLE, score=100))
    rig.context.autoplay = Autoplay(Habit())
    rig.do(actions.STEP)
    rig.until(lambda _: rig.game.moves)
    assert rig.do(actions.UNDO).best is None
    Rig(store, store.load(store.last_played().id)).play(3)
    assert store.best(4, with_help=True) == 0


def test_a_placed_tile_ends_it_too(store):
    copy = real_game(ABOUT_TO_WIN).practice_copy()
    copy.move(LEFT, Tile((3, 3), 4))
    store.save(copy)
    assert store.best(4, with_help=True) == 0


@pytest.mark.parametrize("game", [Game.new(seed=1), Game(board_of(MIDDLE))])
def test_a_game_that_did_not_begin_fresh_sets_no_best_with_help(store, game):
    store.save(played(game.practice_copy(), 30))
    assert store.best(4, with_help=True) == 0


def test_todays_first_try_stays_as_it_was(store):
    rig = Rig(store, game_of_day(store, date.today()))
    rig.play(5)
    before = first_try(store, date.today())
    rig.click("Undo", "Undo the move")
    rig.play(20)
    assert first_try(store, date.today()) == before
    assert rig.game.seed != before.seed


def test_an_offer_to_go_back_does_not_hide_the_wait_for_a_hint(store):
    rig = Rig(store, real_game(MIDDLE))
    rig.context.worker._loop = lambda: None  # so that it never answers
    rig.context.open_position(board_of(MIDDLE))
    assert rig.do(actions.HINT).status == "Thinking."


def test_a_click_on_a_hints_arrow_makes_its_move(store):
    window = Rig(store, Game.new(seed=1))
    window.click("Hint")
    scene = window.until(lambda scene: scene.advised)
    layout = arrange(*Rig.WINDOW, scene)
    window.do(layout.command_at(arrow_box(layout.board, 4, scene.advised).centre))
    assert [step.direction for step in window.game.steps] == [scene.advised]
