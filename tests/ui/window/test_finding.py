"""What a player can reach from a game with the mouse alone, and what the window tells them."""

import pygame
import pytest

from ai import Coach
from game import Game
from tests.common import played
from tests.players import Habit
from tests.support import (
    ABOUT_TO_WIN,
    DOWN,
    LEFT,
    MIDDLE,
    OVER,
    RIGHT,
    UP,
    board_of,
    locked,
    real_game,
)
from tests.ui.window.rig import Rig, arranged
from ui.core.desktop.home import Place
from ui.core.open_game.play_clock import IDLE_SECONDS
from ui.core.players.choosing import Autoplay
from ui.core.settings import ANIMATION, SHOW_CLOCK, SHOW_MOVES, TEXT_SIZE
from ui.window import actions
from ui.window.input.keys import command_for
from ui.window.input.pygame_events import key_of
from ui.window.modes.graded_replay import findings_so_far
from ui.window.modes.play import FIRST_WORDS
from ui.window.view.animation import sprites
from ui.window.worker import Answer


@pytest.fixture
def rig(store):
    rig = Rig(store, played(real_game(), 30))
    yield rig
    rig.context.worker.forget()


@pytest.mark.parametrize(
    ("clicks", "has_arrived"),
    [
        (["Hint", "Show the hint"], lambda rig: rig.controller.mode.wants_hint),
        (["Undo", "Undo the move"], lambda rig: rig.game.moves == 29),
        (["Menu", "Review this game"], lambda rig: rig.scene.header.tag == "Review"),
        (["Menu", "Lessons"], lambda rig: rig.scene.header.tag == "Lesson"),
        (["Menu", "Puzzles"], lambda rig: rig.scene.header.tag == "Puzzle"),
        (["Menu", "Drills"], lambda rig: rig.scene.header.tag == "Drill"),
        (["Menu", "History"], lambda rig: rig.places == [Place.HISTORY]),
        (["Menu", "Settings"], lambda rig: rig.places == [Place.SETTINGS]),
        (["Menu", "Today's game"], lambda rig: rig.scene.header.tag == "Daily"),
        (["Menu", "Set up your own board"], lambda rig: rig.scene.header.tag == "Editor"),
        (["Menu", "Another board size…", "5×5"], lambda rig: rig.game.board.size == 5),
        (
            ["Menu", "Watch the AI play"],
            lambda rig: rig.until(lambda s: s.header.tag == "Monte Carlo"),
        ),
        (["Home"], lambda rig: rig.places == [Place.HOME] and rig.controller.is_closed),
    ],
    ids=lambda value: value[-1] if isinstance(value, list) else "",
)
def test_three_clicks_at_most_lead_there(rig, clicks, has_arrived):
    rig.click(*clicks)
    assert has_arrived(rig)


@pytest.mark.parametrize("window", [(320, 320), (540, 736), (1400, 320)])
@pytest.mark.parametrize(
    ("game", "autoplay"),
    [(real_game(), None), (real_game(OVER), None), (Game.new(seed=1), Autoplay(Habit()))],
)
def test_hint_undo_new_game_and_home_are_in_sight(store, window, game, autoplay):
    labels = {
        button.label for _, button in arranged(*window, Rig(store, game, autoplay).scene).buttons
    }
    assert {"Hint", "Undo", "New game", "Home"} <= labels


def test_home_leaves_the_board_open_while_moves_are_unsaved(rig, home):
    rig.play(1)
    rig.context.store._database.lock_seconds = 0
    with locked(home):
        rig.play(1)
        rig.click("Home")
    assert (rig.places, rig.controller.is_closed) == ([Place.HOME], False)


def test_the_menu_is_a_few_named_groups_and_its_pages_have_every_key(rig):
    groups = rig.click("Menu").dialog.groups
    assert [group.heading for group in groups] == ["This game", "Play or watch", "Learn", "More"]
    listed = {item.command for item in rig.scene.dialog.items}
    listed |= {item.command for item in rig.click("Everything else…").dialog.items}
    available = rig.controller.keys()
    assert {action for action in available if action.key and action.label} <= listed


@pytest.mark.parametrize("page", [actions.MENU, actions.RARE_MENU])
def test_the_menus_lines_stay_in_place_and_are_greyed_while_they_do_not_work(store, page):
    rig, seen = Rig(store, real_game()), []
    for commands in ([], [LEFT, UP], [actions.NEW], [actions.LEARN], [actions.EDIT_EMPTY]):
        placed = arranged(540, 736, rig.do(*commands, page)).buttons
        seen.append({button.command: box for box, button in placed})
        lines = [button for _, button in placed if button.command is not actions.CLOSE]
        working = rig.controller.keys()
        assert all(line.enabled == (line.command in working) for line in lines)
        rig.do(actions.MENU)
    usual = [each for each in seen[0] if each in actions.MENU_LINES]
    assert len(usual) > 10
    assert all(places[each] == seen[0][each] for places in seen for each in usual)


def test_everything_else_has_a_way_back(rig):
    assert rig.click("Menu").dialog == rig.click("Everything else…", "Back").dialog


@pytest.mark.parametrize("action", [actions.LEARN, actions.PUZZLES, actions.REVIEW, actions.EDIT])
def test_score_and_best_show_only_where_they_mean_something(rig, action):
    scene = rig.do(action)
    assert (scene.header.score, scene.header.best) == (None, None)


def test_only_a_first_game_says_how_to_move_and_not_for_long(store):
    rig = Rig(store, Game.new())
    assert (rig.scene.status.text, rig.scene.dialog) == (str(FIRST_WORDS), None)
    assert rig.play(8).status.text != str(FIRST_WORDS)
    assert Rig(store, Game.new()).scene.status.text != str(FIRST_WORDS)


@pytest.mark.parametrize("num_lock", [0, pygame.KMOD_NUM])
def test_the_keypad_moves_except_where_numbers_are_typed(rig, num_lock):
    def pressed(number):
        key, place = (getattr(pygame, f"{kind}_KP_{number}") for kind in ("K", "KSCAN"))
        event = pygame.event.Event(pygame.KEYDOWN, key=key, scancode=place, mod=num_lock)
        return rig.controller.meaning_of(command_for(key_of(event)))

    assert list(map(pressed, "8462")) == [UP, LEFT, RIGHT, DOWN]
    rig.do(actions.EDIT_EMPTY)
    assert rig.do(pressed(6), pressed(4)).board[0, 0] == 64


def test_the_moves_and_the_clock_show_only_when_chosen(rig):
    assert not rig.after(5).header.counters
    rig.context.settings[SHOW_MOVES] = rig.context.settings[SHOW_CLOCK] = True
    assert rig.after(2).header.counters == "30 moves · 0:07"


def test_the_clock_stops_when_idle_or_out_of_focus_and_is_stored(store, rig):
    rig.after(1000)
    assert rig.game.seconds == IDLE_SECONDS
    rig.play(1)
    rig.now += 10
    rig.controller.tick(has_focus=False)
    rig.after(3)
    rig.play(1)
    assert store.load(1).seconds == IDLE_SECONDS + 3
    rig.after(2)
    before = store.summary(1)
    store.keep_seconds(rig.game)
    assert store.summary(1) == before._replace(seconds=IDLE_SECONDS + 5)


def test_the_clock_starts_with_the_first_move_and_waits_in_a_review(store):
    rig = Rig(store, game := real_game())
    rig.after(5)
    rig.play(3)
    rig.do(actions.REPLAY)
    rig.after(5)
    assert game.seconds == 0


@pytest.mark.parametrize(("speed", "seconds"), [("fast", 0.15), ("normal", 0.3), ("slow", 0.6)])
def test_the_animation_takes_the_chosen_time(rig, speed, seconds):
    rig.context.settings[ANIMATION] = speed
    scene = rig.play(1)
    early, late = (sprites(scene.board, scene.on_board.motion, seconds + n) for n in (-0.01, 0.01))
    assert early != late == sprites(scene.board, None, 0)
    assert scene.on_board.motion.is_running(seconds + 0.01)


def test_larger_text_takes_its_room_from_the_board_on_a_low_screen(rig):
    usual = arranged(810, 690, rig.scene)
    rig.context.settings[TEXT_SIZE] = 150
    larger = arranged(810, 690, rig.scene)
    assert larger.unit > 1.25 * usual.unit
    assert larger.status.view.bottom <= 690


def test_a_hint_stands_beside_the_board_where_there_is_room(rig):
    layout = arranged(1100, 600, rig.scene)
    assert layout.status.view.right < layout.board.x


def test_a_button_hands_a_watched_game_back_with_its_options(store):
    rig = Rig(store, Game.new(seed=1), Autoplay(Habit(), speed=1))
    options = rig.until(lambda _: rig.game.moves).panel.cards[-1].choices
    rig.play(1)
    assert rig.click("Hand back to the AI").panel.cards[-1].choices == options
    assert len(options) == 2


def test_the_tag_names_the_ai_and_the_news_of_the_win_goes(store):
    store.save(real_game(MIDDLE, score=500))
    rig = Rig(store, Game(board_of(ABOUT_TO_WIN)), Autoplay(Coach(), speed=1))
    scene = rig.until(lambda scene: scene.header.headline)
    assert (scene.header.tag, scene.header.best, scene.status.text[:12]) == (
        "Coach",
        None,
        "2048 at move",
    )
    assert "2048" not in rig.after(10).status.text
    assert "Only Monte Carlo" in rig.press("X").status.text
    assert store.history()[0].ai == "Coach"


def test_a_review_says_how_far_it_is_and_that_it_is_not_through(rig):
    steps = list(findings_so_far(rig.game.practice_copy(), lambda _: False))
    rig.context.worker.ask = lambda *_: Answer(steps[0])  # all its moves, and no summary yet
    scene = rig.do(actions.REVIEW)
    assert (scene.status.text, scene.status.progress) == ("Summing up.", 0.8)
    del steps[0].verdicts[15:]
    assert (rig.scene.status.text, rig.scene.status.progress) == ("Reviewing move 16 of 30.", 0.4)
