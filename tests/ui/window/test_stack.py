"""Esc and Back return to exactly where the player was, from any depth."""

from functools import partial
from random import Random

import pytest

from ai.player import RandomPlayer
from game import Direction, Game
from tests.common import played
from tests.support import MIDDLE, real_game
from tests.ui.window.rig import Rig, arranged
from ui.core.players.choosing import Autoplay
from ui.core.settings import ASK_BEFORE_HELP
from ui.window import actions
from ui.window.actions import GoTo, Press
from ui.window.modes import graded_replay
from ui.window.modes.analysis import ANALYSE, KEEP
from ui.window.modes.edit import Edit
from ui.window.modes.lesson import LessonMode
from ui.window.modes.play import Play
from ui.window.modes.replay import Replay
from ui.window.modes.watch import Watch
from ui.window.worker import Answer

OPENERS = [
    actions.REVIEW,
    actions.REPLAY,
    actions.EDIT,
    actions.EDIT_EMPTY,
    actions.FOLLOW,
    actions.LEARN,
    actions.PUZZLES,
    actions.DRILLS,
    actions.AUTOPLAY,
    actions.PASTE,
    actions.NEW,
]


def place(rig):
    return rig.controller.mode, rig.game, rig.scene.board, rig.scene.header.tag


@pytest.mark.parametrize("seed", range(10))
def test_back_retraces_any_way_through_the_screens(store, seed):
    rng, rig, way = Random(seed), Rig(store, played(Game.new(seed=1), 30)), []
    rig.clipboard, rig.context.worker.ask = MIDDLE, lambda *_: Answer()
    rig.context.settings[ASK_BEFORE_HELP] = False
    for _ in range(40):
        rig.do(*rng.choices(list(Direction), k=3))
        before, depth = place(rig), len(rig.controller.modes._levels)
        opener = rng.choice(OPENERS)
        if not (opener is actions.FOLLOW and rig.scene.header.tag == "Editor"):  # which ends it
            rig.do(opener)
        way += [before] * (len(rig.controller.modes._levels) > depth)
    assert len(way) > 8
    for mode, game, board, _ in reversed(way):
        rig.do(actions.BACK)
        assert place(rig)[:3] == (mode, game, board)
    assert not rig.controller.modes.can_go_back


def test_esc_leads_from_a_game_played_on_through_its_moment_and_review_to_the_game(store):
    rig = Rig(store, mine := played(real_game(seed=4), player=RandomPlayer(4)))
    way = [place(rig)]
    rig.do(actions.REVIEW)
    rig.until(lambda _: rig.controller.mode.summary)
    moment = rig.controller.mode.summary.moments[0]
    for commands in ([GoTo(moment.number - 1)], [graded_replay.TRY_AGAIN, moment.best]):
        rig.do(*commands)
        way.append(place(rig))
    rig.do(*Direction)  # one arrow too many leaves nothing, and stores nothing
    assert (place(rig), store.history()) == (way[-1], [])
    rig.do(ANALYSE)
    way.append(place(rig))
    rig.do(KEEP, actions.LEARN)
    assert rig.do(Press("Esc")).header.tag == "Practice"
    for expected in reversed(way):
        rig.do(Press("Esc"))
        assert place(rig) == expected
    assert rig.game is mine


def test_esc_leaves_the_ais_game_but_never_one_that_counts(store):
    rig = Rig(store, played(real_game(), 5))
    rig.context.autoplay = Autoplay(RandomPlayer())
    rig.do(actions.NEW)
    rig.play(3)
    mine = place(rig)
    rig.do(actions.AUTOPLAY, Press("Esc"), Press("Esc"))
    assert place(rig) == mine


def test_a_game_that_was_left_by_a_slip_on_b_is_one_click_away(store):
    rig = Rig(store, played(real_game(), 5))
    rig.do(actions.NEW)
    rig.play(30)
    long = rig.game
    rig.do(Press("B"))
    rig.click("Return to it")
    assert (rig.game, store.last_played().moves) == (long, 30)


def test_the_menu_leads_back_to_the_game_from_any_depth(store):
    rig = Rig(store, real_game())
    rig.context.worker.ask, start = lambda *_: Answer(), place(rig)
    rig.do(actions.LEARN, actions.PUZZLES, actions.DRILLS)
    rig.click("Menu", "Back to the game")
    assert place(rig) == start


def test_an_inner_page_of_the_menu_goes_back_to_the_first(store):
    rig = Rig(store, real_game())
    first = rig.click("Menu").dialog
    assert rig.click("Everything else…", "Back").dialog == first
    assert rig.do(Press("Esc")).dialog is None


def test_what_does_not_fit_scrolls_by_keys_and_follows_the_focus(store):
    rig = Rig(store, real_game())
    rig.WINDOW = 320, 320
    assert arranged(*rig.WINDOW, rig.press("M", "Ctrl+Down")).dialog_area.scrolled > 0
    for _ in rig.scene.dialog.items:
        layout = arranged(*rig.WINDOW, rig.press("Tab"))
        (box,) = [box for box, command in layout.targets() if command is rig.focus.command]
        assert layout.command_at(box.centre) is rig.focus.command


@pytest.mark.parametrize("first", [LessonMode, Replay, Edit, partial(Watch, spectating=True)])
@pytest.mark.parametrize("has_launcher", [False, True])
def test_a_window_that_was_opened_for_one_screen_goes_back_to_the_launcher(
    store, first, has_launcher
):
    rig = Rig(store, played(Game.new(seed=1), 5), first=first)
    rig.context.way_home.is_open, rig.context.worker.ask = lambda: has_launcher, lambda *_: Answer()
    rig.do(actions.DRILLS, Press("Esc"))
    assert not rig.controller.is_closed
    rig.do(Press("Esc"))
    assert rig.controller.is_closed == has_launcher
    assert has_launcher or isinstance(rig.controller.mode, Play)


def test_esc_first_puts_away_a_card_that_lies_over_the_board(store):
    rig = Rig(store, real_game())
    scene = rig.do(actions.LEARN, actions.MORE, Press("Esc"))
    assert (scene.header.tag, arranged(380, 480, scene).is_board_covered) == ("Lesson", False)


def test_the_way_to_return_shows_over_the_end_of_the_game_before(store):
    rig = Rig(store, played(real_game()))
    rig.do(actions.NEW)
    rig.play(3)
    assert rig.do(Press("B")).status.button.command is actions.RETURN
