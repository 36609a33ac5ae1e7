"""Reads the board in a picture's bytes, and marks the cells that are in doubt."""

import io
import warnings
from itertools import product
from typing import NamedTuple

import numpy as np
from PIL import Image, ImageOps

from game import Board
from game.block import Cell
from game.errors import InputError
from ui.screenshot.digits import Reading, read_cell
from ui.screenshot.lattice import (
    ALIKE,
    Lattice,
    Pixels,
    continues_outside,
    find_lattices,
    gutter_colour,
    has_room_for_more,
    is_boxed_in,
)

MOST_PIXELS = 50_000_000
SEARCHED_PIXELS = 1_000_000  # the lattice is sought in a copy of about this size
MOST_LATTICES = 4
THUMBNAIL = 0.5  # a second board is passed over if it is less than this share as wide
UNLIKE_THE_GUTTER = 70  # an empty cell seldom differs from the gutter by this much
CELL_PIXELS = 96
INNER = 0.9  # the share of a cell's side that is read
NO_BOARD = "no board was found in the picture; it must be whole, flat and uncovered"
TOO_LARGE = f"the picture is larger than {MOST_PIXELS // 10**6} megapixels"


class Screenshot(NamedTuple):
    board: Board
    doubtful: list[Cell]
    picture: Image.Image  # of the board alone

    def sure_board(self) -> Board:
        if not self.doubtful:
            return self.board
        (row, column), *others = self.doubtful
        more = f" (nor {len(others)} more)" if others else ""
        raise InputError(
            f"row {row + 1}, column {column + 1} of the picture cannot be read for sure{more}; "
            "it may be covered. Open the picture in the window to check it"
        )


def read_screenshot(data: bytes) -> Screenshot:
    picture = decoded(data)
    scale = max(round((picture.width * picture.height / SEARCHED_PIXELS) ** 0.5), 1)
    pixels = np.asarray(picture.reduce(scale), np.int16)
    lattices = find_lattices(pixels) if min(pixels.shape[:2]) > 1 else []
    lattices.sort(key=lambda lattice: -lattice.width)
    found = (read_board(picture, scale, pixels, each) for each in lattices[:MOST_LATTICES])
    boards = [(each.width, board) for each, board in zip(lattices, found) if board]
    if not boards:
        raise InputError(NO_BOARD)
    if len(boards) > 1 and boards[1][0] > THUMBNAIL * boards[0][0]:
        raise InputError("the picture shows two boards; crop it to one")
    return boards[0][1]


def read_board(
    picture: Image.Image, scale: int, pixels: Pixels, lattice: Lattice
) -> Screenshot | None:
    """Read one grid's cells, or return None if it is no board but, say, a square of icons.

    `pixels` holds the picture made `scale` times smaller.
    """

    def cut_out(first: Cell, last: Cell, share: float) -> Image.Image:
        top, left = scale * (lattice.centre(*first) - share * lattice.side / 2)
        bottom, right = scale * (lattice.centre(*last) + share * lattice.side / 2)
        return picture.crop((round(left), round(top), round(right), round(bottom)))

    lines, square = range(lattice.size), (CELL_PIXELS, CELL_PIXELS)
    readings = {
        cell: read_cell(ImageOps.contain(cut_out(cell, cell, INNER), square))
        for cell in product(lines, lines)
    }
    board = Board.from_rows([readings[row, column].tile for column in lines] for row in lines)
    if not any(reading.tile and reading.is_sure for reading in readings.values()):
        return None
    if continues_outside(pixels, lattice) or is_boxed_in(pixels, lattice):
        raise InputError("the board in the picture is cut off, or partly covered")
    shown = ImageOps.contain(cut_out((0, 0), (lines[-1], lines[-1]), 1.25), (600, 600))
    return Screenshot(board, doubtful_cells(readings, pixels, lattice), shown)


def doubtful_cells(readings: dict[Cell, Reading], pixels: Pixels, lattice: Lattice) -> list[Cell]:
    """Return the unsure cells, and empty ones of an odd colour, which may be covered."""
    empty = {cell: each.colour for cell, each in readings.items() if not each.tile}
    shown = [colour for cell, colour in empty.items() if cell in lattice.found]
    if not shown and has_room_for_more(pixels, lattice):
        raise InputError("the picture shows no empty cell, so the board's size is unclear")
    gutter = gutter_colour(pixels, lattice)
    if len(shown) < 3:  # too few to vouch for each other
        shown = [colour for colour in shown if np.abs(colour - gutter).max() < UNLIKE_THE_GUTTER]
    usual = np.median(shown, axis=0) if shown else gutter
    odd = [cell for cell, colour in empty.items() if np.abs(colour - usual).max() > ALIKE]
    return [cell for cell, reading in readings.items() if not reading.is_sure or cell in odd]


def decoded(data: bytes) -> Image.Image:
    try:
        with warnings.catch_warnings(action="ignore"):  # Pillow warns of sizes that we refuse
            picture = Image.open(io.BytesIO(data), formats=["PNG", "JPEG", "WEBP"])
            if picture.width * picture.height <= MOST_PIXELS:
                return ImageOps.exif_transpose(picture).convert("RGB")
    except Image.DecompressionBombError:
        pass
    except (OSError, SyntaxError, ValueError):
        raise InputError("the picture's file is cut short or damaged") from None
    raise InputError(TOO_LARGE)
