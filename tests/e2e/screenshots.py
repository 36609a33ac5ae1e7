"""Takes the manual's pictures from the real windows: `python -m tests.e2e.screenshots`."""

import re
import time
from contextlib import closing

from PIL import Image, ImageGrab

from ai import Expert, MonteCarlo
from benchmarks.common import ROOT, played, scratch_home
from benchmarks.grades import Habit
from game.storage.store import Store
from tests.e2e.desktop import Desktop, virtual_screen
from tests.support import MIDDLE, real_game
from ui.themes import THEMES

IMAGES = ROOT / "docs" / "images"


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
    for theme in ("dark", "light"):
        store.set_setting("theme", theme)
        launcher = desktop.open().click("200")
        pictures = [grab(launcher)]
        launcher.close()
        board = desktop.open("play").resize(460, 590)
        pictures.append(grab(board))
        board.close()
        options = ["--simulations", 200, "--seed", 3, "--speed", 200]
        board = desktop.open("watch", *options).shows(banner=bool).keys("p", *["minus"] * 4)
        save(theme, *pictures, grab(board.resize(840, 590).shows(banner="")))
        board.close()


def coach(desktop):
    board = desktop.open("play", "--board", MIDDLE).resize(860, 600).keys("n").shows(advised=bool)
    save("hint", grab(board.shows(moving=False)))
    editor = grab(board.keys("e").shows(tag="Editor"))
    board.keys("f").shows(advised=bool).keys("Return")
    save("own-board", editor, grab(board))
    board.close()
    board = desktop.open("replay", 1).keys(*["Up"] * 12)
    replay = grab(board)
    board.keys("v").shows(moments=bool)
    save("review", replay, grab(board))
    board.close()


def launcher_pages(desktop, store):
    for game in store.history():
        if not game.moves:
            store.delete(game.id)
    launcher = desktop.open().click("History").shows(charts=1)
    save("history", grab(launcher))
    launcher.keys("Escape").focus().click("Run many")
    launcher.shows(texts=lambda texts: "Played 50 games." in texts)
    save("lab", grab(launcher))
    launcher.keys("Escape").close()


def themes(desktop, store):
    position = "2 4 8 16/256 128 64 32/512 1024 2048 4096/65536 32768 16384 8192"
    board, pictures = desktop.open("play", "--board", position).resize(320, 410).keys("Escape"), []
    for name, theme in THEMES.items():
        store.set_setting("theme", name)
        pictures.append(grab(board.shows(theme=theme.label)))
    save("themes", *pictures[2:], gap=8)


if __name__ == "__main__":
    with scratch_home() as home, virtual_screen() as display, closing(Store()) as store:
        for seed in range(24):
            player = MonteCarlo(seed, seed) if seed > 7 else Habit()
            store.save(played(real_game(seed=seed), player=player))
        store.save(played(real_game(seed=99), 930, Expert(depth=2)))
        desktop = Desktop(display, home)
        try:
            front_page(desktop, store)
            coach(desktop)
            launcher_pages(desktop, store)
            themes(desktop, store)
        finally:
            print(desktop.clean_up())
