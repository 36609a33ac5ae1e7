"""Draws one whole frame: the header, the board, the cards, and what lies over them."""

from functools import lru_cache

import pygame
from pygame import Surface

from game import Direction
from ui.core.themes import GLOW, GOLD, ON_GOLD, Theme, blend
from ui.window.actions import Command
from ui.window.view.animation import confetti, rising_points, sprites
from ui.window.view.buttons import Button, Placed
from ui.window.view.canvas import TICK, Canvas, rendered, transparent
from ui.window.view.geometry import Box, arrow_box, tile_box
from ui.window.view.layout.dialog import HEADER, line_height
from ui.window.view.layout.page import MARGIN, Layout
from ui.window.view.scene import Dialog, Headline, Picture, Scene

TILE = 106.25  # a tile's side in the original game; the sizes below are for that side
DIGIT_SIZES = {1: 55, 2: 55, 3: 45}  # longer numbers start from 35 and are fitted
GLOWING = [128, 256, 512, 1024, 2048]


def draw(canvas: Canvas, scene: Scene, layout: Layout, now: float) -> None:
    theme, unit = scene.theme, layout.unit
    canvas.surface.fill(theme.page)
    if layout.title.width:
        draw_header(canvas, scene, layout, now)
    if scene.headline:
        frame = layout.board.inset(-4 * unit, -4 * unit)
        canvas.fill(frame, colour_of(scene.headline, theme), 9 * unit)
    if layout.sides:
        draw_sides(canvas, scene, layout, now)
    elif scene.picture:
        draw_picture(canvas, scene.picture, layout.board, theme)
    elif not any(
        box.contains(layout.board.centre) for box, _ in layout.cards
    ):  # or arrows stick out
        draw_board(canvas, layout.board, scene, now)
    if scene.strip:
        scene.strip.draw(canvas, layout.status, unit, theme)
    else:
        draw_status(canvas, scene, layout.status, unit)
    canvas.write(scene.counters, layout.counters.inset(8 * unit, 0), 16 * unit, theme.text)
    for box, card in layout.cards:
        card.draw(canvas, box, layout.card_unit, theme)
    draw_buttons(canvas, layout.buttons, scene.hovered, theme)
    if scene.confetti is not None:
        draw_confetti(canvas, scene.confetti, unit, theme)
    if scene.dialog:
        draw_dialog(canvas, scene.dialog, layout, theme)
        draw_buttons(canvas, layout.dialog_buttons, scene.hovered, theme)
    draw_focus(canvas, scene, layout)


def draw_status(canvas: Canvas, scene: Scene, box: Box, unit: float) -> None:
    theme, box = scene.theme, box.band(0, min(box.height, 150 * unit)).inset(0, 6 * unit)
    if scene.is_notice:
        canvas.fill(box.inset(0, 4 * unit), theme.card, 4 * unit)
        box = box.inset(8 * unit, 5 * unit)
    if scene.progress is not None:
        box = box.band(0, box.height - 22 * unit)
        canvas.bar(box.band(box.height, 8 * unit), scene.progress, theme.accent, theme)
    canvas.write_wrapped((scene.status,), box, max(17 * unit, 11), theme.text, middle=True)


def colour_of(headline: Headline, theme: Theme) -> str:
    return GOLD if headline.golden else theme.text


def draw_header(canvas: Canvas, scene: Scene, layout: Layout, now: float) -> None:
    theme, unit = scene.theme, layout.unit
    title, tag = layout.title.columns([140, 100], 4 * unit)
    tags = [(scene.tag, theme.accent)] if scene.tag else []
    if scene.is_unsaved:
        tags.append(("Unsaved", theme.warning))
    if scene.headline:
        plate = title if tags else layout.title._replace(width=layout.title.width - 6 * unit)
        canvas.fill(plate, colour_of(scene.headline, theme), 3 * unit)
        ink = ON_GOLD if scene.headline.golden else theme.page
        canvas.write(scene.headline.text, plate.inset(10 * unit, 0), 36 * unit, ink)
    else:
        canvas.write("2048", title, 62 * unit, theme.text, align=0)
    stack = tag.inset(4 * unit, tag.height / 2 - (13 * len(tags) - 1) * unit)
    for (text, colour), box in zip(tags, stack.rows(len(tags) or 1, 2 * unit)):
        canvas.fill(box, colour, 12 * unit)
        canvas.write(text, box.inset(6 * unit, 0), 15 * unit, theme.text_on(colour))
    boxes, ink = layout.scores.columns([1, 1], 6 * unit), theme.text_on(theme.board)
    scores = {"SCORE": scene.score, scene.best_name: scene.best}
    shown = [(name, points) for name, points in scores.items() if points is not None]
    boxes = boxes[2 - len(shown) :]
    for box, (name, points) in zip(boxes, shown):
        canvas.fill(box, theme.board, 3 * unit)
        canvas.write(name, box.band(6 * unit, 16 * unit).inset(5 * unit, 0), 13 * unit, ink)
        place = box.band(24 * unit, 26 * unit).inset(5 * unit, 0)
        canvas.write(f"{points:,}", place, 25 * unit, ink)
    if shown and (rising := rising_points(scene.motion, now)):
        points, risen = rising
        image = rendered(f"+{points:,}", round(25 * unit), theme.text).copy()
        image.set_alpha(round(255 * (1 - risen)))
        canvas.centre(image, (boxes[0].centre[0], boxes[0].y + (36 - 50 * risen) * unit))


def draw_buttons(canvas: Canvas, placed: Placed, hovered: Command | None, theme: Theme) -> None:
    for box, button in placed:
        colour, ink = button_colours(button, theme)
        size = box.height * (0.5 if button.key is not None else 0.47)
        if button.command == hovered and button.enabled:
            colour = blend(colour, ink, 0.15)
        canvas.fill(box, colour, box.height * 0.09)
        inner = box.inset(box.height * 0.2, 0)
        if button.ticked is not None:
            tick, inner = inner.columns([1.2 * size, inner.width - 1.2 * size], 0.4 * size)
            tick = tick.inset(0, (tick.height - tick.width) / 2)
            canvas.outline(tick, ink, max(size / 8, 1))
            if button.ticked:
                canvas.curve(tick, TICK, size / 6, ink)
        if button.key:
            width = min(len(button.key) * 0.55 * size, inner.width / 3)
            inner, key = inner.columns([inner.width - width, width], 0.3 * size)
            canvas.write(button.key, key, size * 0.85, blend(colour, ink, 0.8), align=1)
        canvas.write(button.label, inner, size, ink, align=0.5 if button.key is None else 0)


def button_colours(button: Button, theme: Theme) -> tuple[str, str]:
    """Return the colours of the button and of its text."""
    if not button.enabled:
        return blend(theme.page, theme.card, 0.7), blend(theme.page, theme.text, 0.4)
    if button.quiet:
        return theme.card, theme.text
    colour = theme.accent if button.primary else theme.button
    return colour, theme.text_on(colour)


def draw_focus(canvas: Canvas, scene: Scene, layout: Layout) -> None:
    rim = max(2.5 * layout.unit, 2)
    for box, command in layout.targets():
        if command == scene.focused:
            canvas.outline(box.inset(-rim - 1, -rim - 1), scene.theme.text, rim)


def draw_confetti(canvas: Canvas, seconds: float, unit: float, theme: Theme) -> None:
    width, height = canvas.surface.get_size()
    for value, down, across, scale in confetti(seconds):
        side = 16 * unit * scale
        canvas.fill(Box(across * width, down * height, side, side), theme.tile(value), side / 6)


def draw_dialog(canvas: Canvas, dialog: Dialog, layout: Layout, theme: Theme) -> None:
    unit = layout.dialog_unit
    canvas.dim()
    canvas.fill(layout.dialog.inset(-1, -1), theme.board, 8 * unit)
    canvas.fill(layout.dialog, theme.page, 8 * unit)
    inner, top = layout.dialog.inset(MARGIN * unit, MARGIN * unit), HEADER * unit
    canvas.write(dialog.title, inner.band(0, 30 * unit), 27 * unit, theme.text, align=0)
    for line in dialog.lines:
        height = line_height(line) * unit
        canvas.write_wrapped((line,), inner.band(top, height), 17 * unit, theme.text)
        top += height
    for box, heading in layout.headings:
        canvas.write(heading, box.band(6 * unit, box.height - 6 * unit), 17 * unit, theme.text, 0)


def draw_sides(canvas: Canvas, scene: Scene, layout: Layout, now: float) -> None:
    unit = layout.unit
    for title, box, side in layout.sides:
        badge, words = title.columns([26 * unit, title.width - 26 * unit])
        canvas.badge(
            (badge.x + 10 * unit, badge.centre[1]), 10 * unit, not side.is_better, scene.theme
        )
        canvas.write(side.title, words, 18 * unit, scene.theme.text, align=0)
        advised, wrong = (side.next_move, None) if side.is_better else (None, side.next_move)
        alone = Scene(
            scene.theme, side.board, motion=side.motion, advised=advised, wrong_move=wrong
        )
        draw_board(canvas, box, alone, now)


def draw_picture(canvas: Canvas, picture: Picture, room: Box, theme: Theme) -> None:
    canvas.fill(room, theme.card)
    canvas.picture(picture.rgb, picture.size, room)
    if picture.edges:
        x, y, width, _ = room.fitted(picture.size)
        left, top, right, bottom = (edge * width / picture.size[0] for edge in picture.edges)
        canvas.outline(Box(x + left, y + top, right - left, bottom - top), theme.accent, 3)


def draw_board(canvas: Canvas, box: Box, scene: Scene, now: float) -> None:
    theme, size = scene.theme, scene.board.size
    side = max(round(tile_box(box, size, 0, 0).width), 1)
    canvas.fill(box, theme.board, box.width * 6 / 500)
    if scene.cursor:
        rim = max(side * 0.07, 2)
        canvas.fill(tile_box(box, size, *scene.cursor).inset(-rim, -rim), theme.accent, rim)
    for index in range(size * size):
        canvas.centre(tile(0, side, theme), tile_box(box, size, *divmod(index, size)).centre)
    tiles = [
        (sprite, tile_box(box, size, sprite.row, sprite.column).centre)
        for sprite in sprites(scene.board, scene.motion, now)
    ]
    for sprite, middle in tiles:
        if theme.glows and sprite.value in GLOWING:
            canvas.centre(glow(sprite.value, side, theme.is_dark), middle)
    for cell in scene.marked:
        rim = max(side * (0.12 if cell == scene.cursor else 0.06), 2)  # it hides the cursor
        colour = theme.warning if scene.marks_danger else theme.good
        canvas.fill(tile_box(box, size, *cell).inset(-rim, -rim), colour, rim + side * 0.03)
        canvas.centre(tile(0, side, theme), tile_box(box, size, *cell).centre)
    for sprite, middle in tiles:
        image = tile(sprite.value, side, theme)
        if sprite.scale != 1:
            image = pygame.transform.smoothscale(image, [round(side * sprite.scale)] * 2)
        canvas.centre(image, middle)
    for cell in scene.marked:
        place = tile_box(box, size, *cell).inset(0.09 * side, 0.09 * side)
        canvas.badge((place.right, place.y), 0.12 * side, scene.marks_danger, theme)
    for direction, colour in ((scene.wrong_move, theme.button), (scene.advised, theme.accent)):
        if direction:
            draw_arrow(canvas, arrow_box(box, size, direction), direction, colour, theme)


def draw_arrow(canvas: Canvas, box: Box, direction: Direction, colour: str, theme: Theme) -> None:
    radius = box.width / 2
    canvas.disc(box.centre, radius, theme.page)
    canvas.disc(box.centre, 0.9 * radius, colour)
    canvas.arrow(direction, box.centre, 1.05 * radius, theme.text_on(colour))


@lru_cache(maxsize=40)
def tile(value: int, side: int, theme: Theme) -> Surface:
    colour = theme.tile(value) if value else theme.empty
    image, box, unit = transparent((side, side), colour), Box(0, 0, side, side), side / TILE
    Canvas(image).fill(box, colour, max(3 * unit, 2))
    if value:
        size = DIGIT_SIZES.get(len(str(value)), 35) * unit
        Canvas(image).write(str(value), box.inset(6 * unit, 0), size, theme.tile_text(value))
    return image


@lru_cache(maxsize=len(GLOWING))
def glow(value: int, side: int, dimmed: bool) -> Surface:
    """Make a tile's glow: a small square that fades out at its edges, scaled up."""
    strength, steps = (0.24 + 0.08 * GLOWING.index(value)) * (0.6 if dimmed else 1), 32
    ramp = [min(min(step, steps - 1 - step) / 8, 1) for step in range(steps)]
    ramp = [share * share * (3 - 2 * share) for share in ramp]
    image = transparent((steps, steps), GLOW)
    for x, across in enumerate(ramp):
        for y, down in enumerate(ramp):
            image.set_at((x, y), f"{GLOW}{round(255 * strength * across * down):02x}")
    return pygame.transform.smoothscale(image, [round(side * 1.7)] * 2)
