"""Places the header's parts: the title with its tags, the scores, and the buttons."""

from game.words import gettext, number
from ui.core.themes import GOLD, ON_GOLD, Theme
from ui.window.view.buttons import add_at_both_ends
from ui.window.view.column import Column
from ui.window.view.geometry import NOWHERE, Box
from ui.window.view.scene import Header, Headline
from ui.window.view.shapes import Digits, Fill
from ui.window.view.text import ADVICE, BODY, NOTE, Ruler

TITLE, ROW_GAP = 56, 8
NAME_WIDTH, SCORE_WIDTH, NARROW_SCORE, TAG_WIDTH, GAP = 140, 122, 84, 80, 6
HEADLINE_SIZES = (36, 24, 18)  # the largest that fits is used


def colour_of(headline: Headline, theme: Theme) -> str:
    return GOLD if headline.golden else theme.text


def scores_of(header: Header) -> list[tuple[str, int]]:
    scores = [(gettext("SCORE"), header.score), (header.best_name, header.best)]
    return [(name, points) for name, points in scores if points is not None]


def tags_of(header: Header, theme: Theme) -> list[tuple[str, str]]:
    tags = [(header.tag, theme.accent)] if header.tag else []
    if header.is_unsaved:
        return [*tags, (gettext("Unsaved"), theme.warning)]
    return [*tags, (header.arrow_keys, theme.card)] if header.arrow_keys else tags


def tag_width(header: Header, column: Column) -> float:
    ruler, tags = column.ruler, tags_of(header, column.theme)
    widths = [ruler.width(text, BODY) + 16 * ruler.unit for text, _ in tags]
    return max(*widths, TAG_WIDTH * ruler.unit) if tags else 0


def score_widths(header: Header, ruler: Ruler, room: float) -> list[float]:
    """Return the boxes' widths: the usual ones, or narrower if their names leave too little."""
    names = [ruler.width(name, NOTE) + 10 * ruler.unit for name, _ in scores_of(header)]
    usual = [max(width, SCORE_WIDTH * ruler.unit) for width in names]
    is_tight = sum(usual) + GAP * ruler.unit * (len(usual) - 1) > room + 0.01
    return [max(width, NARROW_SCORE * ruler.unit) for width in names] if is_tight else usual


def add_title(column: Column, header: Header) -> None:
    """Add the name, or a headline in its place, and the tags beside it."""
    unit, theme, width = column.unit, column.theme, tag_width(header, column)
    box = column.take(TITLE * unit)
    left = max(box.width - (width + GAP * unit if width else 0), 1)
    title = box._replace(width=left if header.headline else min(left, NAME_WIDTH * unit))
    if header.headline:
        add_headline(column.within(title), header.headline)
    else:
        column.draw(Digits("2048", title, 62 * unit, theme.text, align=0))
    tags = tags_of(header, theme)
    stack = Box(title.right + GAP * unit, box.y, width, box.height)
    stack = stack.inset(0, box.height / 2 - (13 * len(tags) - 1) * unit)
    for (text, colour), place in zip(tags, stack.rows(len(tags) or 1, 2 * unit)):
        column.draw(Fill(place, colour, 12 * unit))
        column.label(text, place, BODY, theme.text_on(colour), align=0.5)


def add_headline(column: Column, headline: Headline) -> None:
    room, ink = column.width - 12 * column.unit, ON_GOLD if headline.golden else column.theme.page
    fitting = (size for size in HEADLINE_SIZES if column.ruler.width(headline.text, size) <= room)
    size = next(fitting, HEADLINE_SIZES[-1])
    with column.on_plate(colour_of(headline, column.theme), (6, 0)) as plate:
        plate.centred(lambda each: each.write(headline.text, size, ink, 0.5), TITLE * column.unit)


def add_scores(column: Column, header: Header, widths: list[float]) -> Box:
    """Add the scores' boxes across the column, and return the first."""
    unit, theme = column.unit, column.theme
    boxes, ink = column.take(TITLE * unit).columns(widths, GAP * unit), theme.text_on(theme.board)
    for box, (name, points) in zip(boxes, scores_of(header)):
        column.draw(Fill(box, theme.board, 3 * unit))
        column.label(name, box.band(6 * unit, 16 * unit), NOTE, ink, align=0.5)
        place = box.band(24 * unit, 26 * unit).inset(5 * unit, 0)
        column.draw(Digits(number(points), place, 25 * unit, ink))
    return boxes[0] if boxes else NOWHERE


def add_title_and_scores(column: Column, header: Header) -> Box:
    """Add them on one row, or on two in a narrow column. Return the box of the score."""
    unit, tags = column.unit, tag_width(header, column)
    room = column.width - tags - (NAME_WIDTH + (2 if tags else 1) * GAP) * unit
    widths = score_widths(header, column.ruler, room)
    width = sum(widths) + GAP * unit * (len(widths) - 1)
    if not widths:
        add_title(column, header)
        return NOWHERE
    if width <= room + NAME_WIDTH * unit / 4 and column.width > 2.5 * NAME_WIDTH * unit:
        with column.split(None, width, gap=GAP) as (title, scores):
            add_title(title, header)
            return add_scores(scores, header, widths)
    add_title(column, header)
    column.skip(GAP)
    return add_scores(column, header, score_widths(header, column.ruler, column.width))


def add_controls(column: Column, header: Header) -> None:
    """Add the mode's buttons and the window's, with the counters between them if they fit."""
    gap = add_at_both_ends(column, header.tools, header.buttons)
    if (
        header.counters
        and column.ruler.width(header.counters, ADVICE) < gap.width - 8 * column.unit
    ):
        column.label(header.counters, gap, ADVICE, align=0.5)
    elif header.counters:
        column.write(header.counters, ADVICE, align=0.5)
