"""The plain card, which all others extend, and the simplest of those."""

from dataclasses import KW_ONLY, dataclass
from typing import TYPE_CHECKING, NamedTuple, TypeAlias

from ui.core.themes import Theme, blend
from ui.window.actions import Command, GoTo
from ui.window.view.buttons import Button, Placed, button_row, button_width
from ui.window.view.geometry import NOWHERE, Box, Point

if TYPE_CHECKING:
    from ui.window.view import canvas as pygame_canvas

# The modes make cards, and must not load pygame. So cards know the canvas only as a type.
Canvas: TypeAlias = "pygame_canvas.Canvas"

PADDING = 10
CHOICE_ROW = 28


@dataclass(frozen=True)
class Card:
    """A title, some lines of text, and a row of buttons. Lengths are multiples of `unit`."""

    title: str
    lines: tuple[str, ...] = ()
    buttons: tuple[Button, ...] = ()
    _: KW_ONLY
    height: float = 160
    growth: float = 0  # the further height that it takes where there is room

    def flat(self) -> "Card | None":
        """Return a form of the card that is as low as the window's title, if it has one."""
        return None

    def place_buttons(self, box: Box, unit: float) -> Placed:
        inner = inside(box, unit)
        return button_row(inner.band(inner.height - 30 * unit, 30 * unit), self.buttons, unit)

    def targets(self, box: Box, unit: float) -> list[tuple[Box, Command]]:
        """Return what can be clicked, other than the buttons."""
        return []

    def drag_area(self, box: Box, unit: float) -> Box:
        return NOWHERE

    def dragged_to(self, point: Point, box: Box, unit: float) -> Command | None:
        return None

    def draw(self, canvas: Canvas, box: Box, unit: float, theme: Theme) -> None:
        inner = inside(box, unit)
        canvas.fill(box, theme.card, 6 * unit)
        canvas.write(self.title, inner.band(0, 20 * unit), 17 * unit, theme.text, align=0)
        text = inner.band(27 * unit, inner.height - (61 if self.buttons else 27) * unit)
        canvas.write_wrapped(self.lines, text, 15 * unit, theme.text)


def inside(box: Box, unit: float) -> Box:
    return box.inset(PADDING * unit, PADDING * unit)


class Choice(NamedTuple):
    label: str
    command: Command
    state: str
    is_current: bool


@dataclass(frozen=True)
class ChoicesCard(Card):
    """A list to choose from, which shows the state of each entry."""

    choices: tuple[Choice, ...] = ()

    def targets(self, box: Box, unit: float) -> list[tuple[Box, Command]]:
        inner = inside(box, unit)
        return [
            (inner.band((26 + index * CHOICE_ROW) * unit, (CHOICE_ROW - 2) * unit), choice.command)
            for index, choice in enumerate(self.choices)
        ]

    def draw(self, canvas: Canvas, box: Box, unit: float, theme: Theme) -> None:
        super().draw(canvas, box, unit, theme)
        for (row, _), choice in zip(self.targets(box, unit), self.choices):
            if choice.is_current:
                canvas.fill(row.inset(-4 * unit, 0), blend(theme.card, theme.text, 0.15), 3 * unit)
            label, state = row.inset(2 * unit, 0).columns([3.6, 1])
            canvas.write(choice.label, label, 15 * unit, theme.text, align=0)
            canvas.write(choice.state, state, 13 * unit, theme.text, align=1)


@dataclass(frozen=True)
class TimelineCard(Card):
    """A game's moves as a bar to drag along."""

    position: int = 0
    length: int = 0

    def drag_area(self, box: Box, unit: float) -> Box:
        return inside(box, unit).band(26 * unit, 36 * unit)

    def dragged_to(self, point: Point, box: Box, unit: float) -> Command:
        bar = self.drag_area(box, unit)
        return GoTo(round(min(max((point[0] - bar.x) / bar.width, 0), 1) * self.length))

    def draw(self, canvas: Canvas, box: Box, unit: float, theme: Theme) -> None:
        super().draw(canvas, box, unit, theme)
        track = self.drag_area(box, unit).inset(0, 15 * unit)
        share = self.position / max(self.length, 1)
        canvas.bar(track, share, theme.accent, theme)
        canvas.disc((track.x + track.width * share, track.centre[1]), 8 * unit, theme.accent)


@dataclass(frozen=True)
class ResultCard(Card):
    """A game's result, in the status's place: its figures, a sentence, and what to do next."""

    figures: tuple[tuple[str, str], ...] = ()  # each with its name first
    marks: tuple[tuple[str, bool], ...] = ()  # scores to beat, each with whether it was beaten

    def _parts(self, box: Box, unit: float) -> tuple[list[Box], Box, Box, Box]:
        """Return where the figures, the marks, the sentence and the buttons go."""
        if box.is_tall:
            rows = box.band(4 * unit, 60 * unit).rows(2, 6 * unit)
            cells = [cell for row in rows for cell in row.columns([1, 1], 6 * unit)]
            marks = box.band(68 * unit, 20 * len(self.marks) * unit)
            words = marks.band(marks.height, 64 * unit)
            return cells, marks, words, words.band(words.height + 2 * unit, 34 * unit)
        height = (24 if self.marks else 28) * unit  # the marks must leave the buttons their room
        figures = box.band(10 * unit, height)
        cells = figures.columns([1] * len(self.figures), 6 * unit)
        marks = figures.band(height + 2 * unit, 20 * unit if self.marks else 0)
        row = marks.band(marks.height, box.bottom - marks.bottom - 4 * unit)
        width = min(sum(map(button_width, self.buttons)) * unit, 0.6 * row.width)
        words, buttons = row.columns([row.width - width, width], 8 * unit)
        return cells, marks, words, buttons.inset(0, max(row.height - 36 * unit, 0) / 2)

    def place_buttons(self, box: Box, unit: float) -> Placed:
        return button_row(self._parts(box, unit)[-1], self.buttons, unit)

    def draw(self, canvas: Canvas, box: Box, unit: float, theme: Theme) -> None:
        cells, marks, words, _ = self._parts(box, unit)
        for cell, (name, figure) in zip(cells, self.figures):
            canvas.fill(cell, theme.card, 3 * unit)
            canvas.write(f"{name} {figure}", cell.inset(5 * unit, 0), 16 * unit, theme.text)
        if self.marks:
            places = marks.rows(3) if box.is_tall else marks.columns([1, 1, 1], 4 * unit)
            for place, (text, is_beaten) in zip(places, self.marks):
                tick, rest = place.columns([18 * unit, place.width - 18 * unit])
                canvas.disc(tick.centre, 7 * unit, theme.card)
                if is_beaten:
                    canvas.badge(tick.centre, 7 * unit, False, theme)
                canvas.write(text, rest.inset(2 * unit, 0), 14 * unit, theme.text, align=0)
        sentence = " ".join(filter(None, self.lines))
        canvas.write_wrapped((sentence,), words, max(17 * unit, 11), theme.text, middle=True)


@dataclass(frozen=True, kw_only=True)
class PictureCard(Card):
    """A screenshot's board, for checking what was read from it."""

    rgb: bytes
    size: tuple[int, int]

    def draw(self, canvas: Canvas, box: Box, unit: float, theme: Theme) -> None:
        super().draw(canvas, box, unit, theme)
        inner = inside(box, unit)
        canvas.picture(self.rgb, self.size, inner.band(27 * unit, inner.height - 27 * unit))
