"""Reads the number on one cell, by laying its ink over digits drawn in a few fonts."""

from functools import cache
from importlib.util import find_spec
from itertools import product
from pathlib import Path

import numpy as np
from PIL import Image, ImageDraw, ImageFont
from scipy import ndimage

from ui.core.themes import FONT
from ui.screenshot.lattice import Floats
from ui.screenshot.pixel_fonts import pixel_digits

MATPLOTLIBS_FONTS = ("DejaVuSans", "DejaVuSans-Bold", "DejaVuSansMono", "DejaVuSerif", "cmss10")
SHAPE = (14, 20)  # every digit is stretched to this size
TILES = [2**exponent for exponent in range(1, 18)]
LEAST_LIKENESS = 0.7  # of a digit to its drawing, as a correlation
LEAST_LEAD = 0.08  # over the next best tile
ZEROS_LEAD = 0.03  # over an 8, which is much like a 0
MOST_BEHIND = 0.06  # how much worse a digit of the tile may fit than the best digit there


def best_tile(ink: Floats) -> tuple[int, bool]:
    """Return the number that the ink is most like, which may be 0, and whether it is sure."""
    likenesses = {count: digit_likenesses(ink, count) for count in range(1, 7)}

    def fits(tile: int) -> Floats:
        digits = list(map(int, str(tile)))
        return likenesses[len(digits)][range(len(digits)), digits]

    def score(tile: int) -> float:
        return float(fits(tile).mean() + fits(tile).min()) / 2

    best, second, *_ = sorted(TILES, key=score, reverse=True)
    if score(0) > max(score(best), LEAST_LIKENESS):
        return 0, score(0) > score(best) + ZEROS_LEAD
    behind = likenesses[len(str(best))].max(axis=1) - fits(best)
    slack = 0.025 * (len(behind) - 1)  # in a longer number, the digits vouch for each other
    is_like = fits(best).min() > LEAST_LIKENESS - 2 * slack and behind.max() < MOST_BEHIND + slack
    return best, bool(is_like and score(best) > score(second) + LEAST_LEAD)


def digit_likenesses(ink: Floats, count: int) -> Floats:
    """Split the ink into `count` digits, and return how like 0 to 9 each one is."""
    spans = [span for (span,) in ndimage.find_objects(ndimage.label(ink.max(axis=0) > 0.5)[0])]
    while len(spans) < count:  # digits that touch part where the ink is thinnest
        wide = max(spans, key=lambda span: span.stop - span.start)
        width = wide.stop - wide.start
        if width < max(0.8 * len(ink), 6):
            break
        start = wide.start + min(width // 3, max(round(0.35 * len(ink)), 1))
        stop = min(wide.stop - width // 4, wide.start + len(ink))
        cut = start + int(ink[:, start : max(stop, start + 1)].sum(axis=0).argmin())
        place = spans.index(wide)
        spans[place : place + 1] = slice(wide.start, cut), slice(cut + 1, wide.stop)
    if len(spans) != count:
        return np.zeros((count, 10))
    return np.array([likeness(ink[:, span]) for span in spans])


def likeness(ink: Floats) -> Floats:
    outlines, proportions = drawn_digits()
    misshapen = np.maximum(np.abs(np.log(ink.shape[1] / len(ink) / proportions)) - 0.25, 0)
    by_digit: Floats = (outlines @ outline(ink) - 0.4 * misshapen).max(axis=0)
    return by_digit


def outline(ink: Floats) -> Floats:
    """Return the ink as a vector of length 1, so that the product of two is their correlation."""
    stretched = Image.fromarray(ink.astype(np.float32)).resize(SHAPE, Image.Resampling.BILINEAR)
    blurred = ndimage.gaussian_filter(np.asarray(stretched, float), 0.8).ravel()
    centred: Floats = blurred - blurred.mean()
    return centred / (float(np.linalg.norm(centred)) or 1)


@cache
def drawn_digits() -> tuple[Floats, Floats]:
    """Draw each digit in each style, and return their outlines and width-to-height ratios."""
    spec = find_spec("matplotlib")  # for its fonts alone; importing it is slow
    folder = Path((spec and spec.origin) or "").parent / "mpl-data" / "fonts" / "ttf"
    files = [FONT, *(folder / f"{name}.ttf" for name in MATPLOTLIBS_FONTS)]
    fonts = [ImageFont.load_default(48), *(ImageFont.truetype(file, 48) for file in files)]
    inks = []
    for font, boldness, is_flush, digit in product(fonts, (0, 1, 2), (False, True), "0123456789"):
        picture = Image.new("L", (64, 72))
        ImageDraw.Draw(picture).text((8, 4), digit, 255, font, stroke_width=boldness)
        ink = np.asarray(picture.crop(picture.getbbox())) / 255
        # In many plain fonts, the bar of a 4 stops at its stem.
        inks.append(ink[:, : round(0.84 * ink.shape[1])] if is_flush and digit == "4" else ink)
    inks += pixel_digits()
    outlines = np.array([outline(ink) for ink in inks]).reshape(len(inks) // 10, 10, -1)
    return outlines, np.array([ink.shape[1] / len(ink) for ink in inks]).reshape(-1, 10)
