"""The help, the menu and what the window asks or reports."""

import sys
from collections.abc import Mapping, Sequence

from ui.core.wording.coaching import WHOSE_CHANCE
from ui.window import actions
from ui.window.actions import ON_EVERY_LAYOUT, Action, Group
from ui.window.view.buttons import Button
from ui.window.view.scene import Dialog, MenuGroup

CLOSE = (Button("Close", actions.CLOSE, primary=True),)

# The menu has these pages. What few players need is on the second.
MAIN_PAGE = (Group.THIS_GAME, Group.PLAY, Group.LEARN, Group.WINDOW)
RARE_PAGE = (Group.HELP, Group.BOARDS, Group.KEYS)
SIZE_PAGE = (Group.SIZES,)

REVIEW_HELP = Dialog(
    "The review",
    (
        "Accuracy says how well you chose: 0 is no better than random moves, and 100 is as well as "
        "the judge.",
        f"The graph follows the game. {WHOSE_CHANCE} Ticks are faults, and numbers "
        "the worst moments.",
        "The bright arrow is the better move, and the other is yours. Green tiles show something "
        "good, and red ones a danger. Show me plays both moves on.",
        "The arrow keys step and leap. Space goes to the next fault, V to the next worst moment. "
        "Y tries a fault again, Enter plays on, and Esc leaves.",
    ),
    CLOSE,
)
LEARN_HELP = Dialog(
    "Lessons, puzzles and drills",
    (
        "Slide with the arrows, WASD, HJKL or a drag. In a lesson or a puzzle, a wrong move is "
        "not made: you get its reason, and another try. A drill judges your moves at its end.",
        "N shows the answer, Enter goes on, and Esc leaves. I opens the lessons, and Z the "
        "puzzles.",
        "Nothing here touches your games or your best score.",
    ),
    CLOSE,
)


def help_question(wish: Action, never_ask: bool, is_a_copy: bool) -> Dialog:
    """Ask whether a real game is to go on with help. The open game may be a copy of its board."""
    label = {actions.HINT: "Show the hint", actions.UNDO: "Undo the move"}.get(wish)
    first = "Go ahead! The game will be marked “With help” from now on."
    if is_a_copy:
        first = "This is the board of your own game, which will be marked “With help” from now on."
    elif not label:
        first = (
            "This goes on in a separate game. But it shows you the AI's move on your board, so "
            "your own game will be marked “With help” from now on."
        )
    lines = (
        first,
        "Such games have a best score of their own. Your score so far still counts as made alone.",
    )
    tick = Button("Don't ask again", actions.NEVER_ASK, quiet=True, ticked=never_ask)
    yes = Button(label or "Go on", actions.YES, primary=True)
    return Dialog("Use help in this game?", lines, (tick, yes, Button("Cancel", actions.CLOSE)))


def unsaved_question(cause: str, games: int) -> Dialog:
    """Ask what is to become of the unsaved moves of that many games, before the window closes."""
    lines = [
        f"Games cannot be saved for now: {cause}.",
        "You can write the game to a file somewhere else, such as on another disk. History opens "
        "that file again, as a practice game.",
    ]
    if games > 1:
        lines.append(f"There are {games} such games. Each gets a file, the latest first.")
    buttons = (
        Button("Write a file…", actions.SAVE_ELSEWHERE, primary=True),
        Button("Close anyway", actions.CLOSE_ANYWAY),
        Button("Stay", actions.CLOSE),
    )
    return Dialog("Your last moves are not saved", tuple(lines), buttons, insists=True)


def damage_dialog(report: str) -> Dialog:
    return Dialog("Your saved games", tuple(report.splitlines()), CLOSE, insists=True)


def help_for(goal: int) -> Dialog:
    lines = (
        "Slide the tiles with the arrow keys, or drag with the mouse. Equal tiles merge. Make "
        f"{goal} to win, then play on for as long as you can.",
        "The corner method: keep your largest tile in one corner, with its row full and in "
        "falling order. Mostly use the two directions towards that corner, the third when "
        "stuck, and the fourth never.",
        "WASD, HJKL and the keypad slide too. The menu shows all other keys. Every move is saved.",
    )
    return Dialog("How to play", lines, CLOSE)


def menu_of(labels: Mapping[Action, str], page: Sequence[Group]) -> Dialog:
    """Return one page of the menu, given the actions that work just now and their labels."""
    items = [
        (each.group, Button(label, each, key=key_label(each.key), quiet=True))
        for each, label in labels.items()
        if label
    ]
    groups = [MenuGroup(g.value, tuple(item for its, item in items if its is g)) for g in page]
    close = Button("Close", actions.CLOSE)
    return Dialog("Menu", buttons=(close,), groups=tuple(each for each in groups if each.items))


def key_label(key: str) -> str:
    """Name a key for the menu. macOS keeps F1 and F11 for itself."""
    if other := ON_EVERY_LAYOUT.get(key):
        return f"{key} or {other}"
    if sys.platform != "darwin":
        return key
    return {"F1": "?", "F11": "Cmd+F"}.get(key, key.replace("Ctrl", "Cmd"))
