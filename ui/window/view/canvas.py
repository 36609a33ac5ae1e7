"""Draws shapes and text. A smooth shape is drawn large, scaled down once, and cached."""

from collections.abc import Callable
from functools import lru_cache
from itertools import product

import pygame
from pygame import Surface

from game import Board, Direction
from ui.core.themes import Theme, blend
from ui.window.view import shapes
from ui.window.view.fonts import TextRun, font, runs_of, text_width
from ui.window.view.geometry import Box, Point, tile_box

SUPERSAMPLE = 4
DIGIT_HEIGHT = 0.68  # of the font's size
ARROW = [(0.5, 0), (1, 0.5), (0.68, 0.5), (0.68, 1), (0.32, 1), (0.32, 0.5), (0, 0.5)]  # up
TURNS = {Direction.UP: 0, Direction.LEFT: 90, Direction.DOWN: 180, Direction.RIGHT: 270}
TICK = ((0.24, 0.5), (0.43, 0.29), (0.76, 0.72))


class Canvas:
    def __init__(self, surface: Surface) -> None:
        self.surface = surface

    def paint(self, shape: shapes.Shape) -> None:
        PAINTERS[type(shape)](self, *shape)

    def fill(self, box: Box, colour: str, radius: float = 0) -> None:
        rect = pixels(box)
        corner = min(round(radius), rect.width // 2, rect.height // 2)
        # fill() misplaces a rectangle that starts outside the surface.
        for part in (rect.inflate(-2 * corner, 0), rect.inflate(0, -2 * corner)):
            self.surface.fill(colour, part.clip(self.surface.get_rect()))
        if corner > 0:
            for x, from_x in ((rect.left, 0), (rect.right - corner, corner)):
                for y, from_y in ((rect.top, 0), (rect.bottom - corner, corner)):
                    quarter = from_x, from_y, corner, corner
                    self.surface.blit(disc(corner, colour), (x, y), quarter)

    def outline(self, box: Box, colour: str, width: float) -> None:
        pygame.draw.rect(self.surface, colour, pixels(box), round(width), round(2 * width))

    def bar(self, box: Box, share: float, colour: str, theme: Theme) -> None:
        """Draw a track that is filled from the left, by a share from 0 to 1."""
        self.fill(box, blend(theme.page, theme.text, 0.2), box.height / 3)
        if share > 0:
            self.fill(box._replace(width=box.width * share), colour, box.height / 3)

    def dim(self) -> None:
        # fill() could multiply by itself, but pygame's takes over ten times as long.
        grey = Surface(self.surface.get_size(), 0, self.surface)
        grey.fill("#8c8c8c")
        self.surface.blit(grey, (0, 0), special_flags=pygame.BLEND_RGB_MULT)

    def centre(self, image: Surface, point: Point) -> None:
        width, height = image.get_size()
        self.surface.blit(image, (round(point[0] - width / 2), round(point[1] - height / 2)))

    def picture(self, rgb: bytes, size: tuple[int, int], box: Box) -> None:
        """Draw the picture as large as fits in the box."""
        scale = max(box.fitted(size).width / size[0], 0)
        image = pygame.image.frombuffer(rgb, size, "RGB")
        self.centre(pygame.transform.smoothscale_by(image, scale), box.centre)

    def write(self, text: str, box: Box, size: int, colour: str, align: float) -> None:
        """Write one row. `align` runs from 0 (left) to 1 (right)."""
        left = round(box.x + (box.width - text_width(text, size)) * align)
        baseline = round(box.centre[1] + DIGIT_HEIGHT * size / 2)
        for run in runs_of(text):
            image = rendered(run, size, colour)
            self.surface.blit(image, (left, baseline - font(run.file, size).get_ascent()))
            left += image.get_width()

    def digits(self, text: str, box: Box, size: float, colour: str, align: float = 0.5) -> None:
        """Write a number, smaller if it is too long for its box."""
        self.write(text, box, fitted_size(text, round(size), int(box.width)), colour, align)

    def small_board(self, board: Board, box: Box, theme: Theme) -> None:
        self.fill(box, theme.board, box.width * 0.03)
        for row, column in product(range(board.size), repeat=2):
            cell, value = tile_box(box, board.size, row, column), board[row, column]
            self.fill(cell, theme.tile(value) if value else theme.empty)
            if value:
                self.digits(str(value), cell, 0.62 * cell.height, theme.tile_text(value))

    def disc(self, point: Point, radius: float, colour: str) -> None:
        self.centre(disc(max(round(radius), 1), colour), point)

    def badge(self, point: Point, radius: float, is_danger: bool, theme: Theme) -> None:
        """Draw a square with an exclamation mark for a danger, or else a disc with a tick."""
        box = Box(*point, 0, 0).inset(-radius, -radius)
        if is_danger:
            self.fill(box, theme.warning, radius / 5)
            self.digits("!", box, 1.8 * radius, theme.text_on(theme.warning))
        else:
            self.disc(point, radius, theme.good)
            self.curve(box, TICK, radius / 3.5, theme.text_on(theme.good))

    def tick_box(self, box: Box, is_ticked: bool, colour: str) -> None:
        self.outline(box, colour, max(box.width / 9, 1))
        if is_ticked:
            self.curve(box, TICK, box.width / 7, colour)

    def arrow(self, direction: Direction, point: Point, side: float, colour: str) -> None:
        self.centre(arrow(direction, round(side), colour), point)

    def curve(self, box: Box, points: tuple[Point, ...], width: float, colour: str) -> None:
        """Join two or more points, in shares of the box from its bottom left, cut to the box."""
        rect = pixels(box)
        self.surface.blit(curve(points, rect.size, width, colour), rect)

    def under_curve(self, box: Box, heights: tuple[float, ...], colour: str) -> None:
        """Fill the space under a curve of two or more heights, from 0 to 1."""
        rect = pixels(box)
        self.surface.blit(under_curve(heights, rect.size, colour), rect)


PAINTERS: dict[type, Callable[..., None]] = {
    shapes.Fill: Canvas.fill,
    shapes.Words: Canvas.write,
    shapes.Digits: Canvas.digits,
    shapes.Bar: Canvas.bar,
    shapes.Disc: Canvas.disc,
    shapes.Badge: Canvas.badge,
    shapes.TickBox: Canvas.tick_box,
    shapes.Arrow: Canvas.arrow,
    shapes.Curve: Canvas.curve,
    shapes.UnderCurve: Canvas.under_curve,
    shapes.SmallBoard: Canvas.small_board,
    shapes.Photo: Canvas.picture,
}


def pixels(box: Box) -> pygame.Rect:
    left, top = round(box.x), round(box.y)
    return pygame.Rect(left, top, max(round(box.right) - left, 1), max(round(box.bottom) - top, 1))


def transparent(size: tuple[int, int], colour: str) -> Surface:
    """Make a transparent surface of the colour, so that scaling leaves no dark rim."""
    surface = Surface(size, pygame.SRCALPHA)
    surface.fill(colour + "00")
    return surface


@lru_cache(maxsize=256)
def disc(radius: int, colour: str) -> Surface:
    large = radius * SUPERSAMPLE
    surface = transparent((2 * large, 2 * large), colour)
    pygame.draw.circle(surface, colour, (large, large), large)
    return pygame.transform.smoothscale(surface, (2 * radius, 2 * radius))


@lru_cache(maxsize=64)
def arrow(direction: Direction, side: int, colour: str) -> Surface:
    large = max(side, 1) * SUPERSAMPLE
    surface = transparent((large, large), colour)
    pygame.draw.polygon(surface, colour, [(x * (large - 1), y * (large - 1)) for x, y in ARROW])
    small = pygame.transform.smoothscale(surface, (max(side, 1), max(side, 1)))
    return pygame.transform.rotate(small, TURNS[direction])


@lru_cache(maxsize=16)
def under_curve(heights: tuple[float, ...], size: tuple[int, int], colour: str) -> Surface:
    width, height = SUPERSAMPLE * size[0], SUPERSAMPLE * size[1]
    step = width / (len(heights) - 1)
    outline = [(index * step, height * (1 - share)) for index, share in enumerate(heights)]
    image = transparent((width, height), colour)
    pygame.draw.polygon(image, colour, [(0, height), *outline, (width, height)])
    return pygame.transform.smoothscale(image, size)


@lru_cache(maxsize=8)
def curve(points: tuple[Point, ...], size: tuple[int, int], width: float, colour: str) -> Surface:
    across, down = 2 * size[0], 2 * size[1]  # it changes at every frame, so it is drawn less large
    image = transparent((across, down), colour)
    corners = [(x * across, (1 - min(max(y, -9), 9)) * down) for x, y in points]
    pygame.draw.lines(image, colour, False, corners, round(2 * width))
    return pygame.transform.smoothscale(image, size)


@lru_cache(maxsize=512)
def fitted_size(text: str, size: int, width: int) -> int:
    while size > 2 and (needed := text_width(text, size)) > width:
        size = min(size - 1, int(size * max(width, 0) / needed) + 1)
    return size


@lru_cache(maxsize=512)
def rendered(run: TextRun, size: int, colour: str) -> Surface:
    face = font(run.file, size)
    # pygame refuses to draw what has no width, such as a joiner.
    return face.render(run.text, True, colour) if face.size(run.text)[0] else Surface((0, 0))
