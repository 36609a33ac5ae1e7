import math
from contextlib import closing
from datetime import date
from itertools import combinations

import pygame
import pytest

from ai import Decision
from game import Direction, Game
from game.words import use_language
from tests.common import played
from tests.players import Habit
from tests.support import ABOUT_TO_WIN, LAST_MOVE, LEFT, RIGHT, board_of, real_game
from tests.ui.window.rig import Rig, arranged
from ui.core.players.choosing import Autoplay
from ui.core.settings import TEXT_SIZE
from ui.core.themes import THEMES, contrast, rgb
from ui.core.wording.languages import LANGUAGES, language_named
from ui.window import actions
from ui.window.actions import Button
from ui.window.view import animation, canvas, drawing
from ui.window.view.animation import Motion, Sprite, sprites
from ui.window.view.buttons import SMALL, rows_of
from ui.window.view.canvas import Canvas
from ui.window.view.cards.values import bar_length
from ui.window.view.column import Style
from ui.window.view.fonts import text_width
from ui.window.view.geometry import Box, arrow_box, tile_box
from ui.window.view.screen import Screen
from ui.window.view.shapes import Digits, TickBox, Words
from ui.window.view.text import Ruler

TILES = [2**exponent for exponent in range(1, 18)]
WINDOWS = [(320, 320), (540, 736), (860, 600), (1400, 320), (320, 1000), (3840, 2160)]


def test_the_usual_window_has_the_originals_proportions(store):
    square = arranged(540, 736, Rig(store, real_game()).scene).board
    first = tile_box(square, 4, 0, 0)
    assert (square.width, first.width, first.x - square.x) == (500, 106.25, 15)


def test_a_wide_short_window_has_its_header_beside_the_board(store):
    layout = arranged(900, 400, Rig(store, real_game()).scene)
    assert layout.header.view.right < layout.board.x
    assert layout.board.height > 340


MODES = [
    actions.EDIT,
    actions.REPLAY,
    actions.REVIEW,
    actions.LEARN,
    actions.PUZZLES,
    actions.FOLLOW,
]


@pytest.mark.parametrize("window", [(320, 320), (1400, 330), (870, 736)])
@pytest.mark.parametrize("mode", MODES)
def test_the_board_is_sized_first_and_every_card_can_be_reached(store, window, mode):
    rig = Rig(store, played(Game.new(seed=1), 30))
    alone = arranged(*window, rig.scene).board.width
    layout = arranged(*window, scene := rig.do(mode))
    rig.context.worker.forget()
    assert layout.board.width >= 0.85 * alone > 165
    shown = set(map(type, layout.cards))
    if actions.MORE in [button.command for _, button in layout.buttons]:
        shown = {type(arranged(*window, rig.do(actions.MORE)).cards[0]) for _ in scene.panel.cards}
    assert shown == set(map(type, scene.panel.cards))


@pytest.mark.parametrize("window", WINDOWS[:4])
@pytest.mark.parametrize(
    ("position", "autoplay"),
    [
        ("0 8 16/16 32 64/8 16 32", None),
        (ABOUT_TO_WIN, None),
        (LAST_MOVE, Autoplay(Habit(), math.inf)),
    ],
)
def test_nothing_lies_on_the_tiles_at_the_end_or_the_win(store, window, position, autoplay):
    pygame.font.init()
    store.set_setting("animation", "off")
    rig = Rig(store, Game(board_of(position), 1), autoplay)
    rig.do(*[] if autoplay else [LEFT])
    scene = rig.until(lambda scene: scene.header.headline)
    layout, whole, bare = arranged(*window, scene), pygame.Surface(window), pygame.Surface(window)
    drawing.draw(Canvas(whole), scene, layout, 0)
    drawing.draw_board(Canvas(bare), layout.board, scene.board, scene.on_board, scene.theme, 0)
    tiles = canvas.pixels(layout.board.inset(8 * layout.unit, 8 * layout.unit))
    assert len({pygame.image.tobytes(each.subsurface(tiles), "RGB") for each in (whole, bare)}) == 1
    assert any(button.primary for _, button in layout.buttons)


@pytest.mark.parametrize("code", LANGUAGES)
def test_game_over_is_large_even_beside_a_tag(store, code):
    use_language(language_named(code))
    scene = Rig(store, played(Game.of_day(date(2027, 1, 1), already_tried=False))).scene
    shapes = arranged(540, 736, scene).header.shapes
    sizes = {each.text: each.size for each in shapes if isinstance(each, Words)}
    assert sizes[scene.header.headline.text] >= 24 > sizes[scene.header.tag]


def test_the_board_under_the_tiles_darkens_at_the_end_until_the_move_is_undone(store):
    rig = Rig(store, Game(board_of(LAST_MOVE), 1))
    shares = [rig.do(LEFT), rig.after(0.25), rig.after(9), rig.do(actions.UNDO)]
    assert [scene.on_board.darkened for scene in shares] == [0, 0.5, 1, 0]
    surface, layout = pygame.Surface((540, 736)), arranged(540, 736, ended := shares[2])
    drawing.draw(Canvas(surface), ended, layout, 99)
    between = "#" + bytes(surface.get_at(canvas.pixels(layout.board).center)[:3]).hex()
    assert contrast(between, ended.theme.board) > 3


@pytest.mark.parametrize("window", WINDOWS[:5])
def test_on_a_screen_twice_as_dense_everything_is_twice_the_size(store, window):
    rig = Rig(store, played(Game.new(seed=1), 5))
    for scene in (rig.scene, rig.do(actions.MENU), rig.do(actions.LEARN)):
        usual = arranged(*window, scene)
        scene.viewing.density = 2
        dense = arranged(*(2 * side for side in window), scene)
        assert dense.unit == pytest.approx(2 * usual.unit)
        for one, other in ((usual.board, dense.board), (usual.dialog, dense.dialog)):
            assert other.width == pytest.approx(2 * one.width, rel=0.02)


@pytest.mark.parametrize(("text_zoom", "size"), [(1, (540, 691)), (2, (1229, 691))])
def test_a_low_screen_makes_a_window_with_large_text_wider(monkeypatch, text_zoom, size):
    monkeypatch.setenv("SDL_VIDEODRIVER", "dummy")
    monkeypatch.setattr("ui.window.view.screen.declare_dpi_awareness", lambda: 1)
    monkeypatch.setattr(pygame.display, "get_desktop_sizes", lambda: [(1366, 768)])
    with closing(Screen((540, 736), text_zoom)) as screen:
        assert screen.surface.get_size() == size


def test_at_200_percent_a_tick_box_is_twice_the_size(store):
    scene, sides = Rig(store, real_game()).do(actions.HINT), []
    for scene.viewing.text_zoom, window in ((1, (540, 691)), (2, (1080, 691))):
        shapes = arranged(*window, scene).dialog_area.shapes
        sides += [each.box.width for each in shapes if isinstance(each, TickBox)]
    assert sides == [16, 32]


def test_a_short_games_review_has_no_empty_card(store):
    rig = Rig(store, played(Game.new(seed=1), 3))
    rig.do(actions.REVIEW)
    graph, *others = rig.until(lambda _: rig.controller.mode.summary).panel.cards
    assert graph.graph.heights
    assert [bool(card.lines) for card in others] == [True, True]


def test_close_values_get_bars_that_look_alike():
    decision = Decision(LEFT, {LEFT: 1000.0, RIGHT: 980.0})
    assert [bar_length(decision, move) for move in (LEFT, RIGHT)] == [1, 0.98]


@pytest.mark.parametrize("size", range(3, 9))
@pytest.mark.parametrize("value", [8, 128, 2048, 131072])
def test_the_arrow_covers_no_digit(size, value):
    pygame.font.init()
    square, theme = Box(0, 0, 500, 500), THEMES["contrast"]
    image = drawing.tile(value, round(tile_box(square, size, 0, 0).width), theme)
    ink = pygame.mask.from_threshold(image, pygame.Color(theme.tile_text(value)), (60, 60, 60))
    first, *others = ink.get_bounding_rects()
    for cell in range(size * size):
        digits = first.unionall(others).move(tile_box(square, size, *divmod(cell, size))[:2])
        for move in Direction:
            assert not digits.colliderect(canvas.pixels(arrow_box(square, size, move)))


@pytest.mark.parametrize("theme", THEMES)
def test_the_largest_numbers_fit_the_smallest_window(store, theme, monkeypatch):
    pygame.font.init()
    drawing.tile.cache_clear()
    written = {}

    def spy(surface, text, box, size, *rest, **more):
        fitted = canvas.fitted_size(text, round(size), int(box.width))
        written[text] = fitted, box.width - text_width(text, fitted)

    monkeypatch.setattr(Canvas, "digits", spy)
    monkeypatch.setitem(canvas.PAINTERS, Digits, spy)
    store.set_setting("theme", theme)
    scene = Rig(store, real_game("131072 65536 0 0" + "/0 0 0 2" * 3, score=3_932_100)).scene
    drawing.draw(Canvas(pygame.Surface((320, 320))), scene, arranged(320, 320, scene), 0)
    drawing.tile.cache_clear()
    for text in ("131072", "3,932,100"):
        size, room_left = written[text]
        assert size >= 10
        assert room_left >= 0


def test_the_light_theme_is_drawn_in_the_originals_colours(store):
    pygame.font.init()
    store.set_setting("theme", "light")
    scene, surface = (
        Rig(store, real_game("2 64 0 4096" + "/0 0 0 0" * 3)).scene,
        pygame.Surface((540, 736)),
    )
    drawing.draw(Canvas(surface), scene, layout := arranged(540, 736, scene), 0)
    corners = [tile_box(layout.board, 4, 0, column).inset(8, 8)[:2] for column in range(4)]
    points = [(2, 2), layout.board.inset(6, 6)[:2], *corners]
    colours = [bytes(surface.get_at((int(x), int(y)))[:3]).hex() for x, y in points]
    assert colours == ["faf8ef", "bbada0", "eee4da", "f65e3b", "cdc0b4", "3c3a32"]


@pytest.mark.parametrize("name", sorted(THEMES.keys() - {"light"}))
def test_text_is_readable_in_every_theme_but_the_original(name):
    theme = THEMES[name]
    for value in [*TILES, 2**30]:
        assert contrast(theme.tile(value), theme.tile_text(value)) >= 4.5, value
    for colour in (theme.button, theme.accent, theme.board):
        assert contrast(colour, theme.text_on(colour)) >= 4.5
    assert min(contrast(theme.text, theme.card), contrast(theme.warning, theme.page)) >= 4.5


@pytest.mark.parametrize("name", THEMES)
def test_every_tile_up_to_131072_has_its_own_colour(name):
    assert len({THEMES[name].tile(value) for value in TILES}) == len(TILES)


def test_dark_keeps_the_originals_tiles():
    assert all(THEMES["dark"].tile(value) == THEMES["light"].tile(value) for value in TILES[2:11])


@pytest.mark.parametrize(
    "matrix",
    [  # Machado, Oliveira and Fernandes (2009): no red, no green, no blue cones
        [(0.152, 1.053, -0.205), (0.115, 0.786, 0.099), (-0.004, -0.048, 1.052)],
        [(0.367, 0.861, -0.228), (0.280, 0.673, 0.047), (-0.012, 0.043, 0.969)],
        [(1.256, -0.077, -0.179), (-0.078, 0.931, 0.148), (0.005, 0.691, 0.304)],
    ],
)
def test_the_colour_blind_tiles_stay_apart(matrix):
    def seen(value):
        light = [(channel / 255) ** 2.2 for channel in rgb(THEMES["colour-blind"].tile(value))]
        return [255 * max(sum(a * b for a, b in zip(row, light)), 0) ** (1 / 2.2) for row in matrix]

    for one, other in combinations(TILES[:11], 2):
        assert max(abs(a - b) for a, b in zip(seen(one), seen(other))) > 25, (one, other)


def test_tiles_slide_then_pop_and_rest_within_350_ms():
    game = Game(board_of("0 2 2/0 0 0/0 0 0"), seed=1)
    turn = game.move(LEFT)
    motion = Motion(0, turn.shift, (turn.tile.cell,))
    assert sprites(game.board, motion, 0) == [Sprite(2, 0, 1), Sprite(2, 0, 2)]
    assert sprites(game.board, motion, 0.05) == [Sprite(2, 0, 0.5), Sprite(2, 0, 1)]
    new, merged = sprites(game.board, motion, 0.2)
    assert 0 < new.scale < 1
    assert merged == Sprite(4, 0, 0, pytest.approx(1.2))
    assert sprites(game.board, motion, 0.35) == sprites(game.board, None, 0)
    assert animation.rising_points(motion, 0.3) == (4, 0.5)
    assert animation.rising_points(motion._replace(pace=0.3), 0.05) is None


def test_on_a_small_laptop_the_review_uses_the_width_with_text_as_large_as_the_pages(store):
    rig = Rig(store, played(real_game(seed=4)))
    rig.do(actions.REVIEW)
    layout = arranged(1366, 768, scene := rig.until(lambda _: rig.controller.mode.summary))
    assert layout.panel.view.right - layout.board.x > 0.95 * 1366
    assert (layout.unit > 1, layout.cards, layout.panel.hidden) == (True, scene.panel.cards, 0)
    assert max(plate.box.bottom for plate in layout.panel.plates) > 0.85 * 768
    sizes = {each.text: each.size for each in layout.panel.shapes if isinstance(each, Words)}
    assert min(sizes.values()) >= 13
    scene.viewing.text_zoom, scene.viewing.more_presses = 2, 1
    large = [each for each in arranged(1366, 768, scene).panel.shapes if isinstance(each, Words)]
    assert min(each.size for each in large) >= 26


def test_the_button_that_pages_through_the_cards_says_where_it_leads_and_stays_put(store):
    rig = Rig(store, played(Game.new(seed=1), 3))
    scene, seen = rig.do(actions.REPLAY), []
    scene.panel.cards, scene.viewing.text_zoom = scene.panel.cards[:1] * 3, 2
    for scene.viewing.more_presses in range(5):
        placed = arranged(1229, 691, scene).buttons
        seen += [(box, button.label) for box, button in placed if button.command is actions.MORE]
    assert [label for _, label in seen] == ["Details", "More", "More", "Board", "Details"]
    assert len({box for box, _ in seen}) == 1


def test_with_large_text_a_results_buttons_go_under_the_board_and_its_words_stay_in_sight(store):
    rig = Rig(store, real_game(LAST_MOVE))
    rig.context.settings[TEXT_SIZE] = 200
    layout = arranged(1229, 691, scene := rig.do(LEFT))
    ((box, button),) = layout.status_buttons.buttons
    assert (button,) == scene.status.buttons
    assert layout.board.bottom < box.y < box.bottom < 691
    assert layout.command_at(box.centre) is actions.REVIEW
    assert (layout.status.hidden, layout.status.buttons) == (0, [])


def test_four_buttons_that_need_two_rows_stay_in_their_pairs():
    buttons = [Button(label, actions.CLOSE) for label in "abcd"]  # each is 62 wide
    ruler = Ruler(lambda text, size: 1, 1)
    columns = [Style(ruler, THEMES["light"], {}).column(Box(0, 0, n, 0)) for n in (300, 220, 70)]
    rows = [list(map(len, rows_of(buttons, column, SMALL))) for column in columns]
    assert rows == [[4], [2, 2], [1, 1, 1, 1]]
