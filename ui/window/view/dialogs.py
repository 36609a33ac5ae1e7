"""The help, the menu, and what the window asks or reports."""

import sys
from collections.abc import Iterable, Sequence

from game.words import Phrase, gettext, ngettext, paragraph
from ui.core.open_game.race_words import HELP_DOES_NOT_COUNT
from ui.core.wording.coaching import WHOSE_CHANCE
from ui.window import actions
from ui.window.actions import MENU_LINES, ON_EVERY_LAYOUT, Action, Button, Group
from ui.window.view.scene import Dialog, MenuGroup

# The menu has these pages. What few players need is on the second.
MAIN_PAGE = (Group.THIS_GAME, Group.PLAY, Group.LEARN, Group.WINDOW)
RARE_PAGE = (Group.HELP, Group.BOARDS, Group.KEYS)
SIZE_PAGE = (Group.SIZES,)

KEY_NAMES = {
    # Translators: these are the names of keys, as your keyboard has them.
    "Enter": Phrase("Enter"),
    "Space": Phrase("Space"),
    "Delete": Phrase("Delete"),
    "PgUp": Phrase("PgUp"),
    "PgDn": Phrase("PgDn"),
}
MAC_KEYS = {"F1": "?", "F11": "Ctrl+F"}  # macOS keeps those two for itself


def notice(title: str, *lines: str, insists: bool = False) -> Dialog:
    return Dialog(title, lines, (Button(gettext("Close"), actions.CLOSE, True),), insists=insists)


def how_to_play(goal: int) -> Dialog:
    return notice(
        gettext("How to play"),
        gettext(
            "Slide the tiles with the arrow keys, or drag with the mouse. Equal tiles merge. Make "
            "{goal:d} to win, then play on for as long as you can.",
            goal=goal,
        ),
        gettext(
            "The corner method: keep your largest tile in one corner, with its row full and in "
            "falling order. Mostly use the two directions towards that corner, the third when "
            "stuck, and the fourth never."
        ),
        gettext(
            "WASD, HJKL and the keypad slide too. The menu shows all other keys. Every move is "
            "saved."
        ),
    )


def review_help() -> Dialog:
    return notice(
        gettext("The review"),
        gettext(
            "Accuracy says how well you chose: 0 is no better than random moves, and 100 is as "
            "well as the judge."
        ),
        paragraph(
            Phrase("The graph follows the game."),
            WHOSE_CHANCE,
            Phrase("Ticks are faults, and numbers the worst moments."),
        ),
        gettext(
            "The bright arrow is the better move, and the other is yours. Green tiles show "
            "something good, and red ones a danger. Show me plays both moves on."
        ),
        gettext(
            "The arrow keys step and leap. Space goes to the next fault, V to the next worst "
            "moment, and Y tries a fault again. Enter, or a drag of the tiles, opens the analysis "
            "board. Esc goes back."
        ),
    )


def learn_help() -> Dialog:
    return notice(
        gettext("Lessons, puzzles and drills"),
        gettext(
            "Slide with the arrows, WASD, HJKL or a drag. In a lesson or a puzzle, a wrong move is "
            "not made: you get its reason, and another try. A drill judges your moves at its end."
        ),
        gettext(
            "N shows the answer, Enter goes on, and Esc goes back. I opens the lessons, and Z the "
            "puzzles."
        ),
        gettext("Nothing here touches your games or your best score."),
    )


def help_question(wish: Action, never_ask: bool, is_a_copy: bool, is_race: bool) -> Dialog:
    """Ask whether a real game is to go on with help. The open game may be a copy of its board."""
    label = {actions.HINT: Phrase("Show the hint"), actions.UNDO: Phrase("Undo the move")}.get(wish)
    first = gettext("Go ahead! The game will be marked “With help” from now on.")
    if is_a_copy:
        first = gettext(
            "This is the board of your own game, which will be marked “With help” from now on."
        )
    elif not label:
        first = gettext(
            "This goes on in a separate game. But it shows you the AI's move on your board, so "
            "your own game will be marked “With help” from now on."
        )
    second = gettext(
        "Such games have a best score of their own. Your score so far still counts as made alone."
    )
    second = paragraph(second, HELP_DOES_NOT_COUNT if is_race else None)
    buttons = (
        Button(gettext("Don't ask again"), actions.NEVER_ASK, quiet=True, ticked=never_ask),
        Button((label or Phrase("Go on")).translated(), actions.YES, primary=True),
        Button(gettext("Cancel"), actions.CLOSE),
    )
    return Dialog(gettext("Use help in this game?"), (first, second), buttons)


def unsaved_question(cause: Phrase, games: int) -> Dialog:
    """Ask what is to become of the unsaved moves of that many games, before the window closes."""
    lines = [
        cause.translated(),
        gettext(
            "You can write the game to a file somewhere else, such as on another disk. History "
            "opens that file again, as a practice game."
        ),
    ]
    if games > 1:
        lines.append(
            ngettext(
                "There is {count} such game. Each gets a file, the latest first.",
                "There are {count} such games. Each gets a file, the latest first.",
                games,
            )
        )
    buttons = (
        Button(gettext("Write a file…"), actions.SAVE_ELSEWHERE, primary=True),
        Button(gettext("Close anyway"), actions.CLOSE_ANYWAY),
        Button(gettext("Stay"), actions.CLOSE),
    )
    return Dialog(gettext("Your last moves are not saved"), tuple(lines), buttons, insists=True)


def damage_dialog(report: Sequence[Phrase]) -> Dialog:
    return notice(gettext("Your saved games"), *map(Phrase.translated, report), insists=True)


def menu_of(page: Sequence[Group], own: Sequence[Action], available: Sequence[Action]) -> Dialog:
    """Return one page of the menu, given the mode's own lines and the actions that work just now.

    A line that does not work is greyed, so that the others stay where they are.
    """

    def lines(listed: Iterable[Action], *groups: Group) -> tuple[Button, ...]:
        return tuple(
            Button(
                label.translated(),
                each,
                key=key_label(each.key),
                enabled=each in available,
                quiet=True,
            )
            for each in listed
            if (label := each.label) and each.group in groups
        )

    others = (each for each in dict.fromkeys([*own, *available]) if each not in MENU_LINES)
    is_inner = page != MAIN_PAGE
    return Dialog(
        gettext("Menu"),
        buttons=(Button(gettext("Back") if is_inner else gettext("Close"), actions.CLOSE),),
        groups=tuple(MenuGroup(each.value.translated(), lines(MENU_LINES, each)) for each in page),
        # Translators: the menu's last heading, over what can be done only in a review, say.
        last_group=MenuGroup(gettext("On this screen"), lines(others, *page)),
        is_inner_page=is_inner,
    )


def key_label(key: str) -> str:
    """Name a key for the menu."""
    if other := ON_EVERY_LAYOUT.get(key):
        return gettext("{keys:or}", keys=[key, KEY_NAMES.get(other, other)])
    is_mac = sys.platform == "darwin"
    key = MAC_KEYS.get(key, key) if is_mac else key
    if (letter := key.removeprefix("Ctrl+")) != key:
        return gettext("Cmd+{key}", key=letter) if is_mac else gettext("Ctrl+{key}", key=letter)
    return KEY_NAMES[key].translated() if key in KEY_NAMES else key
