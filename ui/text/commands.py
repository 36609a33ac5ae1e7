"""The text game's commands, which can be typed in the player's language or in English."""

import re
import unicodedata

from game import Direction
from game.errors import InputError
from game.words import ContextPhrase, Phrase

# A sentence has each command in a gap of the command's English name.
COMMANDS = {
    phrase.template: phrase
    for phrase in [
        # Translators: each command is one word to type. It may have shorter forms, as in
        # "links|short=li". No form may be the English for another command, nor l, r, u, d or q.
        ContextPhrase("command", "left"),
        ContextPhrase("command", "right"),
        ContextPhrase("command", "up"),
        ContextPhrase("command", "down"),
        ContextPhrase("command", "board"),
        ContextPhrase("command", "row"),
        ContextPhrase("command", "column"),
        ContextPhrase("command", "score"),
        ContextPhrase("command", "quiet"),
        ContextPhrase("command", "hint"),
        ContextPhrase("command", "undo"),
        ContextPhrase("command", "redo"),
        ContextPhrase("command", "new"),
        ContextPhrase("command", "back"),
        ContextPhrase("command", "edit"),
        ContextPhrase("command", "review"),
        ContextPhrase("command", "share"),
        ContextPhrase("command", "race"),
        ContextPhrase("command", "opponent"),
        ContextPhrase("command", "challenge"),
        ContextPhrase("command", "write"),
        ContextPhrase("command", "help"),
        ContextPhrase("command", "quit"),
    ]
}
ENGLISH_WORDS = {name: name for name in COMMANDS} | {
    "l": "left",
    "r": "right",
    "u": "up",
    "d": "down",
    "q": "quit",
    "exit": "quit",
}
MOVES = [direction.value for direction in Direction]
FIRST_WORD = re.compile(r"[^\s\d]*")  # Chinese has no space before a number


def read_command(line: str) -> tuple[str | None, str]:
    """Return the English name of the line's command, if it has one, and the rest of the line.

    >>> read_command(" Row 2"), read_command("L"), read_command("sideways")
    (('row', '2'), ('left', ''), (None, ''))
    """
    line = line.strip()
    word = FIRST_WORD.findall(line)[0]
    own = {plain(form): name for name, phrase in COMMANDS.items() for form in phrase.forms()}
    return (own | ENGLISH_WORDS).get(plain(word)), line.removeprefix(word).strip()


def is_english(line: str) -> bool:
    return plain(line.strip()) in ENGLISH_WORDS


def refuse_if_unclear(line: str) -> None:
    """Refuse a move's English letter if the player's word for another move starts with it.

    Who has been typing the French g, h and b means "droite" by d, and not "down".
    """
    letter = plain(line.strip())
    own = [name for name in MOVES if plain(COMMANDS[name].translated()).startswith(letter)]
    if own and ENGLISH_WORDS[letter] not in own:
        raise InputError(
            Phrase(
                # Translators: {own} is your command, and {english} an English one.
                "The letter {letter} could stand for {own}, or for the English {english}. "
                "Type one of these words.",
                letter=letter,
                own=COMMANDS[own[0]],
                english=ENGLISH_WORDS[letter],
            )
        )


def plain(word: str) -> str:
    """Return the word without its capitals and accents, which people leave out as they type."""
    letters = unicodedata.normalize("NFKD", word.casefold())
    return "".join(letter for letter in letters if not unicodedata.combining(letter))
