"""What a review explains and marks: the move that was played, on the board that is shown."""

import math
from itertools import combinations, product

import pygame
import pytest

from ai import Coach
from ai.coach.advice.reasons import Reason
from ai.coach.review.verdicts import verdict_on
from ai.player import RandomPlayer
from game import Direction, Game
from game.words import Phrase
from tests.common import played
from tests.support import board_of
from tests.ui.window.rig import Rig, arranged
from ui.core.themes import THEMES
from ui.window import actions
from ui.window.modes.replay import Replay
from ui.window.modes.retry import Retry
from ui.window.view.canvas import Canvas, pixels
from ui.window.view.cards.review import Graph, GraphCard
from ui.window.view.drawing import badge_box, draw_board
from ui.window.view.geometry import Box, arrow_box, tile_box
from ui.window.view.scene import OnBoard
from ui.window.view.shapes import Disc

SQUARE = Box(0, 0, 500, 500)


@pytest.fixture(scope="module")
def faults():
    """Every faulty move on the boards of a game, where another move is a fault too."""
    game, found = played(Game.new(seed=4), player=RandomPlayer(4)), []
    for turn in list(game.turns())[-50:]:
        advice = Coach().choose(board := turn.shift.before)
        verdicts = [verdict_on(move, board, advice) for move in board.legal_moves()]
        if len(wrong := [each for each in verdicts if each.is_fault]) > 1:
            found += [(fault, wrong[index - 1]) for index, fault in enumerate(wrong)]
    assert len(found) > 10
    return found


def trying_again(rig, fault):
    review = Replay(rig.context, Game(fault.board))
    rig.controller.go(Retry(review, fault, Phrase("Try again"), None))
    return rig


def test_the_answer_explains_the_move_that_was_played_and_no_other(store, faults):
    rig = Rig(store, Game.new(seed=1))
    for (fault, other), is_found in product(faults, (False, True)):
        scene = trying_again(rig, fault).do(
            other.played, fault.best if is_found else actions.ANSWER
        )
        named = {move for move in Direction if f" {move.value}" in scene.status.text}
        assert fault.played in named
        assert f"liding {other.played.value}" not in scene.status.text
        assert rig.controller.mode.quiz.worse is fault.played
        assert not (is_found and scene.on_board.marked)  # the tiles have moved on


def test_more_arrows_after_the_answer_leave_nothing_and_store_nothing(store, faults):
    rig, (fault, _) = Rig(store, Game.new(seed=1)), faults[0]
    solved, mode = trying_again(rig, fault).do(fault.best), rig.controller.mode
    assert rig.press(*Direction).board == solved.board
    assert rig.controller.mode is mode
    assert (rig.press("Enter", *Direction).header.tag, store.history()) == ("Analysis", [])


def test_a_wrong_answer_has_no_ticks_beside_it(store, faults):
    rig, kinds = Rig(store, Game.new(seed=1)), set()
    for fault, _ in faults:
        on_board = trying_again(rig, fault).do(fault.played).on_board
        if reason := fault.reason:
            assert list(on_board.marked) == (list(reason.cells) if reason.is_danger else [])
            kinds.add(reason.is_danger)
    assert kinds == {False, True}


@pytest.mark.parametrize("is_danger", [False, True])
def test_an_empty_cell_is_marked_only_as_a_danger(is_danger):
    pygame.font.init()
    pictures = set()
    for cells in ([(0, 0)], [(0, 0), (1, 1)]):
        on_board, surface = OnBoard(advised=Direction.DOWN), pygame.Surface((500, 500))
        on_board.mark(Reason([Phrase("Yes!")], cells, is_danger))
        board = board_of("2 0 0/0 0 0/0 0 0")
        draw_board(Canvas(surface), SQUARE, board, on_board, THEMES["light"], 0)
        pictures.add(pygame.image.tobytes(surface, "RGB"))
    assert len(pictures) == 1 + is_danger


@pytest.mark.parametrize("size", range(3, 9))
def test_no_arrow_covers_a_mark(size):
    for moves, cell in product(combinations(Direction, 2), product(range(size), repeat=2)):
        arrows = [arrow_box(SQUARE, size, move) for move in moves]
        badge = badge_box(tile_box(SQUARE, size, *cell), arrows)
        assert pixels(badge).collidelist([pixels(arrow) for arrow in arrows]) < 0


@pytest.mark.parametrize("moves", [1, 3, 30])
def test_a_short_games_review_has_no_empty_card(store, moves):
    rig = Rig(store, played(Game.new(seed=1), moves))
    rig.do(actions.REVIEW)
    graph, *cards = rig.until(lambda _: rig.controller.mode.summary).panel.cards
    assert graph.length == moves
    for card in cards:
        assert any(getattr(card, part, ()) for part in ("lines", "choices", "moments", "habits"))


@pytest.mark.parametrize("height", [0, 0.5, 1])
def test_the_graphs_markers_do_not_cover_each_other(store, height):
    graph = Graph(Phrase("Yes!"), None, (height,) * 300, (), (), (880, 890, 899))
    scene = Rig(store, Game.new(seed=1)).scene
    scene.panel.cards = [GraphCard("", position=0, length=900, graph=graph)]
    discs = [each for each in arranged(1366, 768, scene).panel.shapes if isinstance(each, Disc)]
    assert len(discs) == 3
    for one, other in combinations(discs, 2):
        assert math.dist(one.point, other.point) >= one.radius + other.radius
