"""Looks at what lies around a grid, to tell whether it is the whole board."""

import numpy as np
from numpy.typing import NDArray
from PIL import Image
from scipy import ndimage

from game.block import Cell
from ui.screenshot.lattice import ALIKE, Floats, Lattice, contrast_of

USUAL_SIZE = 4

Sides = NDArray[np.bool_]  # by side (before or after the cells), and then by axis


def margins(picture: Image.Image, lattice: Lattice) -> Floats:
    """Return the pixels from the outer cells to the picture's edges, by side and then by axis."""
    last = lattice.centre(lattice.size - 1, lattice.size - 1)
    return np.array([lattice.first, [picture.height, picture.width] - last]) - lattice.side / 2


def is_cut_through(picture: Image.Image, lattice: Lattice) -> bool:
    """Tell whether the picture ends inside the outer cells."""
    return bool((margins(picture, lattice) < -np.maximum(1, 0.01 * lattice.side)).any())


def cells_at_a_cut(picture: Image.Image, lattice: Lattice, gutter: Floats) -> set[Cell]:
    """Return the outer cells on the sides where a larger board may have been cut off."""
    widths, ends = frame_around(picture, lattice, gutter)
    is_a_gutter = widths < widest_gutter(lattice)  # A cut leaves no more of the frame than this.
    signs = (
        without_page(picture, lattice),
        narrow_sides(picture, lattice, widths) & is_a_gutter,
        square_sides(picture, widths, ends, gutter) & is_a_gutter,
    )
    # A board is square, so it would have lost both a row and a column.
    cut = [sides for sides in signs if sides.any(axis=0).all()]
    lines = {(axis, side * (lattice.size - 1)) for each in cut for side, axis in np.argwhere(each)}
    return {cell for cell in lattice.cells if any(cell[axis] == line for axis, line in lines)}


def widest_gutter(lattice: Lattice) -> Floats:
    """Return the gap between cells along each axis, with what blurring may add to it."""
    widest: Floats = lattice.pitch - lattice.side + np.maximum(3, 0.03 * lattice.pitch)
    return widest


def without_page(picture: Image.Image, lattice: Lattice) -> Sides:
    """Return the sides on which the picture ends before a further cell would show."""
    room = margins(picture, lattice)
    sides: Sides = room < widest_gutter(lattice)
    # Most boards are 4x4, and many are cropped close, so only an uneven crop of one is a sign.
    return sides & (room + 3 < room[::-1]) if lattice.size == USUAL_SIZE else sides


def narrow_sides(picture: Image.Image, lattice: Lattice, widths: Floats) -> Sides:
    """Return the sides on which the frame is narrower than on the opposite one."""
    shown = np.where(widths < margins(picture, lattice) - 1, widths, np.nan)
    sides: Sides = shown + np.maximum(2, 0.25 * (lattice.pitch - lattice.side)) < shown[::-1]
    return sides


def square_sides(picture: Image.Image, widths: Floats, ends: Floats, gutter: Floats) -> Sides:
    """If the frame has just one round corner, return the two sides that do not meet there."""
    sides = np.zeros((2, 2), bool)
    if not (widths > 3).all():
        return sides
    length, missing = int(widths.min()) - 1, {}
    for down, across in np.ndindex(2, 2):
        top, left = int(ends[down, 0]) - down * length, int(ends[across, 1]) - across * length
        corner = np.asarray(picture.crop((left, top, left + length, top + length)))
        missing[down, across] = int((contrast_of(corner - gutter) > ALIKE).sum())
    *_, second, most = sorted(missing.values())
    if most > 4 * second + 1:
        down, across = max(missing, key=missing.__getitem__)
        sides[1 - down, 0] = sides[1 - across, 1] = True
    return sides


def frame_around(picture: Image.Image, lattice: Lattice, gutter: Floats) -> tuple[Floats, Floats]:
    """Return how far the gutter's colour reaches past the outer cells, and the pixel it ends at.

    Both are by side and then by axis, and are NaN where no end shows within half a cell.
    """
    widths, ends = np.full((2, 2, 2), np.nan)
    last = lattice.size - 1
    for side, axis in np.ndindex(2, 2):
        outwards, reach = 2 * side - 1, int(lattice.pitch[axis]) // 2
        corners = np.array([lattice.centre(0, 0), lattice.centre(last, last)])
        start = np.round(corners[side, axis] + outwards * lattice.side[axis] / 2)
        stop = np.clip(start + outwards * reach, 0, picture.size[1 - axis])
        if outwards * (stop - start) <= 0:  # The picture ends at the cells.
            continue
        corners[:, axis] = sorted([start, stop])
        (top, left), (bottom, right) = corners.round()
        strip = np.asarray(picture.crop((left, top, right, bottom)))
        colours = np.median(strip[:, ::4] if axis == 0 else strip[::4], axis=1 - axis)
        width = frame_width(colours[::outwards], gutter, int(widest_gutter(lattice)[axis]))
        if width < reach:
            widths[side, axis], ends[side, axis] = width, start + outwards * width
    return widths, ends


def frame_width(colours: Floats, gutter: Floats, gap: int) -> float:
    """Return how many of the colours, from the cells outwards, are the frame's. NaN is unclear."""
    # The cells may cast a shadow, so the frame need not begin right beside them.
    if runs := ndimage.find_objects(ndimage.label(contrast_of(colours - gutter) < ALIKE)[0]):
        return int(runs[0][0].stop)
    # A frame that the tiles' glow has tinted is still there, and is unlike the page behind it.
    near = colours[2 : 2 * gap]
    return 0 if len(near) and contrast_of(near - near[0]).max() < ALIKE else np.nan
