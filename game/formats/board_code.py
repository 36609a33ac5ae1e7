"""A board code: each cell's exponent as one character, in reading order. `a` is 1024."""

import re

from game.board import Board
from game.formats.cells import checked_board
from game.formats.source import Source

DIGITS = "0123456789abcdefgh"
CELL = f"[{DIGITS}]"
CODE = re.compile(
    rf"""["']?(?:(?:https?://)?(?:www\.)?2048verse\.com/p/|0x)?
    ({CELL}{{16}}|{CELL}{{9}}|(?:{CELL}{{4}}/){{3}}{CELL}{{4}}|(?:{CELL}{{3}}/){{2}}{CELL}{{3}})
    /?["']?""",
    re.VERBOSE | re.IGNORECASE | re.ASCII,
)


def recognises(source: Source) -> bool:
    return bool(CODE.fullmatch(source.plain_text.strip()))


def parse(source: Source) -> Board:
    code = CODE.sub(r"\1", source.plain_text.strip()).replace("/", "").lower()
    return checked_board([[0 if digit == "0" else 2 ** DIGITS.index(digit) for digit in code]])


def write_code(board: Board) -> str | None:
    """Return the board's code, or None if the board or one of its tiles is too large for one."""
    if board.size > 4 or board.max_tile >= 2 ** len(DIGITS):
        return None
    return "".join(DIGITS[exponent] for row in board.exponents() for exponent in row)
