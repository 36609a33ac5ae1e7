"""Replays from 2048verse.com: the two first tiles, then each move with its new tile."""

import re
import string
from collections.abc import Iterator
from contextlib import suppress

from game.block import Direction
from game.board import SIZES, Board, Tile
from game.errors import InputError, quoted
from game.formats.record import play_steps
from game.formats.source import Source
from game.state import Game, Step
from game.words import Phrase

LEFT, RIGHT, UP, DOWN = Direction
NEW_HEADER = re.compile(r"(\d\d?)x(\d\d?)-[^_\s]{0,20}_")
OLD_HEADER = re.compile(r"replay(?:[:_]|(?=.{20}))(?:(\d)x(\d))?")  # and not the mere word
NEW_DIGITS = string.digits + string.ascii_letters + "".join(map(chr, range(0xC0, 0x100))) + "¤¾"
OLD_DIGITS = "".join(map(chr, range(32, 127))) + "ÇüéâäàåçêëèïîìÄÅÉæÆôöòûùÿÖÜø£Ø×ƒá"


def find_header(source: Source) -> re.Match[str] | None:
    text = source.text.lstrip("\ufeff" + string.whitespace)  # not plain_text, which changes digits
    return NEW_HEADER.match(text) or OLD_HEADER.match(text)


def recognises(source: Source) -> bool:
    return bool(find_header(source))


def parse(source: Source) -> Game:
    if not (header := find_header(source)):
        raise InputError(Phrase("This is not a 2048verse replay."))
    height, width = (int(side or 4) for side in header.groups())
    if height != width or height not in SIZES:
        raise InputError(
            Phrase(
                "The replay is of a {height}x{width} board. It must be square, 3x3 to 8x8.",
                height=height,
                width=width,
            )
        )
    body = header.string[header.end() :].rstrip(string.whitespace)
    steps = new_steps(body) if header.re is NEW_HEADER else old_steps(body)
    game = play_steps(Game(start_board(height, steps)), steps)
    if header.re is OLD_HEADER:
        with suppress(InputError):  # a space at the end is a turn only if it is a legal one
            play_steps(game, old_steps(header.string[header.end() + len(body) :]))
    return game


def start_board(size: int, steps: Iterator[Step]) -> Board:
    tiles = {tile.cell: tile.value for _, (_, tile) in zip(range(2), steps)}
    if len(tiles) < 2 or max(map(max, tiles)) >= size:
        raise InputError(Phrase("The replay does not start with two tiles on the board."))
    cells = range(size)
    return Board.from_rows([tiles.get((row, column), 0) for column in cells] for row in cells)


def new_steps(body: str) -> Iterator[Step]:
    """Yield the steps of the new form, in which each takes three digits."""
    digits = digit_values(body, NEW_DIGITS)
    if len(digits) % 3:
        turn = max(len(digits) // 3 - 2, 0)
        raise InputError(Phrase("The replay is cut off after turn {turn}.", turn=turn))
    for middle, low in zip(digits[1::3], digits[2::3]):
        # From the lowest bit up: 2 for the move, 2 the tile, 3 the column, 3 the row, then time.
        bits = middle << 7 | low
        if bits & 8:
            raise InputError(Phrase("The replay has a new tile that is neither a 2 nor a 4."))
        cell = bits >> 7 & 7, bits >> 4 & 7
        yield Step((UP, DOWN, LEFT, RIGHT)[bits & 3], Tile(cell, 4 if bits & 4 else 2))


def old_steps(body: str) -> Iterator[Step]:
    """Yield the steps of the old form, in which each takes one digit. A space is a digit."""
    for bits in digit_values(body, OLD_DIGITS):
        # From the lowest bit up: 2 for the row, 2 the column, 1 the tile, 2 the move.
        cell = bits & 3, bits >> 2 & 3
        yield Step((UP, RIGHT, DOWN, LEFT)[bits >> 5], Tile(cell, 4 if bits & 16 else 2))


def digit_values(text: str, digits: str) -> bytes:
    """Return each character's place among the digits, skipping white space that is not one."""
    if strange := re.search(f"[^{re.escape(string.whitespace + digits)}]", text):
        raise InputError(
            Phrase(
                "The replay holds {character}, which no replay does.", character=quoted(strange[0])
            )
        )
    values = dict.fromkeys(map(ord, string.whitespace)) | {ord(d): n for n, d in enumerate(digits)}
    return text.translate(values).encode()
