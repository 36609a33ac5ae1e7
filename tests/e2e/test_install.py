"""Runs the command that MC2048_INSTALLED names, or else the checkout."""

import os
from random import Random

import pytest

from tests.common import played
from tests.support import MIDDLE, board_of, real_game
from tests.ui.screenshot.drawing import drawn


@pytest.fixture
def desktop(desktop):
    if installed := os.environ.get("MC2048_INSTALLED"):
        desktop.command = [installed]
    return desktop


def test_a_game_is_reviewed_and_played_in_german_with_sound_and_a_screenshot_opens(desktop, store):
    recording = desktop.folder / "sound.raw"
    desktop.environment |= {
        "LANGUAGE": "de",
        "SDL_AUDIODRIVER": "disk",
        "SDL_DISKAUDIOFILE": str(recording),
    }
    store.set_setting("sound", "1")
    store.save(played(real_game()))
    board = desktop.open("play").shows(figures=lambda figures: figures["Genauigkeit:"].isdigit())
    board.keys("v").shows(moments=bool).keys("i").shows(tag="Lektion")
    board.keys("Escape", "r", "Left", "Down", "Right").shows(moves=bool, tag="").close()
    assert any(recording.read_bytes())
    drawn(board_of(MIDDLE), Random(1))[0].save(picture := desktop.folder / "phone.png")
    board = desktop.open("play", "--board", picture).shows(tag="Editor")
    assert board["rows"] == list(map(list, board_of(MIDDLE).rows))


def test_the_command_opens_both_windows_and_runs_each_ai(desktop):
    batch = ["simulate", "--ai", "expert,montecarlo", "--games", 1, "--max-moves", 20]
    table = desktop.tool(*desktop.command, *batch, cwd=desktop.folder, capture_output=True)
    assert "Expert   Monte Carlo 10,000" in table
    desktop.open().click("Watch the AI")
    desktop.next_window().shows(moves=bool).close()
    board = desktop.open("play", "--board", MIDDLE).resize(800, 500).keys("n")
    board.shows(hint=lambda text: "Chance of 4096" in (text or "")).keys("ctrl+c")
    board.shows(advised=bool, status=lambda text: "clipboard" in text)
    assert desktop.tool("xclip", "-o", "-selection", "clipboard") == MIDDLE
