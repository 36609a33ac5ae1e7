"""A review's own cards: the graph of the game, its worst moments, and its habits."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import accumulate
from typing import NamedTuple

from ai.coach.advice.grades import Grade
from ai.coach.review.verdicts import Verdict
from ai.review import ReviewSummary
from game import Game
from game.words import Phrase, gettext, number
from ui.core.themes import blend
from ui.core.wording.coaching import cost_text, moment_title
from ui.window.actions import Button, GoTo
from ui.window.view.buttons import SMALL, add_buttons, row_width
from ui.window.view.cards.card import Card, TimelineCard, row_colour
from ui.window.view.column import PAIR_GAP, Column
from ui.window.view.geometry import Box, Point
from ui.window.view.shapes import Digits, Disc, Fill, UnderCurve
from ui.window.view.text import BODY, NOTE

MARK_HEIGHTS = {Grade.INACCURACY: 4, Grade.MISTAKE: 8, Grade.BLUNDER: 13}
POINTS = 300  # the most that a graph has
RANK_RADIUS = 8


class Graph(NamedTuple):
    caption: Phrase
    top: float | None  # the score at the top of the scale. With none, it shows chances
    heights: tuple[float, ...]  # from 0 to 1, evenly over the game
    goals: tuple[tuple[int, int], ...]  # each with the position at which it becomes the next
    faults: tuple[tuple[int, Grade], ...]  # by position
    moments: tuple[int, ...]  # positions, the worst first


@dataclass(frozen=True)
class GraphCard(TimelineCard):
    graph: Graph | None = None

    def add_body(self, column: Column, more_height: float) -> None:
        if not ((graph := self.graph) and len(graph.heights) > 1):
            super().add_body(column, 0)
            return
        unit, theme = column.unit, column.theme
        column.write(graph.caption.translated(), NOTE)
        column.skip(12)
        plot = self._add_scale(column, graph, column.take(84 * unit + more_height))
        self._add_goals(column, graph, plot)
        cursor = Box(self._x(plot, self.position) - unit, plot.y, 2 * unit, plot.height)
        column.draw(Fill(cursor, theme.accent))
        self._add_marks(column, graph, plot)
        column.area.sliders.append(self.slider(plot))

    def _x(self, plot: Box, position: int) -> float:
        return plot.x + plot.width * position / max(self.length, 1)

    def _add_scale(self, column: Column, graph: Graph, box: Box) -> Box:
        """Add the curve and the scale at its left, and return where the curve is."""
        theme, shares = column.theme, (0, 0.5, 1)
        labels = [
            number(n * graph.top, ".0f") if graph.top else number(n, "percent") for n in shares
        ]
        width = max(column.ruler.width(label, NOTE) for label in labels)
        names, plot = box.columns([width, box.width - width - 4 * column.unit], 4 * column.unit)
        column.draw(UnderCurve(plot, graph.heights, blend(theme.card, theme.text, 0.35)))
        for label, share in zip(labels, shares):
            down = plot.height * (1 - share)
            column.draw(Fill(plot.band(down, 0), blend(theme.card, theme.text, 0.5)))
            column.label(label, names.band(down, 0), NOTE, align=1)
        return plot

    def _add_goals(self, column: Column, graph: Graph, plot: Box) -> None:
        """Name the goal of each stretch of the game that is wide enough for that."""
        row, theme = column.take(column.ruler.pitch(NOTE) + 2 * column.unit), column.theme
        ends = [position for _, position in graph.goals[1:]] + [self.length]
        for (goal, start), end in zip(graph.goals, ends):
            x, width = self._x(plot, start), self._x(plot, end) - self._x(plot, start)
            line = Box(x, plot.y, 0, plot.height + row.height)
            column.draw(Fill(line, blend(theme.card, theme.text, 0.5)))
            labels = gettext("Goal: {tile:d}", tile=goal), str(goal)
            for label in [each for each in labels if column.ruler.width(each, NOTE) < width][:1]:
                column.label(label, Box(x, row.y, width, row.height), NOTE, align=0.5)

    def _add_marks(self, column: Column, graph: Graph, plot: Box) -> None:
        unit, radius = column.unit, RANK_RADIUS * column.unit
        for position, grade in graph.faults:
            length = MARK_HEIGHTS[grade] * unit
            mark = Box(self._x(plot, position), plot.bottom - length, unit, length)
            column.draw(Fill(mark, column.theme.warning))
        placed: list[Point] = []
        for rank, position in enumerate(graph.moments, 1):
            index = min(position * len(graph.heights) // self.length, len(graph.heights) - 1)
            height = max(graph.heights[max(index - 1, 0) : index + 1])  # from before the fall
            x, y = self._x(plot, position), plot.bottom - plot.height * height
            while any(math.dist((x, y), other) < 2 * radius for other in placed):
                y += radius if height > 0.5 else -radius  # so that none covers another
            placed.append((x, y))
            add_rank(column, rank, (x, y), radius)


def add_rank(column: Column, rank: int, point: Point, radius: float) -> None:
    colour, box = column.theme.warning, Box(*point, 0, 0).inset(-radius, -radius)
    column.draw(Disc(point, radius, colour))
    column.draw(Digits(str(rank), box, 1.5 * radius, column.theme.text_on(colour)))


def graph_of(game: Game, verdicts: Sequence[Verdict], summary: ReviewSummary) -> Graph:
    goals: dict[int, int] = {}
    top: float | None
    if chances := [each.advice.chances[each.best] for each in verdicts if each.advice]:
        for position, verdict in enumerate(verdicts):
            goals.setdefault(verdict.advice.goal if verdict.advice else 0, position)
        caption, top = Phrase("A good player's chance of the next goal"), None
        heights = [*chances, 0.0] if game.board.is_over else chances
    else:
        scores = accumulate((turn.shift.points for turn in game.turns()), initial=game.start_score)
        ends = [score + each.decision.values[each.best] for score, each in zip(scores, verdicts)]
        ends += [game.score] if game.board.is_over else []
        top = max([*ends, 1])
        caption, heights = Phrase("The final score to expect"), [end / top for end in ends]
    # Each stretch shows its lowest point, so that a short crisis is not skipped.
    stride = len(heights) // POINTS + 1
    return Graph(
        caption,
        top,
        tuple(min(heights[start : start + stride]) for start in range(0, len(heights), stride)),
        tuple(goals.items()),
        tuple((each.number - 1, each.grade) for each in verdicts if each.is_fault),
        tuple(moment.number - 1 for moment in summary.moments),
    )


@dataclass(frozen=True)
class MomentsCard(Card):
    moments: tuple[Verdict, ...] = ()
    position: int = 0

    def add_body(self, column: Column, more_height: float) -> None:
        unit = column.unit
        for rank, moment in enumerate(self.moments, 1):
            column.skip(2)
            colour = row_colour(column, moment.number - 1 == self.position)
            with (
                column.on_plate(colour, (4, 2), GoTo(moment.number - 1)) as row,
                row.split(28 * unit, None) as (sign, words),
            ):
                words.write(moment_title(moment), BODY)
                words.write(cost_text(moment), NOTE)
                add_rank(sign, rank, (sign.x + 10 * unit, (sign.y + words.y) / 2), 10 * unit)


@dataclass(frozen=True)
class HabitsCard(Card):
    habits: tuple[tuple[str, Button], ...] = ()
    luck: str = ""

    def add_body(self, column: Column, more_height: float) -> None:
        for text, button in self.habits:
            column.skip(6)
            width = row_width([button], column.ruler, SMALL)
            if column.fits_beside(text, BODY, width):
                with column.split(None, width, gap=PAIR_GAP) as (words, place):
                    words.write(text)
                    add_buttons(place, [button])
            else:
                column.write(text)
                add_buttons(column, [button])
        if self.luck:
            column.skip(8)
            column.write(self.luck, NOTE)
