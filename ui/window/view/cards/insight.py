"""Monte Carlo at work: the playouts of each move, and their means as they settle."""

import math
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from typing import TYPE_CHECKING, NamedTuple, Self

from game import Direction
from game.words import gettext, ngettext, number
from ui.core.themes import SERIES, blend
from ui.core.wording.formatting import value_text
from ui.window.view.cards.card import Card
from ui.window.view.column import Column
from ui.window.view.geometry import Box
from ui.window.view.shapes import Arrow, Curve, Fill, SmallBoard
from ui.window.view.text import BODY

if TYPE_CHECKING:  # it needs NumPy, which is slow to load
    from ai.montecarlo.insight import Branch, Insight

COLOURS = dict(zip(Direction, SERIES))
BINS = 20
AXIS = 12  # the size of the text under a chart


class Scale(NamedTuple):
    """The range of a chart. An infinite value is drawn at its end."""

    low: float
    high: float

    @classmethod
    def around(cls, values: Iterable[float]) -> Self:
        finite = list(filter(math.isfinite, values)) or [0]
        return cls(min(finite), max(finite))

    def share(self, value: float) -> float:
        """Return where the value lies: 0 at the low end, and 1 at the high one."""
        if not math.isfinite(value):
            return float(value > 0)
        span = self.high / 2 - self.low / 2  # halved, so that the largest floats have a span too
        return (value / 2 - self.low / 2) / span if span else 0.5


@dataclass(frozen=True)
class Frame:
    """One instant of the animation, whose `progress` runs from 0 to 1."""

    insight: "Insight"
    progress: float

    @property
    def stage(self) -> int:
        return max(math.ceil(self.progress * len(self.insight.stages)) - 1, 0)

    @property
    def turn(self) -> int:
        """The move that the playouts have reached. They keep pace, so short ones end first."""
        games = [game for branch in self.insight.branches for game in branch.games]
        return int(self.progress * max(map(len, games)))


@dataclass(frozen=True)
class PlayoutsCard(Card):
    frame: Frame | None = None

    def add_body(self, column: Column, more_height: float) -> None:
        if not (frame := self.frame):
            return
        unit, theme = column.unit, column.theme
        branches = {each.move: each for each in frame.insight.branches}
        for move in Direction:
            column.skip(6)
            branch, faint = branches.get(move), blend(theme.card, theme.text, 0.6)
            with column.split(20 * unit, None) as (sign, words):
                middle = sign.x + 8 * unit, sign.y + column.ruler.pitch(BODY) / 2
                sign.draw(Arrow(move, middle, 15 * unit, COLOURS[move] if branch else faint))
                if branch:
                    add_totals(words, frame, branch)
                else:
                    words.write(gettext("Moves nothing, so it gets no playouts"), BODY, faint)
            if branch:
                side = min(64 * unit + more_height / 4, 0.28 * column.width)
                add_playouts(column, frame, branch, side)


def add_totals(column: Column, frame: Frame, branch: "Branch") -> None:
    count = frame.insight.stages[frame.stage]
    mean = gettext("mean {value}", value=value_text(branch.means[frame.stage]))
    column.write_pair(ngettext("{count} playout", "{count} playouts", count), mean, BODY, BODY)


def add_playouts(column: Column, frame: Frame, branch: "Branch", side: float) -> None:
    """Add the first two playouts on small boards, and the spread of all their scores."""
    with column.split(side, side, None, gap=6) as (*places, spread):
        for place, game, score in zip(places, branch.games, branch.scores):
            turn = min(frame.turn, len(game) - 1)
            caption = gettext("move {number}", number=turn)
            if turn == len(game) - 1:
                caption = gettext("score {value}", value=value_text(score))
            place.draw(SmallBoard(game[turn], place.take(side), column.theme))
            place.write(caption, AXIS, align=0.5)
        add_spread(spread, spread.take(side), frame, branch)


def add_spread(column: Column, box: Box, frame: Frame, branch: "Branch") -> None:
    """Add a histogram on a scale that the moves share, with a line at the mean."""
    unit, theme = column.unit, column.theme
    stages, branches = frame.insight.stages, frame.insight.branches
    scale = Scale.around(score for each in branches for score in each.scores)
    scale = scale._replace(low=min(scale.low, 0))

    def bins_of(scores: list[float]) -> Counter[int]:
        return Counter(min(int(BINS * scale.share(score)), BINS - 1) for score in scores)

    shown = math.ceil(len(branch.scores) * stages[frame.stage] / stages[-1])
    tallest, bars = max(bins_of(branch.scores).values()), box.columns([1] * BINS, unit)
    column.draw(Fill(box.band(box.height, 1), blend(theme.card, theme.text, 0.4)))
    for place, count in bins_of(branch.scores[:shown]).items():
        height = box.height * count / tallest
        column.draw(Fill(bars[place].band(box.height - height, height), COLOURS[branch.move]))
    across = box.width * min(max(scale.share(branch.means[frame.stage]), 0), 1)
    column.draw(Fill(Box(box.x + across - unit, box.y, 2 * unit, box.height), theme.text))
    highest = gettext("score {value}", value=value_text(scale.high))
    with column.split(column.ruler.width(value_text(scale.low), AXIS), None, gap=4) as (low, high):
        low.write(value_text(scale.low), AXIS)
        high.write(highest, AXIS, align=1)


@dataclass(frozen=True)
class MeansCard(Card):
    frame: Frame | None = None

    def add_body(self, column: Column, more_height: float) -> None:
        if not self.frame:
            return
        (_, stages, branches), stage = self.frame.insight, self.frame.stage
        unit, theme = column.unit, column.theme
        # The first means swing widely, and would squeeze the later ones together.
        scale = Scale.around(mean for each in branches for mean in each.means[len(stages) // 8 :])
        width = max(column.ruler.width(value_text(mean), AXIS) for mean in scale)
        column.skip(8)
        shares = [width, max(column.width - width - 26 * unit, 1), 18 * unit]
        labels, plot, signs = column.take(90 * unit + more_height).columns(shares, 4 * unit)

        def height_of(mean: float) -> float:
            margin = 0.07 if math.isfinite(mean) else 0.01
            return margin + (1 - 2 * margin) * scale.share(mean)

        for mean in scale:
            down = plot.height * (1 - height_of(mean))
            column.draw(Fill(plot.band(down, 1), blend(theme.card, theme.text, 0.25)))
            column.label(value_text(mean), labels.band(down, 0), AXIS, align=1)
        for branch in sorted(branches, key=lambda each: each.means[stage]):
            heights = list(map(height_of, branch.means[: stage + 1]))
            points = (0, heights[0]), *zip((count / stages[-1] for count in stages), heights)
            colour = COLOURS[branch.move]
            column.draw(Curve(plot, points, 2 * unit, colour))
            down = plot.height * (1 - min(max(heights[-1], 0), 1))
            column.draw(Arrow(branch.move, (signs.centre[0], plot.y + down), 14 * unit, colour))
        each = ngettext("{count} playout each", "{count} playouts each", stages[-1])
        axis = column.within(plot.band(plot.height + 2 * unit, 0))
        axis.label(number(0), axis.take(0).band(0, column.ruler.pitch(AXIS)), AXIS)
        axis.x, axis.width = axis.x + 14 * unit, axis.width - 14 * unit
        axis.write(each, AXIS, align=1)
        column.y = axis.y
