"""Every screen of the board, in English and in a made-up language with longer words."""

import re
from contextlib import nullcontext
from itertools import combinations

import pygame
import pytest

from tests.made_up_language import english_in, in_made_up_language
from tests.ui.window.rig import arranged
from tests.ui.window.screens import every_screen
from ui.window.view.canvas import Canvas, pixels
from ui.window.view.drawing import draw
from ui.window.view.fonts import text_width
from ui.window.view.geometry import Box
from ui.window.view.shapes import Words

LAPTOP = (1366, 768)
USUAL_WINDOWS = [(540, 736), (1200, 736), (1229, 691), LAPTOP]
ODD_WINDOWS = [(320, 320), (860, 622), (1400, 320), (320, 1000), (3840, 2160)]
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
        for words in rows:
            ink = ink_of(words)
            if words.size < READABLE.get(window, 11):
                yield f"too small: {words.text}"
            if ink.width > words.box.width + 1 or not reach.contains(pixels(ink)):
                yield f"cut off: {words.text}"
        for one, other in combinations(rows, 2):
            if pixels(ink_of(one)).colliderect(pixels(ink_of(other))):
                yield f"overlap: {one.text} and {other.text}"
        yield from (
            f"out of reach: {b.label}" for box, b in area.buttons if not reach.contains(pixels(box))
        )
    parts = [area.view for area in layout.areas if area.view.width]
    parts += [box for box, _ in layout.sides] or [layout.board] * (not layout.is_board_covered)
    parts += [layout.opponent] * bool(layout.opponent.width)
    if not all(whole.contains(pixels(part)) for part in [*parts, layout.dialog]):
        yield "a part leaves the window"
    if any(pixels(a.inset(1, 1)).colliderect(pixels(b)) for a, b in combinations(parts, 2)):
        yield "two parts overlap"


def layouts_of(scene, window):
    """Yield the layout and, where the cards are behind More, one with each card."""
    for presses in range(len(scene.panel.cards) + 1):
        scene.viewing.more_presses = presses
        yield (layout := arranged(*window, scene))
        if layout.cards and not layout.is_board_covered:
            return


@pytest.mark.parametrize("is_made_up", [False, True], ids=["English", "made up"])
def test_every_screen_is_translated_whole_and_readable(store, home, is_made_up):
    faults, surface = [], pygame.Surface(USUAL_WINDOWS[1])
    with in_made_up_language() if is_made_up else nullcontext():
        for name, scene in every_screen(store, home):
            for window in USUAL_WINDOWS + ODD_WINDOWS:
                for layout in layouts_of(scene, window):
                    faults += [(name, window, fault) for fault in faults_in(layout, window)]
            scene.viewing.text_zoom = 2
            for layout in layouts_of(scene, LAPTOP):
                faults += [(name, "large text", fault) for fault in faults_in(layout, LAPTOP)]
            scene.viewing.more_presses, scene.viewing.text_zoom = 0, 1
            draw(Canvas(surface), scene, layout := arranged(*surface.get_size(), scene), 0)
            shapes = [shape for area in layout.active_areas for shape in area.shapes]
            texts = [shape.text for shape in shapes if hasattr(shape, "text")]
            assert texts
            if is_made_up:  # Habit is the name of a user's own class
                english = english_in(re.sub("Habit", "", " ".join(texts)))
                faults += [(name, "English", english)] * bool(english)
            else:
                faults += [
                    (name, area.name, "scrolls") for area in layout.active_areas if area.hidden
                ]
    assert not faults, "\n".join(map(str, faults))
