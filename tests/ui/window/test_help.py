"""Hints and undo in a real game, which then goes on "with help"."""

import math
from contextlib import closing
from datetime import date

import pytest

from game import Game
from game.storage.store import Store
from tests.common import played
from tests.players import Habit
from tests.support import (
    ABOUT_TO_WIN,
    AI,
    LAST_MOVE,
    LEFT,
    MIDDLE,
    PRACTICE,
    REAL,
    RIGHT,
    WITH_HELP,
    board_of,
    game_state,
    locked,
    real_game,
)
from tests.ui.window.rig import Rig, arranged
from ui.core.open_game.daily import first_try, game_of_day, line_to_share
from ui.core.players.choosing import Autoplay
from ui.window import actions
from ui.window.modes import replay
from ui.window.modes.analysis import ANALYSE, KEEP
from ui.window.view.geometry import arrow_box


def helped(store, game=None):
    rig = Rig(store, game or real_game(ABOUT_TO_WIN, score=100))
    rig.do(actions.HINT, actions.YES, actions.CLOSE)
    return rig


def test_it_asks_once_in_a_game_and_again_in_the_next(store):
    rig = Rig(store, real := played(real_game(), 9))
    assert rig.click("Undo", "Undo the move").header.tag == "With help"
    assert (rig.click("Undo").dialog, rig.game, real.moves) == (None, real, 7)
    assert rig.click("New game", "Hint").dialog


def test_dont_ask_again_holds_in_other_windows_but_not_after_cancel(store):
    rig = Rig(store, played(real_game(), 9))
    assert rig.click("Undo", "Don't ask again", "Cancel", "Undo").dialog
    rig.click("Don't ask again", "Undo the move")
    other = Rig(store, played(real_game(), 9))
    assert (other.click("Undo").header.tag, other.game.moves) == ("With help", 8)


def test_it_has_a_best_of_its_own_also_after_reopening(store):
    helped(store).do(actions.HINT, LEFT)
    scene = (rig := Rig(store, store.load(store.last_played().id))).scene
    assert (scene.header.best_name, scene.header.best) == ("BEST WITH HELP", 2148)
    rig.play(30)
    assert store.best(4, WITH_HELP) == rig.game.score > 2148
    assert (store.best(4), [(game.id, game.seed) for game in store.history()]) == (100, [(1, 1)])


def test_the_score_before_the_help_counts_even_if_it_was_still_unsaved(store, home):
    store._database.lock_seconds, rig = 0, Rig(store, real_game(ABOUT_TO_WIN))
    with locked(home):
        rig.do(LEFT, actions.CONFIRM, actions.UNDO, actions.YES)
    rig.after(1)
    assert (store.best(4), store.best(4, WITH_HELP)) == (2048, 0)


@pytest.mark.parametrize(
    "way_to_a_hint",
    [
        [actions.HINT],
        [actions.STEP],
        [actions.FOLLOW],
        [actions.EDIT, actions.CONFIRM],
        [actions.EDIT, actions.FOLLOW],
        [actions.COPY, actions.PASTE, actions.HINT],
        [actions.REPLAY, replay.LAST, ANALYSE, actions.HINT],
        [actions.REPLAY, replay.LAST, ANALYSE, KEEP, actions.HINT],
    ],
)
def test_no_way_to_a_hint_on_a_real_games_board_leaves_it_real(store, way_to_a_hint):
    store.set_setting("hint_every_move", "1")
    rig = Rig(store, real := real_game())
    rig.play(9)
    scene = rig.do(*way_to_a_hint)
    assert "With help" in scene.dialog.lines[0]
    assert (scene.status.card, scene.on_board.advised, scene.status.is_waiting, real.kind) == (
        None,
        None,
        False,
        REAL,
    )
    rig.do(actions.YES, *[actions.BACK] * 3)
    assert (rig.game, real.moves, store.summary(1).kind) == (real, 9, WITH_HELP)


@pytest.mark.parametrize(
    "commands",
    [
        [actions.AUTOPLAY, actions.PAUSE],
        [actions.AUTOPLAY, RIGHT, actions.FOLLOW, actions.UNDO],
    ],
)
def test_no_other_screen_shows_advice_on_a_real_games_board(store, commands):
    rig = Rig(store, real := played(real_game(MIDDLE), 1))
    rig.context.autoplay = Autoplay(Habit())
    for command in commands:
        rig.controller.handle(command)
    scene = rig.until(lambda _: rig.controller.mode.analyst.latest.final)
    assert (scene.board, scene.on_board.advised, scene.status.card) == (real.board, None, None)
    assert not any(getattr(card, "decision", None) for card in scene.panel.cards)


def test_watching_again_repeats_the_ais_game_and_back_still_leads_to_the_players(store):
    rig = Rig(store, mine := real_game(size=3))
    rig.context.autoplay = Autoplay(Habit(), math.inf, 3)
    rig.do(actions.AUTOPLAY)
    rig.until(lambda scene: scene.status.card)
    first = rig.game
    rig.click("Watch again")
    rig.until(lambda scene: scene.status.card)
    assert (rig.game is first, rig.game.steps) == (False, first.steps)
    assert rig.do(actions.BACK).header.tag == ""
    assert rig.game is mine


def test_a_hint_in_one_window_marks_the_game_in_another(store):
    store.save(played(real_game(), 9))
    with closing(Store()) as other_store:
        other = Rig(other_store, other_store.load(1))
        helped(store, store.load(1))
        assert other.play(1).header.tag == "With help"
    assert [(game.kind, game.moves) for game in store.history()] == [(WITH_HELP, 10)]


def test_a_line_that_is_kept_is_a_practice_game_of_its_own(store):
    store.save(real := played(real_game(), 9))
    rig = Rig(store, real)
    assert rig.do(actions.REPLAY, RIGHT, RIGHT, RIGHT, ANALYSE, KEEP).header.tag == "Practice"
    rig.play(20)
    store.delete(store.last_played().id)
    assert [game_state(store.load(game.id)) for game in store.history()] == [game_state(real)]
    assert (real.kind, store.best(4, WITH_HELP)) == (REAL, 0)


def test_the_end_says_when_it_is_the_best_with_help(store):
    scene = helped(store, real_game(LAST_MOVE, score=50)).do(LEFT)
    assert "That is your best with help." in scene.status.card.lines[0]


@pytest.mark.parametrize("kind", [REAL, WITH_HELP, PRACTICE])
def test_an_ai_plays_on_in_a_game_of_its_own(store, kind):
    store.save(mine := Game(board_of(MIDDLE), 1, kind=kind))
    before, rig = game_state(mine), Rig(store, mine)
    rig.context.autoplay = Autoplay(Habit())
    assert not rig.do(actions.AUTOPLAY).dialog
    rig.until(lambda _: rig.game.moves)
    assert (rig.do(actions.UNDO).header.best, rig.game.kind) == (None, AI)
    rig.play(3)
    assert rig.game.seed != mine.seed
    rig.do(actions.BACK)
    assert (rig.game, game_state(store.load(1))) == (mine, before)
    assert store.best(4) == store.best(4, WITH_HELP) == 0


@pytest.mark.parametrize("game", [Game.new(seed=1), Game(board_of(MIDDLE))])
def test_a_game_that_did_not_begin_fresh_sets_no_best_with_help(store, game):
    played(game, 30).undo()
    store.save(game)
    assert (game.kind, store.best(4, WITH_HELP)) == (PRACTICE, 0)


@pytest.mark.parametrize("moves", [0, 5])
def test_help_in_todays_game_marks_the_first_try_and_its_shared_line(store, moves):
    rig = Rig(store, game := game_of_day(store, date.today()))
    rig.play(moves)
    rig.click("Hint", "Show the hint")
    assert game_state(game_of_day(store, date.today())) == game_state(game)
    store.save(played(game))
    assert (first_try(store, date.today()).kind, game.day) == (WITH_HELP, date.today())
    assert f"{game.score:,} points with help" in line_to_share(store, game)


def test_an_offer_to_go_back_does_not_hide_the_wait_for_a_hint(store):
    rig = Rig(store, real_game())
    rig.context.worker._loop = lambda: None  # so that it never answers
    rig.context.open_position(board_of(MIDDLE))
    assert rig.do(actions.HINT).status.text == "Thinking."


def test_a_click_on_a_hints_arrow_makes_its_move(store):
    window = Rig(store, Game.new(seed=1))
    window.click("Hint")
    scene = window.until(lambda scene: scene.on_board.advised)
    layout = arranged(*Rig.WINDOW, scene)
    window.do(layout.command_at(arrow_box(layout.board, 4, scene.on_board.advised).centre))
    assert [step.direction for step in window.game.steps] == [scene.on_board.advised]
