from datetime import date, timedelta
from functools import partial
from types import SimpleNamespace

import pytest

from ai import Coach
from ai.coach.practice.drills import DRILLS, drill_named
from ai.player import RandomPlayer
from game import Game, GameKind
from tests.common import played
from tests.support import real_game
from tests.ui.window.rig import Rig, arranged
from ui.core.kept.practice import STEPS_A_LEVEL, record_in
from ui.window.actions import TryMove
from ui.window.modes import puzzles
from ui.window.modes.demonstration import Demonstration
from ui.window.modes.drills import DrillReview, Drills
from ui.window.modes.puzzles import Puzzles


def puzzle(store, is_missed=False):
    """Answer the next one in a new window. Return its scene before and after."""
    rig = Rig(store, Game.new(), first=Puzzles)
    scene = rig.until(lambda scene: scene.board.max_tile)
    advice = Coach().choose(scene.board)
    assert scene.on_board.advised is None
    if is_missed:
        assert rig.do(advice.rival).status.text.startswith("Not that one. Sliding")
    assert rig.do(advice.move).status.text.startswith("Yes!")
    return scene, rig.scene


def test_a_missed_puzzle_comes_back_mirrored_on_the_next_day(store, monkeypatch):
    store.save(game := played(real_game(seed=4), player=RandomPlayer(4)))
    before, today = store.history(), date(2026, 12, 31)
    monkeypatch.setattr(puzzles, "date", SimpleNamespace(today=lambda: today))
    own, missed = puzzle(store, is_missed=True)
    assert own.panel.cards[0].title == "From one of your games"
    assert own.board in [turn.shift.before for turn in game.turns()]
    assert missed.panel.cards[0].lines[1].startswith("It comes back tomorrow")
    assert puzzle(store)[0].panel.cards[0].title == "A puzzle"
    today += timedelta(1)
    again, solved = puzzle(store)
    assert again.panel.cards[0].title == "You missed this one before"
    assert again.panel.cards[1].lines[1] == "1 puzzle that you missed is due today."
    assert again.board.rows == tuple(row[::-1] for row in own.board.rows)
    assert solved.panel.cards[0].lines[1] == "It comes back in 3 days."
    assert solved.panel.cards[1].lines[1].startswith("That was the last one due today.")
    assert store.history() == before


def test_a_theme_is_chosen_with_the_mouse_and_keeps_its_own_record(store):
    rig = Rig(store, Game.new(), first=Puzzles)
    (row,) = [each for each in rig.scene.panel.cards[-1].choices if each.label == "Make room"]
    layout = arranged(*rig.WINDOW, rig.scene)
    (box,) = [box for box, command in layout.targets() if command is row.command]
    rig.do(layout.command_at(box.centre))
    scene = rig.until(lambda scene: scene.board.max_tile)
    assert scene.panel.cards[0].lines[0].endswith("Theme: Make room")
    scene = rig.do(Coach().choose(scene.board).move)
    assert "No other move does" in scene.status.text
    (chosen,) = [each for each in scene.panel.cards[-1].choices if each.is_current]
    assert (chosen.label, chosen.state) == ("Make room", "1 of 1")


def test_solving_builds_a_streak_and_raises_the_level_and_a_miss_undoes_that(store):
    for _ in range(STEPS_A_LEVEL):
        asked, solved = puzzle(store)
        assert asked.panel.cards[0].lines[0].startswith("Level 1.")
    assert solved.panel.cards[1].title == "You rise to level 2 of 5"
    assert solved.panel.cards[1].lines[0] == "Solved in a row: 3. Your best: 3."
    asked, missed = puzzle(store, is_missed=True)
    assert asked.panel.cards[0].lines[0].startswith("Level 2.")
    assert missed.panel.cards[1].title == "You fall to level 1 of 5"
    assert missed.panel.cards[1].lines[0] == "Solved in a row: 0. Your best: 3."


def attempt(rig, player):
    scene = rig.until(lambda scene: scene.board.max_tile)
    start = scene.board
    while scene.header.tag.startswith("Drill"):
        move = player.choose(scene.board).move
        scene = rig.do(move) if move and "left." in scene.status.text else rig.after(1)
    return start, rig.until(lambda scene: "assed." in scene.status.text)


def test_an_attempt_at_a_drill_ends_in_its_review_and_is_stored(store):
    rig = Rig(store, Game.new(), first=Drills)
    first, scene = attempt(rig, RandomPlayer())
    assert (scene.header.tag, "Not passed" in scene.status.text) == ("Review", True)
    rig.click("Drill again")
    second, scene = attempt(rig, Coach())
    assert scene.status.text.endswith("Passed. There was no fault.")
    assert first != second
    task, drills = Rig(store, Game.new(), first=Drills).scene.panel.cards
    assert (task.title, drills.choices[0].state) == (str(DRILLS[1].title), "1 of 2")
    assert store.history() == []


@pytest.fixture
def drill(store):
    rig = Rig(store, real_game(), first=partial(Drills, drill=drill_named("2048")))
    rig.until(lambda scene: scene.board.max_tile)
    return rig


def take_a_hint(rig):
    rig.click("Hint")
    scene = rig.until(lambda scene: scene.on_board.advised)
    assert scene.status.text.startswith(f"Slide {Coach().choose(scene.board).move.value}.")
    assert rig.do(scene.on_board.advised).on_board.advised is None


def start_again(rig):
    start = rig.scene.board
    after = rig.do(start.legal_moves()[0]).board
    assert rig.click("Start again").board == start
    assert rig.do(start.legal_moves()[0]).board == after
    rig.click("Start again")


def watch_the_coach(rig):
    mine = rig.do(Coach().choose(rig.scene.board).move).board
    rig.click("Show me how")
    scene = rig.until(lambda scene: scene.on_board.advised)
    assert scene.board == mine
    while scene.on_board.advised:
        scene = rig.after(5)
    assert (scene.board.max_tile, scene.status.text[:7]) == (2048, "Done in")
    assert rig.click("Previous").board.max_tile == 1024
    assert rig.click("Your turn").board == mine


@pytest.mark.parametrize("take_help", [take_a_hint, start_again, watch_the_coach])
def test_an_attempt_with_help_is_no_pass(drill, take_help):
    take_help(drill)
    assert drill.scene.header.tag == "Drill, with help"
    assert "Without help, that would have passed." in attempt(drill, Coach())[1].status.text
    assert record_in(drill_named("2048"), drill.context.settings) == (1, 0)
    assert drill.game.kind is GameKind.REAL


def test_a_board_that_was_shown_does_not_come_back_as_a_fresh_one(store, drill):
    shown = drill.scene.board
    drill.click("Hint", "Leave")
    drill.controller.go(Drills(drill.context, drill_named("2048")))
    scene = drill.until(lambda scene: "moves left" in scene.status.text)
    assert (scene.board != shown, scene.header.tag) == (True, "Drill")


def test_the_coach_shows_it_from_the_start_when_the_attempt_is_past_saving(store):
    finishing = drill_named("2048")
    start = finishing.start(0)
    lost = finishing.played(lambda board: RandomPlayer().choose(board).move, start)
    lost.undo()
    rig = Rig(store, Game.new(), first=partial(Demonstration, drill=finishing, attempt=lost))
    scene = rig.until(lambda scene: scene.on_board.advised)
    assert scene.board == start.board
    assert "plays from the start" in scene.panel.cards[0].lines[1]


def test_drags_that_run_past_a_drills_end_open_nothing(store):
    game = played(Game.new(seed=1), 5)
    rig = Rig(store, Game.new(), first=partial(DrillReview, game=game, drill=DRILLS[0]))
    drag = TryMove(rig.scene.board.legal_moves()[0])
    for pause, is_analysing in ((0.6, False), (0.6, False), (2, True)):
        rig.after(pause)
        assert (rig.do(drag).header.tag == "Analysis") == is_analysing
