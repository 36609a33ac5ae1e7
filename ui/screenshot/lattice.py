"""Finds a board in a picture: flat, squarish patches of one size, evenly spaced in a square."""

from collections.abc import Iterator
from itertools import product
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy import ndimage
from scipy.sparse.csgraph import connected_components

from game.block import Cell
from game.board import SIZES

EDGE_STRENGTHS = (0, 2, 5, 10, 20)  # faint cells need a low one, and JPEG's noise a high one
SMALLEST_CELL = 12  # pixels
SAME_SIZE, SIMILAR_SIZE = 0.13, 0.5  # some apps draw tiles smaller than empty cells
WIDEST_PITCH = 1.95  # in sides of a cell. At 2, a cell could be the next but one
MOST_PATCHES = 400
ALIKE = 14  # colours that differ by less in each channel

Pixels = NDArray[np.int16]  # by row, column and channel
Floats = NDArray[np.float64]


class Lattice(NamedTuple):
    """A grid of cells in the picture. Each pair is (down, across), in pixels."""

    size: int
    first: Floats  # the centre of the top left cell
    pitch: Floats
    side: Floats  # of a cell
    found: set[Cell]  # the cells that showed as patches

    @property
    def width(self) -> float:
        return float(self.size * self.pitch[1])

    @property
    def cells(self) -> list[Cell]:
        return list(product(range(self.size), range(self.size)))

    def enlarged(self, scale: int) -> "Lattice":
        first, pitch, side = scale * self.first, scale * self.pitch, scale * self.side
        return self._replace(first=first, pitch=pitch, side=side)

    def centre(self, row: float, column: float) -> Floats:
        return self.first + self.pitch * np.array([row, column], np.float64)

    def overlaps(self, other: "Lattice") -> bool:
        ends = [each.centre(each.size - 0.5, each.size - 0.5) for each in (self, other)]
        return bool((self.first < ends[1]).all() and (other.first < ends[0]).all())


def find_lattices(pixels: Pixels) -> list[Lattice]:
    """Return every grid in the picture. Where some overlap, the one with most cells is kept."""
    steps = [steps_in(pixels, axis) for axis in (0, 1)]
    edges = np.maximum(steps[0][:, 1:], steps[1][1:])
    found = [patches(edges <= least) for least in EDGE_STRENGTHS]
    kept = best_apart([each for some in found for each in lattices(some, SAME_SIZE)])
    for mixed in best_apart([each for some in found for each in lattices(some, SIMILAR_SIZE)]):
        rivals = [each for each in kept if each.overlaps(mixed)]
        if all(each.size < mixed.size for each in rivals):
            kept = [each for each in kept if not each.overlaps(mixed)] + [mixed]
        elif rivals[0].size == mixed.size:
            rivals[0].found.update(mixed.found)
    return kept


def best_apart(found: list[Lattice]) -> list[Lattice]:
    kept: list[Lattice] = []
    for lattice in sorted(found, key=lambda each: (-len(each.found), -each.side.prod())):
        if not any(map(lattice.overlaps, kept)):
            kept.append(lattice)
    return kept


def steps_in(pixels: Pixels, axis: int) -> Pixels:
    """Return how much each pixel differs from the next one, in the channel that differs most."""
    red, green, blue = np.moveaxis(np.abs(np.diff(pixels, axis=axis)), 2, 0)
    steps: Pixels = np.maximum(np.maximum(red, green), blue)  # This is faster than max(axis=2).
    return steps


def patches(is_flat: NDArray[np.bool_]) -> Floats:
    """Return a row for each flat, squarish patch: its centre, height and width."""
    labels, _ = ndimage.label(is_flat)
    areas, found = np.bincount(labels.ravel()), []
    # A grainy picture has countless specks, which are dropped before any is measured.
    large = np.flatnonzero(areas[1:] > SMALLEST_CELL**2 / 2) + 1
    numbers = np.zeros(len(areas), labels.dtype)
    numbers[large] = np.arange(len(large)) + 1
    for area, (down, across) in zip(areas[large], ndimage.find_objects(numbers[labels])):
        height, width = down.stop - down.start, across.stop - across.start
        if 0.7 < height / width < 1.4 and area > 0.4 * height * width:
            centre = (down.start + down.stop + 1) / 2, (across.start + across.stop + 1) / 2
            found.append((*centre, height, width))
    found.sort(key=lambda patch: -patch[2])
    return np.array(found[:MOST_PATCHES]).reshape(-1, 4)


def lattices(patches: Floats, slack: float) -> Iterator[Lattice]:
    """Yield a grid for each group of like patches that stand in a square of rows and columns."""
    centres, sides = patches[:, :2], patches[:, 2:]
    apart = np.abs(centres[:, None] - centres) / sides
    is_alike = (np.abs(sides[:, None] / sides - 1) < slack).all(axis=2)
    is_beside = (apart < 0.1) | ((apart > 0.98) & (apart < WIDEST_PITCH))
    links, steps = np.asarray(is_alike & is_beside.all(axis=2)), (apart * sides).max(axis=2)
    for group in groups_in(links):
        # Score boxes may look like cells, but they do not keep the board's spacing.
        own_links, own_steps = links[group][:, group], steps[group][:, group]
        is_even = np.abs(own_steps / np.median(own_steps[own_links & (own_steps > 0)]) - 1) < 0.1
        for cells in groups_in(own_links & is_even):
            if lattice := fit_lattice(patches[group][cells]):
                widest = patches[group][cells][:, 2:].max(axis=0)
                yield lattice if slack == SAME_SIZE else lattice._replace(side=widest)


def groups_in(links: NDArray[np.bool_]) -> list[NDArray[np.bool_]]:
    _, groups = connected_components(links, directed=False)
    return [groups == group for group in np.flatnonzero(np.bincount(groups) >= 2 * SIZES[0])]


def fit_lattice(patches: Floats) -> Lattice | None:
    side, places, lines = np.median(patches[:, 2:], axis=0), [], []
    for centres, length in zip(patches[:, :2].T, side):
        ordered = np.sort(centres)
        gaps = ordered[1:][np.diff(ordered) > length / 2]  # where each further row starts
        places.append(np.searchsorted(gaps, centres, side="right"))
        if len(gaps) + 1 not in SIZES:
            return None
        pitch, first = np.polyfit(places[-1], centres, 1)
        if np.abs(first + pitch * places[-1] - centres).max() > 0.08 * pitch:
            return None
        lines.append((first, pitch))
    size, found = int(places[0].max()) + 1, set(zip(*(each.tolist() for each in places)))
    if size != places[1].max() + 1 or len(found) < 0.6 * size**2:
        return None
    firsts, pitches = np.array(lines).T
    return Lattice(size, firsts, pitches, side, found)


def contrast_of(offset: Floats) -> Floats:
    """Weigh differences of colour. JPEG blurs colour, so brightness counts for most."""
    sizes = np.abs(offset)
    strongest = np.maximum(np.maximum(sizes[..., 0], sizes[..., 1]), sizes[..., 2])
    contrast: Floats = np.maximum(np.abs(offset @ [0.3, 0.59, 0.11]), 0.4 * strongest)
    return contrast


def colour_at(pixels: Pixels, point: Floats) -> Floats:
    """Return a point's colour. Outside the picture, it is far from any real colour."""
    row, column = np.floor(point).astype(int)
    is_inside = 0 <= row < pixels.shape[0] and 0 <= column < pixels.shape[1]
    return pixels[row, column].astype(float) if is_inside else np.full(3, -999.0)


def gutter_colour(pixels: Pixels, lattice: Lattice) -> Floats:
    crossings = product(np.arange(lattice.size - 1) + 0.5, repeat=2)
    return np.median([colour_at(pixels, lattice.centre(*each)) for each in crossings], axis=0)


def sides_of(lattice: Lattice, outwards: float, along: Floats) -> list[list[Floats]]:
    """Return points above, below, left and right, `outwards` pitches from the outer cells."""
    lines = -outwards, lattice.size - 1 + outwards
    rows = [[lattice.centre(line, place) for place in along] for line in lines]
    return rows + [[lattice.centre(place, line) for place in along] for line in lines]


def differences(pixels: Pixels, points: list[Floats], colour: Floats) -> Floats:
    return np.array([np.abs(colour_at(pixels, point) - colour).max() for point in points])


def continues_outside(pixels: Pixels, lattice: Lattice) -> bool:
    """Tell whether cells and gutters go on past a side, as when the board is cut off."""
    gutter, cells = gutter_colour(pixels, lattice), np.arange(float(lattice.size))
    for depth in (0.005, 0.015, 0.025, 0.06, 0.12):  # into the next cell
        outwards = 1 + depth - float((lattice.side / lattice.pitch).mean()) / 2
        sides = (sides_of(lattice, outwards, along) for along in (cells, cells[1:] - 0.5))
        for on_cells, between in zip(*sides):
            cell, gap = (np.median(differences(pixels, at, gutter)) for at in (on_cells, between))
            if gap < ALIKE and cell > 2 * gap + 4:
                return True
    return False


def is_boxed_in(pixels: Pixels, lattice: Lattice) -> bool:
    """Tell whether something flat, a cell deep, lies along two sides but not those opposite.

    It may cover a row and a column, and leave what looks like a smaller board.
    """
    past_the_frame = 2 - 1.5 * float((lattice.side / lattice.pitch).mean())
    cells, last = np.arange(float(lattice.size)), np.array(pixels.shape[:2]) - 1
    near, far = (sides_of(lattice, outwards, cells) for outwards in (past_the_frame, 1.2))

    def is_cover(side: int) -> bool:
        colour = colour_at(pixels, near[side][0])
        opposite = [np.clip(point, 0, last) for point in near[side ^ 1]]
        is_flat = differences(pixels, near[side] + far[side], colour).max() < ALIKE
        is_unlike = differences(pixels, opposite, colour).min() > ALIKE
        return bool(colour[0] >= 0 and is_flat and is_unlike)

    return (is_cover(0) or is_cover(1)) and (is_cover(2) or is_cover(3))


def has_room_for_more(pixels: Pixels, lattice: Lattice) -> bool:
    """Tell whether a row and a column of invisible cells could lie beside the board."""
    gutter, cells = gutter_colour(pixels, lattice), np.arange(float(lattice.size))
    bands = [sides_of(lattice, outwards, cells) for outwards in (0.7, 1, 1.4)]
    is_bare = [
        all(differences(pixels, points, gutter).max() < ALIKE for points in side)
        for side in zip(*bands)
    ]
    return any(is_bare[:2]) and any(is_bare[2:])
