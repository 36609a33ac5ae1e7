"""Compares the cells of one board with each other, and finds those that cannot be trusted."""

from collections.abc import Iterable

import numpy as np
from numpy.typing import NDArray

from game.block import Cell
from ui.screenshot import Doubt, Doubts
from ui.screenshot.cells import Readings
from ui.screenshot.lattice import ALIKE, Floats

UNLIKE_THE_GUTTER = 70  # an empty cell seldom differs from the gutter by this much
ASIDE = 0.08  # print may lie this share of a cell from where it is expected
GROWN = 0.8  # a digit is still appearing if it is less than this share as tall as the others


def doubtful_cells(
    readings: Readings, found: set[Cell], gutter: Floats, ground: Floats | None
) -> dict[Doubt, set[Cell]]:
    """Return the cells in doubt, by cause. `found` holds the cells whose outlines were seen.

    `gutter` is the colour between cells, and `ground` is the one that tiles lie on.
    """
    unsure = {cell for cell, reading in readings.items() if not reading.is_sure}
    return {
        Doubt.UNCLEAR: unsure | unclear_zeros(readings),
        Doubt.COVERED: oddly_coloured(readings, found, gutter, ground) | oddly_placed(readings),
        Doubt.MOVING: appearing(readings),
    }


def with_a_cut(doubts: Doubts, cut: Iterable[Cell]) -> Doubts:
    """Add the cells at which the board may be cut off, and put the doubts in order.

    A cell keeps any doubt of its own, which still holds once the board's size is settled.
    """
    every, causes = dict.fromkeys(cut, Doubt.CUT_OFF) | doubts, list(Doubt)
    return dict(sorted(every.items(), key=lambda item: (causes.index(item[1]), item[0])))


def oddly_coloured(
    readings: Readings, found: set[Cell], gutter: Floats, ground: Floats | None
) -> set[Cell]:
    """Return the empty cells that differ from the other empty ones, and so may be covered."""
    empty = {cell: each.colour for cell, each in readings.items() if not each.tile}
    shown = [colour for cell, colour in empty.items() if cell in found]
    if len(shown) < 3:  # too few to vouch for each other
        shown = [
            colour
            for colour in shown
            if np.abs(colour - gutter).max() < UNLIKE_THE_GUTTER
            or (ground is not None and np.abs(colour - ground).max() < ALIKE)
        ]
    usual = np.median(shown, axis=0) if shown else gutter
    return {cell for cell, colour in empty.items() if np.abs(colour - usual).max() > ALIKE}


def oddly_placed(readings: Readings) -> set[Cell]:
    """Return the cells whose print is neither centred nor where the other cells have theirs.

    Some of their digits may be covered.
    """
    places = {cell: each.place for cell, each in readings.items() if each.place and each.is_sure}
    if not places:
        return set()
    top, bottom, left, right = np.array([*places.values()]).T

    def is_shared(values: Floats) -> NDArray[np.bool_]:
        is_near = np.abs(values[:, None] - values) < ASIDE / 2
        return np.asarray(is_near.sum(axis=1) > max(1, len(values) / 2))

    middle = (left + right) / 2
    is_centred = np.abs(middle - 0.5) < ASIDE
    is_usual = is_centred | is_shared(middle)
    if not is_shared(middle).any():  # The app may align its numbers on one side.
        is_usual |= is_shared(left) | is_shared(right)
    is_usual &= ((top < 0.6) & (bottom > 0.4)) | is_shared((top + bottom) / 2)
    # Print that runs off one side may have a digit outside the part that was read.
    is_usual &= is_centred | ((left > 0) & (right < 1))
    return {cell for cell, usual in zip(places, is_usual) if not usual}


def unclear_zeros(readings: Readings) -> set[Cell]:
    """Return the cells where a printed 0 and an 8 may have been taken for each other."""
    zeros = {cell for cell, each in readings.items() if each.place and not each.tile}
    if not zeros or not all(each.place for each in readings.values()):
        return zeros  # An app that leaves some cells blank prints no zeros.
    colour = np.median([readings[cell].colour for cell in zeros], axis=0)
    alike = {cell for cell, each in readings.items() if np.abs(each.colour - colour).max() < 4}
    if any(readings[cell].tile not in (0, 8) for cell in alike):  # Colours tell nothing here.
        return set()
    eights = {cell for cell in alike if readings[cell].tile}
    return eights | zeros if eights else set()


def appearing(readings: Readings) -> set[Cell]:
    """Return the cells whose one digit is smaller than the others."""
    heights = {cell: each.height for cell, each in readings.items() if each.tile and each.is_sure}
    single = {cell: height for cell, height in heights.items() if readings[cell].tile < 10}
    usual = max(np.median([*each.values()] or 0) for each in (heights, single))
    return {cell for cell, height in single.items() if height < GROWN * usual}
