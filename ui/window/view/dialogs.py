"""The help, the menu and the one question that the window asks."""

import sys
from collections.abc import Iterable

from ui.core.coaching import WHOSE_CHANCE
from ui.window import actions
from ui.window.actions import Action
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

REVIEW_HELP = Dialog(
    "The review",
    (
        "Accuracy is the share of a random player's loss that you avoided: 0 is random play, and "
        "100 is the judge's own.",
        f"The graph follows the game. {WHOSE_CHANCE} Ticks are faults, and numbers "
        "the worst moments.",
        "The bright arrow is the better move, the other is yours, and outlines mark what the "
        "reason means.",
        "The arrow keys step and leap. Space goes to the next fault, V to the next worst moment. "
        "Y tries a fault again, Enter plays on, and Esc leaves.",
    ),
    CLOSE,
)
LEARN_HELP = Dialog(
    "Lessons and puzzles",
    (
        "Slide with the arrows, WASD, HJKL or a drag. A wrong move is not made: you get its "
        "reason, and another try.",
        "N shows the answer, Enter goes on, and Esc leaves. I opens the lessons, and 1 to 9 choose "
        "one. Z opens the puzzles.",
        "Nothing here touches your games or your best score.",
    ),
    CLOSE,
)


def help_for(goal: int) -> Dialog:
    lines = (
        f"Slide with the arrows, WASD, HJKL or a drag. Equal tiles merge. Make {goal} to win, "
        "then play on for as long as you can.",
        "The corner method: keep your largest tile in one corner, with its row full and in "
        "falling order. Mostly use the two directions towards that corner, the third when "
        "stuck, and the fourth never.",
        "R starts a new game, T switches light and dark, N gives a hint, P lets the AI play, "
        "U undoes, and I opens the lessons. M lists every key, and Tab goes through the buttons. "
        "Each move is saved.",
    )
    return Dialog("How to play", lines, CLOSE)


def menu_of(available: Iterable[Action]) -> Dialog:
    items = [Button(each.label, each, key=key_label(each.key)) for each in available if each.label]
    return Dialog("Menu", items=tuple(items))


def key_label(key: str) -> str:
    """Name a key for the menu. macOS keeps F1 and F11 for itself."""
    if sys.platform != "darwin":
        return key
    return {"F1": "?", "F11": "Cmd+F"}.get(key, key.replace("Ctrl", "Cmd"))
