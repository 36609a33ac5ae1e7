"""A game with other odds of a 4, in the window."""

import pytest

from game import Game
from tests.common import played
from tests.support import MIDDLE, PRACTICE
from tests.ui.window.rig import Rig
from ui.window import actions
from ui.window.modes.analysis import ANALYSE, KEEP


@pytest.fixture
def rig(store):
    rig = Rig(store, played(Game.new(fours=0.5), 10))
    yield rig
    rig.context.worker.forget()


@pytest.mark.parametrize(
    "commands",
    [
        [],
        [actions.NEW],
        [actions.REPLAY],
        [actions.REPLAY, ANALYSE],
        [actions.REPLAY, ANALYSE, KEEP],
        [actions.EDIT_EMPTY],
        [actions.EDIT, actions.CONFIRM],
        [actions.PASTE],
        [actions.FOLLOW],
        [actions.WATCH],
    ],
)
def test_the_odds_are_kept_and_marked(rig, commands):
    rig.clipboard = MIDDLE
    scene = rig.do(*commands)
    assert (scene.board.fours, scene.header.tag.endswith(", 50% 4s")) == (0.5, True)
    assert (rig.game.kind.has_best_score, scene.header.best) == (False, None)


def test_monte_carlo_gives_the_hints(rig):
    assert rig.game.kind is PRACTICE
    rig.do(actions.HINT)
    assert "Monte Carlo" in rig.until(lambda scene: scene.status.card).status.card.lines[0]


def test_a_game_of_a_chosen_size_has_the_usual_odds_again(rig):
    assert rig.click("Menu", "Another board size…", "4×4").header.tag == ""
