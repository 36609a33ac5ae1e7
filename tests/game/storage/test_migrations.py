"""The stores in `fixtures` were written by mc2048 1.0."""

import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing

import pytest

from benchmarks.common import ROOT, played
from game import Game
from game.storage import migrations
from game.storage.store import Store
from tests.support import FIXTURES, game_state, locked, real_game
from ui.core.session import Session


def installed(home, name="store-1.sqlite"):
    home.mkdir()
    return shutil.copy(FIXTURES / name, home / "games.sqlite")


def contents(path):
    with closing(sqlite3.connect(path)) as sql:
        return sql.execute("PRAGMA user_version").fetchone()[0], list(sql.iterdump())


def check_whole(store):
    real, undone = played(real_game(seed=7)), played(Game.new(5, seed=8), 140)
    undone.seek(25)
    assert [game_state(store.load(n)) for n in (1, 2)] == [game_state(real), game_state(undone)]
    assert store.load(2).bookmarks == undone.bookmarks
    assert (store.best(4), store.last_played().id) == (real.score, 2)
    assert store.settings() == {"theme": "dark"}


def test_a_version_1_store_opens_whole(home):
    _, before = contents(path := installed(home))
    with closing(Store()) as store:
        check_whole(store)
        assert store.take_notice() is None
    version, after = contents(path)
    assert version == len(migrations.MIGRATIONS)
    assert set(before) < set(after)


def test_a_version_1_copy_finds_its_real_game_and_stops_foretelling_it(home):
    installed(home, "store-1-practice-copy.sqlite")
    with closing(Store()) as store:
        copy = store.load(store.last_played().id)
    assert (copy.practice, copy.moves, copy.real_game.moves) == (True, 22, 20)
    assert copy.seed == 11  # as it was stored, until it is played on
    assert Session(copy, []).game.seed != copy.real_game.seed == 11


def test_a_store_that_cannot_be_migrated_yet_is_read_and_migrated_later(home):
    path = installed(home)
    with locked(home):
        store = Store(patience=0)
        check_whole(store)
        store.save(played(store.load(2), 1))
        assert "locked" in store.unsaved_cause
    store.close()
    assert contents(path)[0] == len(migrations.MIGRATIONS)
    with closing(Store()) as store:
        assert [game.moves for game in store.history()][:1] == [26]


KILLED_MIDWAY = """
import os, sqlite3, sys
from game.storage.store import Store
connect = sqlite3.connect
def watched(*arguments, **settings):
    sql = connect(*arguments, **settings)
    sql.execute("PRAGMA cache_size = 1")  # so that the unfinished work reaches the disk
    sql.set_trace_callback(lambda statement: sys.argv[1] in statement and os._exit(9))
    return sql
sqlite3.connect = watched
Store()
"""


@pytest.mark.parametrize("moment", ["INSERT INTO practice_copies", "user_version = 2", "COMMIT"])
def test_a_kill_in_mid_migration_leaves_the_old_store_whole(home, moment):
    before = contents(path := installed(home))
    assert subprocess.run([sys.executable, "-c", KILLED_MIDWAY, moment], cwd=ROOT).returncode == 9
    assert contents(path) == before
    with closing(Store()) as store:
        check_whole(store)


def test_a_stored_field_takes_one_more_migration(home, monkeypatch):
    path = installed(home)
    later = [*migrations.MIGRATIONS, "ALTER TABLE games ADD COLUMN nickname TEXT"]
    monkeypatch.setattr(migrations, "MIGRATIONS", later)
    with closing(Store()) as store:
        check_whole(store)
        store.save(real_game())
        assert len(store.history()) == 3
    assert contents(path)[0] == len(later)
