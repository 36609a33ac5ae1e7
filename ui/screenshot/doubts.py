"""Compares the cells of one board with each other, and finds those that cannot be trusted."""

import numpy as np

from game.block import Cell
from ui.screenshot.digits import Reading
from ui.screenshot.lattice import ALIKE, Floats

UNLIKE_THE_GUTTER = 70  # an empty cell seldom differs from the gutter by this much
GROWN = 0.8  # a digit is still appearing if it is less than this share as tall as the others

Readings = dict[Cell, Reading]


def doubtful_cells(readings: Readings, found: set[Cell], gutter: Floats) -> set[Cell]:
    """Return the cells in doubt. `found` holds the cells whose outlines were seen."""
    unsure = {cell for cell, reading in readings.items() if not reading.is_sure}
    return unsure | oddly_coloured(readings, found, gutter) | appearing(readings)


def oddly_coloured(readings: Readings, found: set[Cell], gutter: Floats) -> set[Cell]:
    """Return the empty cells that differ from the other empty ones, and so may be covered."""
    empty = {cell: each.colour for cell, each in readings.items() if not each.tile}
    shown = [colour for cell, colour in empty.items() if cell in found]
    if len(shown) < 3:  # too few to vouch for each other
        shown = [colour for colour in shown if np.abs(colour - gutter).max() < UNLIKE_THE_GUTTER]
    usual = np.median(shown, axis=0) if shown else gutter
    return {cell for cell, colour in empty.items() if np.abs(colour - usual).max() > ALIKE}


def appearing(readings: Readings) -> set[Cell]:
    """Return the cells whose one digit is smaller than the others."""
    heights = {cell: each.height for cell, each in readings.items() if each.tile and each.is_sure}
    single = {cell: height for cell, height in heights.items() if readings[cell].tile < 10}
    usual = max(np.median([*each.values()] or 0) for each in (heights, single))
    return {cell for cell, height in single.items() if height < GROWN * usual}
