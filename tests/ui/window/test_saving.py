"""The one rule: a move is stored before it is drawn, or shown as unsaved until it is."""

import os
import shutil
import sqlite3
import sys
from contextlib import closing
from types import SimpleNamespace
from unittest.mock import patch

import pytest

from game import Game
from game.formats.games import read_game
from game.seeds import chance
from game.storage.connections import patiently
from game.storage.store import Store
from tests.common import played
from tests.support import (
    REAL,
    change_store,
    full_disk,
    game_state,
    locked,
    real_game,
    run_python,
    stored_games,
)
from tests.ui.window.rig import Rig
from ui.core.open_game.autosave import last_game
from ui.window import actions
from ui.window.controller import Controller

WAIT = 0.02


def window():
    store = Store(lock_seconds=WAIT)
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
        assert rig.play(20).header.is_unsaved
    assert not rig.play(20).header.is_unsaved
    assert game_state(resumed()) == game_state(rig.game)
    assert [game.moves for game in stored_games()] == [48]


def test_moves_are_stored_later_when_the_store_could_not_even_be_made(home):
    home.write_text("not a folder")
    rig = window()
    assert rig.play(5).header.is_unsaved
    home.unlink()
    assert not rig.after(1).header.is_unsaved
    assert game_state(resumed()) == game_state(rig.game)


@pytest.mark.parametrize("cause", [full_disk, locked])
def test_unsaved_moves_are_shown_and_then_stored_with_no_further_move(begun, home, cause):
    rig = window()
    with cause(home):
        rig.play(10)
        scene = rig.after(60)
        assert scene.header.is_unsaved
        assert "unsaved" in scene.status.text
    scene = rig.after(1)
    assert (scene.header.is_unsaved, "unsaved" in scene.status.text) == (False, False)
    assert game_state(resumed()) == game_state(rig.game)


def test_the_window_waits_for_a_lock_only_once(begun, home, monkeypatch):
    rig, waits = window(), []

    def noted(attempt, seconds):
        try:
            return patiently(attempt, seconds)
        except sqlite3.OperationalError:
            waits.append(seconds)
            raise

    monkeypatch.setattr("game.storage.database.patiently", noted)
    with locked(home):
        rig.play(10)
    assert (len(waits) >= 10, sum(waits)) == (True, WAIT)


def test_a_window_whose_moves_are_saved_closes_at_once(begun, home):
    rig = window()
    with locked(home):
        rig.play(3)
    rig.controller.close()
    assert (rig.controller.is_closed, resumed().moves) == (True, 11)


@pytest.mark.parametrize("leave", [Controller.close, Controller.go_home])
def test_a_window_with_unsaved_moves_asks_before_it_closes(begun, home, leave):
    rig = window()
    with full_disk():
        rig.play(3)
        for answer, closes in (("Stay", False), ("Close anyway", True)):
            leave(rig.controller)
            assert "not saved" in rig.scene.dialog.title
            assert not rig.controller.is_closed
            rig.click(answer)
            assert rig.controller.is_closed == closes
    assert rig.context.store.unsaved_cause is None


def test_each_unsaved_game_can_be_written_elsewhere_before_closing(
    begun, home, tmp_path, monkeypatch
):
    paths = [tmp_path / "no" / "such.json", tmp_path / "new.json", tmp_path / "old.json"]
    answers = ([str(path)] for path in paths)
    dialog = SimpleNamespace(is_running=False, failure="", take_messages=lambda: next(answers))
    monkeypatch.setattr("ui.window.closing.start_function", lambda *_: dialog)
    rig = window()
    with locked(home):
        rig.play(3)
        old = rig.game
        rig.do(actions.NEW)
        rig.play(2)
        rig.controller.close()
        assert "Cannot write" in rig.click("Write a file…").status.text
        rig.controller.close()
        rig.click("Write a file…")
        assert not rig.controller.is_closed
        rig.do(actions.CONFIRM)
    assert rig.controller.is_closed
    assert [read_game(path.read_bytes()).steps for path in paths[1:]] == [rig.game.steps, old.steps]


def test_the_report_of_damage_is_shown_once_by_the_next_window(begun, home):
    change_store(home, "UPDATE games SET board = 'none'")
    assert [game.moves for game in stored_games()] == [8]  # as a job would, which tells nobody
    assert "back from an automatic copy" in (rig := window()).scene.dialog.lines[0]
    assert rig.play(3).dialog
    assert (rig.do(actions.CONFIRM).dialog, rig.game.moves) == (None, 8)
    assert window().scene.dialog is None


def test_the_stores_own_file_is_refused_unopened(begun, home, tmp_path, monkeypatch):
    rig = window()
    os.link(home / "games.sqlite", other_name := tmp_path / "position.txt")
    monkeypatch.setattr("ui.opening.open", None, raising=False)
    for path in (home / "games.sqlite", other_name):
        assert "Open them from History" in rig.do(actions.OpenFile(str(path))).status.text


def test_a_second_version_of_a_game_foretells_not_one_of_its_tiles(begun):
    rig, other = window(), window()
    other.play(30)
    with patch("game.state.chance", wraps=chance) as drawn:
        rig.play(1)
    assert other.game.seed == 1 not in (drawn.call_args.args[0], rig.game.seed)
    assert [(game.moves, game.kind) for game in stored_games()] == [(9, REAL), (38, REAL)]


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
        lambda home: (home / "games.sqlite").rename(home / "backup.sqlite"),
    ],
)
@pytest.mark.parametrize("moves_after", [0, 3])
def test_a_deleted_store_gets_the_open_game_afresh(begun, home, remove, moves_after):
    rig = window()
    rig.play(10)
    rig.do(actions.UNDO, actions.YES)
    shutil.rmtree(home / "copies")
    remove(home)
    rig.play(moves_after)
    assert "saved afresh" in rig.after(1).status.text
    assert [game.moves for game in stored_games()] == [17 + moves_after]
    assert game_state(resumed()) == game_state(rig.game)


@pytest.mark.parametrize("commands", [[actions.UNDO] * 20, [actions.REPLAY, actions.NEXT]])
def test_damage_that_shows_only_on_going_back_is_named_there(store, home, commands, monkeypatch):
    monkeypatch.setattr("game.storage.store.MOST_MOVES_CHECKED", 100)
    store.save(played(Game.new(5, seed=1), 140))
    change_store(home, "UPDATE turns SET tile_value = 6 - tile_value WHERE number = 3")
    rig = window()
    scene = rig.do(*commands)
    for _ in range(130):
        scene = scene if "damaged" in scene.status.text else rig.after(1)
    assert "game is damaged" in scene.status.text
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
    assert rig.scene.header.best == 9000
    with full_disk():
        shutil.rmtree(home)
        assert rig.after(1).header.is_unsaved
    assert not rig.after(1).header.is_unsaved
    shutil.rmtree(home)
    rig.context.store.close()
    assert (game_state(resumed()), window().scene.header.best) == (game_state(rig.game), 9000)


def test_the_notice_of_a_failure_goes_with_the_failure(begun, home):
    rig = window()
    with locked(home):
        assert "cannot be saved" in rig.play(1).status.text
    assert "saved" not in rig.after(1).status.text


def test_going_back_to_a_game_that_another_window_plays_makes_no_second_one(begun):
    rig, other = window(), window()
    rig.do(actions.NEW)
    other.play(30)
    rig.do(actions.BACK)
    assert [game.moves for game in stored_games()] == [rig.game.moves] == [38]
