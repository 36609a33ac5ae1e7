"""Draws one whole frame: the header, the board, the cards, and what lies over them."""

from collections.abc import Sequence
from functools import lru_cache

import pygame
from pygame import Surface

from game import Board, Direction
from game.block import Cell
from game.words import number
from ui.core.themes import GLOW, Theme, blend
from ui.window.actions import Command
from ui.window.view.animation import confetti, rising_points, sprites
from ui.window.view.buttons import button_colours
from ui.window.view.canvas import Canvas, pixels, transparent
from ui.window.view.column import Area
from ui.window.view.fonts import text_width
from ui.window.view.geometry import Box, arrow_box, tile_box
from ui.window.view.layout.header import colour_of, ended_colour
from ui.window.view.layout.page import Layout
from ui.window.view.scene import OnBoard, Picture, Scene

TILE = 106.25  # a tile's side in the original game; the sizes below are for that side
DIGIT_SIZES = {1: 55, 2: 55, 3: 45}  # longer numbers start from 35 and are fitted
GLOWING = [128, 256, 512, 1024, 2048]


def draw(canvas: Canvas, scene: Scene, layout: Layout, now: float) -> None:
    theme, unit, on_board = scene.theme, layout.unit, scene.on_board
    canvas.surface.fill(theme.page)
    if scene.header.headline:
        frame = layout.board.inset(-4 * unit, -4 * unit)
        canvas.fill(frame, colour_of(scene.header.headline, theme), 9 * unit)
    for box, side in layout.sides:
        draw_board(canvas, box, side.board, side.on_board, theme, now)
    if opponent := scene.opponent:
        draw_board(canvas, layout.opponent, opponent.board, opponent.on_board, theme, now)
    if on_board.picture:
        draw_picture(canvas, on_board.picture, layout.board, theme)
    elif not (layout.sides or layout.is_board_covered):
        draw_board(canvas, layout.board, scene.board, on_board, theme, now)
    for area in layout.areas:
        draw_area(canvas, area, scene.viewing.hovered, theme)
    if layout.score.width and (rising := rising_points(on_board.motion, now)):
        draw_rising_points(canvas, *rising, layout, theme)
    if scene.confetti is not None:
        draw_confetti(canvas, scene.confetti, unit, theme)
    if layout.dialog_area:
        canvas.dim()
        canvas.fill(layout.dialog.inset(-1, -1), theme.board, 8 * unit)
        canvas.fill(layout.dialog, theme.page, 8 * unit)
        draw_area(canvas, layout.dialog_area, scene.viewing.hovered, theme)
    draw_focus(canvas, scene, layout)


def draw_area(canvas: Canvas, area: Area, hovered: Command | None, theme: Theme) -> None:
    """Draw the plates, then the buttons, and then all else, which includes the buttons' words."""
    canvas.surface.set_clip(pixels(area.view) if area.hidden else None)
    for plate in area.plates:
        canvas.paint(plate)
    for box, button in area.buttons:
        colour, ink = button_colours(button, theme)
        is_lit = button.command == hovered and button.enabled
        canvas.fill(box, blend(colour, ink, 0.15) if is_lit else colour, box.height * 0.09)
    for shape in area.shapes:
        canvas.paint(shape)
    canvas.surface.set_clip(None)


def draw_rising_points(
    canvas: Canvas, points: int, risen: float, layout: Layout, theme: Theme
) -> None:
    text, size = f"+{number(points)}", round(25 * layout.unit)
    image = transparent((round(text_width(text, size)), 2 * size), theme.text)
    Canvas(image).write(text, Box(*image.get_rect()), size, theme.text, align=0)
    image.set_alpha(round(255 * (1 - risen)))
    canvas.centre(image, (layout.score.centre[0], layout.score.y + (36 - 50 * risen) * layout.unit))


def draw_focus(canvas: Canvas, scene: Scene, layout: Layout) -> None:
    rim = max(2.5 * layout.unit, 2)
    for box, command in layout.targets():
        if command == scene.viewing.focused and layout.command_at(box.centre) == command:
            canvas.outline(box.inset(-rim - 1, -rim - 1), scene.theme.text, rim)


def draw_confetti(canvas: Canvas, seconds: float, unit: float, theme: Theme) -> None:
    width, height = canvas.surface.get_size()
    for value, down, across, scale in confetti(seconds):
        side = 16 * unit * scale
        canvas.fill(Box(across * width, down * height, side, side), theme.tile(value), side / 6)


def draw_picture(canvas: Canvas, picture: Picture, room: Box, theme: Theme) -> None:
    canvas.fill(room, theme.card)
    canvas.picture(picture.rgb, picture.size, room)
    if picture.edges:
        x, y, width, _ = room.fitted(picture.size)
        left, top, right, bottom = (edge * width / picture.size[0] for edge in picture.edges)
        canvas.outline(Box(x + left, y + top, right - left, bottom - top), theme.accent, 3)


def draw_board(
    canvas: Canvas, box: Box, board: Board, on_board: OnBoard, theme: Theme, now: float
) -> None:
    size = board.size
    side = max(round(tile_box(box, size, 0, 0).width), 1)
    canvas.fill(box, blend(theme.board, ended_colour(theme), on_board.darkened), box.width * 0.012)
    if on_board.cursor:
        rim = max(side * 0.07, 2)
        canvas.fill(tile_box(box, size, *on_board.cursor).inset(-rim, -rim), theme.accent, rim)
    if on_board.new_tile:
        rim = max(side * 0.045, 2)
        canvas.fill(tile_box(box, size, *on_board.new_tile).inset(-rim, -rim), theme.text, rim)
    for index in range(size * size):
        canvas.centre(tile(0, side, theme), tile_box(box, size, *divmod(index, size)).centre)
    tiles = [
        (sprite, tile_box(box, size, sprite.row, sprite.column).centre)
        for sprite in sprites(board, on_board.motion, now)
    ]
    for sprite, middle in tiles:
        if theme.glows and sprite.value in GLOWING:
            canvas.centre(glow(sprite.value, side, theme.is_dark), middle)
    marked = shown_marks(board, on_board)
    for cell in marked:
        rim = max(side * (0.12 if cell == on_board.cursor else 0.06), 2)  # it hides the cursor
        colour = theme.warning if on_board.marks_danger else theme.good
        canvas.fill(tile_box(box, size, *cell).inset(-rim, -rim), colour, rim + side * 0.03)
        canvas.centre(tile(0, side, theme), tile_box(box, size, *cell).centre)
    for sprite, middle in tiles:
        image = tile(sprite.value, side, theme)
        if sprite.scale != 1:
            image = pygame.transform.smoothscale(image, [round(side * sprite.scale)] * 2)
        canvas.centre(image, middle)
    moves = (on_board.wrong_move, theme.button), (on_board.advised, theme.accent)
    arrows = [(arrow_box(box, size, move), move, colour) for move, colour in moves if move]
    for cell in marked:
        badge = badge_box(tile_box(box, size, *cell), [place for place, _, _ in arrows])
        canvas.badge(badge.centre, badge.width / 2, on_board.marks_danger, theme)
    for place, move, colour in arrows:
        draw_arrow(canvas, place, move, colour, theme)


def shown_marks(board: Board, on_board: OnBoard) -> list[Cell]:
    """Return the cells to mark. A tick praises a tile, so an empty cell gets none."""
    return [cell for cell in on_board.marked if board[cell] or on_board.marks_danger]


def badge_box(cell: Box, arrows: Sequence[Box]) -> Box:
    """Place a mark's badge in the cell's top right corner, or in another if an arrow is there."""
    inner, radius = cell.inset(0.09 * cell.width, 0.09 * cell.width), 0.12 * cell.width
    corners = [
        Box(x, y, 0, 0).inset(-radius, -radius)
        for y in (inner.y, inner.bottom)
        for x in (inner.right, inner.x)
    ]
    return min(corners, key=lambda corner: any(pixels(corner).colliderect(a) for a in arrows))


def draw_arrow(canvas: Canvas, box: Box, direction: Direction, colour: str, theme: Theme) -> None:
    radius = box.width / 2
    canvas.disc(box.centre, radius, theme.page)
    canvas.disc(box.centre, 0.9 * radius, colour)
    canvas.arrow(direction, box.centre, 1.05 * radius, theme.text_on(colour))


@lru_cache(maxsize=40)
def tile(value: int, side: int, theme: Theme) -> Surface:
    colour = theme.tile(value) if value else theme.empty
    image, box, unit = transparent((side, side), colour), Box(0, 0, side, side), side / TILE
    Canvas(image).fill(box, colour, max(3 * unit, 2))
    if value:
        size = DIGIT_SIZES.get(len(str(value)), 35) * unit
        Canvas(image).digits(str(value), box.inset(6 * unit, 0), size, theme.tile_text(value))
    return image


@lru_cache(maxsize=2 * len(GLOWING))  # a race has boards of two sizes
def glow(value: int, side: int, dimmed: bool) -> Surface:
    """Make a tile's glow: a small square that fades out at its edges, scaled up."""
    strength, steps = (0.24 + 0.08 * GLOWING.index(value)) * (0.6 if dimmed else 1), 32
    ramp = [min(min(step, steps - 1 - step) / 8, 1) for step in range(steps)]
    ramp = [share * share * (3 - 2 * share) for share in ramp]
    image = transparent((steps, steps), GLOW)
    for x, across in enumerate(ramp):
        for y, down in enumerate(ramp):
            image.set_at((x, y), f"{GLOW}{round(255 * strength * across * down):02x}")
    return pygame.transform.smoothscale(image, [round(side * 1.7)] * 2)
