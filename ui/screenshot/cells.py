"""Finds the print on each cell of a grid, and has it read."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageOps
from scipy import ndimage

from game.block import Cell
from ui.screenshot.digits import best_tile
from ui.screenshot.lattice import ALIKE, Floats, Lattice, contrast_of

CELL_PIXELS, MOST_CELL_PIXELS = 96, 288  # the second is for tiny print
INNER = 0.9  # the share of a cell's side that is read
INSIDE_THE_OUTLINE = 0.84  # the same share, for a tile with an outline and round corners
# These four are contrasts with the cell's colour.
FAINTEST_MARK, STRONGEST_NOISE, PLAIN_INK, PLAIN_OUTLINE = 8, 14, 24, 12
TINY = 1 / 6  # of the cell's height
LOWEST_PRINT = 5  # pixels


class Reading(NamedTuple):
    tile: int
    is_sure: bool
    colour: Floats
    # The print's top, bottom, left and right, as shares of the cell. A blank cell has none.
    place: tuple[float, float, float, float] | None = None

    @property
    def height(self) -> float:
        return self.place[1] - self.place[0] if self.place else 0


Readings = dict[Cell, Reading]


def read_cells(picture: Image.Image, lattice: Lattice) -> Readings:
    """Read every cell. If the app draws all tiles smaller than their cells, read inside them."""

    def cut(cell: Cell, share: float) -> Image.Image:
        return cut_out(picture, lattice, cell, cell, share)

    readings = {cell: read_cell(cut(cell, INNER)) for cell in lattice.cells}
    if all(each.is_sure for each in readings.values()):
        return readings
    filled = [cell for cell, each in readings.items() if each.place or not each.is_sure]
    faces = [face for cell in filled if (face := face_share(cut(cell, 1)))]
    if len(faces) < max(2, 0.6 * len(filled)):
        return readings
    share = INSIDE_THE_OUTLINE * float(np.median(faces))
    inner = readings | {cell: read_cell(cut(cell, share)) for cell in filled}
    return max(readings, inner, key=lambda each: sum(one.is_sure for one in each.values()))


def cut_out(
    picture: Image.Image, lattice: Lattice, first: Cell, last: Cell, share: float
) -> Image.Image:
    top, left = lattice.centre(*first) - share * lattice.side / 2
    bottom, right = lattice.centre(*last) + share * lattice.side / 2
    return picture.crop((round(left), round(top), round(right), round(bottom)))


def ground_colour(picture: Image.Image, lattice: Lattice, readings: Readings) -> Floats | None:
    """Return the colour that shows around the tiles' corners, if it is not their own."""
    tiles = {cell: each.colour for cell, each in readings.items() if each.tile}
    if not tiles:
        return None
    points = [lattice.centre(row - 0.45, column - 0.45).round() for row, column in tiles]
    corners = [np.asarray(picture.crop((x, y, x + 1, y + 1)))[0, 0] for y, x in points]
    colour: Floats = np.median(corners, axis=0)
    return None if any(np.abs(each - colour).max() < ALIKE for each in tiles.values()) else colour


def face_share(cell: Image.Image) -> float | None:
    """Return what share of the cell's side a tile in its middle takes, if one shows there."""
    _, contrast = against_the_rim(fitted(cell, CELL_PIXELS))
    labels, _ = ndimage.label(contrast > PLAIN_OUTLINE)
    for label, box in enumerate(ndimage.find_objects(labels), 1):
        starts, stops = np.array([(span.start, span.stop) for span in box]).T / labels.shape
        is_central = (stops - starts > 0.6).all() and (np.abs(starts + stops - 1) < 0.06).all()
        if is_central and filled_share(labels[box] == label) > 0.88:
            return float((stops - starts).min())
    return None


def read_cell(cell: Image.Image) -> Reading:
    reading = read_print(fitted(cell, CELL_PIXELS))
    if not reading.is_sure and reading.height < TINY:  # Resizing blurs tiny print.
        closer = read_print(fitted(cell, min(max(cell.size), MOST_CELL_PIXELS)))
        reading = closer if closer.place else reading
    is_too_low = reading.place and reading.height * cell.height < LOWEST_PRINT - 0.5
    return reading._replace(is_sure=False) if is_too_low else reading


def fitted(cell: Image.Image, side: int) -> Floats:
    return np.asarray(ImageOps.contain(cell, (side, side)), float)


def against_the_rim(pixels: Floats) -> tuple[Floats, Floats]:
    """Return the colour of the cell's rim, and each pixel's contrast with it."""
    rim = np.concatenate([pixels[[0, -1]].reshape(-1, 3), pixels[:, [0, -1]].reshape(-1, 3)])
    colour = np.median(rim, axis=0)
    return colour, contrast_of(pixels - colour)


def read_print(pixels: Floats) -> Reading:
    colour, contrast = against_the_rim(pixels)
    central, anywhere = strength_of(contrast, 4), strength_of(contrast, 8)
    is_blank = central < STRONGEST_NOISE and not has_speck(contrast)
    strength = central if central >= STRONGEST_NOISE else anywhere
    if strength < FAINTEST_MARK:
        return Reading(0, is_blank, colour)
    shade = np.minimum(contrast / strength, 1)
    is_print, is_alone = print_in(shade > 0.5)
    if not is_print.any():
        return Reading(0, is_blank, colour)
    down, across = ndimage.find_objects(is_print.astype(int))[0]
    tile, is_sure = best_tile((shade * ndimage.binary_dilation(is_print))[down, across])
    height, width = shade.shape
    place = down.start / height, down.stop / height, across.start / width, across.stop / width
    reading = Reading(tile, is_sure and is_alone and not is_small_tile(contrast), colour, place)
    if strength >= PLAIN_INK and not is_blank:
        return reading
    # Faint marks are often noise, or the glow of a neighbour.
    is_apart = is_alone and across.start > 0 and across.stop < width
    if is_apart and reading.height > (TINY / 2 if reading.is_sure else TINY):
        return reading
    return Reading(0, is_blank and not is_apart, colour)


def strength_of(contrast: Floats, margin: int) -> float:
    """Return the ink's contrast, leaving out one `margin`th of the height above and below."""
    height, width = contrast.shape
    inside = contrast[height // margin : -height // margin, width // 8 : -width // 8].ravel()
    return float(np.partition(inside, -12)[-12])  # A few stray pixels are no ink.


def print_in(is_ink: NDArray[np.bool_]) -> tuple[NDArray[np.bool_], bool]:
    """Return the ink that makes one line of print, and whether nothing else is near it."""
    labels, _ = ndimage.label(is_ink, np.ones((3, 3)))
    height, width = is_ink.shape
    marks = {
        label: down
        for label, (down, _) in enumerate(ndimage.find_objects(labels), 1)
        if down.start > 0 and down.stop < height
    }
    top, bottom = 0.4 * height, 0.6 * height
    if marks and not any(down.start < bottom and down.stop > top for down in marks.values()):
        tallest = max(marks.values(), key=lambda down: down.stop - down.start)
        top, bottom = tallest.start, tallest.stop
    line = [label for label, down in marks.items() if down.start < bottom and down.stop > top]
    is_print = np.isin(labels, line)
    stray = (is_ink & ~is_print)[height // 8 : -height // 8, width // 8 : -width // 8]
    return is_print, bool(stray.sum() < 0.1 * is_print.sum())


def has_speck(contrast: Floats) -> bool:
    """Tell whether the very middle stands out, as when a tile has just begun to appear."""
    height, width = contrast.shape
    middle = np.s_[height * 2 // 5 : -height * 2 // 5, width * 2 // 5 : -width * 2 // 5]
    around = contrast.copy()
    around[middle] = 0
    noise = around[height // 5 : -height // 5, width // 5 : -width // 5].max()
    return bool(contrast[middle].max() > 3 * noise + 4)


def is_small_tile(contrast: Floats) -> bool:
    """Tell whether all that the cell holds is a filled square, well inside it."""
    is_marked = contrast > FAINTEST_MARK
    if not is_marked.any():
        return False
    square = is_marked[ndimage.find_objects(is_marked.astype(int))[0]]
    height, width = square.shape
    is_square = abs(height - width) <= max(1, 0.08 * height) and height < 0.9 * len(contrast)
    return is_square and filled_share(square) > 0.93


def filled_share(shape: NDArray[np.bool_]) -> float:
    return float(ndimage.binary_fill_holes(shape).mean())
