"""A rectangle, and the ways to divide it."""

from collections.abc import Sequence
from typing import NamedTuple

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

    def holds(self, point: Point) -> bool:
        return self.x <= point[0] < self.right and self.y <= point[1] < self.bottom

    def inset(self, across: float, down: float) -> "Box":
        return Box(self.x + across, self.y + down, self.width - 2 * across, self.height - 2 * down)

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
