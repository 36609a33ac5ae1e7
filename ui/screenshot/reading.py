"""Reads the board in a picture's bytes, and marks the cells that are in doubt."""

import math
from contextlib import suppress
from typing import NamedTuple

import numpy as np
from PIL import Image, ImageFilter, ImageOps

from game import Board
from game.board import SIZES
from game.errors import InputError, check_range
from game.words import Phrase, joined
from ui.screenshot import OPEN_COMMAND, REMEDIES, BoardNotFoundError, Doubt, Doubts
from ui.screenshot.cells import Readings, cut_out, ground_colour, read_cells
from ui.screenshot.decoding import checked_picture, decoded
from ui.screenshot.doubts import doubtful_cells, with_a_cut
from ui.screenshot.edges import cell_edges, sliding_cells
from ui.screenshot.frame import USUAL_SIZE, cells_at_a_cut, is_cut_through
from ui.screenshot.lattice import (
    SMALLEST_CELL,
    Floats,
    Lattice,
    Pixels,
    continues_outside,
    find_lattices,
    gutter_colour,
    has_room_for_more,
    is_boxed_in,
)
from ui.screenshot.ruling import ROUGHNESS, even_lattice, ruled_lattice

__all__ = [
    "BoardNotFoundError",
    "Screenshot",
    "checked_picture",
    "decoded",
    "read_box",
    "read_screenshot",
]

SEARCHED_PIXELS = 1_000_000  # the lattice is sought in a copy of about this size
SMOOTHED_PIXELS = 4_000_000  # a larger picture would be slow to blur
MOST_LATTICES = 4
GRAIN = 1.2  # pixels
THUMBNAIL = 0.5  # a second board is passed over if it is less than this share as wide
NO_GRID = Phrase(
    "No board was found: the picture shows no square grid of like cells, "
    "{fewest} to {most} to a side.",
    fewest=SIZES[0],
    most=SIZES[-1],
)
NO_NUMBER = Phrase("No board was found: the picture shows a grid, but no number on it can be read.")
NO_SIZE = Phrase("The picture shows no empty cell, so the board's size is unclear.")


class Screenshot(NamedTuple):
    board: Board
    doubtful: Doubts
    picture: Image.Image  # of the board alone

    def sure_board(self) -> Board:
        if not self.doubtful:
            return self.board
        cell, doubt = next(iter(self.doubtful.items()))
        unsure = Phrase("The picture cannot be read for sure.")
        check = Phrase("Or open it with `{command}` to check it.", command=OPEN_COMMAND)
        raise InputError(joined([unsure, doubt.cause_at(cell), REMEDIES[doubt], check]))


def read_screenshot(data: bytes) -> Screenshot:
    picture = decoded(data)
    try:
        return find_board(picture)
    except BoardNotFoundError:
        # Dithering and noise leave no cell flat, until they are smoothed away.
        with suppress(BoardNotFoundError):
            return find_board(smoothed(picture))
        raise


def find_board(picture: Image.Image) -> Screenshot:
    scale, pixels = searched_copy(picture)
    lattices = find_lattices(pixels) if min(pixels.shape[:2]) > 1 else []
    lattices.sort(key=lambda lattice: -lattice.width)
    found = (read_board(picture, scale, pixels, each) for each in lattices[:MOST_LATTICES])
    boards = [(each.width, board) for each, board in zip(lattices, found) if board]
    if not boards:
        raise BoardNotFoundError(NO_NUMBER if lattices else NO_GRID, picture)
    if len(boards) > 1 and boards[1][0] > THUMBNAIL * boards[0][0]:
        raise InputError(Phrase("The picture shows two boards. Crop it to one."))
    return boards[0][1]


def read_box(
    picture: Image.Image, box: tuple[int, int, int, int], size: int | None = None
) -> Screenshot:
    """Read the board that a box (left, top, right, bottom) was drawn roughly around.

    If no grid shows there, the box is divided evenly and every cell is doubtful.
    """
    size = None if size is None else check_range("the board's size", size, SIZES)
    corners = np.sort(np.reshape(box, (2, 2)), axis=0).clip(0, picture.size)
    lengths = corners[1] - corners[0]
    if lengths.min() < SMALLEST_CELL * (size or USUAL_SIZE):
        raise InputError(Phrase("The box is too small to hold a board."))
    around = (corners + np.outer([-1, 1], 1.5 * ROUGHNESS * lengths)).clip(0, picture.size).round()
    picture = picture.crop(tuple(around.ravel().tolist())).convert("RGB")
    scale, pixels = searched_copy(picture)
    start, stop = (corners - around[0])[:, ::-1] / scale

    def fills_the_box(lattice: Lattice) -> bool:
        ends = [lattice.centre(place, place) for place in (-0.5, lattice.size - 0.5)]
        return bool((np.abs(np.subtract(ends, [start, stop])) < 0.6 * lattice.pitch).all())

    found = (each for each in find_lattices(pixels) if size in (None, each.size))
    seen = next(filter(fills_the_box, found), None) or ruled_lattice(pixels, start, stop, size)
    lattice = seen or even_lattice(start, stop, size or USUAL_SIZE)
    whole = lattice.enlarged(scale)
    shot = screenshot_of(picture, whole, read_cells(picture, whole), gutter_colour(pixels, lattice))
    if seen and (is_cut_through(picture, whole) or continues_outside(pixels, seen)):
        return shot._replace(doubtful=with_a_cut(shot.doubtful, lattice.cells))
    # Where many cells are in doubt, the grid itself may be wrong.
    unread = sum(doubt is not Doubt.CUT_OFF for doubt in shot.doubtful.values())
    if not seen or unread > len(lattice.cells) / 3:
        return shot._replace(doubtful=dict.fromkeys(lattice.cells, Doubt.NO_GRID))
    return shot


def searched_copy(picture: Image.Image) -> tuple[int, Pixels]:
    """Return a copy that is small enough to search quickly, and how many times smaller it is."""
    scale = reduction(picture, SEARCHED_PIXELS)
    return scale, np.asarray(picture.reduce(scale), np.int16)


def smoothed(picture: Image.Image) -> Image.Image:
    small = picture.reduce(reduction(picture, SMOOTHED_PIXELS))
    return small.filter(ImageFilter.GaussianBlur(GRAIN))


def reduction(picture: Image.Image, pixels: int) -> int:
    """Return by what whole factor to shrink the picture, so that it has about so many pixels."""
    return max(round(math.sqrt(picture.width * picture.height / pixels)), 1)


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
        raise InputError(
            Phrase("The board is cut off by the picture's edge. Take a screenshot of all of it.")
        )
    if continues_outside(pixels, lattice) or is_boxed_in(pixels, lattice):
        raise InputError(
            Phrase("The board is cut off, or partly covered. Take a screenshot of all of it.")
        )
    if all(readings[cell].tile for cell in lattice.found) and has_room_for_more(pixels, lattice):
        raise BoardNotFoundError(NO_SIZE, picture)
    return screenshot_of(picture, whole, readings, gutter_colour(pixels, lattice))


def screenshot_of(
    picture: Image.Image, lattice: Lattice, readings: Readings, gutter: Floats
) -> Screenshot:
    lines = range(lattice.size)
    board = Board.from_rows([readings[row, column].tile for column in lines] for row in lines)
    ground = ground_colour(picture, lattice, readings)
    cells = doubtful_cells(readings, lattice.found, gutter, ground)
    sliding = sliding_cells(cell_edges(picture, lattice, gutter), lattice)
    if any(readings[cell].tile for cell in sliding):  # Empty cells do not move by themselves.
        cells[Doubt.MOVING] |= sliding
    own = {cell: doubt for doubt in reversed(cells) for cell in cells[doubt]}
    doubtful = with_a_cut(own, cells_at_a_cut(picture, lattice, gutter))
    shown = cut_out(picture, lattice, (0, 0), lattice.cells[-1], 1.25)
    return Screenshot(board, doubtful, ImageOps.contain(shown, (600, 600)))
