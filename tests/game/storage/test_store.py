import os
import sqlite3
import tempfile
from contextlib import closing, contextmanager, suppress
from pathlib import Path

import pytest

from benchmarks.common import played
from game import Game
from game.storage.store import Store
from tests.support import change_store, full_disk, game_state, real_game


def saved(store, game, **how):
    store.save(game, **how)
    return game


def test_a_resumed_game_goes_on_with_the_same_tiles(store):
    saved(store, played(real_game(), 20))
    with closing(Store()) as reopened:
        resumed = played(reopened.load(reopened.last_played().id), 20)
    assert game_state(resumed) == game_state(played(real_game(), 40))


def test_undo_and_redo_outlast_reopening(store):
    game = saved(store, played(Game.new(seed=2), 30))
    game.seek(10)
    store.save(game)
    back = store.load(1)
    assert store.history()[0].moves == back.moves == 10
    back.seek(30)
    assert game_state(back) == game_state(played(Game.new(seed=2), 30))


def test_a_new_branch_replaces_the_undone_turns(store):
    game = saved(store, played(Game.new(seed=2), 30))
    game.seek(10)
    game.move(next(m for m in game.board.legal_moves() if m is not game.steps[10].direction))
    store.save(game)
    assert game_state(store.load(1)) == game_state(game)
    assert len(store.history()) == 1


def test_a_long_game_keeps_its_bookmarks_across_a_branch(store):
    game = saved(store, played(Game.new(6, seed=2), 400))
    game.seek(200)
    game.move(next(m for m in game.board.legal_moves() if m is not game.steps[200].direction))
    saved(store, played(saved(store, game), 100))
    assert store.load(1).bookmarks == game.bookmarks
    assert len(game.bookmarks) == 3


def test_the_game_to_resume_is_the_last_one_moved_in_by_hand(store):
    first = saved(store, played(real_game(), 5))
    saved(store, played(Game.new(seed=1), 5))
    saved(store, played(first, 1))
    saved(store, played(Game.new(seed=3), 5), by_hand=False)
    assert store.last_played().id == 1
    assert [game.id for game in store.history()] == [3, 1, 2]


def test_bests_are_by_size_rise_only_on_real_games_and_never_fall(store):
    saved(store, real_game(score=500))
    saved(store, real_game(score=100))
    saved(store, Game(real_game().start, start_score=9000))
    saved(store, real_game(score=70, size=3))
    store.delete(1)
    assert [store.best(size) for size in (3, 4, 5)] == [70, 500, 0]


def test_two_windows_on_one_game_keep_both(store):
    mine = saved(store, played(real_game(), 10))
    with closing(Store()) as other:
        theirs = saved(other, played(other.load(1), 40))
    saved(store, played(mine, 1))
    assert [game_state(store.load(n)) for n in (1, 2)] == [game_state(theirs), game_state(mine)]
    assert store.best(4) == theirs.score > mine.score


def test_a_deleted_game_goes_on_under_an_id_never_used(store):
    game = saved(store, played(real_game(), 10))
    store.delete(1)
    saved(store, played(game, 1))
    assert store.load(1) is None
    assert game_state(store.load(2)) == game_state(game)


def test_settings_are_text_and_not_sql(store):
    store.set_setting("theme", "'); DROP TABLE games; --")
    assert store.settings() == {"theme": "'); DROP TABLE games; --"}
    assert store.take_notice() is None


def filled(home):
    with closing(Store(home)) as store:
        saved(store, played(real_game()))
    return home / "games.sqlite"


def foreign(path):
    path.unlink()
    with closing(sqlite3.connect(path)) as other:
        other.execute("CREATE TABLE recipes (name)")


@pytest.mark.parametrize(
    "damage",
    [
        lambda path: path.write_bytes(b"garbage" * 1000),
        lambda path: path.write_bytes(path.read_bytes()[:9000]),
        lambda path: path.write_bytes(path.read_bytes()[:4096].ljust(path.stat().st_size, b"\xff")),
        foreign,
    ],
)
def test_a_damaged_store_is_set_aside(home, damage):
    damage(path := filled(home))
    damaged = path.read_bytes()
    with closing(Store()) as store:
        game = saved(store, played(real_game(), 3))
        assert "damaged" in store.take_notice()
        assert game_state(store.load(1)) == game_state(game)
    assert [file.read_bytes() for file in home.glob("damaged-*.sqlite")] == [damaged]


def test_a_newer_store_is_left_alone(home):
    with closing(sqlite3.connect(path := filled(home))) as newer:
        newer.execute("PRAGMA user_version = 99")
    before = path.read_bytes()
    with closing(Store()) as store:
        assert "newer" in store.take_notice()
        saved(store, played(real_game(), 3))
        assert "newer" in store.unsaved_cause
    assert (path.read_bytes(), list(home.iterdir())) == (before, [path])


def test_a_full_disk_is_told_once_and_caught_up_with(store):
    with full_disk():
        game = saved(store, played(real_game(size=8), 2000))
        assert "cannot be saved" in store.take_notice()
        saved(store, played(game, 1))
        assert store.take_notice() is None
    saved(store, played(game, 1))
    assert game_state(store.load(1)) == game_state(game)


@contextmanager
def without_privileges():
    is_root = hasattr(os, "geteuid") and os.geteuid() == 0  # who may write anywhere
    if is_root:
        os.seteuid(65534)
    try:
        yield
    finally:
        if is_root:
            os.seteuid(0)


def test_a_read_only_store_still_opens():
    with tempfile.TemporaryDirectory() as name:
        path = filled(Path(name))
        before = path.read_bytes()
        path.chmod(0o444)
        path.parent.chmod(0o555)
        with without_privileges(), closing(Store(path.parent)) as store:
            with suppress(PermissionError), path.open("r+b"):
                pytest.skip("this user may write any file, as root may under Wine")
            game = saved(store, store.load(1))
            assert "cannot be saved" in store.take_notice()
        assert game_state(game) == game_state(played(real_game()))
        assert path.read_bytes() == before


def test_a_home_that_is_a_file_gives_a_notice(home):
    home.write_text("not a folder")
    with closing(Store()) as store:
        assert "cannot be saved" in store.take_notice()


def test_one_damaged_game_does_not_hide_the_others(store, home):
    for seed in (1, 2):
        saved(store, real_game(seed=seed))
    change_store(home, "UPDATE games SET board = '[[' WHERE id = 1")
    assert ([game.id for game in store.history()], store.load(1)) == ([2], None)
    assert "Game 1 is damaged" in store.take_notice()


@pytest.mark.parametrize(
    "damage",
    [
        "UPDATE turns SET tile_row = 9 WHERE number = 3",
        "UPDATE turns SET tile_column = -1 WHERE number = 3",
        "UPDATE turns SET tile_value = 3 WHERE number = 3",
        "UPDATE turns SET tile_value = 6 - tile_value WHERE number = 139",
        "UPDATE turns SET direction = 'north' WHERE number = 3",
        "DELETE FROM turns WHERE number = 3",
        "UPDATE bookmarks SET board = '[[2, 0], [0, 0]]'",
        "UPDATE bookmarks SET score = 'many'",
        "UPDATE games SET moves = 'many'",
        "UPDATE games SET score = score + 4",
        "UPDATE games SET start = '[[3, 0, 0], [0, 0, 0], [0, 0, 0]]'",
    ],
)
def test_a_changed_game_is_named_as_damaged(store, home, damage):
    saved(store, played(Game.new(5, seed=1), 140))
    change_store(home, damage)
    assert (store.load(1), store.take_notice()) == (None, "Game 1 is damaged and cannot be opened.")


def test_a_practice_copy_remembers_its_real_game_until_that_is_deleted(store):
    saved(store, played((real := real_game()).practice_copy(), 3))
    assert game_state(store.load(2).real_game) == game_state(real)
    assert store.last_played().real_game == 1
    store.delete(1)
    assert (store.load(2).real_game, store.last_played().real_game) == (None, None)


def test_a_store_that_a_newer_version_migrates_while_it_is_open_is_left_alone(store, home):
    game = saved(store, played(real_game(), 3))
    change_store(home, "PRAGMA user_version = 99")
    saved(store, played(game, 1))
    assert "newer" in store.unsaved_cause


def test_a_damaged_store_that_another_window_holds_is_set_aside_once_that_lets_go(
    home, monkeypatch
):
    filled(home)
    rename = Path.rename

    def as_on_windows(path, target):
        if launcher._database._sql:
            raise PermissionError(13, "another process has the file open")
        return rename(path, target)

    monkeypatch.setattr(Path, "rename", as_on_windows)
    with closing(Store()) as launcher, closing(Store()) as board:
        change_store(home, "PRAGMA application_id = 7")
        board.save(game := played(real_game(), 5))
        assert board.unsaved_cause
        launcher.change_token()
        board.write_pending()
        assert board.unsaved_cause is None
        assert game_state(launcher.load(1)) == game_state(game)
    assert [file.suffix for file in home.glob("damaged-*")] == [".sqlite"]


def test_the_game_to_continue_is_of_the_chosen_size(store):
    for size in (8, 4):
        store.save(played(real_game(size=size), 3))
    assert [store.last_played(size).id for size in (8, 4, None)] == [1, 2, 2]
    assert store.last_played(5) is None


def test_a_window_that_is_slower_to_see_the_damage_leaves_the_new_store_alone(home, monkeypatch):
    def after_the_quicker_window(_error):
        monkeypatch.undo()
        with closing(Store(home)) as quicker:
            quicker.save(played(real_game(), 3))
        return True

    filled(home).write_bytes(b"not a store" * 100)
    monkeypatch.setattr("game.storage.database.is_damage", after_the_quicker_window)
    with closing(Store(home)) as slower:
        assert [game.moves for game in slower.history()] == [3]
    assert len(list(home.glob("damaged-*.sqlite"))) == 1
