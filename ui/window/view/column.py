"""Places things one under another, each as high as its content, in an area that can scroll."""

from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import NamedTuple

from ui.core.themes import Theme, blend
from ui.window.actions import Button, Command, ScrollTo
from ui.window.view.geometry import NOWHERE, Box, Point
from ui.window.view.shapes import Fill, Shape, Words
from ui.window.view.text import BODY, Ruler

SCROLL_BAR = 12  # the width that it takes from the content
PAIR_GAP = 6  # between words and what stands beside them


class Slider(NamedTuple):
    """Something to drag along, which gives a command for each share of the way."""

    box: Box
    command_for: Callable[[float], Command]
    is_upright: bool = False

    def dragged_to(self, point: Point) -> Command:
        x, y, width, height = self.box
        share = (point[1] - y) / height if self.is_upright else (point[0] - x) / width
        return self.command_for(min(max(share, 0), 1))


@dataclass
class Area:
    """A part of the window, with all that is drawn in it. Only what lies within `view` shows."""

    name: str = ""
    view: Box = NOWHERE
    plates: list[Fill] = field(default_factory=list)  # behind all else, the outermost first
    shapes: list[Shape] = field(default_factory=list)
    buttons: list[tuple[Box, Button]] = field(default_factory=list)
    links: list[tuple[Box, Command]] = field(default_factory=list)  # what else can be clicked
    sliders: list[Slider] = field(default_factory=list)
    hidden: float = 0  # how much higher the content is than the view
    scrolled: float = 0

    def targets(self) -> list[tuple[Box, Command]]:
        return [(box, each.command) for box, each in self.buttons if each.enabled] + self.links

    def scroll_by(self, distance: float) -> ScrollTo:
        return ScrollTo(self.name, min(max(self.scrolled + distance, 0), self.hidden))


class Column:
    """Fills an area downwards from `y`. Lengths are in pixels, and sizes of text in units."""

    def __init__(self, area: Area, top: Box, ruler: Ruler, theme: Theme) -> None:
        self.area, self.ruler, self.theme, self.unit = area, ruler, theme, ruler.unit
        self.x, self.y, self.width = top.x, top.y, max(top.width, 1)

    def take(self, height: float) -> Box:
        self.y += height
        return Box(self.x, self.y - height, self.width, height)

    def skip(self, units: float) -> None:
        self.y += units * self.unit

    def draw(self, *shapes: Shape) -> None:
        self.area.shapes += shapes

    def write(self, text: str, size: float = BODY, colour: str = "", align: float = 0) -> None:
        """Write a paragraph, on as many rows as it needs."""
        for row in self.ruler.rows(text, size, self.width):
            self.label(row, self.take(self.ruler.pitch(size)), size, colour, align)

    def label(self, text: str, box: Box, size: float, colour: str = "", align: float = 0) -> None:
        """Write one row in a box that has been measured for it."""
        self.draw(Words(text, box, self.ruler.font_size(size), colour or self.theme.text, align))

    def write_pair(self, left: str, right: str, size: float, right_size: float) -> None:
        """Write a text, and a shorter one at the right end of its first row, or else under it."""
        width = min(self.ruler.width(right, right_size), 0.6 * self.width)
        if not self.fits_beside(left, size, width):
            self.write(left, size)
            self.write(right, right_size, align=1)
            return
        with self.split(None, width, gap=PAIR_GAP) as (first, second):
            first.write(left, size)
            second.y += (self.ruler.pitch(size) - self.ruler.pitch(right_size)) / 2
            second.write(right, right_size, align=1)

    def fits_beside(self, text: str, size: float, taken: float) -> bool:
        """Tell whether each of the text's words fits beside something that takes that width."""
        return self.ruler.least_width(text, size) <= self.width - taken - PAIR_GAP * self.unit

    def within(self, top: Box) -> "Column":
        return Column(self.area, top, self.ruler, self.theme)

    def height_of(self, fill: Callable[["Column"], object], width: float | None = None) -> float:
        """Return how high the content would be, without placing it."""
        trial = Column(Area(), Box(0, 0, width or self.width, 0), self.ruler, self.theme)
        fill(trial)
        return trial.y

    def centred(self, fill: Callable[["Column"], object], height: float) -> None:
        """Place the content in the middle of that height, or take more if it needs more."""
        spare = max(height - self.height_of(fill), 0)
        self.y += spare / 2
        fill(self)
        self.y += spare / 2

    @contextmanager
    def split(self, *widths: float | None, gap: float = 0) -> Iterator[list["Column"]]:
        """Yield columns side by side, and go on under the longest. None shares what is left."""
        given = [width for width in widths if width is not None]
        left = max(self.width - sum(given) - gap * self.unit * (len(widths) - 1), 1)
        shares = [left / (len(widths) - len(given)) if each is None else each for each in widths]
        columns = [self.within(box) for box in self.take(0).columns(shares, gap * self.unit)]
        yield columns
        self.y = max(column.y for column in columns)

    @contextmanager
    def on_plate(
        self, colour: str, padding: tuple[float, float], link: Command | None = None
    ) -> Iterator["Column"]:
        """Yield a column inside a rounded plate, which ends up as high as what is put there."""
        (across, down), first = (each * self.unit for each in padding), len(self.area.plates)
        inner = self.within(self.take(0).inset(across, down))
        yield inner
        plate = self.take(inner.y + down - self.y)
        if colour:
            self.area.plates.insert(first, Fill(plate, colour, 4 * self.unit))
        if link:
            self.area.links.append((plate, link))


class Style(NamedTuple):
    """What every part of one layout needs."""

    ruler: Ruler
    theme: Theme
    scrolled: Mapping[str, float]  # by the area's name

    def column(self, top: Box, area: Area | None = None) -> Column:
        return Column(area or Area(), top, self.ruler, self.theme)

    def height_of(self, fill: Callable[[Column], object], width: float) -> float:
        return self.column(NOWHERE).height_of(fill, width)

    def area(self, name: str, view: Box, fill: Callable[[Column], object]) -> Area:
        """Fill the view. If the content is higher than that, it gets a scroll bar."""
        fill(column := self.column(view, area := Area(name, view)))
        if column.y <= view.bottom + 1:
            return area
        bar_width = SCROLL_BAR * self.ruler.unit
        width = view.width - bar_width
        height = self.height_of(fill, width)
        area = Area(name, view, hidden=max(height - view.height, 1))
        area.scrolled = min(self.scrolled.get(name, 0), area.hidden)
        fill(self.column(Box(view.x, view.y - area.scrolled, width, 0), area))
        track = Box(view.right - bar_width / 2, view.y, bar_width / 2, view.height)
        share = view.height / max(height, 1)
        thumb = track.band(area.scrolled * share, view.height * share)
        for box, strength in ((track, 0.15), (thumb, 0.7)):
            area.shapes.append(
                Fill(box, blend(self.theme.page, self.theme.text, strength), box.width)
            )
        handle = track.inset(-bar_width / 2, 0)
        area.sliders.append(Slider(handle, lambda share: ScrollTo(name, share * area.hidden), True))
        return area
