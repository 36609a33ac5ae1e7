import sys

import pytest
from PIL import ImageGrab

from game import Direction, Game
from game.formats.games import read_game
from tests.common import ROOT, played
from tests.e2e.desktop import Desktop, virtual_screen
from tests.support import (
    ABOUT_TO_WIN,
    DOWN,
    LEFT,
    MIDDLE,
    RIGHT,
    UP,
    locked,
    real_game,
    stored_games,
    wait_for,
)


def rows_after(moves, seed=1):
    game = Game.new(seed=seed)
    for move in moves:
        game.move(move)
    return [list(row) for row in game.board.rows]


def test_forty_keys_10_ms_apart_are_all_played(desktop):
    board = desktop.open("play", "--seed", 1)
    keys = ["Left", "Right", "Up", "Down", "a", "d", "w", "s", "h", "l", "k", "j"] * 4
    board.keys(*keys[:40], delay=10).shows(rows=rows_after(list(Direction) * 10), moving=False)


@pytest.mark.parametrize("layout", ["ru", "fr"])
def test_wasd_goes_by_the_keys_places_on_any_layout(desktop, layout):
    desktop.tool("setxkbmap", layout)
    try:
        board = desktop.open("play", "--seed", 1)
        w, a, s, d, t = 25, 38, 39, 40, 28  # X11's codes for the places
        board.keys(w, a, s, d, t).shows(rows=rows_after([UP, LEFT, DOWN, RIGHT]), theme="Dark")
    finally:
        desktop.tool("setxkbmap", "us")


def test_dragging_moves_and_modifiers_do_not(desktop):
    board = desktop.open("play", "--seed", 1)
    board.drag((300, 400), (150, 420)).drag((20, 300), (40, 500))
    board.keys("ctrl+Right", "ctrl+r", "Caps_Lock", "d", "Caps_Lock")
    board.shows(rows=rows_after([LEFT, DOWN, RIGHT]))


def test_a_kill_loses_no_move_and_no_best(desktop, store):
    store.save(real_game(MIDDLE, score=100))
    board = desktop.open("play").keys("Left", "Up", "Left", "Down").shows(moves=4)
    board.process.kill()
    desktop.open("play").shows(rows=board["rows"], score=board["score"], best=board["score"])


def test_new_game_takes_a_left_click_and_has_a_way_back(desktop, store):
    store.save(played(real_game(), 60))
    board = desktop.open("play")
    for button in (3, 4, 5):
        board.click("New game", button)
    board.keys("t").shows(theme="Dark", moves=60)
    board.click("New game").shows(moves=0).keys("r").click("Go back").shows(moves=60)


def test_the_win_waits_for_keep_going_and_shows_once(desktop):
    board = desktop.open("play", "--board", ABOUT_TO_WIN, "--seed", 1)
    board.keys("Left", "Down", "Right").shows(headline="You win!", moves=1)
    board.click("Keep going").keys(*["Down", "space", "Up", "Return"] * 3).shows(moves=7).close()
    desktop.open("play").keys("Down").shows(moves=8, headline=None)


def test_two_windows_keep_two_games(desktop, store):
    store.save(real_game(ABOUT_TO_WIN))
    one, other = desktop.open("play"), desktop.open("play")
    other.keys("Down").shows(moves=1, score=0)
    one.focus().keys("Left").shows(score=2048)
    other.shows(best=2048)
    assert [game.score for game in stored_games()] == [2048, 0]


def test_the_window_resizes_remembers_its_size_and_really_changes_colour(desktop):
    board = desktop.open("play").resize(320, 320).keys("F1").shows(dialog="How to play")
    board.keys("Escape").resize(900, 400).shows(board=lambda box: box[0] > 300, dialog=None)
    board.keys("F11").shows(size=[1800, 1400])
    for theme, page in [("Dark", (0x1C, 0x1A, 0x17)), ("Light", (0xFA, 0xF8, 0xEF))]:
        board.keys("t").shows(theme=theme)
        assert ImageGrab.grab(xdisplay=desktop.environment["DISPLAY"]).getpixel((9, 700)) == page
    board.keys("F11").shows(size=[900, 400]).close()
    desktop.open("play").shows(size=[900, 400])


def test_the_ai_plays_to_2048_and_on_to_the_end(desktop):
    board = desktop.open("watch", "--simulations", 200, "--seed", 3, "--speed", "max")
    board.shows(hint=lambda text: "2048 at move" in (text or ""), headline="Game over!")
    final = board["rows"]
    board.click("Watch again").shows(headline=None).shows(headline="Game over!", rows=final)


def test_the_window_answers_during_the_longest_think(desktop):
    board = desktop.open("watch", "--simulations", 100_000_000, "--seed", 1)
    board.keys("t").shows(theme="Dark").keys("t").shows(theme="Light", moves=0)
    board.keys("Left").shows(rows=rows_after([LEFT]), cards=[]).keys("p").shows(cards=bool).close()


def test_pause_step_and_speed(desktop):
    board = desktop.open("watch", "--simulations", 200).shows(moves=bool)
    moves = board.click("Pause").shows(advised=bool)["moves"]
    board.click("Step").shows(moves=moves + 1).keys("period").shows(moves=moves + 2)
    board.keys(*["plus"] * 5, "p").shows(headline="Game over!")


def test_a_garbage_store_gives_a_notice_and_a_game(desktop, tmp_path):
    (spoiled := tmp_path / "spoiled").mkdir()
    (spoiled / "games.sqlite").write_text("garbage" * 100)
    desktop.environment["MC2048_HOME"] = str(spoiled)
    board = desktop.open("play", "--seed", 1).shows(dialog="Your saved games")
    board.keys("Escape", "Left").shows(rows=rows_after([LEFT]))


def test_closing_with_unsaved_moves_asks_and_writes_the_game_elsewhere(desktop, home, tmp_path):
    board = desktop.open("play", "--seed", 1).keys("Left").shows(moves=1)
    with locked(home):
        board.keys("Down").shows(unsaved=True).keys("alt+F4").click("Write a file…")
        desktop.wait_for_title("Save as")
        board.keys("ctrl+slash").type(str(path := tmp_path / "kept.json")).keys("Return")
        wait_for(lambda: not board.is_open)
    assert read_game(path.read_bytes()).moves == 2


def test_moves_made_under_a_lock_are_stored_by_themselves_and_on_closing(desktop, home):
    board = desktop.open("play", "--seed", 1).keys("Left").shows(moves=1)
    with locked(home):
        board.keys("Down", "Right").shows(moves=3, unsaved=True)
    board.shows(unsaved=False)
    assert stored_games()[0].moves == 3
    with locked(home):
        board.keys("Up").shows(moves=4, unsaved=True).keys("alt+F4").shows(dialog=bool)
        board.click("Stay")
    board.close()
    assert stored_games()[0].moves == 4


def test_a_script_watches_twice_and_sees_monte_carlo_think(desktop):
    script = "import ai, ui\nfor seed in (1, 2): ui.watch(ai.MonteCarlo(200), seed, speed=1)"
    desktop.command = [
        sys.executable,
        "-P",
        "-c",
        f"import sys; sys.path[:0] = [{str(ROOT)!r}]\n{script}",
    ]
    board = desktop.open().shows(buttons=lambda buttons: "See it think" in buttons)
    width = board["size"][0]
    board.keys("x").shows(size=lambda size: size[0] > width, advised=bool)
    assert board["cards"][0].startswith("200 simulations,")
    board.keys("x").shows(size=lambda size: size[0] == width)
    board.keys("x").shows(size=lambda size: size[0] > width).keys("alt+F4")
    board.shows(size=lambda size: size[0] == width, moves=bool)
    desktop.wait_for_title("2048")
    board.id = desktop.active()
    board.close()
    assert desktop.started[-1].wait() == 0


def test_a_held_key_repeats_undo_and_a_replay_but_never_a_move(desktop, store):
    store.save(played(Game.new(seed=1), 6))
    board = desktop.open("play").xdotool("keydown", "u").shows(moves=0).xdotool("keyup", "u")
    board.xdotool("keydown", "ctrl+y").shows(moves=6).xdotool("keyup", "ctrl+y")
    board.keys("g").xdotool("keydown", "Right").shows(cards=lambda cards: "Move 6 of 6" in cards)
    board.xdotool("keyup", "Right").close()
    board = desktop.open("play", "--board", "2 2 4 8/0 0 0 0/0 0 0 0/0 0 0 0")
    board.xdotool("keydown", "Left", "sleep", 1, "keyup", "Left").keys("t")
    assert board.shows(theme="Dark")["moves"] == 1


def test_the_end_gets_its_accuracy_without_loading_numba_and_keys_reach_its_buttons(desktop, store):
    store.save(played(real_game(), 9999))
    board = desktop.open("play").shows(figures=lambda figures: figures["Accuracy"].isdigit())
    assert not any("llvmlite" in part.path for part in board.process.memory_maps())
    board.keys("Tab", "Tab").shows(focus=["New game"]).keys("Return").shows(moves=0, headline=None)


def test_the_keypad_plays_with_num_lock_on_and_off(desktop):
    board = desktop.open("play", "--seed", 1)
    eight, four, two, six = 80, 83, 88, 85  # X11's codes for the places
    board.keys(eight, four, "Num_Lock", two, six, "Num_Lock")
    board.shows(rows=rows_after([UP, LEFT, DOWN, RIGHT]))


def test_home_opens_the_launcher_or_brings_up_the_open_one(desktop, store):
    store.save(played(real_game(), 30))
    board = desktop.open("play").click("Home")
    launcher = desktop.next_window()
    wait_for(lambda: not board.is_open)
    launcher.click("Continue")
    board = desktop.next_window().shows(moves=30)
    board.click("Menu").click("Settings")
    launcher.shows(texts=lambda texts: "Text size" in texts)
    wait_for(lambda: desktop.active() == launcher.id)
    board.focus().click("Menu").click("History")
    desktop.wait_for_title("2048: history")
    board.focus().click("Home")
    launcher.shows(buttons=lambda buttons: "Continue" in buttons)
    wait_for(lambda: not board.is_open)
    assert len(list(desktop.folder.glob("launcher-*.json"))) == 1


def test_the_clock_stops_while_another_window_has_the_focus(desktop, store):
    store.set_setting("show_clock", "1")
    store.save(played(real_game(), 30))
    board = desktop.open("play").shows(counters="0:01")
    other = desktop.open("play", "--seed", 1).keys("Left", "Down")
    stopped_at = board["counters"]
    other.shows(counters="0:02")
    assert board["counters"] == stopped_at
    board.close()
    assert store.summary(1).seconds >= 1


@pytest.mark.parametrize("layout", ["fr", "de", "es", "se", "cz"])
def test_the_keys_that_other_layouts_lack_have_twins_that_all_have(desktop, layout):
    desktop.tool("setxkbmap", layout)
    try:
        board = desktop.open("watch", "--ai", "random", "--speed", 1).keys("p")
        board.shows(buttons=lambda buttons: "Go on" in buttons)
        speed = board["lines"]
        board.keys("Prior").shows(lines=lambda lines: lines != speed).keys("Next").shows(
            lines=speed
        )
        moves = board["moves"]
        board.keys("period").shows(moves=moves + 1)
        board.keys("e", "F3").shows(rows=lambda rows: len(rows) == 5)
        board.keys("F2", "F2").shows(rows=lambda rows: len(rows) == 3)
        board.keys("question").shows(dialog="How to play").keys("Escape", "F4").shows(tag="Puzzle")
    finally:
        desktop.tool("setxkbmap", "us")


def test_on_a_dense_screen_the_board_grows_as_the_launcher_does(desktop, tmp_path):
    with virtual_screen("2400x1800", dots_an_inch=192) as display:
        dense = Desktop(display, tmp_path)
        try:
            dense.open("play").shows(size=[1080, 1472])
            (resources := tmp_path / "resources").write_text("Xft.dpi: 144")  # as xrdb would
            dense.environment["XENVIRONMENT"] = str(resources)
            dense.open("play").shows(size=[810, 1104])
        finally:
            dense.clean_up()
