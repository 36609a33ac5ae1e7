"""The analysis board, in a replay and in a review."""

import threading
from contextlib import closing
from random import Random
from unittest.mock import patch

import pytest

from ai import Coach
from ai.coach.practice.drills import DRILLS
from ai.player import RandomPlayer
from game import Direction, Game
from game.board import Tile
from game.state import seeded_tile
from game.storage.store import Store
from tests.common import played
from tests.support import LEFT, PRACTICE, REAL, RIGHT, WITH_HELP, game_state, real_game
from tests.ui.window.rig import Rig, arranged
from ui.core.wording.coaching import hint_text
from ui.window import actions
from ui.window.actions import CellClick, GoTo, GoToLine, Press
from ui.window.input.pointer import Pointer
from ui.window.modes.analysis import ANALYSE, NEXT_MOVE, OTHER_CELL, PREVIOUS
from ui.window.modes.drills import DrillReview
from ui.window.variations import Variations
from ui.window.view.cards.analysis import LinesCard
from ui.window.view.geometry import tile_box

LAPTOP = (1366, 768)


@pytest.fixture(autouse=True)
def _same_tiles_in_every_run(monkeypatch):
    monkeypatch.setattr("ui.window.variations.draw_seed", lambda: 77)


def analysing(store, game=None, at=20):
    rig = Rig(store, game or played(Game.new(seed=1), 40))
    rig.do(actions.REPLAY, GoTo(at), ANALYSE)
    return rig


def other_moves(game, at=20):
    """The legal moves that were not made in the game."""
    board = game.position_after(at)[0]
    return [move for move in board.legal_moves() if move is not game.steps[at].direction]


def wander(rig, moves):
    """Make that many moves, and return the boards."""
    return [rig.do(RandomPlayer(n).choose(rig.scene.board).move).board for n in range(moves)]


def figures(rig):
    rig.until(lambda _: rig.controller.mode.node.decision)
    return rig.scene.status.card


def lines_of(scene):
    return next(card for card in scene.panel.cards if isinstance(card, LinesCard)).tried


class Mouse:
    def __init__(self, rig):
        self.rig = rig

    def pointer(self):
        return Pointer(scene := self.rig.scene, arranged(*LAPTOP, scene))

    def drag(self, start, end):
        pointer = self.pointer()
        return self.rig.do(*filter(None, [pointer.press(start), pointer.release(end)]))

    def click(self, command):
        (box, *_) = [box for box, each in self.pointer().layout.targets() if each == command]
        return self.drag(box.centre, box.centre)

    def click_cell(self, cell):
        point = tile_box(self.pointer().layout.board, 4, *cell).centre
        return self.drag(point, point)

    def swipe(self, move):
        x, y = self.pointer().layout.board.centre
        way = 90 if move.is_backwards else -90
        return self.drag((x, y), (x, y + way) if move.is_vertical else (x + way, y))

    def wheel(self, notches):
        pointer = self.pointer()
        pointer.position = pointer.layout.board.centre
        return self.rig.do(pointer.scroll(notches))


def test_every_step_of_a_line_has_the_coachs_chances_and_a_grade(store):
    rig = analysing(store)
    for _ in range(3):
        card, board = figures(rig), rig.scene.board
        assert (card.decision, card.legal) == (Coach().choose(board), tuple(board.legal_moves()))
        assert card.title.startswith("Chance of 2048")
        scene = rig.until(lambda _: rig.controller.mode.node.reason)
        assert scene.panel.cards[3].words == hint_text(Coach().choose(board))
        rig.do(scene.on_board.advised)
        rig.until(lambda _: rig.controller.mode.node.verdict)
    assert "Move 23: sliding" in rig.scene.status.card.lines[0]


@pytest.mark.parametrize("game", [Game.new(3, seed=2), Game.new(seed=2, fours=1)])
def test_other_sizes_and_odds_get_monte_carlos_points(store, game):
    card = figures(analysing(store, played(game, 8), at=4))
    assert card.title.startswith("Further points")
    assert tuple(card.decision.values) == card.legal


def test_the_mouse_alone_tries_lines_and_tiles_and_one_press_returns(store):
    rig = Rig(store, game := played(real_game(seed=4), player=RandomPlayer(4)))
    rig.do(actions.REVIEW)
    rig.until(lambda _: rig.controller.mode.summary)
    review, mouse, (first, second, *_) = rig.do(GoTo(20)), Mouse(rig), other_moves(game)
    scene = mouse.swipe(first)
    assert scene.board.with_value(scene.on_board.new_tile, 0) == review.board.shift(first).board
    assert scene.panel.cards[0].graph == review.panel.cards[0].graph
    assert all(card in scene.panel.cards for card in review.panel.cards[1:])
    assert not any(area.hidden for area in arranged(*LAPTOP, scene).areas)
    cell, value = scene.board.empty_cells()[0], scene.board[scene.on_board.new_tile]
    assert mouse.click_cell(cell).board[cell] == value
    chosen = mouse.click_cell(cell).board
    assert chosen == review.board.shift(first).board.with_tile(Tile(cell, 6 - value))
    assert mouse.wheel(1).board == review.board
    assert mouse.wheel(-1).board == chosen
    mouse.click(PREVIOUS)
    tried = lines_of(mouse.click(second))
    assert [[step.direction for step in line.steps] for line in tried] == [[first]] * 2 + [[second]]
    assert mouse.click(GoToLine(0, 1)).board == scene.board
    back = mouse.click(actions.CLOSE)
    assert (back.board, back.panel.cards, store.history()) == (review.board, review.panel.cards, [])


def test_lines_are_still_there_after_stepping_back_and_after_returning_to_the_game(store):
    rig = analysing(store)
    boards = [rig.do(other_moves(rig.game)[0]).board, *wander(rig, 5)]
    assert rig.do(*[PREVIOUS] * 6).board == rig.game.position_after(20)[0]
    assert [rig.do(NEXT_MOVE).board for _ in boards] == boards
    assert rig.do(*[PREVIOUS] * 8).board == rig.game.position_after(18)[0]
    assert rig.do(actions.CLOSE).panel.cards[0].position == 18
    assert rig.do(ANALYSE, GoToLine(0)).board == boards[-1]
    assert rig.do(actions.CLOSE).panel.cards[0].position == 20


def test_the_games_own_move_brings_its_own_tile_and_starts_no_line(store):
    rig = analysing(store)
    scene = rig.do(rig.game.steps[20].direction)
    assert (scene.board, lines_of(scene)) == (rig.game.position_after(21)[0], ())


def test_each_of_many_lines_and_each_move_of_a_long_one_can_be_clicked(store):
    rig, seen = analysing(store), set()
    for at in range(20, 29):
        rig.do(GoTo(at), OTHER_CELL)
    wander(rig, 30)
    for _ in range(20):
        links = {each for _, each in arranged(*LAPTOP, rig.scene).targets()}
        seen |= (links := {each for each in links if isinstance(each, GoToLine)})
        early = [each for each in links if each.number == 8 and each.steps > 0]
        rig.do(min(links if GoToLine(8, 1) in seen else early))
    assert {each.number for each in seen} == set(range(9))
    assert {each.steps for each in seen if each.number == 8} >= set(range(1, 16))


def test_the_screen_says_whether_an_arrow_key_steps_or_slides(store):
    rig = Rig(store, game := played(Game.new(seed=1), 40))
    scene = rig.do(actions.REPLAY, GoTo(19), RIGHT)
    assert (scene.header.arrow_keys, scene.board) == ("Arrow keys step", game.position_after(20)[0])
    after = rig.press("Enter", move := other_moves(game)[0])
    assert after.board.with_value(after.on_board.new_tile, 0) == scene.board.shift(move).board
    for window in ((320, 320), LAPTOP):
        shapes = arranged(*window, after).header.shapes
        assert "Arrow keys slide" in [getattr(shape, "text", "") for shape in shapes]
    assert rig.press("Enter").header.arrow_keys == "Arrow keys step"


def test_going_through_the_cells_reaches_each_and_leaves_one_line(store):
    rig = analysing(store)
    cells = {rig.scene.on_board.new_tile, *rig.scene.board.empty_cells()}
    assert {rig.do(OTHER_CELL).on_board.new_tile for _ in cells} == cells
    assert len(lines_of(rig.do(OTHER_CELL))) == 1


def test_only_a_tile_that_could_have_come_can_be_chosen(store):
    rig = analysing(store, played(Game.new(seed=1, fours=0), 40))
    board, new = rig.scene.board, rig.scene.on_board.new_tile
    old = next(cell for n in range(16) if board[cell := divmod(n, 4)] and cell != new)
    assert rig.do(CellClick(old, True), CellClick(new, True), CellClick(new, False)).board == board
    assert rig.do(GoTo(0), CellClick(new, True), OTHER_CELL).board == rig.game.start


def test_only_a_line_that_is_kept_is_stored_as_practice_with_a_seed_of_its_own(store):
    store.save(real := played(real_game(), 40))
    rig, before = analysing(store, real), game_state(real)
    rig.do(other_moves(real)[0], OTHER_CELL)
    end = wander(rig, 3)[-1]
    assert len(store.history()) == 1
    rig.click("Keep as a game, and play on")
    kept = store.load(2)
    assert (kept.kind, kept.board, kept.moves, kept.can_redo) == (PRACTICE, end, 24, False)
    assert (kept.steps[:20], kept.seed != real.seed) == (real.steps[:20], True)
    assert rig.do(actions.BACK).board == end
    assert (game_state(real), game_state(store.load(1))) == (before, before)


@pytest.mark.parametrize("kind", [REAL, WITH_HELP])
def test_no_line_foretells_the_games_tiles(kind):
    (game := played(real_game(), 12)).mark(kind)
    variations, same = Variations(game), 0
    node = variations.position(99)
    for _ in range(20):
        move = node.board.legal_moves()[0]
        real_tile = seeded_tile(node.board.shift(move).board, game.seed, node.moves)
        node = variations.after(node, move)
        same += node.step.tile == real_tile
    assert same < 18


@pytest.mark.parametrize("commands", [[], [LEFT, RIGHT], [OTHER_CELL]])
def test_figures_from_a_real_games_present_board_on_are_help(store, commands):
    store.save(real := played(real_game(), 20))
    rig = analysing(store, real, at=19)
    assert figures(rig).decision
    with patch.object(rig.controller.mode.analyst, "decision") as ask:
        rig.do(NEXT_MOVE, *commands)
        *_, scene = (rig.after(1) for _ in range(3))
    ask.assert_not_called()
    assert (scene.status.card, scene.on_board.advised, real.kind) == (None, None, REAL)
    rig.click("Show them", "Show the hint")
    assert (bool(figures(rig).decision), store.summary(1).kind) == (True, WITH_HELP)


def test_nor_does_a_copy_of_the_game_tell_of_that_board(store):
    rig = Rig(store, real := played(real_game(), 20))
    rig.context.session.open(real.branch())
    rig.play(3)
    rig.do(actions.REVIEW)
    rig.until(lambda _: rig.controller.mode.summary)
    for scene in (rig.do(GoTo(20)), rig.do(ANALYSE)):
        assert (scene.board, scene.on_board.advised, scene.status.card) == (real.board, None, None)
    rig.click("Show them", "Show the hint")
    assert real.kind is WITH_HELP


def test_moves_go_on_while_the_coach_thinks(store, monkeypatch):
    rig, may_answer, choose = analysing(store), threading.Event(), Coach.choose
    figures(rig)
    monkeypatch.setattr(Coach, "choose", lambda *given: may_answer.wait(30) and choose(*given))
    assert len(set(wander(rig, 4))) == 4
    assert rig.scene.status.card.decision is None
    may_answer.set()
    assert figures(rig).decision.board == rig.scene.board


def test_a_review_is_finished_under_the_analysis_board(store):
    rig = Rig(store, played(Game.new(seed=1), 30))
    for command in (actions.REVIEW, ANALYSE):
        rig.controller.handle(command)
    assert rig.until(lambda scene: scene.panel.cards[0].graph).board == rig.game.start


def test_a_damaged_game_can_be_analysed_up_to_the_damage(store):
    game = played(Game.new(seed=1), 40)
    slid = list(game.turns())[20].shift.board
    taken = next(cell for n in range(16) if slid[cell := divmod(n, 4)])
    game.steps[20] = game.steps[20]._replace(tile=Tile(taken, 2))
    rig = analysing(store, game)
    assert rig.do(NEXT_MOVE).board == game.position_after(20)[0]
    assert figures(rig).decision.board == game.position_after(20)[0]


def test_a_drills_review_analyses_and_replays_that_drill(store):
    rig, attempt = Rig(store, played(real_game(), 9)), played(DRILLS[0].start(0), 6)
    rig.controller.go(review := DrillReview(rig.context, attempt, DRILLS[0]))
    rig.until(lambda _: review.summary)
    assert rig.do(ANALYSE).board == attempt.board
    scene = rig.do(actions.CLOSE, Press("G"))
    assert (scene.header.tag, scene.board) == ("Replay", attempt.start)
    rig.click("Review")
    assert rig.controller.mode is review


@pytest.mark.parametrize("seed", range(3))
def test_any_line_replays_by_the_rules(seed):
    rng, variations = Random(seed), Variations(played(Game.new(3, seed), 10))
    node = variations.position(5)
    for _ in range(200):
        move = rng.choice(list(Direction))
        if rng.random() < 0.3 or not node.board.can_move(move):
            node = variations.before(node) or node
        else:
            node = variations.after(node, move)
            slid = node.board.with_value(node.step.tile.cell, 0)
            node = variations.with_tile(node, rng.choice(slid.new_tiles())[0])
        assert not node.parent or any(node in line for line in variations.lines)
    assert len(variations.lines) > 5
    for line in variations.lines:
        game, end = variations.as_game(line[-1]), line[-1]
        assert (game.board, game.score, game.moves) == (end.board, end.score, end.moves)
        assert line == end.path()


def test_a_board_whose_line_another_has_dropped_returns_to_the_game(store):
    rig = analysing(store)
    rig.do(OTHER_CELL)
    analysis = rig.controller.mode
    analysis.variations.with_tile(analysis.node, analysis.possible_tiles()[-1])
    assert rig.scene.board == rig.game.position_after(19)[0]


def test_keeping_a_line_at_a_real_games_board_asks_about_help(store):
    rig = Rig(store, real_game())
    rig.play(30)
    real = rig.game
    rig.do(actions.REPLAY, GoTo(30), ANALYSE, OTHER_CELL)
    assert rig.click("Keep as a game, and play on").dialog
    rig.do(actions.YES)
    assert (real.kind, rig.game.kind) == (WITH_HELP, PRACTICE)


def test_a_board_that_another_window_has_left_is_no_hint(store):
    playing = Rig(store, real_game())
    playing.play(30)
    with closing(Store()) as other:
        rig = analysing(other, other.load(1), at=30)
        assert rig.scene.status.button.label == "Show them"
        playing.play(5)
        rig.controller.tick()
        assert rig.scene.status.button is None
    assert [(game.kind, game.moves) for game in store.history()] == [(REAL, 35)]
