"""Draws our own board in the middle of a turn, and crops boards at every few pixels."""

import pygame
from PIL import Image

from tests.ui.screenshot.drawing import random_board
from ui.core.themes import THEMES
from ui.window.view.animation import POP, SLIDE, Motion, sprites
from ui.window.view.canvas import Canvas
from ui.window.view.drawing import draw_board
from ui.window.view.geometry import Box, tile_box
from ui.window.view.scene import OnBoard

MARGIN = 30


class Turn:
    """One random move, in a random theme and at a random size."""

    def __init__(self, rng):
        pygame.font.init()
        while not (before := random_board(rng)).legal_shifts() or before.size > 5:
            pass
        shift = rng.choice(before.legal_shifts())
        tile = rng.choice(shift.board.new_tiles())[0]
        self.before, self.after = before, shift.board.with_tile(tile)
        self.motion, self.theme = Motion(0, shift, (tile.cell,)), rng.choice([*THEMES.values()])
        self.box = Box(MARGIN, MARGIN, *[rng.randint(340, 620)] * 2)

    def frame(self, now):
        surface = pygame.Surface([self.box.width + 2 * MARGIN] * 2)
        surface.fill(self.theme.page)
        draw_board(Canvas(surface), self.box, self.after, OnBoard(self.motion), self.theme, now)
        return Image.frombytes("RGB", surface.get_size(), pygame.image.tobytes(surface, "RGB"))

    def unrest(self, now):
        """How many pixels the furthest tile is from a cell, or the new tile is wide."""
        first, second = (tile_box(self.box, self.after.size, 0, column) for column in (0, 1))
        tiles = sprites(self.after, self.motion, now)
        if now >= SLIDE:
            return round(first.width * min(tile.scale for tile in tiles))
        places = [place for tile in tiles for place in (tile.row, tile.column)]
        return (second.x - first.x) * max(abs(place - round(place)) for place in places)


def instants(per_second):
    return [frame / per_second for frame in range(round((SLIDE + POP) * per_second) + 1)]


def crops(picture, boxes, step):
    """Yield crops that end inside tiles: from each corner, through the outer two rings of cells."""
    size = max(boxes)[0] + 1
    for ring in (0, 1):
        near, far = boxes[ring, ring], boxes[size - 1 - ring, size - 1 - ring]
        for depth in range(4, int(near[2] - near[0]) - 2, step):
            left, top, right, bottom = (
                near[0] + depth,
                near[1] + depth,
                far[2] - depth,
                far[3] - depth,
            )
            yield picture.crop((0, 0, right, bottom))
            yield picture.crop((left, top, *picture.size))
            yield picture.crop((left, 0, picture.width, bottom))
            yield picture.crop((0, top, right, picture.height))
            yield picture.crop((0, 0, right, picture.height))
