"""Keeps a user's text, such as the name of a file, from steering whatever shows it."""

import re

# Control codes, marks that turn the writing direction, and what UTF-8 or XML cannot hold.
UNPRINTABLE = re.compile("[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff\ufffe\uffff]")
RAW_BYTES = range(0xDC80, 0xDD00)  # how Python holds the bytes of a file's name that is not UTF-8


def printable(text: str) -> str:
    """Return the text as one line, with an escape for each character that cannot be shown."""
    return UNPRINTABLE.sub(lambda found: escaped(found[0]), text)


def printable_lines(text: str) -> str:
    return "\n".join(map(printable, re.split(r"\r?\n", text)))


def escaped(character: str) -> str:
    """Write the character as Python's source would."""
    if ord(character) in RAW_BYTES:
        return f"\\x{ord(character) & 0xFF:02x}"
    return character.encode("unicode_escape").decode()
