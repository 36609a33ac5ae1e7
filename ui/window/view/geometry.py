"""A rectangle, the ways to divide it, and where a board's cells lie in one."""

from collections.abc import Sequence
from typing import NamedTuple

from game.block import Cell, Direction

Point = tuple[float, float]


class Box(NamedTuple):
    x: float
    y: float
    width: float
    height: float

    @property
    def right(self) -> float:
        return self.x + self.width

    @property
    def bottom(self) -> float:
        return self.y + self.height

    @property
    def centre(self) -> Point:
        return self.x + self.width / 2, self.y + self.height / 2

    @property
    def is_tall(self) -> bool:
        """Whether what it holds is better stacked than put side by side."""
        return self.height > 0.6 * self.width

    def contains(self, point: Point) -> bool:
        return self.x <= point[0] < self.right and self.y <= point[1] < self.bottom

    def inset(self, across: float, down: float) -> "Box":
        return Box(self.x + across, self.y + down, self.width - 2 * across, self.height - 2 * down)

    def fitted(self, size: tuple[int, int]) -> "Box":
        """Return the largest box of that shape in the middle of this one."""
        scale = min(self.width / size[0], self.height / size[1])
        return self.inset((self.width - scale * size[0]) / 2, (self.height - scale * size[1]) / 2)

    def band(self, top: float, height: float) -> "Box":
        return Box(self.x, self.y + top, self.width, height)

    def columns(self, shares: Sequence[float], gap: float = 0) -> list["Box"]:
        room, left, boxes = self.width - gap * (len(shares) - 1), self.x, []
        for share in shares:
            boxes.append(Box(left, self.y, room * share / sum(shares), self.height))
            left = boxes[-1].right + gap
        return boxes

    def rows(self, count: int, gap: float = 0) -> list["Box"]:
        pitch = (self.height + gap) / count
        return [self.band(row * pitch, pitch - gap) for row in range(count)]


NOWHERE = Box(0, 0, 0, 0)


def tile_box(board: Box, size: int, row: float, column: float) -> Box:
    gap = board.width * 0.12 / size  # 15 on the original's board
    pitch = (board.width - gap) / size
    return Box(
        board.x + gap + column * pitch, board.y + gap + row * pitch, pitch - gap, pitch - gap
    )


def arrow_box(board: Box, size: int, direction: Direction) -> Box:
    """Place an arrow on the edge that it points to, clear of every tile's digits."""
    first = tile_box(board, size, 0, 0)
    gap, overhang = first.x - board.x, board.width * 0.012
    side = overhang + gap + 0.29 * first.width
    along = board.width / 2 - side / 2
    if not direction.is_vertical:  # between two rows, since a number may be as wide as its tile
        along = tile_box(board, size, size // 2, 0).y - board.y - gap / 2 - side / 2
    across = board.width + overhang - side if direction.is_backwards else -overhang
    x, y = (along, across) if direction.is_vertical else (across, along)
    return Box(board.x + x, board.y + y, side, side)


def cell_at(board: Box, size: int, point: Point) -> Cell | None:
    cells = (divmod(index, size) for index in range(size * size))
    return next((cell for cell in cells if tile_box(board, size, *cell).contains(point)), None)
