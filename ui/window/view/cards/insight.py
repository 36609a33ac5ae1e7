"""Monte Carlo at work: the playouts of each move, and their means as they settle."""

import math
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from typing import TYPE_CHECKING, NamedTuple, Self

from game import Direction
from ui.core.formatting import counted, value_text
from ui.core.themes import SERIES, Theme, blend
from ui.window.view.cards.card import Canvas, Card, inside
from ui.window.view.geometry import Box

if TYPE_CHECKING:  # it needs NumPy, which is slow to load
    from ai.montecarlo.insight import Branch, Insight

COLOURS = dict(zip(Direction, SERIES))
BINS = 20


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

    def draw(self, canvas: Canvas, box: Box, unit: float, theme: Theme) -> None:
        super().draw(canvas, box, unit, theme)
        if not (frame := self.frame):
            return
        inner, branches = inside(box, unit), {each.move: each for each in frame.insight.branches}
        rows = inner.band(28 * unit, inner.height - 24 * unit).rows(4, 6 * unit)
        for move, row in zip(Direction, rows):
            sign, words = row.band(0, 18 * unit).columns([1, 16], 4 * unit)
            if not (branch := branches.get(move)):
                faint = blend(theme.card, theme.text, 0.6)
                canvas.arrow(move, sign.centre, 15 * unit, faint)
                canvas.write("Moves nothing, so it gets no playouts", words, 14 * unit, faint, 0)
                continue
            count, mean = frame.insight.stages[frame.stage], branch.means[frame.stage]
            canvas.arrow(move, sign.centre, 15 * unit, COLOURS[move])
            canvas.write(counted(count, "playout"), words, 14 * unit, theme.text, align=0)
            canvas.write(f"mean {value_text(mean)}", words, 14 * unit, theme.text, align=1)
            side = min(row.height - 35 * unit, 0.3 * row.width)
            shares = [side, side, row.width - 2 * side - 12 * unit]
            *places, spread = row.band(20 * unit, side).columns(shares, 6 * unit)
            for place, game, score in zip(places, branch.games, branch.scores):
                turn = min(frame.turn, len(game) - 1)
                caption = f"move {turn}" if turn < len(game) - 1 else f"{value_text(score)} points"
                canvas.small_board(game[turn], place, theme)
                canvas.write(caption, place.band(side, 15 * unit), 11 * unit, theme.text)
            draw_spread(canvas, spread, frame, branch, unit, theme)


def draw_spread(
    canvas: Canvas, box: Box, frame: Frame, branch: "Branch", unit: float, theme: Theme
) -> None:
    """Draw a histogram on a scale that the moves share, with a line at the mean."""
    stages, branches = frame.insight.stages, frame.insight.branches
    scale = Scale.around(score for each in branches for score in each.scores)
    scale = scale._replace(low=min(scale.low, 0))

    def bins_of(scores: list[float]) -> Counter[int]:
        return Counter(min(int(BINS * scale.share(score)), BINS - 1) for score in scores)

    shown = math.ceil(len(branch.scores) * stages[frame.stage] / stages[-1])
    tallest, bars = max(bins_of(branch.scores).values()), box.columns([1] * BINS, unit)
    canvas.fill(box.band(box.height, 1), blend(theme.card, theme.text, 0.4))
    for place, count in bins_of(branch.scores[:shown]).items():
        height = box.height * count / tallest
        canvas.fill(bars[place].band(box.height - height, height), COLOURS[branch.move])
    across = box.width * min(max(scale.share(branch.means[frame.stage]), 0), 1)
    canvas.fill(Box(box.x + across - unit, box.y, 2 * unit, box.height), theme.text)
    axis = box.band(box.height, 15 * unit)
    canvas.write(value_text(scale.low), axis, 11 * unit, theme.text, align=0)
    canvas.write(f"{value_text(scale.high)} points", axis, 11 * unit, theme.text, align=1)


@dataclass(frozen=True)
class MeansCard(Card):
    frame: Frame | None = None

    def draw(self, canvas: Canvas, box: Box, unit: float, theme: Theme) -> None:
        super().draw(canvas, box, unit, theme)
        if not self.frame:
            return
        (_, stages, branches), stage = self.frame.insight, self.frame.stage
        inner = inside(box, unit)
        labels, plot, signs = inner.band(32 * unit, inner.height - 50 * unit).columns([40, 230, 20])
        # The first means swing widely, and would squeeze the later ones together.
        scale = Scale.around(mean for each in branches for mean in each.means[len(stages) // 8 :])

        def height_of(mean: float) -> float:
            margin = 0.07 if math.isfinite(mean) else 0.01
            return margin + (1 - 2 * margin) * scale.share(mean)

        for mean in scale:
            down = plot.height * (1 - height_of(mean))
            canvas.fill(plot.band(down, 1), blend(theme.card, theme.text, 0.25))
            label = labels.band(down - 7 * unit, 14 * unit).inset(3 * unit, 0)
            canvas.write(value_text(mean), label, 11 * unit, theme.text, align=1)
        for branch in sorted(branches, key=lambda each: each.means[stage]):
            heights = list(map(height_of, branch.means[: stage + 1]))
            points = (0, heights[0]), *zip((count / stages[-1] for count in stages), heights)
            colour = COLOURS[branch.move]
            canvas.curve(plot, points, 2 * unit, colour)
            down = plot.height * (1 - min(max(heights[-1], 0), 1))
            canvas.arrow(branch.move, (signs.centre[0], plot.y + down), 14 * unit, colour)
        axis = plot.band(plot.height + 2 * unit, 15 * unit)
        canvas.write("0", axis, 11 * unit, theme.text, align=0)
        canvas.write(f"{counted(stages[-1], 'playout')} each", axis, 11 * unit, theme.text, align=1)
