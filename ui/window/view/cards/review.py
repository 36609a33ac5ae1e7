"""A review's own cards: the graph of the game, its worst moments, and its habits."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import accumulate
from typing import NamedTuple

from ai.coach.advice.grades import Grade
from ai.coach.review.verdicts import Verdict
from ai.review import ReviewSummary
from game import Game
from ui.core.themes import Theme, blend
from ui.core.wording.coaching import cost_text
from ui.window.actions import Command, GoTo
from ui.window.view.buttons import Button, Placed
from ui.window.view.cards.card import Canvas, Card, TimelineCard, inside
from ui.window.view.geometry import Box, Point

MARK_HEIGHTS = {Grade.INACCURACY: 4, Grade.MISTAKE: 8, Grade.BLUNDER: 13}
POINTS = 300  # the most that a graph has
HABIT_ROW = 44


class Graph(NamedTuple):
    caption: str
    scale: tuple[str, str, str]  # at the bottom, the middle and the top
    heights: tuple[float, ...]  # from 0 to 1, evenly over the game
    goals: tuple[tuple[int, int], ...]  # each with the position at which it becomes the next
    faults: tuple[tuple[int, Grade], ...]  # by position
    moments: tuple[int, ...]  # positions, the worst first


@dataclass(frozen=True)
class GraphCard(TimelineCard):
    graph: Graph | None = None
    is_flat: bool = False

    def flat(self) -> Card:
        return replace(self, is_flat=True, buttons=())

    def drag_area(self, box: Box, unit: float) -> Box:
        if self.is_flat:
            return box.inset(6 * unit, 4 * unit).columns([1, 2.4])[1]
        x, y, width, height = inside(box, unit)
        return Box(x + 38 * unit, y + 48 * unit, width - 38 * unit, height - 102 * unit)

    def draw(self, canvas: Canvas, box: Box, unit: float, theme: Theme) -> None:
        plot, ink = self.drag_area(box, unit), theme.text
        if self.is_flat:
            canvas.fill(box, theme.card, 6 * unit)
            title = Box(box.x, box.y, plot.x - box.x, box.height).inset(6 * unit, 0)
            canvas.write(self.title, title, 20 * unit, ink)
        else:
            Card.draw(self, canvas, box, unit, theme)
        if (graph := self.graph) is None:
            return
        if len(graph.heights) > 1:
            canvas.area(plot, graph.heights, blend(theme.card, ink, 0.35))
        if not self.is_flat:
            self._draw_scale(canvas, graph, plot, unit, theme)
        cursor = Box(self._x(plot, self.position) - unit, plot.y, 2 * unit, plot.height)
        canvas.fill(cursor, theme.accent)
        self._draw_marks(canvas, graph, plot, unit, theme)

    def _x(self, plot: Box, position: int) -> float:
        return plot.x + plot.width * position / max(self.length, 1)

    def _draw_scale(
        self, canvas: Canvas, graph: Graph, plot: Box, unit: float, theme: Theme
    ) -> None:
        left, ink, line = plot.x - 38 * unit, theme.text, blend(theme.card, theme.text, 0.5)
        caption = Box(left, plot.y - 26 * unit, plot.right - left, 16 * unit)
        canvas.write(graph.caption, caption, 13 * unit, ink, align=0)
        for label, y in zip(graph.scale, (plot.bottom, plot.centre[1], plot.y)):
            canvas.fill(Box(plot.x, y, plot.width, 0), line)
            place = Box(left, y - 8 * unit, 34 * unit, 16 * unit)
            canvas.write(label, place, 12 * unit, ink, align=1)
        ends = [position for _, position in graph.goals[1:]] + [self.length]
        for (goal, start), end in zip(graph.goals, ends):
            x, width = self._x(plot, start), self._x(plot, end) - self._x(plot, start)
            canvas.fill(Box(x, plot.y, 0, plot.height + 16 * unit), line)
            if width > 28 * unit:
                label = f"Goal: {goal}" if width > 80 * unit else str(goal)
                place = Box(x, plot.bottom + 2 * unit, width, 16 * unit)
                canvas.write(label, place, 12 * unit, ink)

    def _draw_marks(
        self, canvas: Canvas, graph: Graph, plot: Box, unit: float, theme: Theme
    ) -> None:
        for position, grade in graph.faults:
            length = MARK_HEIGHTS[grade] * unit
            mark = Box(self._x(plot, position), plot.bottom - length, unit, length)
            canvas.fill(mark, theme.warning)
        for rank, position in reversed([*enumerate(graph.moments, 1)]):
            index = min(position * len(graph.heights) // self.length, len(graph.heights) - 1)
            height = max(graph.heights[max(index - 1, 0) : index + 1])  # from before the fall
            point = self._x(plot, position), plot.bottom - plot.height * height
            draw_rank(canvas, rank, point, 8 * unit, theme)


def draw_rank(canvas: Canvas, rank: int, point: Point, radius: float, theme: Theme) -> None:
    canvas.disc(point, radius, theme.warning)
    box = Box(*point, 0, 0).inset(-radius, -radius)
    canvas.write(str(rank), box, 1.5 * radius, theme.text_on(theme.warning))


def graph_of(game: Game, verdicts: Sequence[Verdict], summary: ReviewSummary) -> Graph:
    goals: dict[int, int] = {}
    if chances := [each.advice.chances[each.best] for each in verdicts if each.advice]:
        for position, verdict in enumerate(verdicts):
            goals.setdefault(verdict.advice.goal if verdict.advice else 0, position)
        caption, scale = "A good player's chance of the next goal", ("0%", "50%", "100%")
        heights = [*chances, 0.0] if game.board.is_over else chances
    else:
        scores = accumulate((turn.shift.points for turn in game.turns()), initial=game.start_score)
        ends = [score + each.decision.values[each.best] for score, each in zip(scores, verdicts)]
        ends += [game.score] if game.board.is_over else []
        top = max([*ends, 1])
        caption, heights = "The final score to expect", [end / top for end in ends]
        scale = "0", f"{top / 2:,.0f}", f"{top:,.0f}"
    # Each stretch shows its lowest point, so that a short crisis is not skipped.
    stride = len(heights) // POINTS + 1
    return Graph(
        caption,
        scale,
        tuple(min(heights[start : start + stride]) for start in range(0, len(heights), stride)),
        tuple(goals.items()),
        tuple((each.number - 1, each.grade) for each in verdicts if each.is_fault),
        tuple(moment.number - 1 for moment in summary.moments),
    )


@dataclass(frozen=True)
class MomentsCard(Card):
    moments: tuple[Verdict, ...] = ()
    position: int = 0

    def targets(self, box: Box, unit: float) -> list[tuple[Box, Command]]:
        rows = inside(box, unit).band(24 * unit, 118 * unit).rows(3, 2 * unit)
        return [(row, GoTo(moment.number - 1)) for row, moment in zip(rows, self.moments)]

    def draw(self, canvas: Canvas, box: Box, unit: float, theme: Theme) -> None:
        super().draw(canvas, box, unit, theme)
        for rank, ((row, _), moment) in enumerate(zip(self.targets(box, unit), self.moments), 1):
            if moment.number - 1 == self.position:
                canvas.fill(row.inset(-4 * unit, 0), blend(theme.card, theme.text, 0.15), 3 * unit)
            draw_rank(canvas, rank, (row.x + 11 * unit, row.centre[1]), 10 * unit, theme)
            _, words = row.inset(0, 2 * unit).columns([30 * unit, row.width - 30 * unit])
            above, below = words.rows(2)
            title = f"Move {moment.number:,}: {moment.grade.value}"
            canvas.write(title, above, 15 * unit, theme.text, align=0)
            canvas.write(cost_text(moment).capitalize(), below, 13 * unit, theme.text, align=0)


@dataclass(frozen=True)
class HabitsCard(Card):
    habits: tuple[tuple[str, Button], ...] = ()
    luck: str = ""

    def _rows(self, box: Box, unit: float) -> list[list[Box]]:
        inner = inside(box, unit)
        rows = [
            inner.band((25 + index * HABIT_ROW) * unit, (HABIT_ROW - 4) * unit)
            for index in range(len(self.habits))
        ]
        return [row.columns([row.width - 70 * unit, 70 * unit], 6 * unit) for row in rows]

    def place_buttons(self, box: Box, unit: float) -> Placed:
        rows = zip(self._rows(box, unit), self.habits)
        return [(place.inset(0, 5 * unit), button) for (_, place), (_, button) in rows]

    def draw(self, canvas: Canvas, box: Box, unit: float, theme: Theme) -> None:
        super().draw(canvas, box, unit, theme)
        for (words, _), (text, _) in zip(self._rows(box, unit), self.habits):
            canvas.write_wrapped((text,), words, 15 * unit, theme.text, middle=True)
        inner = inside(box, unit)
        bottom = inner.band(inner.height - 36 * unit, 38 * unit)
        canvas.write_wrapped((self.luck,), bottom, 13 * unit, theme.text)
