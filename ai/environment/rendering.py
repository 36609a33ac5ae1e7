"""Shows a game as text or as a picture, with no display."""

from itertools import product
from typing import Any

import numpy as np
from PIL import Image, ImageDraw, ImageFont

from game import Board

PITCH, GAP = 100, 10  # pixels
# Between these exponents, a cell's colour runs from one to the next.
COLOURS = {
    0: (205, 193, 180),
    1: (238, 228, 218),
    3: (242, 177, 121),
    6: (246, 94, 59),
    7: (237, 207, 114),
    11: (237, 194, 46),
    12: (60, 58, 50),
}


def rendered(board: Board, score: int, render_mode: str | None) -> Any:
    if render_mode == "rgb_array":
        return np.array(picture_of(board))
    return f"Score {score}\n{board}\n" if render_mode else None


def picture_of(board: Board) -> Image.Image:
    picture = Image.new("RGB", (board.size * PITCH + GAP,) * 2, (187, 173, 160))
    pen, exponents = ImageDraw.Draw(picture), board.exponents()
    for row, column in product(range(board.size), repeat=2):
        exponent, text = exponents[row][column], str(board[row, column] or "")
        left, top, side = GAP + column * PITCH, GAP + row * PITCH, PITCH - GAP
        colour = tuple(
            round(np.interp(exponent, list(COLOURS), channel)) for channel in zip(*COLOURS.values())
        )
        pen.rounded_rectangle((left, top, left + side - 1, top + side - 1), 4, colour)
        font = ImageFont.load_default(min(44, 135 // (len(text) or 1)))
        ink = "#776e65" if exponent < 3 else "white"
        pen.text((left + side / 2, top + side / 2), text, ink, font, "mm", stroke_width=1)
    return picture
