import os
import sys

import pygame
import pytest

from game import Game
from tests.common import played
from tests.support import DOWN, LEFT, MIDDLE, RIGHT, UP, real_game, run_python
from tests.ui.window.rig import Rig, arranged
from ui.core.themes import THEME_CHOICES
from ui.window import actions
from ui.window.actions import CellClick, Digit, Press
from ui.window.input.keys import Key, command_for
from ui.window.input.pointer import Pointer
from ui.window.input.pygame_events import command_of
from ui.window.modes.registry import MODES
from ui.window.view.geometry import tile_box
from ui.window.worker import Answer


@pytest.mark.parametrize("letters", ["wasd", "WASD", "zqsd", "цфыв", ",aoe", "wars"])
def test_the_same_four_keys_move_on_every_layout(letters):
    keys = [Key(letter, place) for letter, place in zip(letters, "wasd")]
    assert [command_for(key) for key in keys] == [UP, LEFT, DOWN, RIGHT]


@pytest.mark.parametrize(
    ("key", "command"),
    [
        (Key("h", "j"), LEFT),  # Dvorak: by the letter
        (Key("р", "h"), LEFT),  # Russian: by the place
        (Key("к", "r"), actions.NEW),
        (Key("w", "z"), None),  # French
        (Key("z", "w", control=True), actions.UNDO),
        (Key("z", "z", control=True, shift=True), actions.REDO),
        (Key("6", "6"), Digit("6")),  # SDL sends a digit even where the key is a French minus
        (Key("f4"), actions.PUZZLES),
        (Key("/", shift=True), actions.HELP),
        (Key("r", "r", shift=True), actions.NEW),
        (Key("f", "f", control=True), actions.FULL_SCREEN),
        (Key("r", "r", control=True), None),
        (Key("left", alt=True), None),
        (Key("s", "s", control=True), None),
    ],
)
def test_other_keys(store, key, command):
    rig = Rig(store, played(Game.new(seed=1), 2))
    rig.do(actions.UNDO)
    given = command_for(key)
    assert (rig.controller.action_for(given) if isinstance(given, Press) else given) == command


def mouse(scene, density=1):
    pointer = Pointer(scene, arranged(540, 736, scene))

    def send(kind, point=(0, 0), **details):
        position = point[0] / density, point[1] / density
        return command_of(pygame.event.Event(kind, pos=position, **details), pointer, density)

    return pointer.layout, send


@pytest.mark.parametrize("density", [1, 2])
def test_only_a_left_click_presses_new_game(store, density):
    layout, send = mouse(Rig(store, real_game()).scene, density)
    point = next(box.centre for box, button in layout.buttons if button.command is actions.NEW)
    send(pygame.MOUSEMOTION, point)
    assert send(pygame.MOUSEWHEEL, y=1) is None
    for button, expected in [(2, None), (3, None), (4, None), (5, None), (1, actions.NEW)]:
        assert send(pygame.MOUSEBUTTONDOWN, point, button=button) is None
        assert send(pygame.MOUSEBUTTONUP, point, button=button) is expected
    send(pygame.MOUSEBUTTONDOWN, point, button=1)
    assert send(pygame.MOUSEBUTTONUP, (5, 600), button=1) is None


@pytest.mark.parametrize(
    ("end", "move"), [((100, 330), LEFT), ((400, 250), RIGHT), ((290, 200), UP), ((220, 400), DOWN)]
)
def test_a_drag_is_one_move_along_its_longer_side(store, end, move):
    _, send = mouse(Rig(store, real_game()).scene)
    send(pygame.MOUSEBUTTONDOWN, (250, 300), button=1)
    assert send(pygame.MOUSEMOTION, (255, 303)) is None
    assert send(pygame.MOUSEMOTION, end) is move
    assert send(pygame.MOUSEBUTTONUP, (0, 0), button=1) is None


def test_in_the_editor_the_mouse_sets_cells(store):
    layout, send = mouse(Rig(store, real_game(MIDDLE)).do(actions.EDIT))
    point = tile_box(layout.board, 4, 1, 2).centre
    assert send(pygame.MOUSEBUTTONDOWN, point, button=1) == CellClick((1, 2), True)
    assert send(pygame.MOUSEBUTTONDOWN, point, button=3) == CellClick((1, 2), False)
    assert send(pygame.MOUSEWHEEL, y=-1) == CellClick((1, 2), False)


def test_one_stroke_on_a_trackpad_is_one_step_and_every_notch_of_a_wheel_counts(store, monkeypatch):
    monkeypatch.setattr("time.perf_counter", lambda: 1.0)
    layout, send = mouse(Rig(store, real_game(MIDDLE)).do(actions.EDIT))
    send(pygame.MOUSEMOTION, tile_box(layout.board, 4, 1, 2).centre)
    for amount, steps in [(0.3, 1), (1.0, 30)]:
        commands = [send(pygame.MOUSEWHEEL, y=1, precise_y=amount) for _ in range(30)]
        assert commands.count(CellClick((1, 2), True)) == steps


def test_the_arrows_and_enter_work_the_menu(store):
    rig = Rig(store, game := real_game(MIDDLE))
    items = [item for item in rig.press("M", DOWN).dialog.items if item.enabled]
    assert rig.focus.command is items[0].command is actions.AUTOPLAY
    assert rig.press("Esc", "N").dialog.title == "Use help in this game?"
    assert rig.press("Shift+Tab", "Enter", "M", DOWN, RIGHT, DOWN, UP, "Space").dialog
    assert rig.scene.dialog.title == "How to play"
    assert (rig.game, game.moves) == (game, 0)


@pytest.mark.parametrize("mode", ["Esc", "M", "F1", "P", "E", "F", "G", "V", "I", "Z"])
def test_tab_reaches_all_that_can_be_clicked(store, mode):
    rig = Rig(store, played(Game.new(seed=1), 30))
    rig.context.worker.ask = lambda *_: Answer()  # so that the buttons stay as they are
    clickable = {command for _, command in arranged(*rig.WINDOW, rig.press(mode)).targets()}
    reached = {rig.press("Shift+Tab") and rig.focus.command for _ in clickable}
    assert reached == clickable


def test_a_move_drops_the_focus_so_enter_never_presses_a_forgotten_button(store):
    rig = Rig(store, game := real_game(MIDDLE))
    rig.press("Tab")
    assert rig.focus.command is actions.NEW
    rig.press(LEFT, "Enter", "Space")
    assert rig.game is game


def test_t_twice_brings_the_chosen_theme_back(store):
    for name in THEME_CHOICES:
        store.set_setting("theme", name)
        rig = Rig(store, real_game())
        assert rig.scene.theme.is_dark != rig.press("T").theme.is_dark
        Rig(store, real_game()).press("T")
        assert store.settings()["theme"] == name


@pytest.mark.skipif(sys.platform == "win32", reason="there a clipboard needs a real window")
def test_the_clipboard_can_be_used_hundreds_of_times():
    code = (
        "from ui.window.view.screen import Screen; screen = Screen((320, 320))\n"
        "for _ in range(300): screen.write_clipboard('2'); screen.surface; screen.flip()\n"
        "print(screen.read_clipboard().decode())"
    )
    assert run_python(code, env=os.environ | {"SDL_VIDEODRIVER": "dummy"}) == "2"


def test_no_screen_takes_a_key_that_the_game_already_has(store):
    rig = Rig(store, played(Game.new(seed=1), 5))
    rig.do(actions.UNDO)
    offered = {
        *rig.controller._game_keys(),
        *rig.controller._window_keys(),
        *rig.controller.mode.keys(),
    }
    keys = [action.key for action in offered if action.key]
    assert [key for key in keys if keys.count(key) > 1 or key in list("WASDHJKL")] == []
    assert {entry.action for entry in MODES} <= offered
