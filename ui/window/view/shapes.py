"""What the layout asks to have drawn, as plain data. Each has a method of the canvas."""

from typing import NamedTuple

from game import Board, Direction
from ui.core.themes import Theme
from ui.window.view.geometry import Box, Point


class Fill(NamedTuple):
    box: Box
    colour: str
    radius: float = 0


class Words(NamedTuple):
    """One row of text, which has been measured to fit its box."""

    text: str
    box: Box
    size: int  # in pixels
    colour: str
    align: float = 0  # from 0 (left) to 1 (right)


class Digits(NamedTuple):
    """A number that is made as small as its box needs, as on a tile."""

    text: str
    box: Box
    size: float
    colour: str
    align: float = 0.5


class Bar(NamedTuple):
    box: Box
    share: float
    colour: str
    theme: Theme


class Disc(NamedTuple):
    point: Point
    radius: float
    colour: str


class Badge(NamedTuple):
    point: Point
    radius: float
    is_danger: bool
    theme: Theme


class TickBox(NamedTuple):
    box: Box
    is_ticked: bool
    colour: str


class Arrow(NamedTuple):
    direction: Direction
    point: Point
    side: float
    colour: str


class Curve(NamedTuple):
    box: Box
    points: tuple[Point, ...]
    width: float
    colour: str


class UnderCurve(NamedTuple):
    box: Box
    heights: tuple[float, ...]
    colour: str


class SmallBoard(NamedTuple):
    board: Board
    box: Box
    theme: Theme


class Photo(NamedTuple):
    rgb: bytes
    size: tuple[int, int]
    box: Box


Shape = (
    Fill | Words | Digits | Bar | Disc | Badge | TickBox | Arrow | Curve | UnderCurve | SmallBoard
) | Photo
