"""Every screen of the board, in each of our languages and in a made-up one with longer words."""

import re
from itertools import combinations

import pygame

from game.words import ENGLISH, use_language
from tests.made_up_language import MADE_UP, english_in
from tests.ui.window.rig import arranged
from tests.ui.window.screens import every_screen
from ui.core.wording.languages import LANGUAGES, language_named
from ui.window.app import columns_of
from ui.window.view.canvas import Canvas, pixels
from ui.window.view.column import Column
from ui.window.view.drawing import draw
from ui.window.view.fonts import text_width
from ui.window.view.geometry import Box
from ui.window.view.shapes import Words
from ui.window.view.text import words_of

LAPTOP = (1366, 768)
USUAL_WINDOWS = [(540, 736), (1200, 736), (1229, 691), LAPTOP]
ODD_WINDOWS = [(320, 320), (860, 622), (1400, 320), (320, 1000), (3840, 2160)]
# As they open on that laptop: with no column of cards, with one, with two, and at 200% text.
LAPTOP_WINDOWS = [(540, 691), (817, 691), (1127, 691), (1229, 691)]
READABLE = dict.fromkeys(USUAL_WINDOWS[:2], 12)  # pixels. In a smaller window, it is 11


def ink_of(words):
    """Return the box that the letters take up."""
    width = text_width(words.text, words.size)
    left = words.box.x + (words.box.width - width) * words.align
    return Box(left, words.box.centre[1] - 0.4 * words.size, width, 0.8 * words.size)


def faults_in(layout, window):
    """Yield what is too small, cut off, out of reach, or on top of something else."""
    whole = pygame.Rect(0, 0, *window).inflate(2, 2)
    for area in layout.active_areas:
        reach = area.view._replace(
            y=area.view.y - area.scrolled, height=area.view.height + area.hidden
        )
        reach = pixels(reach).inflate(3, 3)
        rows = [shape for shape in area.shapes if isinstance(shape, Words) and shape.text]
        inks = []
        for words in rows:
            ink = ink_of(words)
            if words.size < READABLE.get(window, 11):
                yield f"too small: {words.text}"
            if ink.width > words.box.width + 1 or not reach.contains(pixels(ink)):
                yield f"cut off: {words.text}"
            for other in pixels(ink).collidelistall(inks):
                yield f"overlap: {words.text} and {rows[other].text}"
            inks.append(pixels(ink))
        yield from (
            f"out of reach: {b.label}" for box, b in area.buttons if not reach.contains(pixels(box))
        )
    if window == LAPTOP_WINDOWS[-1]:
        for area in layout.status, layout.status_buttons:
            low = (button for box, button in area.buttons if box.bottom > area.view.bottom + 1)
            yield from (f"out of sight: {button.label}" for button in low)
    parts = [area.view for area in layout.areas if area.view.width]
    parts += [box for box, _ in layout.sides] or [layout.board] * (not layout.is_board_covered)
    parts += [layout.opponent] * bool(layout.opponent.width)
    if not all(whole.contains(pixels(part)) for part in [*parts, layout.dialog]):
        yield "a part leaves the window"
    if any(pixels(a.inset(1, 1)).colliderect(pixels(b)) for a, b in combinations(parts, 2)):
        yield "two parts overlap"


def layouts_of(scene, window):
    """Yield the layout and, where the cards are behind Details, one with each card."""
    for presses in range(len(scene.panel.cards) + 1):
        scene.viewing.more_presses = presses
        yield (layout := arranged(*window, scene))
        if scene.dialog or (layout.cards and not presses):
            return


def faults_at(scene, windows, text_zoom=1, may_split_words=True):
    scene.viewing.text_zoom = text_zoom
    for window in windows:
        for layout in layouts_of(scene, window):
            faults = [*faults_in(layout, window)]
            for area in [] if may_split_words else layout.active_areas:
                faults += [f"split: {word}" for word in vars(area).get("split_words", ())]
            yield from ((window, text_zoom, fault) for fault in faults)
    scene.viewing.more_presses, scene.viewing.text_zoom = 0, 1


def note_split_words(monkeypatch):
    """Make each area keep the words that did not fit on a row of it."""
    write = Column.write

    def noting(column, text, *how, **more):
        first = len(column.area.shapes)
        write(column, text, *how, **more)
        if len(rows := [shape.text for shape in column.area.shapes[first:]]) > 1:
            parts = (part for word in words_of(text) for part in word.strip(" ").split("-"))
            split = [part for part in parts if not any(part in row for row in rows)]
            vars(column.area).setdefault("split_words", []).extend(split)

    monkeypatch.setattr(Column, "write", noting)


def faults_of(scene, code, surface):
    if code != "made up":
        yield from faults_at(scene, [LAPTOP_WINDOWS[columns_of(scene)]], may_split_words=False)
        yield from faults_at(scene, [LAPTOP_WINDOWS[-1]], text_zoom=2, may_split_words=False)
    if code not in ("en", "made up"):
        return
    yield from faults_at(scene, USUAL_WINDOWS + ODD_WINDOWS)
    yield from faults_at(scene, [LAPTOP], text_zoom=2)
    draw(Canvas(surface), scene, layout := arranged(*surface.get_size(), scene), 0)
    shapes = [shape for area in layout.active_areas for shape in area.shapes]
    texts = [shape.text for shape in shapes if hasattr(shape, "text")]
    assert texts
    if code == "en":
        yield from (f"{area.name} scrolls" for area in layout.active_areas if area.hidden)
    else:  # Habit is the name of a user's own class
        yield from english_in(re.sub("Habit", "", " ".join(texts)))


def test_every_screen_follows_the_language_and_is_whole_and_readable(store, home, monkeypatch):
    """Each screen is opened in English, so any words that it keeps show as English."""
    note_split_words(monkeypatch)
    faults, surface = [], pygame.Surface(USUAL_WINDOWS[1])
    languages = {code: language_named(code) for code in LANGUAGES} | {"made up": MADE_UP}
    for name, rig in every_screen(store, home):
        rig.controller.tick()
        for code, language in languages.items():
            use_language(language)
            faults += [
                (name, code, each) for each in faults_of(rig.controller.scene(), code, surface)
            ]
        use_language(ENGLISH)
    assert not faults, "\n".join(map(str, faults))
