"""Replays from 2048verse.com: the two first tiles, then each move with its new tile."""

import re
import string
from collections.abc import Iterator
from contextlib import suppress

from game.block import Direction
from game.board import SIZES, Board, Tile
from game.errors import InputError, quoted
from game.formats.source import Source
from game.formats.turns import played_through
from game.state import Game, Step

LEFT, RIGHT, UP, DOWN = Direction
NEW_HEAD = re.compile(r"(\d\d?)x(\d\d?)-[^_\s]{0,20}_")
OLD_HEAD = re.compile(r"replay(?:[:_]|(?=.{20}))(?:(\d)x(\d))?")  # and not the mere word
NEW_DIGITS = string.digits + string.ascii_letters + "".join(map(chr, range(0xC0, 0x100))) + "¤¾"
OLD_DIGITS = "".join(map(chr, range(32, 127))) + "ÇüéâäàåçêëèïîìÄÅÉæÆôöòûùÿÖÜø£Ø×ƒá"


def head_of(source: Source) -> re.Match[str] | None:
    text = source.text.lstrip("\ufeff" + string.whitespace)  # not plain_text, which changes digits
    return NEW_HEAD.match(text) or OLD_HEAD.match(text)


def recognises(source: Source) -> bool:
    return bool(head_of(source))


def parse(source: Source) -> Game:
    if not (head := head_of(source)):
        raise InputError("this is not a 2048verse replay")
    height, width = (int(side or 4) for side in head.groups())
    if height != width or height not in SIZES:
        raise InputError(
            f"the replay is of a {height}x{width} board; it must be square, 3x3 to 8x8"
        )
    body = head.string[head.end() :].rstrip(string.whitespace)
    steps = new_steps(body) if head.re is NEW_HEAD else old_steps(body)
    game = played_through(Game(start_of(height, steps)), steps, "replay")
    if head.re is OLD_HEAD:
        with suppress(InputError):  # a space at the end is a turn only if it is a legal one
            played_through(game, old_steps(head.string[head.end() + len(body) :]), "replay")
    return game


def start_of(size: int, steps: Iterator[Step]) -> Board:
    tiles = {tile.cell: tile.value for _, (_, tile) in zip(range(2), steps)}
    if len(tiles) < 2 or max(map(max, tiles)) >= size:
        raise InputError("the replay does not start with two tiles on the board")
    cells = range(size)
    return Board.from_rows([tiles.get((row, column), 0) for column in cells] for row in cells)


def new_steps(body: str) -> Iterator[Step]:
    """Three digits each. From the lowest bit: move 2, tile 2, column 3, row 3, and the time."""
    digits = values_of(body, NEW_DIGITS)
    if len(digits) % 3:
        raise InputError(f"the replay is cut off after turn {max(len(digits) // 3 - 2, 0):,}")
    for middle, low in zip(digits[1::3], digits[2::3]):
        bits = middle << 7 | low
        if bits & 8:
            raise InputError("the replay has a new tile that is neither a 2 nor a 4")
        cell = bits >> 7 & 7, bits >> 4 & 7
        yield Step((UP, DOWN, LEFT, RIGHT)[bits & 3], Tile(cell, 4 if bits & 4 else 2))


def old_steps(body: str) -> Iterator[Step]:
    """One digit each, and a space is one. From the lowest bit: row 2, column 2, tile 1, move 2."""
    for bits in values_of(body, OLD_DIGITS):
        cell = bits & 3, bits >> 2 & 3
        yield Step((UP, RIGHT, DOWN, LEFT)[bits >> 5], Tile(cell, 4 if bits & 16 else 2))


def values_of(text: str, digits: str) -> bytes:
    """White space that is no digit is dropped."""
    if strange := re.search(f"[^{re.escape(string.whitespace + digits)}]", text):
        raise InputError(f"the replay holds {quoted(strange[0])}, which no replay does")
    values = dict.fromkeys(map(ord, string.whitespace)) | {ord(d): n for n, d in enumerate(digits)}
    return text.translate(values).encode()
