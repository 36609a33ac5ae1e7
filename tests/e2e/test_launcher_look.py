"""The launcher's windows in every language and size. One process shows them all."""

import os
import re
from functools import cache

import pytest
from fontTools.ttLib import TTFont

from ai.lab.games import Result
from ai.registry import Description
from game.storage.store import Store
from tests.common import played
from tests.e2e.desktop import virtual_screen
from tests.e2e.probe.sitecustomize import describe_launcher
from tests.support import real_game, run_python, wait_for
from ui.core.desktop.home import Place
from ui.core.players.batches import GameOptions
from ui.core.settings import BOARD_SIZE, LANGUAGE, TEXT_SIZE
from ui.core.themes import CHINESE_FONT, FONT
from ui.core.wording.languages import LANGUAGES
from ui.launcher.content.history import LONGEST_NAME


def opened():
    """Return the launcher, and History and a lab with results. They draw no charts."""
    from ui.launcher import app, history, lab, pages

    pages.Chart.tick = history.Reviewer.start = lambda *_: ()
    lab.import_module = str  # SciPy is slow to load, and not needed
    launcher = app.Launcher(Store())
    launcher.fit_screen()
    launcher.root.deiconify()
    page = lab.Lab(
        launcher.context, Description("montecarlo", {"simulations": 200}), GameOptions(4)
    )
    page.lab.runs[0].games.append(Result(1, 123_456, 8192, 5000, True, 0.1))
    past = history.History(launcher.context)
    past.tick()
    return launcher, past, page


def settled(launcher, *pages):
    """Return what is shown once paragraphs have wrapped, and the windows have their sizes."""
    windows = {launcher.root: launcher.page} | {page: page.scrolling for page in pages}

    def is_at_rest():
        before = [frame.least for frame in windows.values()]
        launcher.root.update()
        launcher.fit_screen()
        for page in pages:
            page.fit_contents()
        launcher.root.update()
        widths = [(page.winfo_width(), page.minsize()[0]) for page in pages]
        widths += [(launcher.root.winfo_width(), launcher.root.winfo_reqwidth())]
        is_same = before == [frame.least for frame in windows.values()]
        return is_same and all(width >= least for width, least in widths)

    wait_for(is_at_rest)
    return describe_launcher(launcher)


@cache
def glyphs():
    return {chr(code) for file in (FONT, CHINESE_FONT) for code in TTFont(file).getBestCmap()}


def faults_of_every_page():
    launcher, past, page = opened()
    past.list.tree.selection_set(1)
    for size in (100, 200):
        for language in LANGUAGES:
            launcher.context.settings[TEXT_SIZE] = size
            launcher.context.settings[LANGUAGE] = language
            launcher.follow_look()
            for place, tab in ((Place.SETTINGS, 0), (Place.OPTIONS, 1), (Place.HOME, 1)):
                launcher.show(place)
                past.tabs.select(tab)
                seen = settled(launcher, past, page)
                missing = set("".join(seen["words"])) - glyphs() - {"\n"}
                if seen["clipped"] or seen["sideways"] or missing:
                    print(language, size, place, seen["clipped"], seen["sideways"], missing)
    print(launcher.root.tk.call("font", "actual", "TkDefaultFont", "-family"))
    print(past.list.chosen.id, ascii(page.games.get()), "123,456" in str(seen["tables"]))


def after_changes_elsewhere():
    """Leave Home, change what it shows and the language, and come back."""
    launcher, _, _ = opened()
    context = launcher.context
    context.form.pick("ai", context.form.offered["ai"].index("expert"))
    context.settings[LANGUAGE] = "ru"
    launcher.follow_look()
    print(context.form.player(GameOptions(4)).ai)
    settled(launcher)
    (last := launcher.home.others.buttons[-1]).focus_set()
    launcher.show(Place.SETTINGS)
    context.choose(BOARD_SIZE, 5)  # which has no best score to show
    launcher.show(Place.HOME)
    settled(launcher)
    print(launcher.root.focus_lastfor() is last)


def sizes():
    launcher, past, page = opened()
    settled(launcher, past, page)
    line = launcher.root.tk.call("font", "metrics", "TkDefaultFont", "-linespace")
    print(line, launcher.root.winfo_width(), past.winfo_width(), past.details.winfo_reqheight())


def is_in_sight(page, widget):
    top = widget.winfo_rooty() - page.winfo_rooty()
    return 0 <= top <= page.winfo_height() - widget.winfo_height()


def use_large_text():
    from ui.launcher import pages

    launcher, past, page = opened()
    launcher.context.settings[TEXT_SIZE] = 200
    launcher.context.settings[LANGUAGE] = "de"
    launcher.follow_look()
    settled(launcher, past, page)
    assert is_in_sight(page, page.starting)
    assert is_in_sight(past, past.details.resume)
    page.scrolling.view.yview_moveto(0)
    page.table.tree.event_generate("<MouseWheel>", delta=-120)
    assert page.scrolling.view.yview()[0] > 0
    pages.ask_to_save = lambda _, __, suggestion: os.path.join(os.environ["FOLDER"], suggestion)
    for window, save in ((page, page.save_csv), (past, past.details.export_game)):
        save()
        settled(launcher, past, page)
        assert is_in_sight(window, window.notice)
        print(re.search(r"2048-\S+\w", window.notice["text"])[0])
    page.remove()
    page.start()  # with no player, so that nothing is played
    settled(launcher, past, page)
    print(repr(page.notice["text"]), page.chart.winfo_height())


def printed_by(function):
    return run_python(f"from tests.e2e.test_launcher_look import *; {function.__name__}()")


@pytest.fixture
def _games(display, store):
    for seed in (1, 2):
        store.save(played(real_game(seed=seed), 30))
    store.keep_name(store.summary(2), "W" * LONGEST_NAME)


@pytest.mark.usefixtures("_games")
def test_every_page_fits_a_laptop_in_every_language_and_a_new_one_loses_nothing(monkeypatch):
    with virtual_screen("1366x768") as laptop:
        monkeypatch.setenv("DISPLAY", laptop)
        assert printed_by(faults_of_every_page).splitlines() == ["mc2048 Chinese", "1 '50' True"]


@pytest.mark.usefixtures("_games")
def test_large_text_keeps_main_buttons_and_saved_names_in_sight(monkeypatch, tmp_path):
    with virtual_screen("1366x768") as laptop:
        monkeypatch.setenv("DISPLAY", laptop)
        monkeypatch.setenv("FOLDER", str(tmp_path))
        told = printed_by(use_large_text)
    assert told.split() == ["2048-games.csv", "2048-game-2.json", "''", "1"]


@pytest.mark.usefixtures("_games")
def test_twice_the_density_doubles_everything(monkeypatch, tmp_path):
    measured = []
    with virtual_screen("2800x1700") as screen:
        monkeypatch.setenv("DISPLAY", screen)
        monkeypatch.setenv("XENVIRONMENT", str(resources := tmp_path / "resources"))
        for dots in (96, 192):
            resources.write_text(f"Xft.dpi: {dots}\n")
            measured.append([int(each) for each in printed_by(sizes).split()])
    assert measured[1] == pytest.approx([2 * each for each in measured[0]], rel=0.05)


@pytest.mark.usefixtures("_games")
def test_the_chosen_ai_and_the_focus_outlast_a_new_language_and_a_new_size(display, monkeypatch):
    monkeypatch.setenv("DISPLAY", display)
    assert printed_by(after_changes_elsewhere).split() == ["expert", "True"]
