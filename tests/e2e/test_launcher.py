import csv
import shutil
import sys
from datetime import date, timedelta

import pytest

from ai.review import JUDGE_VERSION
from game import Game
from game.formats.games import read_game
from game.storage.summaries import StoredReview
from tests.common import ROOT, played
from tests.e2e.desktop import virtual_screen
from tests.made_up_language import english_in, made_up
from tests.support import (
    MIDDLE,
    STUDENTS_FILE,
    change_store,
    real_game,
    repeat_games,
    stored_games,
    taken_log,
    wait_for,
)
from ui.core.desktop.home import WANTED_PLACE
from ui.core.open_game.daily import game_of_day
from ui.core.wording.languages import LANGUAGES


def says(text):
    return lambda texts: any(text in each for each in texts)


def is_a_button(focus):
    return "button" in focus


def call_back(launcher, store):
    """Bring back the launcher that has stepped back, as a board's menu does."""
    launcher.shows(hidden=True)
    store.set_setting(WANTED_PLACE.name, "home")
    return launcher.shows(hidden=False, focus=is_a_button)


def test_boards_come_and_go_from_the_keyboard_and_outlive_the_launcher(desktop, store):
    launcher = desktop.open().keys("Return")
    first = desktop.next_window().keys("Left", "Down", "Right", "Up", "t").shows(theme="Dark")
    assert launcher.shows(theme="Dark", hidden=True).process.children() == [first.process]
    first.close()
    launcher.shows(texts=says(f"Your game has {first['score']} points"), focus=is_a_button)
    launcher.keys("space")
    second = desktop.next_window().shows(rows=first["rows"])
    call_back(launcher, store).keys("Tab", "Return")
    third = desktop.next_window().shows(moves=0)
    call_back(launcher, store).close()
    second.focus().keys("t").shows(theme="Light")
    second.close()
    third.close()


def test_what_is_typed_is_used_or_refused_beside_the_field(desktop):
    launcher = (
        desktop.open().click("Options…").click("200").shows(texts=says("50 for each of four moves"))
    )
    launcher.click("[200]").keys("End", *["BackSpace"] * 6).type("abc").keys("Return")
    assert launcher.shows(texts=says("not 'abc'")).process.children() == []
    launcher.keys(*["BackSpace"] * 3).type("1,000").click("Watch one game")
    desktop.next_window().shows(cards=says("Monte Carlo 1,000"), moves=bool)


def test_the_expert_sizes_and_settings_are_chosen_here_and_an_open_board_follows(desktop, store):
    launcher = desktop.open().click("Options…").choose("[Monte Carlo]", "Down")
    launcher.shows(buttons=says("[Auto]")).click("Home").click("Watch the AI")
    board = desktop.next_window().shows(tag="Expert", moves=bool, moving=True)
    call_back(launcher, store).xdotool("windowmove", board.id, 0, 0).click("Settings")
    launcher.click("High contrast").shows(theme="High contrast").click("Off")
    board.shows(theme="High contrast", moving=False, size=[860, 622])
    launcher.click("150%").shows(texts=says("Text size"), clipped=[])
    board.shows(size=[1290, 933]).close()
    launcher.focus().keys("Escape").choose("[4×4 board]", "Down").click("Watch the AI")
    launcher.shows(texts=says("only 4x4")).click("Home").click("Play")
    desktop.next_window().shows(rows=lambda rows: len(rows) == 5, tag="", size=[810, 1104])


def test_settings_put_it_in_the_applications_menu(desktop, tmp_path):
    desktop.environment["XDG_DATA_HOME"] = str(tmp_path)
    entry, launcher = tmp_path / "applications" / "mc2048.desktop", desktop.open()
    launcher.click("Settings").click("Show in the applications menu")
    assert wait_for(entry.exists)
    launcher.keys("space")
    wait_for(lambda: not entry.exists())
    board = desktop.open("play")
    ours = desktop.tool("xdotool", "search", "--onlyvisible", "--classname", "^mc2048$").split()
    assert {launcher.id, board.id} <= set(ours)  # by that name a desktop gives them our icon


def test_an_error_in_a_button_is_told_in_a_box_and_the_launcher_goes_on(desktop, home):
    spoil = "sys.modules['ui.launcher.history'] = None"
    desktop.command = [sys.executable, "-P", "-c", f"import sys, ui.cli; {spoil}; ui.cli.main()"]
    desktop.environment["PYTHONPATH"] += f":{ROOT}"
    launcher = desktop.open().click("History")
    desktop.wait_for_title("2048: what went wrong")
    assert "ui.launcher.history" in taken_log(home)
    launcher.keys("Return")
    desktop.wait_for_title("2048")
    launcher.shows(texts=says("errors.log")).focus().click("Settings").shows(
        texts=says("Text size")
    ).close()


def is_a_file_name(focus):
    return "filedialog" in focus and focus.endswith(".ent")


def save_as(desktop, launcher, path):
    desktop.wait_for_title("Save as")
    launcher.shows(focus=is_a_file_name).keys("ctrl+slash").type(str(path)).keys("Return")
    return wait_for(lambda: path.exists() and path.read_text())


def test_run_many_compares_with_a_players_file_stops_saves_and_shows_the_best_game(
    desktop, store, tmp_path
):
    store.set_setting("games", "5000")
    (file := tmp_path / "my ai.py").write_text(STUDENTS_FILE)
    launcher = desktop.open().click("Options…").click("200").click("Run many games")
    launcher.shows(texts=says("Press Start"))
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


def test_history_opens_the_chosen_game(desktop, store):
    store.save(played(real_game(), 30))
    store.save(played(real_game(MIDDLE), 2))
    launcher = desktop.open().click("History")
    launcher.shows(
        tables=lambda tables: tables and [row[0] for row in tables[0]] == ["Game 2", "Game 1"]
    )
    launcher.keys("Down").click("Replay")
    desktop.next_window().shows(moves=30, tag="Replay")


def test_history_exports_and_deletes(desktop, store, tmp_path):
    store.save(game := played(real_game()))
    launcher = desktop.open().keys("alt+h").click("Export")
    assert read_game(save_as(desktop, launcher, tmp_path / "out.json").encode()).steps == game.steps
    launcher.click("Delete")
    desktop.wait_for_title("2048")
    launcher.click("Yes").shows(tables=[[]])
    assert (stored_games(), store.best(4)) == ([], game.score)


def test_a_board_that_dies_is_reported(desktop):
    launcher = desktop.open().click("Play")
    board = desktop.next_window()
    launcher.shows(hidden=True)
    board.process.kill()
    launcher.shows(hidden=False, texts=says("The board stopped"))


def test_moves_are_kept_when_the_store_is_deleted_while_the_launcher_is_open(desktop, store, home):
    store.save(real_game(MIDDLE))
    store.close()
    launcher = desktop.open().keys("Return")
    board = desktop.next_window().keys("Left").shows(moves=1)
    shutil.rmtree(home / "copies")
    (home / "games.sqlite").unlink()
    board.shows(status=lambda text: "afresh" in text).keys("Up", "Down").shows(moves=3)
    board.process.kill()
    launcher.shows(texts=says(f"Your game has {board['score']} points"))
    assert [game.moves for game in stored_games()] == [3]


def test_a_double_click_or_a_held_key_opens_one_window(desktop, store):
    store.save(played(real_game(), 3))
    launcher = desktop.open()
    launcher.click("New game").xdotool("click", "--repeat", 3, "--delay", 20, 1)
    desktop.next_window().close()
    launcher.shows(hidden=False).focus().xdotool(
        "keydown", "alt", "key", "--delay", 5, *"llllll", "keyup", "alt"
    )
    desktop.next_window().shows(tag="Lesson").close()
    launcher.shows(hidden=False).focus().click("Options…").click("Run many games").xdotool(
        "click", 1
    )
    launcher.shows(texts=says("Press Start")).keys("Escape").shows(tables=[])
    launcher.focus().click("Home").click("History")
    launcher.shows(tables=lambda tables: tables and tables[0])
    launcher.point_at(*launcher["heading"]).xdotool("click", "--repeat", 2, "--delay", 20, 1)
    launcher.keys("Escape").shows(tables=[])
    assert launcher.process.children() == []


def test_a_long_history_follows_another_windows_moves_row_by_row(desktop, store, home):
    store.save(game := played(real_game(), 3))
    repeat_games(home, 1024)
    launcher = desktop.open().click("History")
    launcher.shows(tables=lambda tables: tables and len(tables[0]) == 1024).keys("Down", "Down")
    launcher.shows(chosen=lambda rows: rows != ["1"])
    change_store(home, "UPDATE games SET score = 777 WHERE id > 1")  # unseen, with no new revision
    store.save(played(game, 1))
    launcher.shows(tables=lambda tables: tables[0][0][6] == "4")
    assert "777" not in [row[4] for row in launcher["tables"][0]]
    assert launcher["chosen"] not in ([], ["1"])


def test_progress_counts_finished_games_and_gets_their_accuracy(desktop, store):
    store.save(played(real_game(), 30))
    store.save(played(real_game(size=3)))
    launcher = desktop.open().click("History").shows(tables=lambda tables: tables and tables[0])
    for seed in (1, 2):
        store.save(played(real_game(seed=seed)))
    launcher.shows(tables=lambda tables: [bool(row[-1]) for row in tables[0]] == [1, 1, 0, 0])
    launcher.keys("alt+y").shows(texts=says("Your 2 finished 4×4 games"), charts=1)
    launcher.shows(texts=says("Your commonest habit, in your last game"))
    launcher.shows(buttons=lambda all: "Lesson" in all).keys("alt+l")  # Home has those words too
    desktop.next_window().shows(tag="Lesson")


def column(number):
    return lambda tables: [row[number] for table in tables for row in table]


def test_history_names_and_filters_games(desktop, store, home):
    for game in (real_game(size=5), Game.new(seed=1), real_game()):
        store.save(played(game, 3))
    change_store(home, "UPDATE games SET played_at = played_at - 86400 WHERE id = 1")
    launcher, name = desktop.open().click("History").shows(pictures=3), "{my} $best [game]\\"
    assert column(1)(launcher["tables"])[-1].startswith("Yesterday")
    launcher.click("[]").type(name)
    launcher.shows(tables=lambda tables: column(0)(tables) == [name, "Game 2", "Game 1"])
    launcher.choose("[All games]", "Down")
    launcher.shows(tables=lambda tables: column(0)(tables) == [name, "Game 1"])
    launcher.choose("[All sizes]", "Down", "Down", "Down")
    launcher.shows(tables=lambda tables: column(0)(tables) == ["Game 1"], chosen=["1"])
    assert [game.name for game in stored_games()] == [name, "", ""]


@pytest.mark.parametrize("page", ["alt+i alt+r", "alt+h"])
def test_nothing_is_clipped_in_the_smallest_page(desktop, store, page):
    store.save(played(real_game()))
    launcher = desktop.open().keys(*page.split(), delay=300)
    wait_for(lambda: desktop.active("getwindowname").startswith("2048: "))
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
    launcher.shows(clipped=[]).close()
    assert store.settings()["text_size"] == "150"


@pytest.mark.parametrize("screen", ["1366x768", "1024x768"])
def test_large_text_reflows_to_the_screens_width_and_scrolls_to_the_focus(desktop, store, screen):
    store.set_setting("text_size", "200")
    with virtual_screen(screen) as laptop:
        desktop.environment["DISPLAY"] = laptop
        launcher = desktop.open().shows(buttons=says("Settings"), sideways=False, clipped=[])
        assert launcher["buttons"]["Settings"][1] > 768
        launcher.keys("shift+Tab").shows(buttons=lambda places: places["Settings"][1] < 768)
        launcher.click("Settings").shows(texts=says("Text size"), sideways=False, clipped=[])
        launcher.close()


def test_typing_replaces_the_number_of_games_and_escape_first_stops_them(desktop):
    launcher = desktop.open().click("Options…").click("Run many games")
    desktop.wait_for_title("2048: run many")
    launcher.shows(buttons=says("[50]"), focus=lambda focus: "entry" in focus)
    launcher.type("900").keys("Return").shows(buttons=lambda names: {"[900]", "Stop"} <= {*names})
    launcher.keys("Escape").shows(buttons=says("Start"))


def test_todays_game_is_played_and_its_result_copied(desktop, store):
    store.save(played(game_of_day(store, date.today() - timedelta(1)), 1))
    launcher = desktop.open().keys("alt+t")
    desktop.next_window().shows(tag="Daily").keys("Left", "Down", "Right").shows(moves=bool).close()
    store.save(game := played(game_of_day(store, date.today())))
    launcher.shows(texts=says(f"Today's game: {game.score:,}. You have played 2 days in a row."))
    launcher.focus().click("Copy the result").shows(texts=says("clipboard"))
    line = desktop.tool("xclip", "-o", "-selection", "clipboard")
    assert line.startswith(f"mc2048 {date.today()}: {game.score:,} points")


def test_escape_and_back_return_to_the_screen_and_the_button_that_were_left(desktop, store):
    launcher = desktop.open().click("Options…").shows(buttons=says("Watch one game"))
    field = launcher.click("[10,000]").shows(focus=lambda focus: "entry" in focus)["focus"]
    store.set_setting(WANTED_PLACE.name, "settings")  # as a board's menu does
    launcher.click("Back").shows(focus=field).keys("Escape").shows(buttons=says("Watch the AI"))
    launcher.keys("Return").shows(buttons=says("Watch one game"))  # the focus was on Options…


def test_shortcuts_show_only_while_alt_is_down_and_chinese_ones_work(desktop, store):
    store.set_setting("language", "zh_Hans")
    launcher = desktop.open().shows(buttons=lambda names: "设置" in names, underlined=[])
    launcher.xdotool("keydown", "alt").shows(underlined=lambda names: "设置(S)" in names)
    launcher.xdotool("keyup", "alt").shows(underlined=[]).keys("alt+h").shows(tables=bool)
    launcher.xdotool("keydown", "alt").shows(underlined=bool)
    launcher.xdotool("key", "Tab", "keyup", "alt").shows(focus=is_a_button, underlined=[])
    launcher.keys("alt+s").click("Deutsch").shows(texts=says("Einstellungen"), focus=is_a_button)
    assert "Spiel" in launcher["words"]  # in History


IN_MADE_UP_LANGUAGE = """
import ui.cli
from tests.made_up_language import MADE_UP
from ui.core.wording import languages
languages.language_named = lambda _: MADE_UP
ui.cli.main()
"""


def made_up_pages(desktop, store):
    """Open each page in the made-up language, and yield the launcher when it shows all of it."""

    def label(text):
        return made_up(text).replace("&", "")

    def press(text):
        return launcher.click(label(text))

    def has(text):
        return launcher.shows(words=says(label(text)))

    store.save(played(game_of_day(store, date.today() - timedelta(1)), 1))
    store.save(played(game_of_day(store, date.today())))
    for moves in (10_000, 5):
        store.save(helped := played(real_game(seed=moves), 30))
        helped.undo()
        store.save(played(helped, moves))
    for game in store.history():
        store.keep_review(game, StoredReview("Coach", JUDGE_VERSION, 40, {"stay": 9}))
    store.set_setting("games", "2")
    desktop.command = [sys.executable, "-P", "-c", IN_MADE_UP_LANGUAGE]
    desktop.environment["PYTHONPATH"] += f":{ROOT}"
    desktop.tool("setxkbmap", "si")  # a keyboard that has š
    launcher = desktop.open()
    yield has("&Copy the result")
    launcher.keys("alt+scaron")  # the made-up Settings start with š
    yield has("Text size")
    press("Ho&me")
    press("&History").shows(pictures=4)
    yield launcher
    launcher.keys("ctrl+Tab").shows(charts=1)
    yield has("&Lesson")
    launcher.keys("Escape").shows(tables=[]).focus()
    press("Opt&ions…")
    yield has("Simulations")
    launcher.click("200").click("[200]").type("x")
    yield has("Type a whole number")
    launcher.choose(f"[{label('Monte Carlo')}]", "Down")
    yield has("Depth")
    launcher.choose(f"[{label('Expert')}]", "Down", "Down")
    press("&Run many games")
    yield has("Press Start")
    press("&Start").shows(charts=1)
    yield has("Intervals are")


def test_every_page_is_translated_and_fits_a_laptop_in_a_longer_language(desktop, store):
    with virtual_screen("1366x768") as laptop:
        desktop.environment["DISPLAY"] = laptop
        for launcher in made_up_pages(desktop, store):
            words = launcher.shows(clipped=[], sideways=False)["words"]
            words = set(words) - set(LANGUAGES.values())
            assert set(english_in(" ".join(words))) <= {"mc"}  # our name
