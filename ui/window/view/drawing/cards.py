"""The panel beside the board: values, the timeline, the worst moments, plain text."""

import pygame
from pygame import Surface

from ai.player import Decision
from game import Board, Direction
from ui.themes import Theme, blend
from ui.window.view.box import Box
from ui.window.view.drawing.paint import (
    arrow,
    centre,
    clear,
    disc,
    fill,
    pixels,
    write,
    write_wrapped,
)
from ui.window.view.layout import GAP, Layout, tile_box
from ui.window.view.scene import Card, MomentsCard, TimelineCard, ValuesCard

SHORTEST_BAR = 0.15
SMALLEST_SPREAD = 0.005  # of the best value; closer values get bars that look alike


def draw_card(surface: Surface, box: Box, card: Card, layout: Layout, theme: Theme) -> None:
    unit = layout.unit
    fill(surface, box, theme.card, 6 * unit)
    inner = box.inset(GAP * unit, GAP * unit)
    write(surface, card.title, inner.band(0, 20 * unit), 17 * unit, theme.text, align=0)
    write_wrapped(surface, card.lines, inner.band(27 * unit, 80 * unit), 14 * unit, theme.text)
    if isinstance(card, ValuesCard) and not card.lines:
        draw_values(surface, inner.band(21 * unit, 121 * unit), card.decision, unit, theme)
    elif isinstance(card, TimelineCard):
        draw_timeline(surface, layout.timeline, card, unit, theme)
    elif isinstance(card, MomentsCard):
        draw_moments(surface, card, layout, theme)


def draw_values(
    surface: Surface, box: Box, decision: Decision | None, unit: float, theme: Theme
) -> None:
    decision = decision or Decision(None)
    shares = [22, 140, 58] if decision.playouts else [22, 198, 0]
    _, values, playouts = box.band(0, 16 * unit).columns(shares, 4 * unit)
    write(surface, "Further points", values, 12 * unit, theme.text, align=0)
    write(surface, "Playouts" * bool(decision.playouts), playouts, 12 * unit, theme.text, align=1)
    faint = blend(theme.card, theme.text, 0.3)
    for direction, row in zip(Direction, box.band(18 * unit, 103 * unit).rows(4, 3 * unit)):
        sign, bar, count = row.columns(shares, 4 * unit)
        is_legal, is_chosen = direction in decision.values, direction is decision.move
        colour = theme.accent if is_chosen else theme.text if is_legal else faint
        centre(surface, arrow(direction, round(17 * unit), colour), sign.centre)
        if not is_legal:
            continue
        shade = blend(theme.card, theme.accent if is_chosen else theme.text, 0.2 + 0.25 * is_chosen)
        fill(
            surface,
            bar._replace(width=bar.width * bar_length(decision, direction)),
            shade,
            3 * unit,
        )
        error = f" ± {decision.errors[direction]:,.0f}" if decision.playouts > 1 else ""
        text = f"{decision.values[direction]:,.0f}{error}"
        write(surface, text, bar.inset(5 * unit, 0), 15 * unit, theme.text, align=0)
        if decision.playouts:
            write(surface, f"{decision.playouts:,}", count, 14 * unit, theme.text, align=1)


def bar_length(decision: Decision, direction: Direction) -> float:
    """Values lie close together, so a bar shows the gap to the best."""
    best, worst = max(decision.values.values()), min(decision.values.values())
    spread = max(best - worst, SMALLEST_SPREAD * best) or 1
    return 1 - (1 - SHORTEST_BAR) * (best - decision.values[direction]) / spread


def draw_timeline(
    surface: Surface, box: Box, card: TimelineCard, unit: float, theme: Theme
) -> None:
    def x_of(position: int) -> float:
        return box.x + box.width * position / max(card.length, 1)

    graph = box.band(0, 60 * unit)
    track = box.band((66 if card.curve else 34) * unit, 6 * unit)
    if len(card.curve) > 1:
        draw_curve(surface, graph, card.curve, blend(theme.card, theme.text, 0.35))
        write(
            surface,
            "Prospects",
            graph.band(44 * unit, 14 * unit).inset(4 * unit, 0),
            12 * unit,
            theme.text,
            0,
        )
        for mark in card.marks:
            fill(surface, Box(x_of(mark) - unit, graph.y, 2 * unit, graph.height), theme.warning, 0)
    fill(surface, track, blend(theme.card, theme.text, 0.25), 3 * unit)
    fill(surface, track._replace(width=x_of(card.position) - box.x), theme.accent, 3 * unit)
    knob = disc(max(round(8 * unit), 1), theme.accent)
    centre(surface, knob, (x_of(card.position), track.centre[1]))


def draw_curve(surface: Surface, box: Box, heights: tuple[float, ...], colour: str) -> None:
    rect = pixels(box)
    width, height = 3 * rect.width, 3 * rect.height
    step = width / (len(heights) - 1)
    outline = [(index * step, height * (1 - share)) for index, share in enumerate(heights)]
    image = clear((width, height), colour)
    pygame.draw.polygon(image, colour, [(0, height), *outline, (width, height)])
    surface.blit(pygame.transform.smoothscale(image, rect.size), rect)


def draw_moments(surface: Surface, card: MomentsCard, layout: Layout, theme: Theme) -> None:
    unit = layout.unit
    for (row, _), moment in zip(layout.moments, card.moments):
        if moment.number - 1 == card.position:
            fill(surface, row.inset(-4 * unit, 0), blend(theme.card, theme.text, 0.15), 3 * unit)
        picture, words, played, better = row.columns([34, 90, 46, 46], 5 * unit)
        draw_small_board(surface, picture.band(2 * unit, picture.width), moment.board, theme)
        number, grade = words.inset(0, 2 * unit).rows(2)
        write(surface, f"Move {moment.number:,}", number, 14 * unit, theme.text, align=0)
        write(surface, moment.grade.value, grade, 12 * unit, theme.text, align=0)
        for box, word, move, colour in (
            (played, "played", moment.played, blend(theme.card, theme.text, 0.6)),
            (better, "better", moment.best, theme.accent),
        ):
            above, below = box.inset(0, 2 * unit).rows(2)
            centre(surface, arrow(move, round(16 * unit), colour), above.centre)
            write(surface, word, below, 12 * unit, theme.text)


def draw_small_board(surface: Surface, box: Box, board: Board, theme: Theme) -> None:
    fill(surface, box, theme.board, 0)
    for row, line in enumerate(board.rows):
        for column, value in enumerate(line):
            colour = theme.tile(value) if value else theme.empty
            fill(surface, tile_box(box, board.size, row, column), colour, 0)
