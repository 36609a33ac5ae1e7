import math
import random
import sys

import pygame
import pytest

from ai import Decision, MonteCarlo
from game import Game
from tests.players import Habit
from tests.support import DOWN, LEFT, MIDDLE, board_of
from tests.ui.window.rig import Rig, arranged
from ui.core.players.choosing import Autoplay
from ui.window import actions
from ui.window.actions import Press
from ui.window.modes import thinking
from ui.window.view import drawing
from ui.window.view.canvas import PAINTERS, Canvas
from ui.window.view.shapes import Words


def shown(scene):
    return getattr(scene.panel.cards[0], "frame", None)


def test_each_move_waits_for_its_animation_and_is_the_one_that_it_settles_on(store):
    rig = Rig(store, Game(board_of(MIDDLE), 1), Autoplay(MonteCarlo(200), math.inf))
    rig.controller.handle(Press("P"))
    rig.until(lambda scene: scene.on_board.advised)
    rig.do(Press("X"), actions.AUTOPLAY)
    for moves in range(3):
        scene = rig.until(shown)
        assert (shown(scene).stage, scene.on_board.advised, rig.game.moves) == (0, None, moves)
        scene = rig.after(thinking.SECONDS)
        best = max(shown(scene).insight.branches, key=lambda branch: branch.means[-1]).move
        assert (scene.on_board.advised, rig.game.moves) == (best, moves)
        rig.after(thinking.PAUSE_SECONDS + 0.1)
        assert [step.direction for step in rig.game.steps[moves:]] == [best]
    rig.do(Press("X"))
    assert rig.until(lambda scene: scene.status.card).panel.columns == 1


def test_only_monte_carlo_offers_it(store):
    rig = Rig(store, Game.new(seed=1), Autoplay(Habit()))
    assert rig.until(lambda _: rig.game.moves).status.button is None
    assert rig.do(Press("X")).panel.columns == 1


class Subclass(MonteCarlo):
    pass


def written_in(scene, monkeypatch):
    texts, write = set(), Canvas.write

    def noted(canvas, text, *args, **keywords):
        texts.add(text)
        write(canvas, text, *args, **keywords)

    pygame.font.init()
    monkeypatch.setitem(PAINTERS, Words, noted)
    drawing.draw(Canvas(pygame.Surface(Rig.WINDOW)), scene, arranged(*Rig.WINDOW, scene), 0)
    return texts


@pytest.mark.parametrize(
    ("kind", "result", "other", "text"),
    [
        (MonteCarlo, -math.inf, 5, "-inf"),
        (MonteCarlo, -math.inf, -math.inf, "-inf"),
        (Subclass, math.inf, -math.inf, "inf"),
        (MonteCarlo, 2**71, 2**71, "2.361e+21"),
        (MonteCarlo, 1.5e308, -1.5e308, "1.5e+308"),
    ],
)
def test_a_value_of_any_size_shows(store, monkeypatch, kind, result, other, text):
    player = kind(1, playout=lambda board, _: result if board[0, 3] else other)
    rig = Rig(store, Game(board_of(MIDDLE), 1), Autoplay(player, math.inf))
    rig.controller.handle(actions.PAUSE)
    assert text in written_in(rig.until(lambda scene: scene.on_board.advised), monkeypatch)
    rig.do(Press("X"))
    rig.until(shown)
    assert f"mean {text}" in written_in(rig.after(thinking.SECONDS), monkeypatch)


def test_a_decision_that_cannot_be_made_again_is_not_shown(store):
    rig = Rig(store, Game.new(seed=1), Autoplay(MonteCarlo(8, playout=lambda *_: random.random())))
    rig.until(lambda _: rig.game.moves)
    rig.do(Press("X"))
    assert (
        rig.until(lambda scene: scene.status.text == str(thinking.CANNOT_SHOW)).panel.columns == 1
    )


class Own:
    def __init__(self, answer):
        self.choose = answer


@pytest.mark.parametrize(
    ("player", "cause"),
    [
        (Own(lambda board: 1 / 0), "ZeroDivisionError"),
        (Own(lambda board: sys.exit(3)), "SystemExit: 3"),
        (MonteCarlo(4, playout=lambda board, rng: {}[5]), "KeyError: 5"),
        (Own(lambda board: Decision(DOWN)), "Own chose Direction.DOWN, which is no legal move"),
        (Own(lambda board: Decision(LEFT, [1, 2])), "values give each Direction a number"),
    ],
)
def test_the_window_survives_a_users_player_and_says_why_it_stopped(store, capsys, player, cause):
    rig = Rig(store, Game(board_of("0 0 0/0 0 0/0 2 4"), 77), Autoplay(player, size=3))
    scene = rig.until(lambda scene: "stopped" in scene.status.text)
    assert ("seed 77" in scene.status.text, cause in scene.panel.cards[0].lines[-1]) == (True, True)
    printed = capsys.readouterr().err
    assert (cause in printed, "0 2 4" in printed, "analyst.py" in printed) == (True, True, False)
    assert (rig.after(5).status.text, rig.game.moves) == (scene.status.text, 0)
    assert rig.do(LEFT).board[2, 0] == 2
