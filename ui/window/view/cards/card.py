"""The plain card, which all others extend, and the simplest of those."""

from collections.abc import Sequence
from dataclasses import KW_ONLY, dataclass
from typing import NamedTuple

from ui.core.themes import blend
from ui.window.actions import Button, Command, GoTo
from ui.window.view.buttons import LARGE, add_buttons, row_width
from ui.window.view.column import Column, Slider
from ui.window.view.geometry import Box
from ui.window.view.shapes import Badge, Bar, Disc, Fill, Photo
from ui.window.view.text import ADVICE, BODY, HEADING, NOTE

PADDING = 10
WIDE = 400  # a status this wide has room for words and buttons side by side


@dataclass(frozen=True)
class Card:
    """A title, some paragraphs, and a row of buttons. It is as high as these need."""

    title: str
    lines: tuple[str, ...] = ()
    buttons: tuple[Button, ...] = ()
    _: KW_ONLY
    growth: float = 0  # the further height that its body takes, where there is room

    def add_to(self, column: Column, more_height: float = 0) -> None:
        with column.on_plate(column.theme.card, (PADDING, PADDING)) as inner:
            self.add_content(inner, more_height)

    def add_content(self, column: Column, more_height: float = 0) -> None:
        column.write(self.title, HEADING)
        for line in filter(None, self.lines):
            column.skip(5)
            column.write(line)
        self.add_body(column, more_height)
        if self.buttons:
            column.skip(PADDING)
            add_buttons(column, self.buttons)

    def add_body(self, column: Column, more_height: float) -> None:
        """Add what a subclass shows between the paragraphs and the buttons."""


def row_colour(column: Column, is_current: bool) -> str:
    return blend(column.theme.card, column.theme.text, 0.15) if is_current else ""


class Choice(NamedTuple):
    label: str
    command: Command
    state: str
    is_current: bool


@dataclass(frozen=True)
class ChoicesCard(Card):
    """A list to choose from, which shows the state of each entry."""

    choices: tuple[Choice, ...] = ()

    def add_body(self, column: Column, more_height: float) -> None:
        for choice in self.choices:
            column.skip(2)
            colour = row_colour(column, choice.is_current)
            with column.on_plate(colour, (4, 3), choice.command) as row:
                row.write_pair(choice.label, choice.state, BODY, NOTE)


@dataclass(frozen=True)
class TimelineCard(Card):
    """A game's moves as a bar to drag along."""

    position: int = 0
    length: int = 0

    def slider(self, box: Box) -> Slider:
        return Slider(box, lambda share: GoTo(round(share * self.length)))

    def add_body(self, column: Column, more_height: float) -> None:
        unit, theme, share = column.unit, column.theme, self.position / max(self.length, 1)
        box = column.take(36 * unit)
        track = box.inset(0, 15 * unit)
        column.draw(Bar(track, share, theme.accent, theme))
        column.draw(Disc((track.x + track.width * share, track.centre[1]), 8 * unit, theme.accent))
        column.area.sliders.append(self.slider(box))


@dataclass(frozen=True)
class ResultCard(Card):
    """A game's result, in the status's place: its figures, its words, and what to do next."""

    figures: tuple[str, ...] = ()
    marks: tuple[tuple[str, bool], ...] = ()  # scores to beat, each with whether it was beaten

    def add_content(self, column: Column, more_height: float = 0) -> None:
        unit, theme = column.unit, column.theme
        column.skip(2)
        for box, figure in zip(cells_for(column, self.figures, ADVICE, 10, 26), self.figures):
            column.draw(Fill(box, theme.card, 3 * unit))
            column.label(figure, box, ADVICE, align=0.5)
        texts = [text for text, _ in self.marks]
        for box, (text, is_beaten) in zip(cells_for(column, texts, NOTE, 20, 16), self.marks):
            tick = box.x + 8 * unit, box.centre[1]
            column.draw(
                Badge(tick, 7 * unit, False, theme)
                if is_beaten
                else Disc(tick, 7 * unit, theme.card)
            )
            column.label(text, box._replace(x=box.x + 20 * unit, width=box.width - 20 * unit), NOTE)
        width = row_width(self.buttons, column.ruler, LARGE)
        if column.width < WIDE * unit or width > 0.6 * column.width:
            self._add_words(column)
            column.skip(6)
            add_buttons(column, self.buttons, LARGE)
            return
        with column.split(None, width, gap=8) as (words, buttons):
            words.centred(self._add_words, LARGE * unit)
            buttons.centred(
                lambda each: add_buttons(each, self.buttons, LARGE), words.y - buttons.y
            )

    def _add_words(self, column: Column) -> None:
        for line in self.lines:
            column.write(line, ADVICE)


def cells_for(
    column: Column, texts: Sequence[str], size: float, padding: float, height: float
) -> list[Box]:
    """Take a cell for each short text, with as many on a row as fit."""
    unit = column.unit
    widths = [column.ruler.width(text, size) + padding * unit for text in texts]
    if not widths:
        return []
    across = len(widths)
    if sum(widths) + 4 * unit * (across - 1) > column.width:
        across = max(int(column.width / (max(widths) + 4 * unit)), 1)
        widths = [1] * across
    cells = []
    for _ in range(0, len(texts), across):
        cells += column.take(max(height * unit, column.ruler.pitch(size))).columns(widths, 4 * unit)
        column.skip(4)
    return cells


@dataclass(frozen=True, kw_only=True)
class PictureCard(Card):
    """A screenshot's board, for checking what was read from it."""

    rgb: bytes
    size: tuple[int, int]

    def add_body(self, column: Column, more_height: float) -> None:
        column.skip(5)
        column.draw(Photo(self.rgb, self.size, column.take(170 * column.unit + more_height)))
