"""Runs the command that MC2048_INSTALLED names, or else the checkout."""

import os

from tests.support import MIDDLE


def test_the_command_opens_both_windows_and_runs_each_ai(desktop):
    if installed := os.environ.get("MC2048_INSTALLED"):
        desktop.command = [installed]
    batch = ["simulate", "--ai", "expert,montecarlo", "--games", 1, "--max-moves", 20]
    table = desktop.tool(*desktop.command, *batch, cwd=desktop.folder, capture_output=True)
    assert "Expert   Monte Carlo 10,000" in table
    desktop.open().click("Watch one game")
    desktop.next_window().shows(moves=bool).close()
    board = desktop.open("play", "--board", MIDDLE).resize(800, 500).keys("n")
    board.shows(hint=lambda text: "Chance of 4096" in (text or "")).keys("ctrl+c")
    board.shows(advised=bool, status=lambda text: "clipboard" in text)
    assert desktop.tool("xclip", "-o", "-selection", "clipboard") == MIDDLE
