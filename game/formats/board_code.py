"""A board code: each cell's exponent as one character, in reading order. `a` is 1024."""

import re

from game.board import Board
from game.errors import InputError
from game.formats.cells import checked_board
from game.formats.source import Source
from game.words import Phrase

DIGITS = "0123456789abcdefgh"
CELL = f"[{DIGITS}]"
CODE = re.compile(
    rf"""["']?(?:(?:https?://)?(?:www\.)?2048verse\.com/p/)?
    (?P<code>{CELL}{{16}}|{CELL}{{9}}
        |(?:{CELL}{{4}}/){{3}}{CELL}{{4}}|(?:{CELL}{{3}}/){{2}}{CELL}{{3}})
    /?["']?
    |["']?0x(?P<number>[0-9a-f_']{{1,19}})(?:u?l{{0,2}}|u64|n)["']?""",
    re.VERBOSE | re.IGNORECASE | re.ASCII,
)
PACKED_TILES = re.compile(r"[0248]+(/[0248]+)+")


def recognises(source: Source) -> bool:
    return bool(CODE.fullmatch(source.plain_text.strip()))


def parse(source: Source) -> Board:
    if not (match := CODE.fullmatch(source.plain_text.strip().lower())):
        raise InputError(Phrase("This is not a board code."))
    if number := match["number"]:
        digits = re.sub("[_']", "", number).zfill(16)  # a number loses its leading zeros
        raise InputError(
            # Translators: a solver is a program that plays 2048. It writes a board as one number.
            Phrase(
                "Solvers write a 0x number's cells in both orders. "
                "Give {forwards} if it starts at the top left, or {backwards} if it ends there.",
                forwards=digits,
                backwards=digits[::-1],
            )
        )
    if PACKED_TILES.fullmatch(match["code"]):
        raise InputError(
            Phrase(
                "These digits may be tiles or exponents. "
                "Put spaces between tiles, or leave the slashes out of a board code."
            )
        )
    code = match["code"].replace("/", "")
    return checked_board([[0 if digit == "0" else 2 ** DIGITS.index(digit) for digit in code]])


def write_code(board: Board) -> str | None:
    """Return the board's code, or None if the board or one of its tiles is too large for one."""
    if board.size > 4 or board.max_tile >= 2 ** len(DIGITS):
        return None
    return "".join(DIGITS[exponent] for row in board.exponents() for exponent in row)
