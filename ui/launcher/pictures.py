"""Draws the launcher's small boards."""

import tkinter as tk
from functools import lru_cache
from itertools import product

from PIL import Image, ImageDraw, ImageFont, ImageTk

from game import Board
from ui.core.themes import FONT, Theme
from ui.tk.sizes import scaled, zoom

SUPERSAMPLE = 3
SMALLEST_NUMBERED = 15  # pixels. A smaller tile shows only its colour

Corners = tuple[float, float, float, float]


def board_picture(
    widget: tk.Misc, board: Board, side: int, theme: Theme, behind: str, margin: int = 0
) -> ImageTk.PhotoImage:
    """Draw a board whose corners show the colour `behind`, with a clear margin on its right."""
    canvas, gap = SmoothPicture(widget, side, side, behind), 0.12 * side / board.size
    canvas.box((0, 0, side, side), theme.board)
    pitch = (side - gap) / board.size
    for row, column in product(range(board.size), repeat=2):
        canvas.tile(board[row, column], gap + column * pitch, gap + row * pitch, pitch - gap, theme)
    return canvas.finished(margin)


def theme_picture(widget: tk.Misc, width: int, *themes: Theme) -> ImageTk.PhotoImage:
    """Draw a few tiles on a theme's page. Two themes each get half of the picture."""
    pitch = (width - 15) / 4
    height = round(2 * pitch + 15)
    canvas = SmoothPicture(widget, width, height, themes[0].page)
    for half, theme in enumerate(themes):
        left = half * width / 2
        canvas.box((left, 0, width, height), theme.page, radius=0)
        canvas.box((max(left, 6), 6, width - 6, height - 6), theme.board, radius=3 - 3 * half)
    for index, value in enumerate((2, 4, 8, 16, 32, 64, 256, 2048)):
        row, column = divmod(index, 4)
        theme = themes[column * len(themes) // 4]
        canvas.tile(value, 9 + column * pitch, 9 + row * pitch, pitch - 3, theme)
    return canvas.finished()


class SmoothPicture:
    """A picture that is drawn large and scaled down, for smooth corners."""

    def __init__(self, widget: tk.Misc, width: int, height: int, colour: str) -> None:
        self.widget, self.zoom = widget, SUPERSAMPLE * zoom(widget)
        self.image = Image.new("RGB", (round(width * self.zoom), round(height * self.zoom)), colour)
        self.draw = ImageDraw.Draw(self.image)

    def box(self, corners: Corners, colour: str, radius: float = 3) -> None:
        self.draw.rounded_rectangle([n * self.zoom for n in corners], radius * self.zoom, colour)

    def tile(self, value: int, left: float, top: float, side: float, theme: Theme) -> None:
        colour = theme.tile(value) if value else theme.empty
        self.box((left, top, left + side, top + side), colour, radius=side / 16)
        if value and side >= SMALLEST_NUMBERED:
            size = side * min(0.55, 1.5 / len(str(value)))
            self.write(str(value), (left + side / 2, top + side / 2), size, theme.tile_text(value))

    def write(self, text: str, point: tuple[float, float], size: float, colour: str) -> None:
        face = font(round(size * self.zoom))
        self.draw.text((point[0] * self.zoom, point[1] * self.zoom), text, colour, face, "mm")

    def finished(self, margin: int = 0) -> ImageTk.PhotoImage:
        picture = self.image.reduce(SUPERSAMPLE).convert("RGBA")
        wider = picture.crop((0, 0, picture.width + scaled(self.widget, margin), picture.height))
        return ImageTk.PhotoImage(wider, master=self.widget)


@lru_cache(maxsize=32)
def font(size: int) -> ImageFont.FreeTypeFont:
    with FONT.open("rb") as file:  # FreeType cannot open every path on Windows
        return ImageFont.truetype(file, size)
