import math
import threading

import pytest

from ai import Decision, MonteCarlo, simulate
from game import Game
from tests.common import played
from tests.players import Habit
from tests.support import (
    ABOUT_TO_WIN,
    DOWN,
    LEFT,
    MIDDLE,
    OPENING,
    PRACTICE,
    REAL,
    RIGHT,
    UP,
    board_of,
    real_game,
)
from tests.ui.window.rig import Rig
from ui.core.players.choosing import Autoplay
from ui.window import actions
from ui.window.actions import CellClick, Digit, GoTo, Press
from ui.window.modes import edit, replay, watch
from ui.window.modes.analysis import ANALYSE, KEEP


def test_a_watched_game_is_the_one_that_simulate_plays_and_enter_repeats_it(store):
    expected = simulate(MonteCarlo(8), 1, seed=5).games[0]
    rig = Rig(store, Game.new(seed=5), Autoplay(MonteCarlo(8), math.inf))
    for _ in range(2):
        scene = rig.until(lambda scene: scene.status.card)
        assert (scene.header.score, rig.game.moves) == (expected.score, expected.moves)
        assert scene.status.card.figures[0] == f"Tile {expected.max_tile}"
        assert (scene.panel.cards[0].title, scene.panel.cards[1].lines[-1]) == (
            "Monte Carlo 8",
            "Seed 5",
        )
        assert store.history()[0].board == rig.game.board
        rig.controller.handle(Press("Enter"))
    assert (store.last_played(), store.best(4)) == (None, 0)


def test_the_ai_keeps_its_pace_pauses_steps_and_hands_over(store):
    rig = Rig(store, Game.new(seed=1), Autoplay(Habit()))
    rig.until(lambda _: rig.game.moves == 1)
    for moves in range(2, 6):
        rig.now += 0.101
        rig.until(lambda _, moves=moves: rig.game.moves == moves)
    rig.do(Press("P"))
    rig.now += 100
    assert rig.until(lambda scene: scene.on_board.advised).panel.cards[1].title == "Move 5"
    rig.do(actions.STEP, watch.FASTER)
    rig.until(lambda _: rig.game.moves == 6)
    assert rig.do(rig.game.board.legal_moves()[-1]).panel.cards == []
    assert store.last_played().moves == 7
    rig.do(actions.AUTOPLAY)
    cards = rig.until(lambda scene: scene.panel.cards[0].title != "AI").panel.cards
    assert (cards[0].title, cards[1].lines[0]) == ("Habit", "Moves a second: 20")


@pytest.mark.parametrize("pauses", [False, True])
def test_the_win_is_announced_and_the_ai_plays_on_or_pauses(store, pauses):
    rig = Rig(store, Game(board_of("1024 1024 0 0/0 0 0 0/0 0 0 0/2 4 0 0"), 1), Autoplay(Habit()))
    rig.do(*[watch.PAUSE_SWITCH] * pauses)
    scene = rig.until(lambda _: rig.after(0.01).header.headline)
    moves = rig.game.moves
    assert scene.status.text.startswith(f"2048 at move {moves}! {'Paused' if pauses else 'The AI'}")
    if pauses:
        rig.until(lambda scene: scene.on_board.advised)
        assert (rig.after(60).status.text[:6], rig.game.moves) == ("Paused", moves)
        rig.do(actions.AUTOPLAY)
    rig.until(lambda _: rig.after(1) and rig.game.moves > moves)


def test_the_next_game_starts_by_itself_only_when_asked_and_never_after_the_players_own(store):
    rig = Rig(store, first := Game.new(3, seed=1), Autoplay(Habit(), math.inf, 3))
    rig.until(lambda scene: scene.status.card)
    assert rig.after(60).header.headline.text == "Game over!"
    assert "next game" in rig.do(watch.NEXT_GAME_SWITCH).status.card.lines[-1]
    assert rig.game is first
    rig.after(6)
    assert rig.game is not first
    assert rig.game.board.size == 3

    rig = Rig(store, Game.new(3, seed=1))
    rig.context.autoplay = Autoplay(Habit(), math.inf, 3)
    rig.do(actions.AUTOPLAY)
    rig.until(lambda scene: scene.status.card)
    ended = rig.game
    rig.after(60)
    assert rig.game is ended


def test_the_window_answers_while_the_ai_thinks_and_a_stale_answer_is_dropped(store):
    thinking, may_answer = threading.Event(), threading.Event()

    class Slow:
        def choose(self, board):
            thinking.set()
            may_answer.wait(30)
            return Decision(LEFT)

    rig = Rig(store, Game(board_of(OPENING)), Autoplay(Slow()))
    rig.until(lambda _: thinking.is_set())
    was_dark = rig.scene.theme.is_dark
    assert rig.do(actions.THEME).theme.is_dark != was_dark
    assert rig.do(actions.THEME).theme.is_dark == was_dark
    rig.do(RIGHT)
    may_answer.set()
    rig.until(lambda _: not rig.context.worker.is_busy)
    assert [step.direction for step in rig.game.steps] == [RIGHT]


def test_the_editor_sets_cells_by_click_scroll_and_typing(store):
    rig = Rig(store, real := real_game(OPENING))
    rig.do(actions.EDIT, edit.CLEAR, actions.CONFIRM)
    assert "at least one tile" in rig.scene.status.text
    for word in ("2048", "1024", "128", "0", "256"):
        rig.do(*map(Digit, word), actions.NEXT)
    rig.do(
        *[CellClick((3, 3), True)] * 3,
        CellClick((3, 3), False),
        CellClick((2, 2), False),
        UP,
        Digit("8"),
    )
    expected = board_of("2048 1024 128 0/256 0 8 0/0 0 0 0/0 0 0 4")
    assert rig.scene.board == expected
    assert rig.do(edit.LARGER).board.size == 5
    rig.do(edit.SMALLER, actions.CONFIRM)
    assert (rig.game.start, rig.game.kind, real.board) == (expected, PRACTICE, board_of(OPENING))
    rig.until(lambda scene: scene.on_board.advised)


def test_leaving_the_editor_changes_nothing(store):
    rig = Rig(store, real_game(MIDDLE))
    assert rig.do(actions.EDIT, edit.CLEAR, actions.CLOSE).board == board_of(MIDDLE)
    assert store.history() == []


def test_following_waits_for_the_players_own_tile(store):
    rig = Rig(store, Game(board_of(ABOUT_TO_WIN)))
    assert rig.do(actions.FOLLOW, DOWN, actions.UNDO).board == rig.game.start
    assert rig.do(LEFT, CellClick((0, 0), True)).board == board_of("2048 0 0 0" + "/0 0 0 0" * 3)
    assert rig.game.moves == 0
    rig.do(CellClick((2, 1), False))
    assert store.load(1).board == board_of("2048 0 0 0/0 0 0 0/0 4 0 0/0 0 0 0")
    advised = rig.until(lambda scene: scene.on_board.advised).on_board.advised
    cursor = rig.do(actions.CONFIRM).on_board.cursor
    rig.do(Digit("2"))
    assert rig.game.steps[-1] == (advised, (cursor, 2))


def test_a_replay_steps_scrubs_and_plays_on_as_practice(store):
    rig = Rig(store, real := played(real_game(), 50))
    store.save(real)

    def board_after(moves):
        return played(real_game(), moves).board

    assert rig.do(actions.REPLAY, LEFT).board == real.start
    assert rig.do(RIGHT, UP).board == board_after(11)
    assert rig.do(replay.LAST, RIGHT).board == real.board
    assert rig.do(GoTo(20), actions.NEXT).board == board_after(21)
    assert len(store.history()) == 1
    rig.do(ANALYSE, KEEP, board_after(21).legal_moves()[0])
    assert [(game.kind, game.moves) for game in store.history()] == [(PRACTICE, 22), (REAL, 50)]
