"""Takes the manual's pictures from the real windows: `python -m tests.e2e.screenshots`."""

import re
import time
from contextlib import closing
from random import Random

from PIL import Image, ImageGrab

from ai import Expert, MonteCarlo
from ai.ladder import LADDER
from game import Game
from game.race import Race
from game.storage.store import Store
from tests.common import ROOT, played, scratch_home
from tests.e2e.desktop import Desktop, virtual_screen
from tests.players import Corner, Habit
from tests.support import board_of, real_game
from tests.ui.screenshot.drawing import drawn
from ui.core.open_game.race import opponent_game_of

IMAGES = ROOT / "docs" / "images"
CORNERED = "0 0 0 2/0 0 4 0/4 16 0 0/256 128 64 32"
CROWDED = "4 2 4 4/16 8 2 0/32 128 64 16/512 256 128 32"


def grab(window):
    """The front one of its windows, once that has come to rest."""
    desktop = window.xdotool("mousemove", 0, 0).desktop
    time.sleep(2)
    facts = desktop.tool("xwininfo", "-id", desktop.active())
    x, y, width, height = map(int, re.findall(r"(?:Absolute.*|Width|Height): +(\d+)", facts))
    return ImageGrab.grab((x, y, x + width, y + height), xdisplay=desktop.environment["DISPLAY"])


def save(name, *pictures, gap=16):
    width = sum(picture.width + gap for picture in pictures) - gap
    sheet, left = Image.new("RGBA", (width, max(picture.height for picture in pictures))), 0
    for picture in pictures:
        sheet.paste(picture, (left, (sheet.height - picture.height) // 2))
        left += picture.width + gap
    sheet.save(IMAGES / f"{name}.png", optimize=True)


def front_page(desktop, store):
    store.set_setting("theme", "light")
    game = grab(board := desktop.open("play").resize(540, 736))
    menu = grab(board.click("Menu"))
    board.close()
    save("home", grab(launcher := desktop.open()), menu)
    launcher.close()
    board = desktop.open("play", "--board", CROWDED).resize(540, 736)
    save("hint", hint := grab(board.keys("n").shows(hint=bool, moving=False)))
    board.close()
    save("front", game, hint, thinking(desktop))


def thinking(desktop):
    position = "0 0 2 0/4 0 0 2/8 16 4 0/256 128 32 8"
    board = desktop.open("watch", "--simulations", 1000, "--seed", 1, "--board", position)
    board.keys("p").shows(advised=bool).keys("x").shows(advised=None).shows(advised=bool)
    picture = grab(board)
    board.close()
    return picture


def dark(desktop, store):
    store.set_setting("theme", "dark")
    launcher = grab(window := desktop.open())
    window.close()
    options = ["--simulations", 200, "--seed", 3, "--speed", 200]
    board = desktop.open("watch", *options).shows(headline="2048!").keys("p", *["minus"] * 4)
    save("dark", launcher, grab(board.resize(840, 600).shows(headline=None)))
    board.close()
    save("thinking", thinking(desktop))
    store.set_setting("theme", "light")


def ending(desktop, store):
    store.save(played(real_game(seed=2), player=MonteCarlo(200, 2)))
    board = desktop.open("play", "--game", store.history()[0].id).resize(540, 736)
    save("ending", grab(board.shows(figures=lambda figures: figures.get("Accuracy", "").isdigit())))
    board.close()


def race(desktop, store):
    for seed, opponent, moves in ((5, LADDER[0], 10**9), (6, LADDER[1], 150)):
        game = real_game(seed=seed)
        theirs = played(Game.new(seed=seed), player=opponent.build())
        game.race = Race(opponent.key, opponent_game_of(theirs))
        store.save(played(game, moves, MonteCarlo(20, seed)))
    ladder = grab(board := desktop.open("play", "--race").resize(540, 736))
    save("race", ladder, grab(board.click("Go on with it").shows(size=[870, 736])))
    board.close()


def coach(desktop, store):
    picture = desktop.folder / "phone.png"
    drawn(board_of(CORNERED), Random(1))[0].save(picture)
    editor = grab(board := desktop.open("play", "--board", picture).shows(tag="Editor"))
    board.keys("f").shows(advised=bool).keys("Return")
    save("own-board", editor, grab(board))
    board.close()
    store.save(played(real_game(seed=3), player=Corner(0.25, 3)), by_hand=False)
    board = desktop.open("replay", store.history()[0].id, "--review").shows(moments=bool)
    review = grab(board)
    save("review", review, grab(board.click("Learn from your mistakes").click("Answer")))
    board.click("Next moment").click("Answer")  # the first has no pair of games to show
    board.click("Show me").shows(buttons=lambda buttons: "Again" in buttons)
    save("show-me", grab(board))
    analysis(board.click("Close"))
    board.close()
    board = desktop.open("learn", "drills").shows(status=lambda text: "moves left" in text)
    x, y, _, _ = board["moments"][3]
    start = grab(board.point_at(x + 60, y + 10).press_button())
    board.keys(
        *["Left", "Down", "Right", "Down"] * 40, *["Left", "Up", "Right", "Down"] * 20
    ).shows(tag="Review").keys("End")
    save("drill", start, grab(board))
    board.close()
    save("lesson", grab(board := desktop.open("learn", "stay").keys("Right")))
    board.close()


def analysis(board):
    board.click("Open the analysis board").shows(tag="Analysis", advised=bool)
    for move in [*["best"] * 6, *["BackSpace"] * 6, "Up", "c", "best", "best"]:
        board.keys(board["advised"].title() if move == "best" else move)
        time.sleep(0.5)
    save("analysis", grab(board))


def launcher_pages(desktop, store):
    for game in store.history():
        if not game.moves:
            store.delete(game.id)
    launcher = desktop.open().click("History").shows(tables=bool)
    launcher.shows(tables=lambda tables: tables[0][0][-1] and tables[0][-1][-1])
    save("history", grab(launcher))
    save("progress", grab(launcher.keys("alt+y").shows(charts=1)))
    save("settings", grab(launcher.keys("Escape").focus().click("Settings")))
    launcher.click("Home").click("Options…").click("200").click("Run many games")
    launcher.shows(buttons=lambda all: "Start" in all)
    launcher.click("1,000").click("Add this player").click("Start")
    launcher.shows(texts=lambda texts: any("Played 100 games" in text for text in texts))
    save("lab", grab(launcher))
    launcher.keys("Escape").close()


if __name__ == "__main__":
    with scratch_home() as home, virtual_screen() as display, closing(Store()) as store:
        for seed in range(24):
            player = MonteCarlo(seed, seed) if seed > 7 else Habit()
            store.save(played(real_game(seed=seed), player=player))
        store.save(played(real_game(seed=99), 930, Expert(depth=2)))
        desktop = Desktop(display, home)
        try:
            front_page(desktop, store)
            dark(desktop, store)
            coach(desktop, store)
            launcher_pages(desktop, store)
            ending(desktop, store)
            race(desktop, store)
        finally:
            print(desktop.clean_up())
