"""Measures where each cell ends, to find tiles that are sliding."""

from itertools import product

import numpy as np
from PIL import Image

from game.block import Cell
from ui.screenshot.lattice import Floats, Lattice, contrast_of

START, STOP = 0.45, 0.7  # an edge is sought this many sides from the cell's centre
FAINTEST_EDGE, CLEAR_EDGE = 10, 20


def cell_edges(picture: Image.Image, lattice: Lattice, gutter: Floats) -> Floats:
    """Return how far each cell reaches from its centre, or NaN where it shows no edge.

    The result is indexed by axis, by side (before or after), by place along the axis and by
    place across it.
    """
    reaches = np.empty((2, 2, lattice.size, lattice.size))
    for cell, axis, side in product(lattice.cells, (0, 1), (0, 1)):
        centre, length = lattice.centre(*cell), float(lattice.side[axis])
        first, last = centre - 0.2 * lattice.side, centre + 0.2 * lattice.side
        first[axis], last[axis] = sorted(
            centre[axis] + (2 * side - 1) * length * np.array([START, STOP])
        )
        (top, left), (bottom, right) = first, last = first.round(), last.round()
        strip = np.asarray(picture.crop((left, top, right, bottom)))
        colours = np.median(strip[:, ::3] if axis == 0 else strip[::3], axis=1 - axis)
        start = last[axis] - centre[axis] if side == 0 else first[axis] - centre[axis]
        run = run_length(colours if side else colours[::-1], gutter)
        reaches[axis, side, cell[axis], cell[1 - axis]] = abs(start) + run
    return reaches


def run_length(colours: Floats, gutter: Floats) -> float:
    """Return for how many pixels the first colour lasts, or NaN if it has no clear end."""
    to_gutter = float(contrast_of(colours[0] - gutter))
    if to_gutter < FAINTEST_EDGE:
        return np.nan
    is_other = contrast_of(colours - colours[0]) > min(to_gutter / 2, CLEAR_EDGE)
    if not is_other.any():
        return len(colours)
    run = int(is_other.argmax())
    step = contrast_of(colours[run : run + 2] - colours[max(run - 2, 0)]).max()
    return run if step > FAINTEST_EDGE / 2 else np.nan  # A neighbour's glow makes no edge.


def sliding_cells(reaches: Floats, lattice: Lattice) -> set[Cell]:
    """Return the cells that stick out of their line on one side, or whose line is out of step."""
    is_sliding = np.zeros((2, lattice.size, lattice.size), bool)
    for marks, measured, side, pitch in zip(is_sliding, reaches, lattice.side, lattice.pitch):
        # A hairline may be too faint to show between two cells of one colour.
        is_lost = np.isnan(measured) | ((pitch - side < 4) & (measured > STOP * side - 1.5))
        usual = [
            np.median(each[~lost]) if not lost.all() else side / 2
            for each, lost in zip(measured, is_lost)
        ]
        reach = np.where(is_lost, np.reshape(usual, (2, 1, 1)), measured)
        # Cells of one line share their rounding to pixels, so they can be compared closely.
        lines = np.sort(reach)[:, :, (lattice.size - 1) // 2]
        # Shadows can make a line's cells seem to end early.
        expected = np.maximum(lines, np.reshape(usual, (2, 1)) - 0.5)
        before, after = np.maximum(reach - expected[:, :, None], 0)
        marks |= np.abs(before - after) > max(1.1, 0.015 * side)
        unevenness = np.abs(np.diff((lines[1] - lines[0]) / 2, 2))
        for line in np.flatnonzero(unevenness > max(3, 0.02 * side)):
            marks[line : line + 3] = True
    return {cell for cell in lattice.cells if is_sliding[0][cell] or is_sliding[1].T[cell]}
