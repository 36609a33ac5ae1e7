"""Each store in `fixtures` was written by the mc2048 that had that version of the schema."""

import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing
from datetime import date

import pytest

from benchmarks.common import ROOT, played
from game import Game
from game.storage import migrations
from game.storage.store import Puzzle, Store
from game.storage.summaries import StoredReview
from tests.support import (
    FIXTURES,
    MIDDLE,
    TRAP,
    board_of,
    change_store,
    game_state,
    locked,
    real_game,
)
from ui.core.daily import first_try, game_of_day, streak
from ui.core.session import Session
from ui.core.settings import Settings

# The seed and score of the practice copy in each version's store.
COPIES = {2: (469785514, 148), 3: (690925631, 148), 4: (867007018, 164), 5: (867007018, 164)}


def installed(home, name="store-1.sqlite"):
    home.mkdir()
    return shutil.copy(FIXTURES / name, home / "games.sqlite")


def contents(path):
    with closing(sqlite3.connect(path)) as sql:
        return sql.execute("PRAGMA user_version").fetchone()[0], list(sql.iterdump())


def check_first_two_games(store):
    """Every version's store starts with a finished real game, and a long one mostly undone."""
    real, undone = played(real_game(seed=7)), played(Game.new(5, seed=8), 140)
    undone.seek(25)
    assert [game_state(store.load(n)) for n in (1, 2)] == [game_state(real), game_state(undone)]
    assert store.load(2).bookmarks == undone.bookmarks
    assert store.best(4) == real.score == 1676


def check_whole(store):
    check_first_two_games(store)
    assert store.last_played().id == 2
    assert store.settings() == {"theme": "dark"}


def test_a_version_1_store_opens_whole(home):
    _, before = contents(path := installed(home))
    with closing(Store()) as store:
        check_whole(store)
        assert store.take_notice() is None
    version, after = contents(path)
    assert version == len(migrations.MIGRATIONS)
    assert set(before) < set(after)


@pytest.mark.parametrize("version", range(2, len(migrations.MIGRATIONS) + 1))
def test_a_store_of_each_later_version_keeps_its_games_and_settings(home, version):
    stored_version, before = contents(path := installed(home, f"store-{version}.sqlite"))
    assert stored_version == version
    with closing(Store()) as store:
        check_first_two_games(store)
        copy, real = store.load(4), played(real_game(seed=11, size=3), 20)
        assert game_state(copy.real_game) == game_state(real)
        assert (copy.practice, copy.moves, copy.steps[:20]) == (True, 22, real.steps)
        assert (copy.seed, copy.score) == COPIES[version]
        assert (copy.counts_for_best_with_help, copy.seconds, copy.ai) == (False, 0, "")
        assert [game.moves for game in store.history()][-4:] == [22, 20, 25, 171]
        assert (store.best(3), store.best(5)) == (116, 0)
        assert store.settings() == {"theme": "dark", "games": "50"}
        assert store.take_notice() is None
    stored_version, after = contents(path)
    assert stored_version == len(migrations.MIGRATIONS)
    assert set(before) <= set(after)


@pytest.mark.parametrize("version", [3, 4, 5])
def test_a_store_since_version_3_keeps_its_lessons_and_puzzles(home, version):
    installed(home, f"store-{version}.sqlite")
    with closing(Store()) as store:
        assert store.lessons_done() == {"pairs", "corner"}
        assert store.puzzles() == [
            Puzzle(board_of(MIDDLE), is_own=True, tries=1, misses=1, due=4),
            Puzzle(board_of(TRAP), is_own=False, tries=1, misses=0, due=None),
        ]
        assert store.searched_games() == {1: 171}


def test_a_version_4_store_keeps_its_first_tries_and_reviews(home):
    installed(home, "store-4.sqlite")
    day, habits = date(2026, 12, 28), {"trap": 3, "room": 8, "pairs": 3, "stay": 0}
    with closing(Store()) as store:
        assert (first_try(store, day).id, streak(store, day)) == (5, 1)
        assert game_state(game_of_day(store, day)) == game_state(
            played(real_game(seed=204820261228), 30)
        )
        assert store.summary(1).review == StoredReview("Coach", 1, 25.7, habits)


def test_a_copy_from_a_version_4_store_sets_no_best_with_help(home):
    installed(home, "store-4.sqlite")
    with closing(Store()) as store:
        store.save(played(store.load(4), 5))
        assert store.best(3, with_help=True) == 0


def test_reduced_motion_becomes_no_animation(home):
    installed(home, "store-4.sqlite")
    change_store(home, "INSERT INTO settings VALUES ('reduced_motion', '1')")
    with closing(Store()) as store:
        assert Settings(store).animation_length == 0


def test_a_version_5_store_keeps_its_names_times_and_bests_with_help(home):
    installed(home, "store-5.sqlite")
    with closing(Store()) as store:
        copy = store.load(store.last_played().id)
        assert (copy.seconds, copy.counts_for_best_with_help) == (61.5, True)
        assert store.summary_of(copy).name == store.summary(1).name == "Zoë's game"
        assert store.best(4, with_help=True) == copy.score > 0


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
        store = Store(lock_seconds=0)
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
