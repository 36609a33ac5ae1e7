import os
import shutil
import sqlite3
import tempfile
from contextlib import closing, contextmanager
from pathlib import Path

import pytest

from benchmarks.common import played
from game import Game
from game.storage.store import Store
from tests.support import FIXTURES, real_game


def saved(store, game, **how):
    store.save(game, **how)
    return game


def state(game):
    return game.start, game.steps, game.moves, game.board, game.score, game.seed, game.practice


def test_a_resumed_game_goes_on_with_the_same_tiles(store):
    saved(store, played(real_game(), 20))
    with closing(Store()) as reopened:
        resumed = played(reopened.load(reopened.last_played().id), 20)
    assert state(resumed) == state(played(real_game(), 40))


def test_undo_and_redo_outlast_reopening(store):
    game = saved(store, played(Game.new(seed=2), 30))
    game.seek(10)
    store.save(game)
    back = store.load(1)
    assert store.history()[0].moves == back.moves == 10
    back.seek(30)
    assert state(back) == state(played(Game.new(seed=2), 30))


def test_a_new_branch_replaces_the_undone_turns(store):
    game = saved(store, played(Game.new(seed=2), 30))
    game.seek(10)
    game.move(next(m for m in game.board.legal_moves() if m is not game.steps[10].direction))
    store.save(game)
    assert state(store.load(1)) == state(game)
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
    saved(store, real_game(score=9000).practice_copy())
    saved(store, real_game(score=70, size=3))
    store.delete(1)
    assert [store.best(size) for size in (3, 4, 5)] == [70, 500, 0]


def test_case_11_two_windows_on_one_game_keep_both(store):
    mine = saved(store, played(real_game(), 10))
    with closing(Store()) as other:
        theirs = saved(other, played(other.load(1), 40))
    saved(store, played(mine, 1))
    assert [state(store.load(n)) for n in (1, 2)] == [state(theirs), state(mine)]
    assert store.best(4) == theirs.score > mine.score


def test_a_deleted_game_goes_on_under_an_id_never_used(store):
    game = saved(store, played(real_game(), 10))
    store.delete(1)
    saved(store, played(game, 1))
    assert store.load(1) is None
    assert state(store.load(2)) == state(game)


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
def test_case_20_a_damaged_store_is_set_aside(home, damage):
    damage(path := filled(home))
    damaged = path.read_bytes()
    with closing(Store()) as store:
        game = saved(store, played(real_game(), 3))
        assert "damaged" in store.take_notice()
        assert state(store.load(1)) == state(game)
    assert [file.read_bytes() for file in home.glob("damaged-*.sqlite")] == [damaged]


def test_case_20_a_newer_store_is_left_alone(home):
    with closing(sqlite3.connect(path := filled(home))) as newer:
        newer.execute("PRAGMA user_version = 99")
    before = path.read_bytes()
    with closing(Store()) as store:
        assert "newer" in store.take_notice()
        assert saved(store, played(real_game(), 3)).moves == store.history()[0].moves
    assert (path.read_bytes(), list(home.iterdir())) == (before, [path])


def test_case_20_a_full_disk_is_told_once_and_caught_up_with(store):
    sql = store._database._connection
    sql.execute("PRAGMA max_page_count = 1")
    game = saved(store, played(real_game(size=8), 2000))
    assert "full" in store.take_notice()
    saved(store, played(game, 1))
    assert store.take_notice() is None
    sql.execute("PRAGMA max_page_count = 100000")
    saved(store, played(game, 1))
    assert state(store.load(1)) == state(game)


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


def test_case_20_a_read_only_store_still_opens():
    with tempfile.TemporaryDirectory() as name:
        path = filled(Path(name))
        before = path.read_bytes()
        path.chmod(0o444)
        path.parent.chmod(0o555)
        with without_privileges(), closing(Store(path.parent)) as store:
            game = saved(store, store.load(1))
            assert "cannot be saved" in store.take_notice()
        assert state(game) == state(played(real_game()))
        assert path.read_bytes() == before


def test_a_home_that_is_a_file_gives_a_notice(home):
    home.write_text("not a folder")
    with closing(Store()) as store:
        assert "cannot be saved" in store.take_notice()


def test_one_damaged_game_does_not_hide_the_others(store):
    for seed in (1, 2):
        saved(store, real_game(seed=seed))
    store._database._connection.execute("UPDATE games SET board = '[[' WHERE id = 1")
    assert ([game.id for game in store.history()], store.load(1)) == ([2], None)
    assert "Game 1 is damaged" in store.take_notice()


def test_a_version_1_store_opens_whole(home):
    home.mkdir()
    shutil.copy(FIXTURES / "store-1.sqlite", home / "games.sqlite")
    real, undone = played(real_game(seed=7)), played(Game.new(5, seed=8), 140)
    undone.seek(25)
    with closing(Store()) as store:
        assert [state(store.load(n)) for n in (1, 2)] == [state(real), state(undone)]
        assert store.load(2).bookmarks == undone.bookmarks
        assert (store.best(4), store.last_played().id) == (real.score, 2)
        assert (store.settings(), store.take_notice()) == ({"theme": "dark"}, None)
