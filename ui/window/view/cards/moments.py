"""A review's worst moments, each a row to click."""

from dataclasses import dataclass
from typing import TYPE_CHECKING

from ai.coach.review import Verdict
from game import Board
from ui.themes import Theme, blend
from ui.window.input.commands import Command, GoTo
from ui.window.view.box import Box
from ui.window.view.cards.card import Card, inside
from ui.window.view.tiles import tile_box

if TYPE_CHECKING:  # it needs pygame
    from ui.window.view.drawing.canvas import Canvas


@dataclass(frozen=True)
class MomentsCard(Card):
    moments: tuple[Verdict, ...] = ()
    position: int = 0

    def targets(self, box: Box, unit: float) -> list[tuple[Box, Command]]:
        rows = inside(box, unit).band(24 * unit, 118 * unit).rows(3, 2 * unit)
        return [(row, GoTo(moment.number - 1)) for row, moment in zip(rows, self.moments)]

    def draw(self, canvas: "Canvas", box: Box, unit: float, theme: Theme) -> None:
        super().draw(canvas, box, unit, theme)
        for (row, _), moment in zip(self.targets(box, unit), self.moments):
            if moment.number - 1 == self.position:
                canvas.fill(row.inset(-4 * unit, 0), blend(theme.card, theme.text, 0.15), 3 * unit)
            picture, words, played, better = row.columns([34, 90, 46, 46], 5 * unit)
            draw_small_board(canvas, picture.band(2 * unit, picture.width), moment.board, theme)
            number, grade = words.inset(0, 2 * unit).rows(2)
            canvas.write(f"Move {moment.number:,}", number, 14 * unit, theme.text, align=0)
            canvas.write(moment.grade.value, grade, 12 * unit, theme.text, align=0)
            for part, word, move, colour in (
                (played, "played", moment.played, blend(theme.card, theme.text, 0.6)),
                (better, "better", moment.best, theme.accent),
            ):
                above, below = part.inset(0, 2 * unit).rows(2)
                canvas.arrow(move, above.centre, 16 * unit, colour)
                canvas.write(word, below, 12 * unit, theme.text)


def draw_small_board(canvas: "Canvas", box: Box, board: Board, theme: Theme) -> None:
    canvas.fill(box, theme.board)
    for row, line in enumerate(board.rows):
        for column, value in enumerate(line):
            colour = theme.tile(value) if value else theme.empty
            canvas.fill(tile_box(box, board.size, row, column), colour)
