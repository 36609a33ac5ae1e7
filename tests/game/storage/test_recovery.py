"""After damage, what can still be read is kept, and the automatic copies give the rest."""

import shutil
import sqlite3
from contextlib import closing
from datetime import date, timedelta
from pathlib import Path
from random import Random

import pytest

from game import Game
from game.storage import copies
from game.storage.store import Store
from tests.common import played
from tests.support import FIXTURES, change_store, full_disk, game_state, real_game

PAGE = 4096


@pytest.fixture(scope="module")
def fifteen(tmp_path_factory):
    """A folder with a store of 15 games and its automatic copy, and those games' states."""
    folder, games = (
        tmp_path_factory.mktemp("fifteen"),
        [played(real_game(seed=n)) for n in range(15)],
    )
    with closing(Store(folder)) as store:
        for game in games:
            store.save(game)
        store.set_setting("theme", "dusk")
        store.keep_lesson_done("corner")
    return folder, dict(enumerate(map(game_state, games), 1))


def installed(fifteen, home, with_copy):
    shutil.rmtree(home, ignore_errors=True)
    shutil.copytree(
        fifteen[0], home, ignore=None if with_copy else shutil.ignore_patterns("copies")
    )
    return home / "games.sqlite"


def overwrite(path, place, data):
    with path.open("r+b") as file:
        file.seek(place)
        file.write(data)


def used_fully(store):
    """Use every table, so that damage anywhere is met. Return the games' states by id."""
    store.history(), store.settings(), store.lessons_done(), store.best(4), store.last_played()
    games = {game_id: store.load(game_id) for game_id in range(1, 16)}
    return {game_id: game_state(game) for game_id, game in games.items() if game}


def unreadable_games(path):
    """Return the games that have a row on a damaged page, or only reach one through it."""
    with closing(sqlite3.connect(f"{path.as_uri()}?immutable=1", uri=True)) as sql:
        unreadable = set()
        for game_id in range(1, 16):
            try:
                query = "SELECT moves FROM games WHERE id = ?"
                for number in range(sql.execute(query, [game_id]).fetchone()[0]):
                    query = "SELECT * FROM turns WHERE game = ? AND number = ?"
                    sql.execute(query, [game_id, number]).fetchone()
            except sqlite3.DatabaseError:
                unreadable.add(game_id)
    return unreadable


@pytest.mark.parametrize("with_copy", [False, True])
def test_each_damaged_page_costs_only_its_games_and_none_that_a_copy_holds(
    fifteen, home, with_copy
):
    states, partial_losses = fifteen[1], 0
    for page in range((fifteen[0] / "games.sqlite").stat().st_size // PAGE):
        overwrite(installed(fifteen, home, with_copy), page * PAGE, b"\0")
        with closing(Store()) as store:
            found = used_fully(store)
            lost = {game_id for game_id in states if found.get(game_id) != states[game_id]}
            assert not lost or (
                not with_copy and lost <= unreadable_games(*home.glob("damaged*"))
            ), page
            assert not lost or "damaged" in str(store.take_notice())
            if with_copy:
                assert (store.settings(), store.lessons_done()) == ({"theme": "dusk"}, {"corner"})
                assert store.best(4) == max(state[4] for state in states.values())
            store.save(played(real_game(), 3))
            assert store.unsaved_cause is None
        partial_losses += 0 < len(lost) < 5
    assert with_copy or partial_losses >= 5


def first_page_of_turns(path):
    data = path.read_bytes()
    return next(
        at for at in range(0, len(data), PAGE) if data[at] == 10 and b"left" in data[at:][:PAGE]
    )


def test_games_that_lose_their_moves_keep_their_position_and_the_player_is_told(fifteen, home):
    path = installed(fifteen, home, with_copy=False)
    overwrite(path, first_page_of_turns(path), b"\0")
    damaged = path.read_bytes()
    with closing(Store()) as store:
        found = used_fully(store)
        assert [found[n][3:5] for n in fifteen[1]] == [state[3:5] for state in fifteen[1].values()]
        assert "13 games were saved. 2 games have lost their moves" in str(store.take_notice())
        assert (store.take_notice(), store.settings()) == (None, {"theme": "dusk"})
    assert [file.read_bytes() for file in home.glob("damaged-*")] == [damaged]


def test_a_copy_fills_the_gap_in_a_game_that_was_played_on_since(home):
    with closing(Store()) as store:
        store.save(game := played(Game.new(6, seed=1), 400))
    with closing(Store()) as store:
        store.save(game := played(store.load(1), 200))
        overwrite(path := home / "games.sqlite", first_page_of_turns(path), b"\0")
        assert (game_state(back := store.load(1)), back.bookmarks) == (
            game_state(game),
            game.bookmarks,
        )


def test_a_game_whose_later_moves_are_lost_is_kept_as_it_was_and_as_it_stands(home):
    with closing(Store()) as store:
        store.save(played(Game.new(6, seed=1), 40))
    store = Store()
    store.save(game := played(store.load(1), 20))
    change_store(home, "DELETE FROM turns WHERE number > 50")
    with closing(Store()) as other:
        assert other.load(1).steps == game.steps[:40]
        assert (other.load(2).board, other.load(2).score) == (game.board, game.score)
        assert "1 game is back from an automatic copy" in str(other.take_notice())
    store.close()
    assert game_state(Store().load(3)) == game_state(game)  # its window still had all of it


def test_a_deleted_game_does_not_come_back(fifteen, home):
    path = installed(fifteen, home, with_copy=True)
    change_store(home, "DELETE FROM games WHERE id = 15")
    overwrite(path, first_page_of_turns(path), b"\0")
    with closing(Store()) as store:
        assert list(used_fully(store)) == list(range(1, 15))
        store.save(real_game())
        assert store.last_played().id == 16


def root_page(path, table):
    with closing(sqlite3.connect(path)) as sql:
        query = "SELECT rootpage FROM sqlite_master WHERE name = ?"
        return (sql.execute(query, [table]).fetchone()[0] - 1) * PAGE


def hide_last_games(path):
    overwrite(path, root_page(path, "games") + 4, b"\x07")  # the page's count of its rows


@pytest.mark.parametrize("remove", [Path.unlink, lambda path: path.write_bytes(b"")])
def test_a_deleted_or_emptied_store_comes_back_from_its_copy(fifteen, home, remove):
    remove(installed(fifteen, home, with_copy=True))
    with closing(Store()) as store:
        assert "deleted or emptied. 15 games are back" in str(store.take_notice())
        assert (used_fully(store), list(home.glob("damaged*"))) == (fifteen[1], [])


@pytest.mark.parametrize("version", [0, 2, 5])
def test_a_changed_version_number_costs_nothing(fifteen, home, version):
    overwrite(installed(fifteen, home, with_copy=False), 63, bytes([version]))
    with closing(Store()) as store:
        assert used_fully(store) == fifteen[1]


def test_a_time_that_no_clock_shows_is_listed(store, home, call):
    store.save(real_game())
    change_store(home, "UPDATE games SET played_at = 1e300")
    assert "4×4" in call("history")


def test_an_upgraded_store_gets_its_first_copy(home):
    home.mkdir()
    shutil.copy(FIXTURES / "store-5.sqlite", home / "games.sqlite")
    Store().close()
    assert len(copies.copies_of(home / "games.sqlite")) == 1


def foreign(path):
    path.unlink()
    with closing(sqlite3.connect(path)) as other:
        other.execute("CREATE TABLE games (recipe)")


@pytest.mark.parametrize(
    "damage",
    [
        lambda path: path.write_bytes(path.read_bytes().replace(b"judge_v", b"judge\xffv")),
        hide_last_games,
        lambda path: path.write_bytes(b"garbage" * 1000),
        lambda path: path.write_bytes(path.read_bytes()[:9000]),
        lambda path: path.write_bytes(path.read_bytes()[: -2 * PAGE]),
        lambda path: path.write_bytes(path.read_bytes()[:PAGE].ljust(path.stat().st_size, b"\xff")),
        lambda path: path.write_bytes(path.read_bytes().replace(b"left", b"l\xffft")),
        lambda path: path.write_bytes(path.read_bytes().replace(b"tile_row", b"tile_rox")),
        lambda path: overwrite(path, 47, b"\x09"),  # the number of SQLite's own format
        lambda path: overwrite(path, 61, b"\x09"),  # our version
        foreign,
    ],
)
def test_a_ruined_store_comes_back_from_its_copy(fifteen, home, damage):
    damage(path := installed(fifteen, home, with_copy=True))
    damaged = path.read_bytes()
    with closing(Store()) as store:
        assert used_fully(store) == fifteen[1]
        assert "damaged" in str(store.take_notice())
    assert [file.read_bytes() for file in home.glob("damaged-*")] == [damaged]


@pytest.mark.parametrize(
    "damage",
    [
        "UPDATE turns SET tile_row = 9 WHERE number = 3",
        "UPDATE turns SET tile_column = -1 WHERE number = 3",
        "UPDATE turns SET tile_value = 3 WHERE number = 3",
        "UPDATE turns SET tile_value = 6 - tile_value WHERE number = 139",
        "UPDATE turns SET direction = 'north' WHERE number = 3",
        "UPDATE turns SET tile_value = 6 - tile_value WHERE number = 20",
        "DELETE FROM turns WHERE number = 3",
        "UPDATE bookmarks SET board = '[[2, 0], [0, 0]]'",
        "UPDATE bookmarks SET score = 'many'",
        "UPDATE games SET moves = 'many'",
        "UPDATE games SET kind = 'other'",
        "UPDATE games SET board = '[['",
        "UPDATE games SET score = score + 4",
        "UPDATE games SET start = '[[3, 0, 0], [0, 0, 0], [0, 0, 0]]'",
    ],
)
def test_damage_that_sqlite_cannot_see_is_mended_too(home, damage):
    with closing(Store()) as store:
        store.save(game := played(Game.new(5, seed=1), 140))
    change_store(home, damage)
    with closing(Store()) as store:
        assert game_state(store.load(1)) == game_state(game)
        assert "damaged" in str(store.take_notice())


def test_random_damage_never_raises_or_stops_the_saving(fifteen, home):
    rng = Random(1)
    for _ in range(12):
        path = installed(fifteen, home, with_copy=rng.random() < 0.5)
        for _ in range(rng.choice([1, 3, 20])):
            overwrite(
                path, rng.randrange(100, path.stat().st_size), rng.randbytes(rng.choice([1, 200]))
            )
        with closing(Store()) as store:
            used_fully(store)
            store.save(game := played(real_game(), 3))
            assert game_state(store.load(store.summary_of(game).id)) == game_state(game)


def test_a_damaged_store_of_an_older_version_is_saved_and_upgraded(home):
    home.mkdir()
    shutil.copy(FIXTURES / "store-5.sqlite", path := home / "games.sqlite")
    overwrite(path, root_page(path, "details"), b"\0")
    with closing(Store()) as store:
        assert "6 games were saved" in str(store.take_notice())
        assert (store.load(1).score, store.summary(1).name) == (1676, "Zoë's game")


def test_on_a_full_disk_a_damaged_store_stays_and_its_sound_games_open(fifteen, home):
    path = installed(fifteen, home, with_copy=False)
    overwrite(path, first_page_of_turns(path), b"\0")
    damaged = path.read_bytes()
    with full_disk(), closing(Store()) as store:
        assert len(used_fully(store)) == 13
    assert (path.read_bytes(), list(home.glob("*.part"))) == (damaged, [])


def test_a_window_that_is_slower_to_see_the_damage_leaves_the_new_store_alone(
    fifteen, home, monkeypatch
):
    def after_the_quicker_window(*_):
        monkeypatch.undo()
        with closing(Store(home)) as quicker:
            quicker.save(played(real_game(), 3))
        return True

    installed(fifteen, home, with_copy=False).write_bytes(b"not a store" * 100)
    monkeypatch.setattr("game.storage.database.is_damage", after_the_quicker_window)
    with closing(Store(home)) as slower:
        assert [game.moves for game in slower.history()] == [3]
    assert len(list(home.glob("damaged-*.sqlite"))) == 1


def copied(store, day):
    copies.update_copy(store._database.path, store._database.run, day)


def games_in(copy, folder):
    shutil.copy(copy, folder / "games.sqlite")
    with closing(Store(folder)) as store:
        return [store.load(game.id).moves for game in store.history()]


def test_the_last_four_days_have_a_copy_each_which_opens_as_a_store(store, home, tmp_path):
    game = real_game()
    for days in range(6):
        store.save(played(game, 1))
        copied(store, date(2020, 1, 1) + timedelta(days))
    found = {copy.name: games_in(copy, tmp_path) for copy in (home / "copies").iterdir()}
    assert found == {f"2020-01-0{day}.sqlite": [day] for day in (3, 4, 5, 6)}


def test_a_copy_is_bounded_and_takes_the_players_latest_games_first(
    store, home, tmp_path, monkeypatch
):
    monkeypatch.setattr(copies, "MOST_MOVES", 170)
    for moves, by_hand in ((51, True), (52, True), (53, True), (54, False)):
        store.save(played(real_game(size=5), moves), by_hand)
        store.close()
    assert games_in(home / "copies" / f"{date.today()}.sqlite", tmp_path) == [53, 52]


def test_a_damaged_copy_is_made_again(fifteen, home, tmp_path):
    installed(fifteen, home, with_copy=True)
    (copy,) = (home / "copies").iterdir()
    overwrite(copy, first_page_of_turns(copy), b"\0")
    with closing(Store()) as store:
        store.save(real_game())
    assert len(games_in(home / "copies" / f"{date.today()}.sqlite", tmp_path)) == 16


@pytest.mark.parametrize(
    ("damage", "moves"),
    [("UPDATE bookmarks SET board = 'x'", 200), ("DELETE FROM turns WHERE number = 9", 0)],
)
def test_a_repaired_game_keeps_its_odds(home, damage, moves):
    with closing(Store()) as store:
        store.save(game := played(Game.new(6, seed=1, fours=0.5), 200))
    shutil.rmtree(home / "copies")
    change_store(home, damage)
    with closing(Store()) as store:
        repaired = store.load(1)
        assert "damaged" in str(store.take_notice())
        assert (repaired.moves, repaired.board, repaired.start.fours) == (moves, game.board, 0.5)
        assert store.summary(1).board == game.board
