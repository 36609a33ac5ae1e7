"""Draws the smooth shapes that Tk's widgets are made of."""

import math
from functools import lru_cache

from PIL import Image, ImageDraw

SUPERSAMPLE = 4
MARGIN = 3  # around every plate, where its focus mark goes
RIM = 2  # the thickness of that mark
RADIUS = 3
# Points are in shares of the picture, from its top left.
TICK = ((0.3, 0.5), (0.45, 0.66), (0.7, 0.34))
CHEVRON = ((0.2, 0.42), (0.42, 0.62), (0.64, 0.42))
ARROW_UP = ((0.2, 0.45), (0.5, 0.15), (0.5, 0.9), (0.5, 0.15), (0.8, 0.45))

Size = tuple[int, int]


@lru_cache(maxsize=32)
def rounded(size: Size, inset: int, radius: float, rim: int = 0) -> Image.Image:
    """Return the mask of a rounded rectangle, or with a `rim` of its outline."""
    mask = Image.new("L", (size[0] * SUPERSAMPLE, size[1] * SUPERSAMPLE))
    edge, fill = inset * SUPERSAMPLE, 0 if rim else 255
    corners = edge, edge, mask.width - edge - 1, mask.height - edge - 1
    ImageDraw.Draw(mask).rounded_rectangle(
        corners, radius * SUPERSAMPLE, fill, 255, rim * SUPERSAMPLE
    )
    return mask.reduce(SUPERSAMPLE)


def plate(size: Size, zoom: float, behind: str, colour: str, focus: str = "") -> Image.Image:
    """Draw a rounded plate with its margin, and in that margin a focus mark of this colour."""
    picture = Image.new("RGB", size, behind)
    picture.paste(colour, mask=rounded(size, round(MARGIN * zoom), RADIUS * zoom))
    if focus:
        picture.paste(focus, mask=rounded(size, 0, (RADIUS + MARGIN) * zoom, round(RIM * zoom)))
    return picture


def tick_box(
    side: int, zoom: float, behind: str, ink: str, is_ticked: bool, has_focus: bool
) -> Image.Image:
    picture = plate((side, side), zoom, behind, behind, ink if has_focus else "")
    box = rounded(picture.size, round(MARGIN * zoom), RADIUS * zoom, round(RIM * zoom))
    picture.paste(ink, mask=box)
    if is_ticked:
        picture.paste(ink, mask=line(side, TICK).getchannel("A"))
    return picture


def line(side: int, points: tuple[tuple[float, float], ...], colour: str = "#000") -> Image.Image:
    """Draw a thick line through the points, on a transparent square."""
    mask = Image.new("L", (large := side * SUPERSAMPLE, large))
    corners = [(x * large, y * large) for x, y in points]
    ImageDraw.Draw(mask).line(corners, 255, large // 10, "curve")
    return in_colour(mask, colour)


def gear(side: int, colour: str) -> Image.Image:
    mask = Image.new("L", (large := side * SUPERSAMPLE, large))
    draw, middle, corners = ImageDraw.Draw(mask), large / 2, []
    for step in range(32):  # four corners for each of eight teeth
        angle, reach = (step - 0.5) * math.tau / 32, middle * (1 if step % 4 < 2 else 0.72)
        corners.append((middle + reach * math.cos(angle), middle + reach * math.sin(angle)))
    draw.polygon(corners, 255)
    draw.ellipse([0.33 * large] * 2 + [0.67 * large] * 2, 0)
    return in_colour(mask, colour)


def in_colour(mask: Image.Image, colour: str) -> Image.Image:
    """Scale a mask down, and return it as a picture that is transparent around the shape."""
    small = mask.reduce(SUPERSAMPLE)
    picture = Image.new("RGBA", small.size, colour)
    picture.putalpha(small)
    return picture
