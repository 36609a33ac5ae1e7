import csv
from datetime import date, timedelta

import pytest

from benchmarks.common import played
from game.formats.games import read_game
from tests.e2e.desktop import virtual_screen
from tests.support import MIDDLE, STUDENTS_FILE, change_store, real_game, stored_games, wait_for
from ui.core.daily import game_of_day


def says(text):
    return lambda texts: any(text in each for each in texts)


def test_boards_come_and_go_from_the_keyboard_and_outlive_the_launcher(desktop):
    launcher = desktop.open().keys("Return")
    first = desktop.next_window().keys("Left", "Down", "Right", "Up", "t").shows(theme="Dark")
    launcher.shows(theme="Dark", buttons=says(f"Continue · {first['score']}"))
    assert launcher.process.children() == [first.process]
    first.close()
    launcher.focus().keys("space")
    second = desktop.next_window().shows(rows=first["rows"])
    launcher.focus().keys("Tab", "Return")
    third = desktop.next_window().shows(moves=0)
    launcher.close()
    second.focus().keys("t").shows(theme="Light")
    second.close()
    third.close()


def test_what_is_typed_is_used_or_refused_beside_the_field(desktop):
    launcher = desktop.open().click("200").shows(texts=says("50 for each of four moves"))
    field = "[200]"
    for typed, outcome in [
        ("0", "not 0"), ("-5", "not -5"), ("abc", "not 'abc'"), ("", "is missing"),
        (" 200 ", "Monte Carlo 200"), ("1,000", "Monte Carlo 1,000"),
    ]:  # fmt: skip
        launcher.focus().click(field).keys("End", *["BackSpace"] * 6).type(typed)
        launcher.click("Watch one game")
        field = f"[{typed}]"
        if outcome.startswith("Monte"):
            desktop.next_window().shows(cards=says(outcome), moves=bool).close()
        else:
            launcher.shows(texts=says(outcome))
            assert launcher.process.children() == []
    launcher.close()
    desktop.open().shows(texts=says("250 for each of four moves"))


def test_the_expert_sizes_themes_and_motion_are_chosen_here(desktop):
    launcher = desktop.open().choose("[Monte Carlo]", "Down")
    launcher.shows(buttons=says("[Auto]")).keys("alt+w")
    board = desktop.next_window().shows(cards=says("Expert"), moves=bool, moving=True)
    launcher.xdotool("windowmove", board.id, 0, 0).focus().choose("[Light]", "Down", "Down")
    launcher.click("Reduced motion")
    board.shows(theme="High contrast", moving=False).close()
    launcher.focus().choose("[4×4]", "Down")
    launcher.shows(texts=says("only 4x4")).click("Play")
    desktop.next_window().shows(rows=lambda rows: len(rows) == 5, tag="")


def is_a_file_name(focus):
    return "filedialog" in focus


def save_as(desktop, launcher, path):
    desktop.wait_for_title("Save As")
    launcher.shows(focus=is_a_file_name).keys("ctrl+slash").type(str(path)).keys("Return")
    return wait_for(lambda: path.exists() and path.read_text())


def test_run_many_compares_with_a_players_file_stops_saves_and_shows_the_best_game(
    desktop, store, tmp_path
):
    store.set_setting("games", "5000")
    (file := tmp_path / "my ai.py").write_text(STUDENTS_FILE)
    launcher = desktop.open().click("200").click("Run many").shows(texts=says("Press Start"))
    launcher.choose("[Monte Carlo]", "ctrl+End")
    desktop.wait_for_title("Open")
    launcher.shows(focus=is_a_file_name).type(str(file)).keys("Return")
    launcher.shows(buttons=says("[Mine (my ai.py)]"))
    assert launcher.click("Add this player").process.children() == []
    launcher.click("Start").shows(texts=says("of 10,000 games"), charts=1)
    launcher.shows(tables=lambda tables: all(row[1:] and int(row[1]) > 9 for row in tables[0]))
    launcher.click("Stop").shows(texts=says("my ai.py:Mine against Monte Carlo 200: worse by"))
    _, count, _, _, best, _ = launcher.click("Save CSV")["tables"][0][0]
    sheet = csv.DictReader(save_as(desktop, launcher, tmp_path / "lab.csv").splitlines())
    scores = [int(game["score"]) for game in sheet if game["ai"] == "montecarlo"]
    assert (count, best) == (f"{len(scores):,}", f"{max(scores):,}")
    assert "<svg" in save_as(desktop, launcher.click("Save chart"), tmp_path / "lab.svg")
    assert launcher.process.children() == []
    launcher.click("Watch the best game")
    desktop.next_window().keys(*["plus"] * 5).shows(headline="Game over!", score=max(scores))


@pytest.mark.parametrize(
    ("action", "tag"), [("Resume", ""), ("Replay", "Replay"), ("Review", "Review")]
)
def test_history_opens_a_game(desktop, store, action, tag):
    store.save(played(real_game(), 30))
    store.save(played(real_game(MIDDLE), 2))
    launcher = desktop.open().click("History")
    launcher.shows(tables=lambda tables: tables and [row[0] for row in tables[0]] == ["2", "1"])
    launcher.keys("Down").click(action)
    desktop.next_window().shows(moves=30, tag=tag)


def test_history_exports_and_deletes(desktop, store, tmp_path):
    store.save(game := played(real_game()))
    launcher = desktop.open().keys("alt+h").click("Export")
    assert read_game(save_as(desktop, launcher, tmp_path / "out.json").encode()).steps == game.steps
    launcher.click("Delete")
    desktop.wait_for_title("2048")
    launcher.keys("alt+y").shows(tables=[[]])
    assert (stored_games(), store.best(4)) == ([], game.score)


def test_a_board_that_dies_is_reported(desktop):
    launcher = desktop.open().click("Play")
    desktop.next_window().process.kill()
    launcher.shows(texts=says("The board stopped"))


def test_the_launcher_offers_the_real_game_behind_a_practice_copy(desktop, store):
    store.save(real := played(real_game(), 30))
    store.save(played(real.practice_copy(), 5))
    desktop.open().click(f"Back to your real game · {real.score}")
    desktop.next_window().shows(moves=30, tag="")


@pytest.mark.parametrize("name", ["games.sqlite", "games.sqlite-wal"])
def test_moves_are_kept_when_the_store_is_deleted_while_the_launcher_holds_it(
    desktop, store, home, name
):
    store.save(real_game(MIDDLE))
    store.close()
    launcher = desktop.open().keys("Return")
    board = desktop.next_window().keys("Left").shows(moves=1)
    (home / name).unlink()
    board.shows(status=lambda text: "afresh" in text).keys("Up", "Left").shows(moves=3)
    launcher.shows(buttons=says(f"Continue · {board['score']}"))
    board.process.kill()
    assert [game.moves for game in stored_games()] == [3]


def test_a_double_click_or_a_held_key_opens_one_window(desktop, store):
    store.save(played(real_game(), 3))
    launcher = desktop.open()
    launcher.click("New game").xdotool("click", "--repeat", 3, "--delay", 20, 1)
    desktop.next_window().close()
    launcher.focus().xdotool("keydown", "alt", "key", "--delay", 5, *"llllll", "keyup", "alt")
    desktop.next_window().shows(tag="Lesson").close()
    launcher.focus().click("Run many").xdotool("click", 1)
    launcher.shows(texts=says("Press Start")).keys("Escape").shows(tables=[])
    launcher.focus().click("History").shows(tables=lambda tables: tables and tables[0])
    launcher.point_at(*launcher["heading"]).xdotool("click", "--repeat", 2, "--delay", 20, 1)
    launcher.keys("Escape").shows(tables=[])
    assert launcher.process.children() == []


def test_a_long_history_follows_another_windows_moves_row_by_row(desktop, store, home):
    store.save(game := played(real_game(), 3))
    columns = "revision, start, start_score, seed, practice, moves, win_shown, board, score"
    for _ in range(10):
        copies = f"SELECT {columns}, 0, 0 FROM games"
        change_store(home, f"INSERT INTO games ({columns}, last_play, played_at) {copies}")
    launcher = desktop.open().click("History")
    launcher.shows(tables=lambda tables: tables and len(tables[0]) == 1024).keys("Down", "Down")
    launcher.shows(chosen=lambda rows: rows != ["1"])
    change_store(home, "UPDATE games SET score = 777 WHERE id > 1")  # unseen, with no new revision
    store.save(played(game, 1))
    launcher.shows(tables=lambda tables: tables[0][0][5] == "4")
    assert "777" not in [row[3] for row in launcher["tables"][0]]
    assert launcher["chosen"] not in ([], ["1"])


def test_a_list_of_simulations_is_not_taken_for_one_number(desktop):
    launcher = desktop.open().click("[10,000]").keys("End", *["BackSpace"] * 6).type("40,200")
    launcher.keys("Return").shows(texts=says("Type 40200 for one number"))
    assert launcher.process.children() == []


def test_continue_is_for_the_chosen_size(desktop, store):
    store.save(large := played(real_game(size=8), 60))
    store.save(played(real_game(), 5))
    launcher = desktop.open().choose("[4×4]", "ctrl+End")
    launcher.click(f"Continue · {large.score}")
    desktop.next_window().shows(moves=60, score=large.score, best=large.score)


def test_progress_counts_finished_games_and_gets_their_accuracy(desktop, store):
    store.save(played(real_game(), 30))
    store.save(played(real_game(size=3)))
    launcher = desktop.open().click("History").shows(tables=lambda tables: tables and tables[0])
    assert not says("finished")(launcher["texts"])
    for seed in (1, 2):
        store.save(played(real_game(seed=seed)))
    launcher.shows(texts=says("Your 2 finished real 4×4 games"), charts=1)
    launcher.shows(texts=says("Your commonest habit, in your last game"))
    launcher.shows(tables=lambda tables: [bool(row[-1]) for row in tables[0]] == [1, 1, 0, 0])
    launcher.keys("alt+l")
    desktop.next_window().shows(tag="Lesson")


@pytest.mark.parametrize("page", ["Run many", "History"])
def test_nothing_is_clipped_in_the_smallest_page(desktop, store, page):
    store.save(played(real_game()))
    launcher = desktop.open().click(page)
    desktop.wait_for_title(f"2048: {page.lower()}")
    launcher.shows(tables=bool)
    launcher.xdotool("windowsize", "--sync", desktop.active(), 1270, 800)
    buttons = launcher.shows(size=[1270, 800])["buttons"]
    launcher.xdotool("windowsize", desktop.active(), 100, 100)
    small = launcher.shows(size=lambda size: size[0] < 1270 and size[1] < 800, clipped=[])
    assert small["buttons"].keys() == buttons.keys()


def test_the_text_is_enlarged_from_the_keyboard_and_stays_so(desktop, store):
    launcher = desktop.open()
    for key in ("ctrl+plus", "ctrl+plus", "ctrl+plus", "ctrl+minus"):
        # Every widget is made anew, and X drops a key that was on its way to an old one.
        old = launcher["focus"]
        launcher.keys(key).shows(focus=lambda focus, old=old: "button" in focus and focus != old)
    launcher.shows(buttons=says("[Text 150%]"), clipped=[]).close()
    desktop.open().shows(buttons=says("[Text 150%]")).keys("Return")
    desktop.next_window().shows(moves=0)


def test_text_too_large_for_the_screen_scrolls_to_the_focus(desktop, store):
    store.set_setting("text_size", "200")
    with virtual_screen("1366x768") as laptop:
        desktop.environment["DISPLAY"] = laptop
        launcher = desktop.open().shows(buttons=says("Reduced motion"))
        assert launcher["buttons"]["Reduced motion"][1] > 768
        launcher.keys("shift+Tab").shows(buttons=lambda places: places["Reduced motion"][1] < 768)
        launcher.click("Reduced motion")
        wait_for(lambda: store.settings().get("reduced_motion") == "1")
        launcher.close()


def test_typing_replaces_the_number_of_games_and_escape_first_stops_them(desktop):
    launcher = desktop.open().click("Run many")
    desktop.wait_for_title("2048: run many")
    launcher.shows(buttons=says("[50]"), focus=lambda focus: "entry" in focus)
    launcher.type("900").keys("Return").shows(buttons=lambda names: {"[900]", "Stop"} <= {*names})
    launcher.keys("Escape").shows(buttons=says("Start"))


def test_todays_game_is_played_and_its_result_copied(desktop, store):
    store.save(played(game_of_day(store, date.today() - timedelta(1)), 1))
    launcher = desktop.open().keys("alt+t")
    desktop.next_window().shows(tag="Daily").keys("Left", "Down", "Right").shows(moves=bool).close()
    store.save(game := played(game_of_day(store, date.today())))
    launcher.shows(texts=says(f"Today: {game.score:,}  ·  2 days in a row"))
    launcher.focus().click("Copy the result").shows(texts=says("clipboard"))
    line = desktop.tool("xclip", "-o", "-selection", "clipboard")
    assert line.startswith(f"mc2048 {date.today()}: {game.score:,} points")
