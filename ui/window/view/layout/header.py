"""Places the header's parts: the title with its tags, the scores, and the buttons."""

from dataclasses import replace

from game.words import gettext, number
from ui.core.themes import GOLD, ON_GOLD, Theme, blend, luminance
from ui.window.view.buttons import LARGE, add_at_both_ends, add_buttons, row_width
from ui.window.view.column import Column
from ui.window.view.geometry import NOWHERE, Box
from ui.window.view.scene import Header, Headline
from ui.window.view.shapes import Digits, Fill
from ui.window.view.text import ADVICE, BODY, NOTE, Ruler

TITLE, ROW_GAP = 56, 8
NAME_WIDTH, SCORE_WIDTH, NARROW_SCORE, TAG_WIDTH, GAP = 140, 122, 84, 80, 6
HEADLINE_SIZES = (36, 30, 27, 24)  # the largest that fits is used
HEADLINE_PADDING = 6


def ended_colour(theme: Theme) -> str:
    """Return the colour of the board at the game's end, on which every tile still stands out."""
    is_dark_already = luminance(theme.board) < 0.2  # so only another hue would be noticed
    return blend(theme.warning if is_dark_already else theme.text, "#000000", 0.45)


def colour_of(headline: Headline, theme: Theme) -> str:
    return GOLD if headline.golden else ended_colour(theme)


def scores_of(header: Header) -> list[tuple[str, int]]:
    scores = [(gettext("SCORE"), header.score), (header.best_name, header.best)]
    return [(name, points) for name, points in scores if points is not None]


def tags_of(header: Header, theme: Theme) -> list[tuple[str, str]]:
    tags = [(header.tag, theme.accent)] if header.tag and not header.headline else []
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
    box = column.take(0)._replace(height=TITLE * unit)
    left = max(box.width - (width + GAP * unit if width else 0), 1)
    title = box._replace(width=left if header.headline else min(left, NAME_WIDTH * unit))
    if header.headline:
        add_headline(words := column.within(title), header.headline, header.tag)
        column.y = words.y
    else:
        column.draw(Digits("2048", title, 62 * unit, theme.text, align=0))
        column.y = box.bottom
    tags = tags_of(header, theme)
    stack = Box(title.right + GAP * unit, box.y, width, box.height)
    stack = stack.inset(0, box.height / 2 - (13 * len(tags) - 1) * unit)
    for (text, colour), place in zip(tags, stack.rows(len(tags) or 1, 2 * unit)):
        column.draw(Fill(place, colour, 12 * unit))
        column.label(text, place, BODY, theme.text_on(colour), align=0.5)


def add_headline(column: Column, headline: Headline, tag: str) -> None:
    """Add the headline with the tag under it, where that takes none of its width."""
    ruler, ink = column.ruler, ON_GOLD if headline.golden else column.theme.paper
    height = TITLE * column.unit - (ruler.pitch(NOTE) + 3 * column.unit if tag else 0)

    def add_words(words: Column) -> None:
        sizes = (size for size in HEADLINE_SIZES if ruler.pitch(size) <= height)
        fitting = (size for size in sizes if ruler.width(headline.text, size) <= words.width)
        words.write(headline.text, next(fitting, HEADLINE_SIZES[-1]), ink, 0.5)
        if tag:
            words.write(tag, NOTE, ink, 0.5)

    with column.on_plate(colour_of(headline, column.theme), (HEADLINE_PADDING, 0)) as plate:
        plate.centred(add_words, TITLE * column.unit)


def title_width(header: Header, ruler: Ruler) -> float:
    """Return the width that the name needs, or the headline in its place."""
    if not header.headline:
        return NAME_WIDTH * ruler.unit
    words = ruler.width(header.headline.text, HEADLINE_SIZES[-1]), ruler.width(header.tag, NOTE)
    return max(words) + (2 * HEADLINE_PADDING + 1) * ruler.unit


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
    room = column.width - tags - title_width(header, column.ruler) - (2 if tags else 1) * GAP * unit
    slack = 0 if header.headline else NAME_WIDTH * unit / 4  # the name can shrink by this much
    widths = score_widths(header, column.ruler, room)
    width = sum(widths) + GAP * unit * (len(widths) - 1)
    if not widths:
        add_title(column, header)
        return NOWHERE
    if width <= room + slack and column.width > 2.5 * NAME_WIDTH * unit:
        with column.split(None, width, gap=GAP) as (title, scores):
            add_title(title, header)
            return add_scores(scores, header, widths)
    add_title(column, header)
    column.skip(GAP)
    return add_scores(column, header, score_widths(header, column.ruler, column.width))


def add_header(column: Column, header: Header) -> Box:
    """Add the whole header, and return the box of the score."""
    unit, ruler = column.unit, column.ruler
    title = title_width(header, ruler) + tag_width(header, column) + 2 * GAP * unit
    buttons = row_width(header.buttons, ruler, LARGE)
    is_tight = row_width([*header.tools, *header.buttons], ruler, LARGE) > column.width
    if is_tight and not scores_of(header) and title + buttons <= column.width:
        # The window's buttons take the scores' place, since a third row would shrink the board.
        with column.split(None, buttons, gap=GAP) as (left, right):
            add_title(left, header)
            right.centred(lambda each: add_buttons(each, header.buttons, LARGE), TITLE * unit)
        score, header = NOWHERE, replace(header, buttons=[])
    else:
        score = add_title_and_scores(column, header)
    column.skip(ROW_GAP)
    add_controls(column, header)
    column.skip(ROW_GAP)
    return score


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
