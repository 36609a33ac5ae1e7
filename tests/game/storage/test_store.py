import os
import shutil
import sqlite3
import tempfile
from contextlib import closing, contextmanager, suppress
from pathlib import Path

import pytest

from game import Game
from game.storage.store import Store
from tests.common import played
from tests.support import FIXTURES, change_store, full_disk, game_state, real_game, run_python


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


def test_a_newer_store_is_left_alone(home):
    with closing(sqlite3.connect(path := filled(home))) as newer:
        newer.execute("PRAGMA user_version = 99")
    before = path.read_bytes()
    with closing(Store()) as store:
        assert "newer" in str(store.take_notice())
        saved(store, played(real_game(), 3))
        assert "newer" in str(store.unsaved_cause)
    assert (path.read_bytes(), list(home.glob("damaged*"))) == (before, [])


def test_a_full_disk_is_told_once_and_caught_up_with(store):
    with full_disk():
        game = saved(store, played(real_game(size=8), 2000))
        assert "cannot be saved" in str(store.take_notice())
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
            assert "is read-only" in str(store.take_notice())
        assert game_state(game) == game_state(played(real_game()))
        assert path.read_bytes() == before


def test_a_home_that_is_a_file_gives_a_notice(home):
    home.write_text("not a folder")
    with closing(Store()) as store:
        assert "cannot be saved" in str(store.take_notice())


def test_a_store_that_a_newer_version_migrates_while_it_is_open_is_left_alone(store, home):
    game = saved(store, played(real_game(), 3))
    change_store(home, "PRAGMA user_version = 99")
    saved(store, played(game, 1))
    assert "newer" in str(store.unsaved_cause)


def test_the_game_to_continue_is_of_the_chosen_size(store):
    for size in (8, 4):
        store.save(played(real_game(size=size), 3))
    assert [store.last_played(size).id for size in (8, 4, None)] == [1, 2, 2]
    assert store.last_played(5) is None


def test_between_two_writes_a_copy_of_the_one_file_has_every_move(store, home, tmp_path):
    game = real_game()
    for _ in range(3):
        saved(store, played(game, 5))
        shutil.copy(home / "games.sqlite", tmp_path)
        with closing(Store(tmp_path)) as backup:
            assert game_state(backup.load(1)) == game_state(game)
    assert sorted(path.name for path in home.iterdir()) == ["games.lock", "games.sqlite"]


KILLED_IN_A_WRITE = """
import os
from tests.common import played
from game import Game
from game.storage import store as storing
write_game = storing.write_game
def killed(sql, *arguments):
    sql.execute("PRAGMA cache_size = 1")  # so that the unfinished work reaches the disk
    write_game(sql, *arguments)
    os._exit(0)
storing.write_game = killed
storing.Store().save(played(Game.new(8, seed=1), 4000))
"""


@pytest.mark.parametrize("puts_back", [False, True])
def test_the_journal_of_a_killed_write_is_applied_only_to_its_own_file(home, puts_back):
    backup = (path := filled(home)).read_bytes()
    with closing(Store()) as store:
        saved(store, played(real_game(seed=2)))
    latest = path.read_bytes()
    run_python(KILLED_IN_A_WRITE)
    assert path.read_bytes() != latest
    if puts_back:
        path.write_bytes(backup)
    with closing(Store()) as store:
        assert (len(store.history()), store.take_notice()) == (1 if puts_back else 2, None)
        assert game_state(store.load(1)) == game_state(played(real_game()))
    assert path.read_bytes() == backup or not puts_back


def test_the_log_of_a_killed_older_window_is_not_applied_to_a_backup(home):
    backup = (path := filled(home)).read_bytes()
    shutil.copy(FIXTURES / "store-5.sqlite", path)
    connect = f"sqlite3.connect({str(path)!a}, isolation_level=None)"
    run_python(f"import os, sqlite3; (sql := {connect}).execute('DELETE FROM games'); os._exit(0)")
    path.write_bytes(backup)
    with closing(Store()) as store:
        assert (game_state(store.load(1)), store.take_notice()) == (
            game_state(played(real_game())),
            None,
        )


def test_a_backup_that_is_put_back_under_a_window_keeps_the_open_game_too(store, home):
    game = saved(store, played(real_game(), 5))
    backup = (path := home / "games.sqlite").read_bytes()
    saved(store, played(game, 5))
    path.write_bytes(backup)
    saved(store, played(game, 1))
    assert [each.moves for each in store.history()] == [11, 5]


def test_a_write_waits_for_the_disk(store):
    names, found = ("journal_mode", "synchronous", "fullfsync"), []
    store._database.write(
        lambda sql: found.extend(sql.execute(f"PRAGMA {n}").fetchone()[0] for n in names)
    )
    assert found == ["delete", 3, 1]


def test_a_long_history_is_read_in_short_parts_and_in_order(store, monkeypatch):
    games = [saved(store, real_game(score=score)) for score in range(7)]
    store.save(games[2])
    for module in ("rows", "store"):
        monkeypatch.setattr(f"game.storage.{module}.ROWS_AT_ONCE", 2)
    lengths, select = [], store._select
    monkeypatch.setattr(
        store, "_select", lambda query: lengths.append(len(rows := select(query))) or rows
    )
    assert ([game.score for game in store.history()], max(lengths)) == ([2, 6, 5, 4, 3, 1, 0], 2)
