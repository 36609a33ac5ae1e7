"""One whole frame: the header, the board, the panel, and what lies over them."""

from ui.themes import Theme, blend
from ui.window.input.commands import Command
from ui.window.view.animation import overlay_opacity, rising_points
from ui.window.view.box import Box
from ui.window.view.buttons import Placed
from ui.window.view.drawing.board import draw_board
from ui.window.view.drawing.canvas import Canvas, font, rendered
from ui.window.view.layout.dialog import dialog_line_height
from ui.window.view.layout.page import BOARD, MARGIN, Layout
from ui.window.view.scene import Dialog, Overlay, Scene


def draw(canvas: Canvas, scene: Scene, layout: Layout, hovered: Command | None, now: float) -> None:
    theme, unit = scene.theme, layout.unit
    canvas.surface.fill(theme.page)
    if layout.title.width:
        draw_header(canvas, scene, layout, now)
    draw_board(canvas, layout.board, scene, now)
    status = layout.status.inset(0, 3 * unit)
    if scene.strip:
        scene.strip.draw(canvas, status, unit, theme)
    else:
        if scene.is_notice:
            canvas.fill(status.inset(0, 5 * unit), theme.card, 4 * unit)
            status = status.inset(8 * unit, 5 * unit)
        canvas.write_wrapped((scene.status,), status, max(15 * unit, 11), theme.text, middle=True)
    for box, card in layout.cards:
        card.draw(canvas, box, layout.card_unit, theme)
    draw_buttons(canvas, layout.buttons, hovered, theme)
    if scene.banner:
        draw_plate(canvas, layout.board, 0.258, (scene.banner,), 34, theme.tile(2048), theme)
    if scene.overlay and (opacity := overlay_opacity(scene.motion, now)):
        sheet = canvas.surface.copy()
        draw_overlay(Canvas(sheet), scene.overlay, layout, hovered, theme)
        sheet.set_alpha(round(255 * opacity))
        canvas.surface.blit(sheet, (0, 0))
    if scene.dialog:
        draw_dialog(canvas, scene.dialog, layout, theme)
        draw_buttons(canvas, layout.dialog_buttons, hovered, theme)


def draw_header(canvas: Canvas, scene: Scene, layout: Layout, now: float) -> None:
    theme, unit = scene.theme, layout.unit
    title, tag = layout.title.columns([148, 88], 8 * unit)
    canvas.write("2048", title, 62 * unit, theme.text, align=0)
    tags = [(scene.tag, theme.accent)] * bool(scene.tag) + [
        ("Unsaved", theme.warning)
    ] * scene.is_unsaved
    stack = tag.inset(4 * unit, tag.height / 2 - (13 * len(tags) - 1) * unit)
    for (text, colour), box in zip(tags, stack.rows(len(tags) or 1, 2 * unit)):
        canvas.fill(box, colour, 12 * unit)
        canvas.write(text, box.inset(6 * unit, 0), 15 * unit, theme.text_on(colour))
    boxes, ink = layout.scores.columns([1, 1], 6 * unit), theme.text_on(theme.board)
    for box, name, points in zip(boxes, ("SCORE", "BEST"), (scene.score, scene.best)):
        canvas.fill(box, theme.board, 3 * unit)
        canvas.write(name, box.band(6 * unit, 16 * unit), 13 * unit, ink)
        canvas.write(
            f"{points:,}",
            box.band(24 * unit, 26 * unit).inset(5 * unit, 0),
            25 * unit,
            ink,
        )
    if rising := rising_points(scene.motion, now):
        points, risen = rising
        image = rendered(f"+{points:,}", round(25 * unit), theme.text).copy()
        image.set_alpha(round(255 * (1 - risen)))
        canvas.centre(image, (boxes[0].centre[0], boxes[0].y + (36 - 50 * risen) * unit))


def draw_buttons(canvas: Canvas, placed: Placed, hovered: Command | None, theme: Theme) -> None:
    for box, button in placed:
        colour = theme.accent if button.primary else theme.button
        ink, size = theme.text_on(colour), box.height * 0.47
        if not button.enabled:
            colour, ink = (
                blend(theme.page, colour, 0.35),
                blend(theme.page, ink, 0.5 if theme.is_dark else 1),
            )
        elif button.command == hovered:
            colour = blend(colour, ink, 0.15)
        canvas.fill(box, colour, box.height * 0.09)
        inner = box.inset(box.height * 0.2, 0)
        if button.key:
            inner, key = inner.columns([3.3, 1])
            canvas.write(button.key, key, size * 0.9, blend(colour, ink, 0.8), align=1)
        canvas.write(button.label, inner, size, ink, align=0 if button.key else 0.5)


def draw_overlay(
    canvas: Canvas, overlay: Overlay, layout: Layout, hovered: Command | None, theme: Theme
) -> None:
    """Its words lie between the rows of a 4×4 board, so every number stays in sight."""
    board = layout.board
    colour = theme.tile(2048) if overlay.golden else theme.page
    # The original's pale veil would wash out the white digits.
    canvas.veil(board, colour if overlay.golden else "#000000", 0.25, board.width * 6 / BOARD)
    draw_plate(canvas, board, 0.258 if overlay.lines else 0.5, (overlay.title,), 46, colour, theme)
    if overlay.lines:
        draw_plate(canvas, board, 0.5, overlay.lines, 19, theme.page, theme)
    draw_buttons(canvas, layout.overlay_buttons, hovered, theme)


def draw_plate(
    canvas: Canvas,
    board: Box,
    down: float,
    lines: tuple[str, ...],
    size: float,
    colour: str,
    theme: Theme,
) -> None:
    """Centred text on a plate, `down` the board from 0 to 1."""
    unit = board.width / BOARD
    size = max(size * unit, 11)
    width = max(font(round(size)).size(line)[0] for line in lines) + 40 * unit
    height = 1.25 * size * len(lines) + 12 * unit
    plate = board.band(board.height * down - height / 2, height)
    plate = plate.inset(max(board.width - width, 0) / 2, 0)
    canvas.fill(plate, colour, 6 * unit)
    ink = theme.text if colour == theme.page else theme.text_on(colour)
    for line, row in zip(lines, plate.inset(8 * unit, 6 * unit).rows(len(lines))):
        canvas.write(line, row, size, ink)


def draw_dialog(canvas: Canvas, dialog: Dialog, layout: Layout, theme: Theme) -> None:
    unit = layout.dialog_unit
    canvas.veil(Box(0, 0, *canvas.surface.get_size()), "#000000", 0.45)
    canvas.fill(layout.dialog.inset(-1, -1), theme.board, 8 * unit)
    canvas.fill(layout.dialog, theme.page, 8 * unit)
    inner, top = layout.dialog.inset(MARGIN * unit, MARGIN * unit), 44 * unit
    canvas.write(dialog.title, inner.band(0, 30 * unit), 27 * unit, theme.text, align=0)
    for line in dialog.lines:
        height = dialog_line_height(line) * unit
        canvas.write_wrapped((line,), inner.band(top, height), 17 * unit, theme.text)
        top += height
