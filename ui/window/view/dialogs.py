"""The help, the menu and the one question that the window asks."""

import sys
from collections.abc import Iterable

from ui.window.input import actions
from ui.window.input.commands import Action
from ui.window.view.buttons import Button
from ui.window.view.scene import Dialog

CLOSE = (Button("Close", actions.CLOSE, primary=True),)

PRACTICE_QUESTION = Dialog(
    "Go on in a practice copy?",
    (
        "A real game has no hints, AI moves or undo.",
        "This game and your best score stay as they are, and you can come back.",
    ),
    (Button("Yes (Y)", actions.YES, primary=True), Button("No", actions.CLOSE)),
)


def help_for(goal: int) -> Dialog:
    lines = (
        f"Slide with the arrows, WASD, HJKL or a drag. Equal tiles merge. Make {goal} to win, "
        "then play on for as long as you can.",
        "The corner method: keep your largest tile in one corner, with its row full and in "
        "falling order. Mostly use the two directions towards that corner, the third when "
        "stuck, and the fourth never.",
        "R starts a new game, T switches light and dark, N gives a hint, P lets the AI play, "
        "and U undoes. M lists every key. Each move is saved.",
    )
    return Dialog("How to play", lines, CLOSE)


def menu_of(available: Iterable[Action]) -> Dialog:
    control = "Cmd" if sys.platform == "darwin" else "Ctrl"
    items = [
        Button(action.label, action, key=action.key.replace("Ctrl", control))
        for action in available
        if action.label
    ]
    return Dialog("Menu", items=tuple(items))
