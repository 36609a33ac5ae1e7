"""Each store in `fixtures` was written by the mc2048 that had that version of the schema."""

import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing
from datetime import date

import pytest

from game import Game
from game.race import Race, RaceResult
from game.storage import migrations
from game.storage.store import Puzzle, Store
from game.storage.summaries import StoredReview
from tests.common import ROOT, played
from tests.support import (
    AI,
    FIXTURES,
    MIDDLE,
    PRACTICE,
    REAL,
    TRAP,
    WITH_HELP,
    board_of,
    change_store,
    check_first_two_games,
    game_state,
    locked,
    real_game,
)
from ui.core.open_game.daily import first_try, game_of_day, streak
from ui.core.open_game.race import opponent_game_of
from ui.core.settings import Settings

# The seed and score of the practice copy in each version's store.
COPIES = {2: (469785514, 148), 3: (690925631, 148)} | dict.fromkeys([4, 5, 6, 7], (867007018, 164))
LATEST = len(migrations.MIGRATIONS)


def installed(home, name="store-1.sqlite"):
    home.mkdir()
    return shutil.copy(FIXTURES / name, home / "games.sqlite")


def contents(path):
    with closing(sqlite3.connect(path)) as sql:
        return sql.execute("PRAGMA user_version").fetchone()[0], list(sql.iterdump())


def check_whole(store):
    check_first_two_games(store)
    assert (store.last_played().id, store.best(4)) == (2, 1676)
    assert store.settings() == {"theme": "dark"}


def rows_that_never_changed_form(path):
    changed = ("games", "details", "practice_copies", "names", "sqlite_sequence", "store")
    return {
        row
        for row in contents(path)[1]
        if row.startswith("INSERT") and row.split('"')[1] not in changed
    }


def test_a_version_1_store_opens_whole(home):
    before = rows_that_never_changed_form(path := installed(home))
    with closing(Store()) as store:
        check_whole(store)
        assert store.take_notice() is None
    assert (contents(path)[0], rows_that_never_changed_form(path)) == (LATEST, before)


@pytest.mark.parametrize("version", range(2, LATEST + 1))
def test_a_store_of_each_later_version_keeps_its_games_and_settings(home, version):
    before = rows_that_never_changed_form(path := installed(home, f"store-{version}.sqlite"))
    assert contents(path)[0] == version
    with closing(Store()) as store:
        check_first_two_games(store)
        copy, real = store.load(4), played(real_game(seed=11, size=3), 20)
        assert game_state(store.load(3)) == game_state(real)
        assert (copy.kind, copy.moves, copy.steps[:20]) == (PRACTICE, 22, real.steps)
        assert (copy.seed, copy.score, copy.seconds, copy.ai) == (*COPIES[version], 0, "")
        assert [game.moves for game in store.history()][-4:] == [22, 20, 25, 171]
        assert [store.best(size) for size in (3, 4, 5)] == [116, 1676, 0]
        assert store.settings() == {"theme": "dark", "games": "50"}
        assert store.take_notice() is None
    assert (contents(path)[0], rows_that_never_changed_form(path)) == (LATEST, before)
    assert not list(home.glob("games.sqlite-*"))


@pytest.mark.parametrize("version", range(3, LATEST + 1))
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
        assert store.best(3, WITH_HELP) == 0


def test_reduced_motion_becomes_no_animation(home):
    installed(home, "store-4.sqlite")
    change_store(home, "INSERT INTO settings VALUES ('reduced_motion', '1')")
    with closing(Store()) as store:
        assert Settings(store).animation_length == 0


@pytest.mark.parametrize("version", range(5, LATEST + 1))
def test_a_game_and_its_copy_with_help_are_two_games_with_their_names_and_bests(home, version):
    installed(home, f"store-{version}.sqlite")
    with closing(Store()) as store:
        copy = store.load(store.last_played().id)
        assert (copy.seconds, copy.kind, store.summary(1).kind) == (61.5, WITH_HELP, REAL)
        assert store.best(4, WITH_HELP) == copy.score > 0
        assert store.summary(1).name == "Zoë's game"
        store.delete(1)
        assert store.summary_of(copy).name == "Zoë's game"


def test_a_version_7_store_keeps_its_races_and_its_ladder(home):
    installed(home, "store-7.sqlite")
    with closing(Store()) as store:
        races = {game.opponent: store.load(game.id) for game in store.history() if game.opponent}
        assert races["expert"].race == Race("expert", None)
        assert races["friend"].race.opponent_game == opponent_game_of(played(Game.new(3, seed=5)))
        assert (races["beginner"].race_result, store.beaten()) == (RaceResult.WON, {"beginner"})
        assert store.ladder_scores(date(2026, 12, 28)) == {"beginner": 900, "learner": 3100}


def test_a_game_in_which_an_ai_moved_is_the_ais(home):
    installed(home, "store-5.sqlite")
    change_store(home, "REPLACE INTO details VALUES (4, 2.5, 'Expert', 0)")
    with closing(Store()) as store:
        assert (store.load(4).kind, store.summary(4).ai) == (AI, "Expert")


def test_the_id_of_a_deleted_game_stays_unused(home):
    installed(home, "store-5.sqlite")
    change_store(home, "UPDATE sqlite_sequence SET seq = 40")
    with closing(Store()) as store:
        store.save(real_game())
        assert store.last_played().id == 41


def test_a_version_1_copy_stops_foretelling_its_real_game(home):
    installed(home, "store-1-practice-copy.sqlite")
    with closing(Store()) as store:
        copy, real = store.history()[:2]
    assert [(game.kind, game.moves) for game in (copy, real)] == [(PRACTICE, 22), (REAL, 20)]
    assert copy.seed != real.seed == 11


def test_a_store_is_not_upgraded_under_an_older_window(home):
    path = installed(home, "store-5.sqlite")
    with closing(sqlite3.connect(path, isolation_level=None)) as older:
        older.execute("UPDATE names SET name = 'in the log'")
        store = Store(lock_seconds=0)
        assert "close that one first" in str(store.take_notice())
        assert store.summary(1).name == "in the log"
        store.save(played(store.load(2), 1))
        older.execute("UPDATE details SET seconds = 99")
        assert older.execute("PRAGMA user_version").fetchone() == (5,)
    store.write_pending()
    assert (store.unsaved_cause, contents(path)[0]) == (None, LATEST)
    assert store.last_played().moves == 26
    assert 99 in [game.seconds for game in store.history()]
    store.close()


def test_a_later_version_can_tell_that_a_window_of_this_one_is_open(home, store, monkeypatch):
    later = [*migrations.MIGRATIONS, "CREATE TABLE clubs (name)"]
    monkeypatch.setattr(migrations, "MIGRATIONS", later)
    with closing(Store(lock_seconds=0)) as newer:
        assert "close that one first" in str(newer.take_notice())
        assert contents(home / "games.sqlite")[0] == LATEST
        store.close()
        assert (newer.history(), newer.is_failing) == ([], False)
    assert contents(home / "games.sqlite")[0] == LATEST + 1


def test_a_store_that_cannot_be_migrated_yet_is_read_and_migrated_later(home):
    path = installed(home)
    with locked(home):
        store = Store(lock_seconds=0)
        check_whole(store)
        store.save(played(store.load(2), 1))
        assert store.unsaved_cause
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
    sql.set_trace_callback(lambda statement: sys.argv[1] in statement and os._exit(9))
    return sql
sqlite3.connect = watched
Store()
"""


@pytest.mark.parametrize("moment", ["user_version = 2", "DROP TABLE details", "COMMIT"])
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
