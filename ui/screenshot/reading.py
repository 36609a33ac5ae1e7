"""Reads the board in a picture's bytes, and marks the cells that are in doubt."""

from typing import NamedTuple

import numpy as np
from PIL import Image, ImageOps

from game import Board
from game.block import Cell
from game.errors import InputError
from ui.screenshot.decoding import checked_picture, decoded
from ui.screenshot.cells import Readings, cut_out, read_cells
from ui.screenshot.doubts import doubtful_cells
from ui.screenshot.edges import cell_edges, is_cut_through, sliding_cells
from ui.screenshot.lattice import (
    Floats,
    Lattice,
    Pixels,
    continues_outside,
    find_lattices,
    gutter_colour,
    has_room_for_more,
    is_boxed_in,
)

__all__ = ["Screenshot", "checked_picture", "decoded", "read_screenshot"]

SEARCHED_PIXELS = 1_000_000  # the lattice is sought in a copy of about this size
MOST_LATTICES = 4
THUMBNAIL = 0.5  # a second board is passed over if it is less than this share as wide
NO_BOARD = "no board was found in the picture; it must be whole, flat and uncovered"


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
            "it may be covered or moving. Open the picture in the window to check it"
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

    whole = lattice.enlarged(scale)
    readings = read_cells(picture, whole)
    if not any(reading.tile and reading.is_sure for reading in readings.values()):
        return None
    if is_cut_through(picture, whole):
        raise InputError("the board is cut off by the picture's edge")
    if continues_outside(pixels, lattice) or is_boxed_in(pixels, lattice):
        raise InputError("the board in the picture is cut off, or partly covered")
    if all(readings[cell].tile for cell in lattice.found) and has_room_for_more(pixels, lattice):
        raise InputError("the picture shows no empty cell, so the board's size is unclear")
    return screenshot_of(picture, whole, readings, gutter_colour(pixels, lattice))


def screenshot_of(
    picture: Image.Image, lattice: Lattice, readings: Readings, gutter: Floats
) -> Screenshot:
    lines = range(lattice.size)
    board = Board.from_rows([readings[row, column].tile for column in lines] for row in lines)
    doubtful = doubtful_cells(readings, lattice.found, gutter)
    doubtful |= sliding_cells(cell_edges(picture, lattice, gutter), lattice)
    shown = cut_out(picture, lattice, (0, 0), lattice.cells[-1], 1.25)
    return Screenshot(board, sorted(doubtful), ImageOps.contain(shown, (600, 600)))
