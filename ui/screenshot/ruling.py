"""Fits a grid to the long straight edges near a box that was drawn roughly around a board."""

from typing import NamedTuple

import numpy as np
from scipy import ndimage

from game.board import SIZES
from ui.screenshot.lattice import Floats, Lattice, Pixels, steps_in

ROUGHNESS = 0.12  # each side of the box may be off by this share of its length
TRIES = 41  # places for each end of the grid
GAPS = np.linspace(0, 0.24, 13)  # as shares of the pitch
FAINTEST_LINE = 3
LEAST_SHOWN = 0.45  # the share of the grid's lines that must show


class Ruling(NamedTuple):
    """The cells along one axis, in pixels."""

    shown: float
    first: float
    pitch: float
    side: float


def ruled_lattice(pixels: Pixels, start: Floats, stop: Floats, size: int | None) -> Lattice | None:
    """Return the grid whose lines show best. The box's corners are each (down, across)."""
    (top, left), (bottom, right) = start.astype(int), stop.astype(int)
    profiles = [
        (steps_in(pixels[:, left:right], 0) > FAINTEST_LINE).mean(axis=1),
        (steps_in(pixels[top:bottom], 1) > FAINTEST_LINE).mean(axis=0),
    ]
    fits = {
        count: [best_ruling(*axis, count) for axis in zip(profiles, start, stop)]
        for count in ([size] if size else SIZES)
    }
    shown = {count: min(each.shown for each in fit) for count, fit in fits.items()}
    least = max(LEAST_SHOWN, 0.8 * max(shown.values()))
    # Every second line of a large grid also makes a grid, so the largest one is taken.
    if not (count := max((each for each in shown if shown[each] >= least), default=0)):
        return None
    _, first, pitch, side = np.array(fits[count]).T
    lattice = Lattice(count, first, pitch, side, set())
    return lattice._replace(found=set(lattice.cells))


def best_ruling(profile: Floats, start: float, stop: float, count: int) -> Ruling:
    """Try many grids against `profile`, which says how much of an edge lies at each pixel."""
    shifts = (stop - start) * np.linspace(-ROUGHNESS, ROUGHNESS, TRIES)
    near = ndimage.maximum_filter1d(profile, 2 * round((shifts[1] - shifts[0]) / 2) + 1)
    starts, stops, gaps = (
        each.reshape(-1, 1) for each in np.meshgrid(start + shifts, stop + shifts, GAPS)
    )
    pitches = (stops - starts) / (count - gaps)
    sides, befores = pitches * (1 - gaps), starts + pitches * np.arange(count)
    edges = np.hstack([befores[:, 1:], (befores + sides)[:, :-1], starts, stops])
    seen = np.interp(edges, np.arange(len(near)) + 1, near, 0, 0)
    inner = seen[:, :-2]  # The outer cells may run into the page, or up to the picture's edge.
    shown = (inner.mean(axis=1) + inner.min(axis=1)) / 2
    # A hairline and either edge of a wide gutter fit a gap of nothing, so wider gaps win a tie.
    best = (shown + 0.1 * seen[:, -2:].mean(axis=1) + 0.3 * gaps[:, 0]).argmax()
    side = sides[best, 0]
    return Ruling(shown[best], starts[best, 0] + side / 2, pitches[best, 0], side)


def even_lattice(start: Floats, stop: Floats, size: int) -> Lattice:
    pitch = (stop - start) / size
    return Lattice(size, start + pitch / 2, pitch, 0.85 * pitch, set())
