"""Draws boards as other apps might, in fonts that the reader does not use."""

import io
from colorsys import hls_to_rgb
from pathlib import Path

import matplotlib
import pygame
from PIL import Image, ImageDraw, ImageFont

from game import Board

MATPLOTLIBS = Path(matplotlib.get_data_path()) / "fonts" / "ttf"
FONTS = [
    Path(pygame.__file__).with_name("freesansbold.ttf"),
    *(MATPLOTLIBS / f"{name}.ttf" for name in ("STIXGeneralBol", "cmtt10", "DejaVuSansMono-Bold")),
]


def random_board(rng):
    size, share, top = rng.choice([3, 4, 4, 4, 5, 6, 8]), rng.uniform(0.3, 0.95), rng.randint(5, 16)
    cells = [2 ** rng.randint(1, top) * (rng.random() < share) for _ in range(size**2 - 1)] + [2]
    rng.shuffle(cells)
    return Board.from_rows(cells[first : first + size] for first in range(0, size**2, size))


def colour(hue, lightness, saturation):
    return tuple(round(255 * part) for part in hls_to_rgb(hue % 1, lightness, saturation))


def drawn(board, rng, fonts=FONTS):
    """A picture, and each cell's box in it."""
    hue, is_dark, font = rng.random(), rng.random() < 0.5, str(rng.choice(fonts))
    page, frame, empty = (
        colour(hue, each, 0.15) for each in ((0.06, 0.16, 0.25) if is_dark else (0.96, 0.66, 0.76))
    )
    pitch = rng.randint(64, 1000 // board.size)
    gap, side = round(pitch * rng.uniform(0.06, 0.15)), pitch * board.size
    left, top = rng.choice([(20, 20), (40, 400), (500, 200)])
    picture = Image.new("RGB", (side + gap + 2 * left, side + gap + top + top // 2), page)
    pen, radius, boxes = ImageDraw.Draw(picture), pitch * rng.choice([0, 0.04, 0.12]), {}
    pen.rounded_rectangle((left, top, left + side + gap, top + side + gap), radius, frame)
    pen.rectangle((left + side // 2, top - 130, left + side, top - 50), frame)
    pen.text((left, top - 140), "2048   31,204", empty, ImageFont.truetype(font, 60))
    text_size = pitch * rng.uniform(0.3, 0.5)
    for index in range(board.size**2):
        row, column = cell = divmod(index, board.size)
        x, y, tile = left + gap + column * pitch, top + gap + row * pitch, board[cell]
        boxes[cell] = x, y, x + pitch - gap - 1, y + pitch - gap - 1
        lightness = 0.88 if tile < 8 else 0.45
        fill = colour(hue + 0.07 * tile.bit_length(), lightness, 0.6) if tile else empty
        pen.rounded_rectangle(boxes[cell], radius, fill)
        if tile:
            lettering = ImageFont.truetype(font, min(text_size, 1.1 * pitch / len(str(tile))))
            middle = x + (pitch - gap) / 2, y + (pitch - gap) / 2
            pen.text(middle, str(tile), "#444" if tile < 8 else "white", lettering, anchor="mm")
    return picture, boxes


def saved(picture, kind="PNG", quality=90):
    picture.save(file := io.BytesIO(), kind, quality=quality, compress_level=1, method=0)
    return file.getvalue()


def saved_somehow(picture, rng):
    return saved(picture, rng.choice(["PNG", "JPEG", "JPEG", "WEBP"]), rng.choice([40, 60, 80, 95]))
