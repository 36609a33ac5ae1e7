from random import Random

import pytest
from PIL import Image, ImageDraw, ImageFont

from game.formats.record import write_record
from tests.common import played
from tests.e2e.desktop import QUIET
from tests.support import (
    AI,
    LAST_MOVE,
    MIDDLE,
    WITH_HELP,
    board_of,
    real_game,
    stored_games,
    wait_for,
)
from tests.ui.screenshot.drawing import drawn


def says(words):
    return lambda text: words in (text or "")


def test_a_hint_marks_the_game_and_the_ai_plays_on_in_another(desktop, store):
    store.save(real_game(MIDDLE, score=100))
    board = desktop.open("play").keys("n").shows(dialog=bool)
    board.keys("Left").shows(dialog=None, moves=1, tag="")
    board.keys("n").click("Show the hint").shows(
        tag="With help", advised=bool, hint=says("Chance of 4096")
    )
    board.keys("p").shows(moves=lambda moves: moves > 8).keys("b").shows(moves=1, tag="With help")
    assert [game.kind for game in stored_games()] == [WITH_HELP, AI]


def test_undo_after_the_end_and_redo_after_reopening(desktop, store):
    store.save(real_game(LAST_MOVE, score=5000))
    board = desktop.open("play").keys("Left").shows(headline="Game over!")
    end = board["rows"]
    board.keys("u", "y").shows(moves=0, tag="With help", best=5000, headline=None)
    board.keys("Left").shows(rows=end).click("Undo").shows(moves=0).close()
    desktop.open("play").keys("ctrl+y").shows(rows=end).keys("ctrl+z").shows(moves=0)


def test_the_editor_then_following_along(desktop):
    board = desktop.open("play", "--edit", "--size", 3).click("Clear").type("128 128 ")
    board.click_cell(2, 2).click_cell(2, 2, 4).click_cell(2, 2, 4).click_cell(2, 2, 3)
    board.shows(rows=[[128, 128, 0], [0, 0, 0], [0, 0, 4]]).click("Follow").shows(advised=bool)
    board.keys("Left").shows(cards=lambda cards: "Where is the new tile?" in cards)
    board.click_cell(1, 1, 3).shows(rows=[[256, 0, 0], [0, 4, 0], [4, 0, 0]], moves=1)
    board.shows(advised=bool).click("Make the move").keys("2").shows(moves=2)


def test_copy_and_paste_with_another_program(desktop):
    board = desktop.open("play", "--board", MIDDLE).keys("ctrl+c")
    board.shows(status=lambda text: "clipboard" in text)
    assert desktop.tool("xclip", "-o", "-selection", "clipboard") == MIDDLE
    cells = "2\t\t\t\n\t4\t\t\n\t\t8\t\n\t\t\t2\n"  # as a spreadsheet copies them
    desktop.tool("xclip", "-selection", "clipboard", input=cells, **QUIET)
    board.keys("t").shows(theme="Dark").keys("ctrl+v")
    board.shows(rows=[[2, 0, 0, 0], [0, 4, 0, 0], [0, 0, 8, 0], [0, 0, 0, 2]])


def test_a_screenshot_is_pasted_or_opened_with_the_dialog(desktop, tmp_path):
    for name, position in [("pasted.png", MIDDLE), ("my shot.webp", "2 0 0/0 4 0/0 0 8")]:
        drawn(board_of(position), Random(1))[0].save(tmp_path / name)
    board, picture = desktop.open("play"), ["-t", "image/png", tmp_path / "pasted.png"]
    desktop.tool("xclip", "-selection", "clipboard", *picture, **QUIET)
    board.keys("ctrl+v").shows(tag="Editor", rows=list(map(list, board_of(MIDDLE).rows)))
    board.click("Open…")
    desktop.wait_for_title("Open a screenshot, position or game")
    board.type(str(tmp_path / "my shot.webp")).keys("Return")
    board.shows(tag="Editor", rows=[[2, 0, 0], [0, 4, 0], [0, 0, 8]])


def test_a_record_is_scrubbed_and_played_on_from(desktop, tmp_path):
    (record := tmp_path / "record.json").write_text(write_record(played(real_game(), 40)))
    board = desktop.open("replay", record).shows(cards=["Move 0 of 40", "Replay"])
    x, y, width, _ = board["timeline"]
    board.drag((x + 5, y + 20), (x + width / 2, y + 20)).keys("Right").click("Next")
    board.shows(cards=["Move 22 of 40", "Replay"]).click("Open the analysis board")
    board.shows(tag="Analysis").click("Keep as a game, and play on")
    board.shows(tag="Practice", moves=22, rows=list(map(list, played(real_game(), 22).board.rows)))


def test_game_over_offers_the_review_in_one_click(desktop, store):
    store.save(played(real_game()))
    board = desktop.open("play")
    square = pytest.approx(board["board"], abs=1)  # to the pixel
    place = desktop.active("getwindowgeometry")  # from which the review pushes it to the left
    board.click("Review this game").shows(moments=bool, size=[1200, 736], board=square)
    assert board["cards"][1:3] == ["The story", "Worst moments"]
    x, y, _, _ = board["moments"][-1]
    board.point_at(x + 60, y + 10).xdotool("click", 1).shows(status=says("Can you do better?"))
    better = board.click("Try again").click("Answer").shows(advised=bool)["advised"].title()
    board.keys(better).shows(status=says("Yes!")).click("Show me")
    board.shows(status=says("of 24 tries"), size=[1200, 736]).click("Close")
    board.click("Back").click("Leave").shows(size=[540, 736], board=square)
    wait_for(lambda: desktop.active("getwindowgeometry") == place)
    board.close()
    desktop.open("play").shows(size=[540, 736])


def test_learn_opens_from_the_launcher_and_remembers(desktop):
    desktop.open().click("Lessons")
    board = desktop.next_window().keys("Up").shows(status=says("Not that one"))
    board.keys("Left", "Down").shows(status=says("Yes!")).click("Go on")
    board.shows(status=says("Board 2 of 3")).keys("Down", "Left", "Return")
    board.shows(status=says("Board 3 of 3")).keys("Right", "Down", "Left")
    board.shows(status=says("Done!")).click("Puzzles")
    board.shows(status=says("clearly the best")).click("Answer").shows(advised=bool)
    board.click("Drills").shows(tag="Drill", status=says("moves left")).close()
    desktop.open("learn").shows(cards=["Take a corner", "Lessons"])
    assert stored_games() == []


def test_a_board_that_is_not_found_is_read_from_a_box_that_the_player_drags(desktop, tmp_path):
    picture, font = Image.new("RGB", (1000, 500), "white"), ImageFont.load_default(44)
    for row, column, tile in [(0, 0, 2), (1, 2, 16), (3, 3, 128)]:  # with no cells to be seen
        place = 350 + 100 * column, 100 + 100 * row
        ImageDraw.Draw(picture).text(place, str(tile), "black", font, "mm")
    picture.save(file := tmp_path / "bare.bmp")
    board = desktop.open("play")
    desktop.tool("xclip", "-selection", "clipboard", input=str(file), **QUIET)
    x, y, side, _ = board.keys("ctrl+v").shows(tag="Picture")["board"]
    board.drag((x + 0.3 * side, y + 0.3 * side), (x + 0.7 * side, y + 0.7 * side))
    board.shows(tag="Editor", rows=[[2, 0, 0, 0], [0, 0, 16, 0], [0] * 4, [0, 0, 0, 128]])
