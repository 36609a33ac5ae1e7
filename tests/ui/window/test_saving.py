"""The one rule: a move is stored before it is drawn, or shown as unsaved until it is."""

import shutil
import sys
from contextlib import closing

import pytest

from benchmarks.common import played
from game import Game
from game.storage.store import SHORT_WAIT, Store
from tests.support import (
    change_store,
    full_disk,
    game_state,
    locked,
    real_game,
    run_python,
    stored_games,
)
from tests.ui.window.rig import Rig
from ui.core.autosave import last_game
from ui.window import actions


def window():
    store = Store(lock_seconds=SHORT_WAIT)
    return Rig(store, last_game(store))


def resumed():
    with closing(Store()) as store:
        return last_game(store)


@pytest.fixture
def begun(home):
    with closing(Store()) as store:
        store.save(played(real_game(size=5), 8))


@pytest.mark.parametrize("cause", [full_disk, locked, lambda home: locked(home, exclusive=True)])
def test_a_board_that_opens_in_trouble_stores_every_move_later(begun, home, cause):
    with cause(home):
        rig = window()
        assert rig.game.moves == 8
        assert rig.play(20).is_unsaved
    assert not rig.play(20).is_unsaved
    assert game_state(resumed()) == game_state(rig.game)
    assert [game.moves for game in stored_games()] == [48]


def test_moves_are_stored_later_when_the_store_could_not_even_be_made(home):
    home.write_text("not a folder")
    rig = window()
    assert rig.play(5).is_unsaved
    home.unlink()
    assert not rig.after(1).is_unsaved
    assert game_state(resumed()) == game_state(rig.game)


@pytest.mark.parametrize("cause", [full_disk, locked])
def test_unsaved_moves_are_shown_and_then_stored_with_no_further_move(begun, home, cause):
    rig = window()
    with cause(home):
        rig.play(10)
        scene = rig.after(60)
        assert scene.is_unsaved
        assert "unsaved" in scene.status
    scene = rig.after(1)
    assert (scene.is_unsaved, "unsaved" in scene.status) == (False, False)
    assert game_state(resumed()) == game_state(rig.game)


def test_the_window_waits_for_a_lock_once_and_briefly(begun, home):
    rig, waits = window(), []
    rig.context.store._database._sql.set_trace_callback(waits.append)
    with locked(home):
        rig.play(10)
    allowed = [int(text.split("=")[1]) for text in waits if "busy_timeout" in text]
    assert len(allowed) >= 10
    assert sum(allowed) <= 50  # milliseconds


def test_closing_stores_the_games_and_settings_that_were_left_behind_too(begun, home):
    rig = window()
    with locked(home):
        rig.play(3)
        theme = rig.do(actions.NEW, actions.THEME).theme
        rig.play(2)
    rig.context.store.close()
    assert [game.moves for game in stored_games()] == [2, 11]
    assert window().scene.theme == theme


@pytest.mark.skipif(sys.platform == "win32", reason="an open file cannot be deleted there")
@pytest.mark.parametrize(
    "remove",
    [
        shutil.rmtree,
        lambda home: (home / "games.sqlite").unlink(),
        lambda home: (home / "games.sqlite-wal").unlink(),
        lambda home: (home / "games.sqlite").rename(home / "backup.sqlite"),
    ],
)
@pytest.mark.parametrize("moves_after", [0, 3])
def test_a_deleted_store_gets_the_open_game_afresh(begun, home, remove, moves_after):
    rig = window()
    rig.play(10)
    rig.do(actions.UNDO, actions.YES)
    remove(home)
    rig.play(moves_after)
    assert "saved afresh" in rig.after(1).status
    assert [game.moves for game in stored_games()] == [17 + moves_after, 18]
    assert game_state(resumed()) == game_state(rig.game)
    assert game_state(resumed().real_game) == game_state(rig.game.real_game)


@pytest.mark.parametrize("commands", [[actions.UNDO] * 20, [actions.REPLAY, actions.NEXT]])
def test_damage_that_shows_only_on_going_back_is_named_there(store, home, commands):
    store.save(played(Game.new(5, seed=1), 140))
    change_store(home, "UPDATE turns SET tile_value = 6 - tile_value WHERE number = 3")
    rig = window()
    scene = rig.do(*commands)
    for _ in range(130):
        scene = scene if "damaged" in scene.status else rig.after(1)
    assert "This game is damaged" in scene.status
    assert rig.game.board == played(Game.new(5, seed=1), rig.game.moves).board


@pytest.mark.parametrize("cause", [full_disk, lambda home: locked(home, exclusive=True)])
def test_a_board_that_opens_in_trouble_after_a_kill_has_the_last_move(begun, home, cause):
    run_python(
        "import os; from tests.ui.window.test_saving import window\n"
        "(rig := window()).play(30); os._exit(0)"
    )
    with cause(home):
        assert window().game.moves == 38


@pytest.mark.skipif(sys.platform == "win32", reason="an open file cannot be deleted there")
def test_a_deleted_store_that_cannot_be_made_again_leaves_the_game_unsaved(store, home):
    store.save(real_game(score=9000))
    store.save(played(real_game(), 8))
    store.close()
    rig = window()
    assert rig.scene.best == 9000
    with full_disk():
        shutil.rmtree(home)
        assert rig.after(1).is_unsaved
    assert not rig.after(1).is_unsaved
    shutil.rmtree(home)
    rig.context.store.close()
    assert (game_state(resumed()), window().scene.best) == (game_state(rig.game), 9000)


def test_the_notice_of_a_failure_goes_with_the_failure(begun, home):
    rig = window()
    with locked(home):
        assert "cannot be saved" in rig.play(1).status
    assert "saved" not in rig.after(1).status


@pytest.mark.parametrize("is_first", [True, False])
def test_going_back_to_a_game_that_another_window_plays_makes_no_second_one(begun, is_first):
    rig, other = window(), window()
    rig.do(actions.UNDO, actions.YES, *[actions.BACK] * is_first)
    other.play(30)
    rig.do(*[actions.BACK] * (not is_first))
    assert [game.moves for game in stored_games() if not game.practice] == [38]
    assert rig.game.moves == (8 if is_first else 38)
