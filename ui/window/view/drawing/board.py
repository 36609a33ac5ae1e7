"""The board: its tiles, and the arrows and cursor that lie on them."""

from functools import lru_cache

import pygame
from pygame import Surface

from game import Direction
from ui.core.themes import GLOW, Theme
from ui.window.view.animation import sprites
from ui.window.view.canvas import Canvas, clear
from ui.window.view.geometry import Box, arrow_box, tile_box
from ui.window.view.scene import Scene

TILE = 106.25  # the original's, to which the lengths below belong
DIGIT_SIZES = {1: 55, 2: 55, 3: 45}  # longer numbers start from 35 and are fitted
GLOWING = [128, 256, 512, 1024, 2048]


def draw_board(canvas: Canvas, box: Box, scene: Scene, now: float) -> None:
    theme, size = scene.theme, scene.board.size
    side = max(round(tile_box(box, size, 0, 0).width), 1)
    canvas.fill(box, theme.board, box.width * 6 / 500)
    if scene.cursor:
        rim = max(side * 0.07, 2)
        canvas.fill(tile_box(box, size, *scene.cursor).inset(-rim, -rim), theme.accent, rim)
    for index in range(size * size):
        canvas.centre(tile(0, side, theme), tile_box(box, size, *divmod(index, size)).centre)
    tiles = [
        (sprite, tile_box(box, size, sprite.row, sprite.column).centre)
        for sprite in sprites(scene.board, scene.motion, now)
    ]
    for sprite, middle in tiles:
        if theme.glows and sprite.value in GLOWING:
            canvas.centre(glow(sprite.value, side, theme.is_dark), middle)
    for cell in scene.marked:
        rim = max(side * (0.12 if cell == scene.cursor else 0.06), 2)  # it hides the cursor
        canvas.fill(tile_box(box, size, *cell).inset(-rim, -rim), theme.warning, rim + side * 0.03)
        canvas.centre(tile(0, side, theme), tile_box(box, size, *cell).centre)
    for sprite, middle in tiles:
        image = tile(sprite.value, side, theme)
        if sprite.scale != 1:
            image = pygame.transform.smoothscale(image, [round(side * sprite.scale)] * 2)
        canvas.centre(image, middle)
    for direction, colour in ((scene.faulted, theme.button), (scene.advised, theme.accent)):
        if direction:
            draw_arrow(canvas, arrow_box(box, size, direction), direction, colour, theme)


def draw_arrow(canvas: Canvas, box: Box, direction: Direction, colour: str, theme: Theme) -> None:
    radius = box.width / 2
    canvas.disc(box.centre, radius, theme.page)
    canvas.disc(box.centre, 0.9 * radius, colour)
    canvas.arrow(direction, box.centre, 1.05 * radius, theme.text_on(colour))


@lru_cache(maxsize=40)
def tile(value: int, side: int, theme: Theme) -> Surface:
    colour = theme.tile(value) if value else theme.empty
    image, box, unit = clear((side, side), colour), Box(0, 0, side, side), side / TILE
    Canvas(image).fill(box, colour, max(3 * unit, 2))
    if value:
        size = DIGIT_SIZES.get(len(str(value)), 35) * unit
        Canvas(image).write(str(value), box.inset(6 * unit, 0), size, theme.tile_text(value))
    return image


@lru_cache(maxsize=len(GLOWING))
def glow(value: int, side: int, dimmed: bool) -> Surface:
    """A small square that fades out at its edges, scaled up."""
    strength, steps = (0.24 + 0.08 * GLOWING.index(value)) * (0.6 if dimmed else 1), 32
    ramp = [min(min(step, steps - 1 - step) / 8, 1) for step in range(steps)]
    ramp = [share * share * (3 - 2 * share) for share in ramp]
    image = clear((steps, steps), GLOW)
    for x, across in enumerate(ramp):
        for y, down in enumerate(ramp):
            image.set_at((x, y), f"{GLOW}{round(255 * strength * across * down):02x}")
    return pygame.transform.smoothscale(image, [round(side * 1.7)] * 2)
